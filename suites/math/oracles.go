package math

import (
	"math"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/reference"
)

// This file has the oracles that need more than a function of package reference.

func fma(c *call) answer { return c.near(reference.FMA(c.x, c.y, c.z)) }

// multiplyAdd allows one rounding or two.
func multiplyAdd(c *call) answer {
	product := reference.Multiply(c.x, c.y)
	twice := c.near(reference.Add(c.typ.Float(c.typ.Round(product.Real, c.Rounding)), c.z))
	if c.Flushes && product.IsOrdinary() && product.Binade() < c.typ.MinExponent() {
		twice.Want = twice.Want.Or(c.eitherZero(c.z).Want)
	}
	return answer{Want: fma(c).Want.Or(twice.Want)}
}

// mad is multiplyAdd for float in the full profile. Elsewhere it may give any value.
func mad(c *call) answer {
	if c.typ == number.Float && !c.embedded {
		return multiplyAdd(c)
	}
	if value := reference.FMA(c.x, c.y, c.z); value.IsOrdinary() {
		return answer{Want: stored(c.typ, value.Real)}
	}
	return answer{}
}

// signedRounding mends the one result of an addition that depends on the mode without being rounded.
func signedRounding(mode number.Rounding, rule oracle, cancels func(*call) bool) oracle {
	return func(c *call) answer {
		a := rule(c)
		if mode == number.Downward && a.Want == number.Exactly(0) && cancels(c) {
			a.Want = number.Exactly(c.typ.SignBit())
		}
		return a
	}
}

func hypot(c *call) answer {
	return c.near(reference.Hypot([]float64{c.x, c.y, c.z, c.w}[:c.arity]...))
}

func inverseHypot(c *call) answer {
	return c.near(reference.Inverse(reference.Hypot([]float64{c.x, c.y, c.z, c.w}[:c.arity]...)))
}

// fmax and fmin ignore a NaN.
func fmax(x, y float64) float64 {
	if math.IsNaN(x) || x < y {
		return y
	}
	return x
}

func fmin(x, y float64) float64 { return -fmax(-x, -y) }

func maxmag(x, y float64) float64 {
	switch {
	case math.Abs(x) > math.Abs(y):
		return x
	case math.Abs(y) > math.Abs(x):
		return y
	default:
		return fmax(x, y)
	}
}

func minmag(x, y float64) float64 {
	switch {
	case math.Abs(x) < math.Abs(y):
		return x
	case math.Abs(y) < math.Abs(x):
		return y
	default:
		return fmin(x, y)
	}
}

// choice gives one of its operands. Zeros of both signs count as equal.
func choice(choose func(x, y float64) float64) oracle {
	return func(c *call) answer {
		if c.x == c.y {
			return c.eitherZero(c.x)
		}
		return c.exactly(choose(c.x, c.y))
	}
}

// anySignOfZero is for a function whose specification does not give the sign of a zero result.
func anySignOfZero(rule oracle) oracle {
	return func(c *call) answer {
		a := rule(c)
		if a.Want == number.Exactly(0) || a.Want == number.Exactly(c.typ.SignBit()) {
			a.Want = anyZero
		}
		return a
	}
}

// ofFinite leaves the result open unless every operand is finite.
func ofFinite(rule oracle) oracle {
	return func(c *call) answer {
		if !isFinite(c.x) || !isFinite(c.y) || !isFinite(c.z) {
			return answer{}
		}
		return rule(c)
	}
}

func clamp(c *call) answer {
	if c.y > c.z || math.IsNaN(c.y) || math.IsNaN(c.z) {
		return answer{}
	}
	return c.eitherZero(fmin(fmax(c.x, c.y), c.z))
}

func step(c *call) answer {
	if c.y < c.x {
		return c.eitherZero(0)
	}
	return c.exactly(1)
}

func sign(c *call) answer {
	switch {
	case math.IsNaN(c.x):
		return c.eitherZero(0)
	case c.x == 0:
		return c.exactly(c.x)
	default:
		return c.exactly(math.Copysign(1, c.x))
	}
}

// approximately is for a result whose limit holds at zero too.
func (c *call) approximately(value float64) answer {
	return answer{Want: c.accuracy(c, number.Real{Hi: value})}
}

// mix has an absolute limit, which no arithmetic could meet for large operands.
func mix(c *call) answer {
	const large = 256
	if math.Abs(c.x) <= large && math.Abs(c.y) <= large && 0 <= c.z && c.z <= 1 {
		return c.approximately(math.FMA(c.y-c.x, c.z, c.x))
	}
	return answer{}
}

