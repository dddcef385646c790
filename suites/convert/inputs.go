package convert

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

const randomLanes = 512

// inputs aims at the ends of the destination's range, and at the values that lie halfway between two of its own.
func inputs(from, to number.Type) func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
	return func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		draw := func(name string, value func() uint64) elementwise.Set {
			return elementwise.Set{Name: name, Lanes: elementwise.Draw(p.Count(randomLanes), []number.Type{from}, func(number.Type) uint64 { return value() })}
		}
		sets := []elementwise.Set{
			{Name: "edges", Lanes: elementwise.Cross(edges(from, to))},
			draw("random", func() uint64 { return anyValue(random, from, to) }),
		}
		if from.IsFloat() || to.IsFloat() {
			sets = append(sets, draw("ties", func() uint64 { return nearTie(random, from, to) }))
		}
		if from.Size() == 1 || from.Size() == 2 && p.Dense {
			sets = append(sets, elementwise.Set{Name: "exhaustive", Lanes: elementwise.Cross(elementwise.Every(from))})
		}
		return elementwise.OneRound(append(sets, elementwise.Mixed(random, p.Count(randomLanes), sets...))...)
	}
}

// nearest is a value of typ at or beside a real number. Integers wrap.
func nearest(typ number.Type, value float64) uint64 {
	switch {
	case typ.IsFloat():
		return typ.FromFloat(value)
	case math.Abs(value) >= 0x1p64:
		return 0
	case value < 0:
		return -uint64(-value) & typ.Mask()
	default:
		return uint64(value) & typ.Mask()
	}
}

func edges(from, to number.Type) []uint64 {
	marks := []float64{0.25, 0.5, 1, 1.5, 2.5, 0x1p23, 0x1p24, 0x1p52, 0x1p53}
	for _, bits := range []int{7, 8, 15, 16, 31, 32, 63, 64} {
		power := math.Ldexp(1, bits)
		marks = append(marks, power-1.5, power-1, power-0.5, power, power+0.5, power+1)
	}
	if to.IsFloat() && to != number.Double {
		least, normal, greatest := to.Float(1), to.Float(1<<to.FractionBits()), to.Float(to.Highest()-1)
		overflow := math.Ldexp(1, to.MaxExponent()+1)
		marks = append(marks, least/4, least/2, least, 1.5*least, normal-float64(least/2), normal, greatest, (greatest+overflow)/2, overflow)
	}
	values := slices.Concat(from.Extremes(), from.Denormals(), from.NaNs())
	if from.IsFloat() {
		// The payload of this NaN is in the bits that a narrower type drops.
		values = append(values, from.Highest()+1)
	}
	for _, mark := range marks {
		for _, bits := range []uint64{nearest(from, mark), nearest(from, -mark)} {
			values = append(values, (bits-1)&from.Mask(), bits, (bits+1)&from.Mask())
		}
	}
	return elementwise.Distinct(values)
}

// binades gives the exponents at which the destination has values, and a few beyond.
func binades(to number.Type) (least, greatest int) {
	if to.IsFloat() {
		return to.MinExponent() - to.FractionBits() - 2, to.MaxExponent() + 1
	}
	return -3, to.Bits()
}

func anyValue(random *rand.Rand, from, to number.Type) uint64 {
	switch {
	case !from.IsFloat():
		return elementwise.AnyLength(random, from)
	case random.IntN(4) == 0 || to.IsFloat() && to.Size() >= from.Size():
		return random.Uint64() & from.Mask()
	}
	least, greatest := binades(to)
	magnitude := math.Ldexp(float64(1<<52+random.Uint64N(1<<52)), least+random.IntN(greatest-least+1)-52)
	return from.FromFloat(magnitude) | random.Uint64()&from.SignBit()
}

// nearTie draws a value of the destination or one halfway to the next, and moves it by at most one step of the source.
// Beside a tie, a conversion that rounds twice goes the wrong way.
func nearTie(random *rand.Rand, from, to number.Type) uint64 {
	step := random.Uint64N(3) - 1
	if !from.IsFloat() {
		value := elementwise.AnyLength(random, from) | 1
		// The destination keeps the highest bits of the value, and one more makes a tie.
		dropped := max(0, from.Real(value).Binade()-to.FractionBits()-1)
		return (value>>dropped<<dropped + step) & from.Mask()
	}
	value := from.Float(min(anyValue(random, from, to)&^from.SignBit(), from.Highest()-1))
	below, above := math.Floor(value), math.Floor(value)+1
	if to.IsFloat() {
		bits := min(to.Round(number.Real{Hi: value}, number.TowardZero), to.Highest()-2)
		below, above = to.Float(bits), to.Float(bits+1)
	}
	tie := math.FMA(above-below, []float64{0, 0.5, 0.5}[random.IntN(3)], below)
	return (from.FromFloat(tie)+step)&from.Mask() ^ random.Uint64()&from.SignBit()
}
