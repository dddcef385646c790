package kerneltest

import (
	"math"

	"github.com/conformance/conformance/internal/number"
)

// Want is what an output's slot must hold. As in piglit, the two zeros are equal, and so are all NaNs.
// Actual settles a tolerance on integers, which may be too wide for a range of doubles.
func (d *Data) Want(slot int, actual uint64) number.Want {
	expected := d.At(slot)
	switch {
	case expected.IsAny:
		return number.Want{}
	case d.Type.IsFloat():
		return d.wantFloat(expected.Bits)
	case float64(distance(d.Type, expected.Bits, actual)) <= d.Tolerance.Amount:
		return number.Exactly(actual)
	default:
		return number.Exactly(expected.Bits)
	}
}

func distance(typ number.Type, a, b uint64) uint64 {
	if typ.IsSigned() {
		x, y := typ.Int(a), typ.Int(b)
		return uint64(max(x, y)) - uint64(min(x, y))
	}
	return max(a, b) - min(a, b)
}

func (d *Data) wantFloat(bits uint64) number.Want {
	value, tolerance := d.Type.Float(bits), d.Tolerance.Amount
	switch {
	case math.IsNaN(value):
		return number.NaN()
	case math.IsInf(value, 0):
		tolerance = 0
	case d.Tolerance.InULP:
		// The explicit conversion keeps the product from being fused with the sums below.
		tolerance = float64(tolerance * unitAt(d.Type, bits))
	}
	return number.Between(value-tolerance, value+tolerance)
}

// unitAt is the distance from a finite number to the next one away from zero or, from the greatest, to the one before.
func unitAt(typ number.Type, bits uint64) float64 {
	next := typ.Float(bits + 1)
	if math.IsInf(next, 0) {
		next = typ.Float(bits - 1)
	}
	return math.Abs(next - typ.Float(bits))
}
