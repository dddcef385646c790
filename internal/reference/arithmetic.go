package reference

import (
	"math"
	"math/big"

	"github.com/conformance/conformance/internal/number"
)

// The results in this file, except those of Norm and the reciprocals of roots, round correctly in every mode.

// Add is x + y.
func Add(x, y float64) Value {
	switch {
	case !isFinite(x) || !isFinite(y) || x == -y:
		return Prescribed(x + y)
	case math.Abs(x) > 1 && math.Abs(y) > 1:
		return sum(math.Ldexp(x, -2), math.Ldexp(y, -2)).value(2)
	default:
		return sum(x, y).value(0)
	}
}

// Subtract is x - y.
func Subtract(x, y float64) Value { return Add(x, -y) }

// Multiply is x × y.
func Multiply(x, y float64) Value {
	if !isOrdinary(x) || !isOrdinary(y) {
		return Prescribed(x * y)
	}
	fraction, exponent := math.Frexp(y)
	product := times(x, of(fraction))
	product.Exp += exponent
	return product
}

// Divide is x / y.
func Divide(x, y float64) Value {
	if !isOrdinary(x) || !isOrdinary(y) {
		return Prescribed(x / y)
	}
	top, topExponent := math.Frexp(x)
	bottom, bottomExponent := math.Frexp(y)
	quotient := top / bottom
	return withRest(quotient, math.FMA(-quotient, bottom, top)/bottom).value(topExponent - bottomExponent)
}

// withRest joins a correctly rounded result and its approximate rest, which it shortens lest the two look like a tie.
func withRest(rounded, rest float64) pair { return pair{rounded, math.Nextafter(rest, 0)} }

// Reciprocal is 1 / x.
func Reciprocal(x float64) Value { return Divide(1, x) }

// FMA is x × y + z.
func FMA(x, y, z float64) Value {
	switch {
	case isFinite(x) && isFinite(y) && !isFinite(z):
		return Prescribed(z)
	case !isOrdinary(x) || !isOrdinary(y):
		return Add(float64(x*y), z)
	}
	const enoughBits = 4400
	exact := new(big.Float).SetPrec(enoughBits).Mul(big.NewFloat(x), big.NewFloat(y))
	exact.Add(exact, big.NewFloat(z))
	exponent := exact.MantExp(exact)
	hi, _ := exact.Float64()
	lo, _ := exact.Sub(exact, big.NewFloat(hi)).Float64()
	if lo == 0 {
		lo = float64(exact.Sign()) * math.SmallestNonzeroFloat64
	}
	// A rest just short of half a unit must not become a tie.
	if side := exact.Cmp(big.NewFloat(lo)); side != 0 && math.Float64bits(lo)&1 == 0 {
		lo = math.Nextafter(lo, math.Inf(side))
	}
	return pair{hi, lo}.value(exponent)
}

// Sqrt is the square root.
func Sqrt(x float64) Value {
	if !isOrdinary(x) || x < 0 {
		return Prescribed(math.Sqrt(x))
	}
	fraction, exponent := math.Frexp(x)
	fraction = math.Ldexp(fraction, exponent&1)
	root := math.Sqrt(fraction)
	return withRest(root, math.FMA(-root, root, fraction)/(root+root)).value(exponent >> 1)
}

// Inverse is 1 / v.
func Inverse(v Value) Value {
	if !v.IsOrdinary() {
		return Prescribed(1 / v.Hi)
	}
	_, exponent := math.Frexp(v.Hi)
	return one.div(pair{v.Hi, v.Lo}.scaled(-exponent)).value(-v.Exp - exponent)
}

// Rsqrt is 1 / sqrt(x).
func Rsqrt(x float64) Value { return Inverse(Sqrt(x)) }

// Ratio is x / v for a v that Norm gave.
func Ratio(x float64, v Value) Value {
	inverse := Inverse(v)
	ratio := times(x, pair{inverse.Hi, inverse.Lo})
	ratio.Exp += inverse.Exp
	return ratio
}

// Norm is the length of a vector of finite elements.
func Norm(elements ...number.Real) Value {
	largest := math.MinInt
	for _, element := range elements {
		if element.Hi != 0 {
			largest = max(largest, element.Binade())
		}
	}
	if largest == math.MinInt {
		return Prescribed(0)
	}
	var squares pair
	for _, element := range elements {
		scaled := pair{element.Hi, element.Lo}.scaled(element.Exp - largest)
		squares = squares.add(scaled.mul(scaled))
	}
	return squares.sqrt().value(largest)
}

// Hypot is the length of any vector, with C's rules for infinities and NaN.
func Hypot(elements ...float64) Value {
	reals, anyNaN := make([]number.Real, len(elements)), false
	for i, element := range elements {
		if math.IsInf(element, 0) {
			return Prescribed(infinity)
		}
		reals[i].Hi, anyNaN = element, anyNaN || math.IsNaN(element)
	}
	switch {
	case anyNaN:
		return nan
	case len(elements) == 2 && (elements[0] == 0 || elements[1] == 0):
		return Prescribed(math.Abs(elements[0] + elements[1]))
	default:
		return Norm(reals...)
	}
}

// Ldexp is x × 2^n for an integer n.
func Ldexp(x, n float64) Value {
	const beyondEveryType = 5000
	result := times(x, one)
	if result.IsOrdinary() {
		result.Exp += int(max(-beyondEveryType, min(n, beyondEveryType)))
	}
	return result
}

// Fdim is x - y if that is positive, and otherwise +0.
func Fdim(x, y float64) Value {
	if x <= y {
		return Prescribed(0)
	}
	return Subtract(x, y)
}

// Fmod is the remainder of a division that truncates.
func Fmod(x, y float64) float64 {
	remainder, _ := divideExactly(x, y, false)
	return remainder
}

// Remquo is the remainder of a division that rounds to nearest even, and the low bits of the quotient's magnitude.
func Remquo(x, y float64) (remainder float64, quotient uint64) { return divideExactly(x, y, true) }

func divideExactly(x, y float64, toNearest bool) (float64, uint64) {
	switch {
	case !isFinite(x) || math.IsNaN(y) || y == 0:
		return math.NaN(), 0
	case math.Abs(x) <= math.Abs(y)/4:
		return x, 0
	}
	top, topExponent := integerAndExponent(x)
	bottom, bottomExponent := integerAndExponent(y)
	unit := min(topExponent, bottomExponent)
	top.Lsh(top, uint(topExponent-unit))
	bottom.Lsh(bottom, uint(bottomExponent-unit))
	quotient, rest := top.QuoRem(top, bottom, new(big.Int))
	remainder, divisor := rest.Int64(), bottom.Int64()
	lowBits := quotient.And(quotient, big.NewInt(math.MaxInt32)).Uint64()
	if toNearest && (2*remainder > divisor || 2*remainder == divisor && lowBits%2 == 1) {
		remainder, lowBits = remainder-divisor, lowBits+1
	}
	return math.Ldexp(float64(remainder), unit) * math.Copysign(1, x), lowBits
}

// integerAndExponent splits |x| into an integer of 53 bits and a power of two.
func integerAndExponent(x float64) (*big.Int, int) {
	fraction, exponent := math.Frexp(math.Abs(x))
	return big.NewInt(int64(math.Ldexp(fraction, 53))), exponent - 53
}
