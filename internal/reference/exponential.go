package reference

import "math"

// hugeLogarithm is the logarithm of a number that overflows every type by far. Greater ones are cut to it.
const hugeLogarithm = 1e5

var (
	expm1Terms = inverseFactorials(1, 1, 14)
	// oddInverses are 1, 1/3, 1/5 and so on, which are the terms of both atanh and atan.
	oddInverses = func() (terms []pair) {
		for n := range 22 {
			terms = append(terms, one.div(of(float64(2*n+1))))
		}
		return terms
	}()
)

// smallExpm1 needs |a| < 0.35.
func smallExpm1(a pair) pair {
	const halvings = 3
	a = a.mul(of(1.0 / (1 << halvings)))
	result := polynomial(a, expm1Terms).mul(a)
	for range halvings {
		result = result.mul(result.add(two))
	}
	return result
}

// exp gives e^a as fraction × 2^exponent.
func exp(a pair) (fraction pair, exponent int) {
	if math.Abs(a.hi) > hugeLogarithm {
		a = of(math.Copysign(hugeLogarithm, a.hi))
	}
	n := math.Round(a.hi / ln2.hi)
	return smallExpm1(a.sub(ln2.mul(of(n)))).add(one), int(n)
}

// expOfProduct is e^(x × factor), for a product of any size.
func expOfProduct(x float64, factor pair) Value {
	product := of(float64(x * factor.hi))
	if math.Abs(product.hi) <= hugeLogarithm {
		product = factor.mul(of(x))
	}
	fraction, exponent := exp(product)
	return fraction.value(exponent)
}

// expm1 needs a result that a pair can hold.
func expm1(a pair) pair {
	if math.Abs(a.hi) < 0.34 {
		return smallExpm1(a)
	}
	fraction, exponent := exp(a)
	return fraction.scaled(exponent).sub(one)
}

func power(x float64, logOfBase pair) Value {
	switch {
	case x == 0:
		return Prescribed(1)
	case !isFinite(x):
		return Prescribed(math.Max(x, 0))
	default:
		return expOfProduct(x, logOfBase)
	}
}

// Exp is e^x.
func Exp(x float64) Value { return power(x, one) }

// Exp2 is 2^x.
func Exp2(x float64) Value { return power(x, ln2) }

// Exp10 is 10^x. It is no function of C99, so not even 10^0 is prescribed.
func Exp10(x float64) Value {
	result := power(x, ln10)
	result.Prescribed = !result.IsOrdinary()
	return result
}

// Expm1 is e^x - 1.
func Expm1(x float64) Value {
	switch {
	case !isFinite(x):
		return Prescribed(math.Max(x, -1))
	case isTiny(x):
		return times(x, one)
	case x > 200:
		return Exp(x)
	default:
		return expm1(of(x)).value(0)
	}
}

// twiceAtanh is log((1 + s) / (1 - s)), for |s| < 0.18.
func twiceAtanh(s pair) pair { return polynomial(s.mul(s), oddInverses).mul(s.add(s)) }

func log(a pair) pair {
	fraction, exponent := math.Frexp(a.hi)
	if fraction < math.Sqrt2/2 {
		exponent--
	}
	near1 := a.scaled(-exponent)
	return twiceAtanh(near1.sub(one).div(near1.add(one))).add(ln2.mul(of(float64(exponent))))
}

func log1p(a pair) pair {
	if math.Abs(a.hi) < 0.29 {
		return twiceAtanh(a.div(a.add(two)))
	}
	return log(a.add(one))
}

func logarithm(x float64, logOfBase pair) Value {
	switch {
	case x == 0:
		return Prescribed(-infinity)
	case x < 0:
		return nan
	case x == 1:
		return Prescribed(0)
	case !isFinite(x):
		return Prescribed(x)
	default:
		return log(of(x)).div(logOfBase).value(0)
	}
}

// Log is the natural logarithm.
func Log(x float64) Value { return logarithm(x, one) }

// Log2 is the logarithm to base 2.
func Log2(x float64) Value { return logarithm(x, ln2) }

// Log10 is the logarithm to base 10.
func Log10(x float64) Value { return logarithm(x, ln10) }

// Log1p is log(1 + x).
func Log1p(x float64) Value {
	switch {
	case x <= -1 || !isFinite(x):
		return Log(x + 1)
	case isTiny(x):
		return times(x, one)
	default:
		return log1p(of(x)).value(0)
	}
}

// beyondHyperbolic is where e^-x vanishes beside e^x.
const beyondHyperbolic = 45

// Sinh is the hyperbolic sine.
func Sinh(x float64) Value {
	switch {
	case isTiny(x) || !isFinite(x):
		return times(x, one)
	case math.Abs(x) > beyondHyperbolic:
		return Cosh(x).timesSignOf(x)
	}
	grown := expm1(of(math.Abs(x)))
	return grown.add(grown.div(grown.add(one))).value(-1).timesSignOf(x)
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) Value {
	if !isOrdinary(x) {
		return Exp(math.Abs(x))
	}
	fraction, exponent := exp(of(math.Abs(x)))
	return fraction.add(one.div(fraction).scaled(-2 * exponent)).value(exponent - 1)
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) Value {
	switch {
	case math.IsInf(x, 0):
		return Prescribed(1).timesSignOf(x)
	case isTiny(x) || math.IsNaN(x):
		return times(x, one)
	}
	grown := expm1(of(min(math.Abs(x), beyondHyperbolic)).scaled(1))
	return grown.div(grown.add(two)).value(0).timesSignOf(x)
}

// Asinh is the inverse of Sinh.
func Asinh(x float64) Value {
	a := of(math.Abs(x))
	switch {
	case isTiny(x) || !isFinite(x):
		return times(x, one)
	case a.hi > 0x1p100:
		return Acosh(a.hi).timesSignOf(x)
	}
	square := a.mul(a)
	return log1p(a.add(square.div(square.add(one).sqrt().add(one)))).value(0).timesSignOf(x)
}

// Acosh is the inverse of Cosh.
func Acosh(x float64) Value {
	switch {
	case x < 1:
		return nan
	case x == 1 || !isFinite(x):
		return Prescribed(x - 1)
	case x > 0x1p100:
		return log(of(x)).add(ln2).value(0)
	}
	excess := sum(x, -1)
	return log1p(excess.add(excess.mul(excess.add(two)).sqrt())).value(0)
}

// Atanh is the inverse of Tanh.
func Atanh(x float64) Value {
	a := math.Abs(x)
	switch {
	case a == 1:
		return Prescribed(infinity).timesSignOf(x)
	case a > 1 || math.IsNaN(a):
		return nan
	case isTiny(x):
		return times(x, one)
	default:
		return log1p(of(a + a).div(sum(1, -a))).value(-1).timesSignOf(x)
	}
}
