package interpret

import (
	"math"
	"math/bits"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

func compare(op kg.Op, t number.Type, a, b uint64) bool {
	// No float is ever a NaN, so values are equal when neither is less.
	less, greater := t.Less(a, b), t.Less(b, a)
	switch op {
	case kg.Less:
		return less
	case kg.LessEqual:
		return !greater
	case kg.Equal:
		return !less && !greater
	default:
		return less || greater
	}
}

func integer(op kg.Op, t number.Type, a, b uint64) uint64 {
	switch op {
	case kg.And:
		return a & b
	case kg.Or:
		return a | b
	case kg.Xor:
		return a ^ b
	case kg.Complement:
		return a ^ t.Mask()
	case kg.Negate:
		return integer(kg.Sub, t, 0, a)
	case kg.Min, kg.Max:
		if t.Less(a, b) == (op == kg.Min) {
			return a
		}
		return b
	case kg.ShiftLeftMod:
		return integer(kg.ShiftLeft, t, a, b%uint64(t.Bits()))
	case kg.ShiftRightMod:
		return integer(kg.ShiftRight, t, a, b%uint64(t.Bits()))
	case kg.ShiftLeft, kg.ShiftRight:
		if b >= uint64(t.Bits()) {
			reject(Undefined, "a shift of %s by %d", t, b)
		}
	case kg.Div, kg.Rem:
		if b == 0 {
			reject(Undefined, "a division by zero")
		}
	}
	if t.IsSigned() {
		return t.FromInt(signed(op, t, t.Int(a), t.Int(b)))
	}
	return unsigned(op, t, a, b) & t.Mask()
}

func signed(op kg.Op, t number.Type, a, b int64) (result int64) {
	overflows := false
	switch op {
	case kg.Add:
		result = a + b
		overflows = (result > a) != (b > 0)
	case kg.Sub:
		result = a - b
		overflows = (result < a) != (b > 0)
	case kg.Mul:
		result = a * b
		overflows = a != 0 && result/a != b || a == -1 && b == math.MinInt64
	case kg.Div:
		result, overflows = a/b, b == -1 && a == t.Int(t.Lowest())
	case kg.Rem:
		result, overflows = a%b, b == -1 && a == t.Int(t.Lowest())
	case kg.ShiftRight:
		result = a >> b
	default:
		reject(Malformed, "operation %d on %s", op, t)
	}
	if overflows || t.Int(uint64(result)) != result {
		reject(Undefined, "an overflow of %s, from %d and %d", t, a, b)
	}
	return result
}

// unsigned leaves it to its caller to wrap the result.
func unsigned(op kg.Op, t number.Type, a, b uint64) uint64 {
	width := uint64(t.Bits())
	switch op {
	case kg.Add:
		return a + b
	case kg.Sub:
		return a - b
	case kg.Mul:
		return a * b
	case kg.Div:
		return a / b
	case kg.Rem:
		return a % b
	case kg.ShiftLeft:
		return a << b
	case kg.ShiftRight:
		return a >> b
	case kg.PopCount:
		return uint64(bits.OnesCount64(a))
	case kg.LeadingZeros:
		return width - uint64(bits.Len64(a))
	case kg.MulHigh:
		high, low := bits.Mul64(a, b)
		return high | low>>width
	case kg.Rotate:
		return a<<(b%width) | a>>(width-b%width)
	case kg.AddSat:
		return a + min(b, t.Mask()-a)
	case kg.SubSat:
		return a - min(a, b)
	}
	reject(Malformed, "operation %d on %s", op, t)
	return 0
}

func floating(op kg.Op, t number.Type, aBits, bBits, cBits uint64) uint64 {
	a, b, c := t.Float(aBits), t.Float(bBits), t.Float(cBits)
	switch op {
	case kg.Negate:
		return aBits ^ t.SignBit()
	case kg.Abs:
		return aBits &^ t.SignBit()
	case kg.Add:
		sum, lost := twoSum(a, b)
		return exactly(t, sum, lost)
	case kg.Sub:
		sum, lost := twoSum(a, -b)
		return exactly(t, sum, lost)
	case kg.Mul:
		product := float64(a * b)
		return exactly(t, product, math.FMA(a, b, -product))
	case kg.Fma:
		return rounded(t, fma(t, a, b, c))
	case kg.Clamp:
		// A bound of zero could come back with either sign.
		if b > c || b == 0 || c == 0 {
			reject(Undefined, "a clamp from %v to %v", b, c)
		}
		return rounded(t, min(max(a, b), c))
	}
	reject(Malformed, "operation %d on %s", op, t)
	return 0
}

// twoSum gives a rounded sum, and what the rounding lost.
func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

// fma gives a value that rounds to the right result in t.
func fma(t number.Type, a, b, c float64) float64 {
	if t == number.Double {
		return math.FMA(a, b, c)
	}
	// The product of two floats is exact. An inexact sum is rounded to odd, so that rounding again does no harm.
	sum, lost := twoSum(float64(a*b), c)
	if lost != 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

func exactly(t number.Type, value, lost float64) uint64 {
	result := rounded(t, value)
	if lost != 0 || t.Float(result) != value {
		reject(Undefined, "%v is not exact in %s", value, t)
	}
	return result
}

// rounded rejects infinities and denormals, which not every device has.
func rounded(t number.Type, value float64) uint64 {
	result := t.FromFloat(value)
	underflows := number.IsDenormal(t, result) || t.Float(result) == 0 && value != 0
	if underflows || math.IsInf(t.Float(result), 0) {
		reject(Undefined, "%v is outside the normal range of %s", value, t)
	}
	return result
}

func convert(from, to number.Type, value uint64) uint64 {
	switch {
	case from.IsFloat() && to.IsFloat():
		return rounded(to, from.Float(value))
	case from.IsFloat():
		return truncate(from.Float(value), to)
	case to.IsFloat() && from.Size() == 8:
		reject(Malformed, "a conversion from %s to %s", from, to)
	}
	if from.IsSigned() {
		return to.FromInt(from.Int(value))
	}
	return to.FromInt(int64(value))
}

func truncate(value float64, to number.Type) uint64 {
	whole, low, limit := math.Trunc(value), 0.0, math.Ldexp(1, to.Bits())
	if to.IsSigned() {
		low, limit = -limit/2, limit/2
	}
	switch {
	case whole < low || whole >= limit:
		reject(Undefined, "%v does not fit %s", value, to)
	case whole < 0:
		return to.FromInt(int64(whole))
	}
	return uint64(whole)
}