// smoothstep is left open where the differences in its formula overflow or underflow.
func smoothstep(c *call) answer {
	large, span := math.Ldexp(1, c.typ.MaxExponent()-2), c.y-c.x
	if max(math.Abs(c.x), math.Abs(c.y), math.Abs(c.z)) <= large && span >= math.Ldexp(c.leastNormal(), c.typ.FractionBits()) {
		t := max(0, min((c.z-c.x)/span, 1))
		return c.approximately(float64(t*t) * math.FMA(-2, t, 3))
	}
	return answer{}
}

func nextafter(c *call) answer {
	bits := c.typ.FromFloat(c.x)
	switch {
	case math.IsNaN(c.x) || math.IsNaN(c.y):
		return answer{Want: number.NaN()}
	case c.x == c.y:
		return c.exactly(c.y)
	case c.x == 0:
		bits = 1 | c.typ.FromFloat(c.y)&c.typ.SignBit()
	case (c.y > c.x) == (c.x > 0):
		bits++
	default:
		bits--
	}
	a := c.exactly(c.typ.Float(bits))
	if c.Flushes && c.x == 0 {
		a.Want = a.Want.Or(c.exactly(math.Copysign(c.leastNormal(), c.y)).Want)
	}
	return a
}

func quietNaN(c *call) answer {
	if c.FiniteOnly {
		return answer{}
	}
	quiet := c.typ.NaNs()[0]
	return answer{Want: number.Masked(quiet, quiet)}
}

func fract(c *call) answer {
	if c.x == 0 || math.IsInf(c.x, 0) {
		return c.exactly(math.Copysign(0, c.x))
	}
	rest := c.typ.Float(c.typ.Round(reference.Subtract(c.x, math.Floor(c.x)).Real, c.Rounding))
	return c.exactly(math.Min(rest, c.typ.Float(c.typ.FromInt(1)-1)))
}

func modf(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Copysign(0, x)
	}
	return math.Copysign(x-math.Trunc(x), x)
}

func frexp(x float64) float64 {
	fraction, _ := math.Frexp(x)
	return fraction
}

func frexpExponent(c *call) answer {
	_, exponent := math.Frexp(c.x)
	return c.integer(int64(exponent))
}

func ilogb(c *call) answer {
	switch {
	case c.x == 0:
		return answer{Want: c.integer(math.MinInt32).Want.Or(c.integer(-math.MaxInt32).Want)}
	case math.IsNaN(c.x):
		return answer{Want: c.integer(math.MinInt32).Want.Or(c.integer(math.MaxInt32).Want)}
	default:
		return c.integer(int64(math.Ilogb(c.x)))
	}
}

// ilogbMatchesMacro judges an expression that compares ilogb with FP_ILOGB0 or FP_ILOGBNAN.
func ilogbMatchesMacro(c *call) answer {
	if c.x == 0 || math.IsNaN(c.x) {
		return c.integer(1)
	}
	return answer{}
}

func remainder(c *call) answer {
	rest, _ := reference.Remquo(c.x, c.y)
	return c.exactly(rest)
}

// quotientBits wants so many low bits of remquo's quotient, with its sign.
func quotientBits(count int) oracle {
	return func(c *call) answer {
		rest, magnitude := reference.Remquo(c.x, c.y)
		if math.IsNaN(rest) {
			return c.integer(0)
		}
		mask := uint64(1)<<count - 1
		quotient := int64(magnitude & mask)
		if quotient == 0 {
			return answer{Want: number.Masked(0, mask)}
		}
		if math.Signbit(c.x) != math.Signbit(c.y) {
			quotient = -quotient
		}
		return answer{Want: number.Masked(uint64(quotient), mask|c.result.SignBit())}
	}
}

// cQuotient is C's rule, which has three bits and says nothing where there is no remainder.
func cQuotient(c *call) answer {
	if !isFinite(c.x) || math.IsNaN(c.y) || c.y == 0 {
		return answer{}
	}
	return quotientBits(3)(c)
}

func gammaSign(c *call) answer { return c.integer(int64(reference.GammaSign(c.x))) }

func isNormal(c *call) answer {
	return predicate(func(x, _ float64) bool { return isFinite(x) && math.Abs(x) >= c.leastNormal() })(c)
}

// roundedToInteger is lrint or lround, which are defined only where the result fits.
func roundedToInteger(round func(float64) float64) oracle {
	return func(c *call) answer {
		if math.Abs(c.x) < 0x1p63 {
			return c.integer(int64(round(c.x)))
		}
		return answer{}
	}
}
