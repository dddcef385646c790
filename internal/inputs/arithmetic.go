package inputs

import (
	"math"
	"math/bits"

	"github.com/conformance/conformance/internal/number"
)

// Sums returns the patterns for addition. No signed sum overflows, in any order.
func Sums(t number.Type) []Pattern {
	switch {
	case t.IsFloat():
		return floatSums
	case t.IsSigned():
		return signedSums
	default:
		return unsignedSums
	}
}

// Products returns the patterns for multiplication. No signed product overflows, in any order.
func Products(t number.Type) []Pattern {
	switch {
	case t.IsFloat():
		return floatProducts
	case t.IsSigned():
		return signedProducts
	default:
		return unsignedProducts
	}
}

var (
	loneTerm = oddLane("odd-lane", func(r *Row) (uint64, uint64) { return 0, r.random() | 1 })

	unsignedSums = []Pattern{random, each("special", (*Row).extreme), terms("positive", positive), loneTerm}
	signedSums   = []Pattern{
		terms("random", (*Row).coin), terms("positive", positive), terms("negative", negative),
		{Name: "special", Fill: opposedExtremes}, loneTerm,
	}
	floatSums = []Pattern{
		terms("random", (*Row).coin), terms("positive", positive), terms("negative", negative),
		each("rounded", func(r *Row) uint64 { return r.Type.FromFloat(Centred(r.Rand)) }),
		{Name: "tiny", Fill: tinyTerms}, amongOnes("special", (*Row).nonFinite), loneTerm,
	}

	loneFactor = oddLane("odd-lane", func(r *Row) (uint64, uint64) { return r.Type.FromInt(1), r.random() | 1 })
	zeroFactor = amongOnes("zero", constant(0))

	unsignedProducts = []Pattern{
		each("random", func(r *Row) uint64 { return r.random() | 1 }),
		{Name: "small", Fill: factors}, amongOnes("special", (*Row).extreme), zeroFactor, loneFactor,
	}
	signedProducts = []Pattern{{Name: "random", Fill: factors}, zeroFactor, loneFactor}
	floatProducts  = []Pattern{
		{Name: "random", Fill: factors},
		each("rounded", func(r *Row) uint64 { return r.Type.FromFloat(0.96 + float64(0.08*r.Rand.Float64())) }),
		amongOnes("special", (*Row).nonFinite), zeroFactor, loneFactor,
	}
)

func positive(*Row) bool { return false }
func negative(*Row) bool { return true }

// precision is the number of bits in the largest magnitude that the type holds exactly.
func precision(t number.Type) int {
	if t.IsFloat() {
		return t.FractionBits() + 1
	}
	return t.Bits() - 1
}

func maxExponent(t number.Type) int { return 1<<(t.Bits()-t.FractionBits()-2) - 1 }

// scaled is ±magnitude × 2^exponent; an integer type ignores the exponent.
func (r *Row) scaled(magnitude uint64, minus bool, exponent int) uint64 {
	value := int64(magnitude)
	if minus {
		value = -value
	}
	if r.Type.IsFloat() {
		return r.Type.FromFloat(math.Ldexp(float64(value), exponent))
	}
	return r.Type.FromInt(value)
}

// terms share out the type's whole precision, so that every order gives the same, exact sum.
func terms(name string, minus func(*Row) bool) Pattern {
	return Pattern{Name: name, Fill: func(r *Row, lanes []uint64) {
		exponent := 0
		if r.Type.IsFloat() {
			most := maxExponent(r.Type)
			exponent = 1 - most + r.Rand.IntN(2*most-precision(r.Type))
		}
		r.shareOut(lanes, minus, exponent)
	}}
}

func (r *Row) shareOut(lanes []uint64, minus func(*Row) bool, exponent int) {
	left := uint64(1)<<precision(r.Type) - 1
	most := left/uint64(len(lanes))*2 + 1
	for lane := range lanes {
		magnitude := min(left, 1+r.Rand.Uint64N(most))
		left -= magnitude
		lanes[lane] = r.scaled(magnitude, minus(r), exponent)
	}
	r.shuffle(lanes)
}

// tinyTerms are denormal, or the least that are not where the device may flush them.
func tinyTerms(r *Row, lanes []uint64) {
	exponent := 1 - maxExponent(r.Type)
	if r.Denormals {
		exponent -= r.Type.FractionBits()
	}
	r.shareOut(lanes, (*Row).coin, exponent)
}

// opposedExtremes are one extreme of each sign among zeros.
func opposedExtremes(r *Row, lanes []uint64) {
	fill(lanes, 0)
	lanes[r.Rand.IntN(len(lanes))] = r.extreme() &^ r.Type.SignBit()
	lanes[r.Rand.IntN(len(lanes))] = r.extreme() | r.Type.SignBit()
}

// factors share out the type's whole precision among some lanes and give the rest ±1.
// Floats also get powers of two, within a part of the exponent's range.
func factors(r *Row, lanes []uint64) {
	left, scales := precision(r.Type), 0
	if r.Type.IsFloat() {
		scales = maxExponent(r.Type) - left - 1
	}
	most := max(2, 2*left/len(lanes), r.Rand.IntN(left))
	for lane := range lanes {
		magnitude := 1 + r.Rand.Uint64N(1<<min(left, most))
		if bits.Len64(magnitude) > left {
			magnitude = 1
		} else if magnitude > 1 {
			left -= bits.Len64(magnitude)
		}
		exponent := min(scales, r.Rand.IntN(4))
		scales -= exponent
		if r.coin() {
			exponent = -exponent
		}
		lanes[lane] = r.scaled(magnitude, r.coin(), exponent)
	}
	r.shuffle(lanes)
}

// amongOnes puts two drawn values, or one, among ones.
func amongOnes(name string, draw func(*Row) uint64) Pattern {
	return Pattern{Name: name, Fill: func(r *Row, lanes []uint64) {
		fill(lanes, r.Type.FromInt(1))
		for range 1 + r.Position%2 {
			lanes[r.Rand.IntN(len(lanes))] = draw(r)
		}
	}}
}

func (r *Row) nonFinite() uint64 {
	return r.pick([]uint64{r.Type.Highest(), r.Type.Lowest(), r.pick(specials[r.Type].nans)})
}
