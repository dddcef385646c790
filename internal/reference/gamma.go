package reference

import "math"

// stirlingFrom is where Stirling's series is precise enough.
const stirlingFrom = 30

var (
	eulerGamma = pair{0.5772156649015329, -4.942915152430645e-18}
	// stirlingTerms are B(2n) / (2n × (2n - 1)), with the Bernoulli numbers B.
	stirlingTerms = func() (terms []pair) {
		for _, term := range [][2]float64{
			{1, 12}, {-1, 360}, {1, 1260}, {-1, 1680}, {1, 1188}, {-691, 360360}, {1, 156}, {-3617, 122400},
			{43867, 244188}, {-174611, 125400}, {77683, 5796}, {-236364091, 1506960},
		} {
			terms = append(terms, of(term[0]).div(of(term[1])))
		}
		return terms
	}()
)

func positiveLogGamma(x pair) pair {
	product := one
	for ; x.hi < stirlingFrom; x = x.add(one) {
		product = product.mul(x)
	}
	inverse := one.div(x)
	series := polynomial(inverse.mul(inverse), stirlingTerms).mul(inverse)
	return x.sub(of(0.5)).mul(log(x)).sub(x).add(series).add(log(pi.scaled(1).sqrt().div(product)))
}

// logGamma needs an x that is no pole, and below 2^900.
func logGamma(x float64) pair {
	const zeta3 = 1.2020569031595942
	// Stirling's series cancels near the zeros at 1 and 2, so Taylor's takes over there.
	const nearZero = 0x1p-25
	halfZeta2 := pi.mul(pi).div(of(12))
	switch {
	case isTiny(x):
		return log(of(math.Abs(x))).neg()
	case x < 0:
		sine := Sinpi(x)
		return log(pi.div(pair{sine.Hi, sine.Lo}.mul(of(math.Copysign(1, sine.Hi))))).sub(positiveLogGamma(sum(1, -x)))
	case math.Abs(x-1) < nearZero:
		return polynomial(of(x-1), []pair{{}, eulerGamma.neg(), halfZeta2, of(-zeta3 / 3)})
	case math.Abs(x-2) < nearZero:
		return polynomial(of(x-2), []pair{{}, one.sub(eulerGamma), halfZeta2.sub(of(0.5)), of((1 - zeta3) / 3)})
	default:
		return positiveLogGamma(of(x))
	}
}

// GammaSign is the sign of Γ(x), or 0 at a pole. X must be finite.
func GammaSign(x float64) float64 {
	switch {
	case x <= 0 && isInteger(x):
		return 0
	case x < 0 && isOdd(math.Floor(x)):
		return -1
	default:
		return 1
	}
}

// Lgamma is log(|Γ(x)|).
func Lgamma(x float64) Value {
	switch {
	case math.IsNaN(x):
		return nan
	case math.IsInf(x, 0) || GammaSign(x) == 0:
		return Prescribed(infinity)
	case x == 1 || x == 2:
		return Prescribed(0)
	case x >= 0x1p900:
		return times(x, log(of(x)).sub(one))
	default:
		return logGamma(x).value(0)
	}
}

// Tgamma is Γ(x).
func Tgamma(x float64) Value {
	switch {
	case x == 0:
		return Prescribed(infinity).timesSignOf(x)
	case x == infinity:
		return Prescribed(x)
	case !isFinite(x) || GammaSign(x) == 0:
		return nan
	}
	fraction, exponent := exp(logGamma(min(x, hugeLogarithm)))
	return fraction.value(exponent).timesSignOf(GammaSign(x))
}
