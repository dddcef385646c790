package math

import (
	"math"
	"math/rand/v2"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

const randomLanes = 1024

// drawer makes the inputs of one test.
type drawer struct {
	*rand.Rand
	// typ is the test's floating type, and types are those of its operands.
	typ   number.Type
	types []number.Type
}

func inputs(typ number.Type, types []number.Type, target aim) func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
	if target == nil {
		target = span(-10, 10)
	}
	return func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		d := drawer{random, typ, types}
		sets := []elementwise.Set{
			{Name: "special", Lanes: d.specialLanes()},
			{Name: "binades", Lanes: d.binadeLanes(p.Count(1))},
			{Name: "aimed", Lanes: d.aimedLanes(p.Count(randomLanes), target)},
		}
		if len(types) == 1 && types[0].IsFloat() {
			sets = append(sets, elementwise.Set{Name: "landmarks", Lanes: elementwise.Cross(landmarks(typ))})
		}
		sets = append(sets, elementwise.Mixed(random, p.Count(randomLanes), sets...))
		if p.Dense && len(types) == 1 && types[0].Size() == 2 {
			sets = append(sets, elementwise.Set{Name: "exhaustive", Lanes: elementwise.Cross(elementwise.Every(typ))})
		}
		return elementwise.OneRound(sets...)
	}
}

func withBothSigns(typ number.Type, magnitudes []uint64) (values []uint64) {
	for _, magnitude := range elementwise.Distinct(magnitudes) {
		values = append(values, magnitude, magnitude|typ.SignBit())
	}
	return values
}

// specials lists the operands that specifications and implementations single out. Few keeps only the plainest.
func specials(typ number.Type, few bool) []uint64 {
	if !typ.IsFloat() {
		magnitudes := []uint64{0, 1, 2, 3, 4, 5, 15, 16, 24, 40, 127, 128, 149, 150, 277, 1023, 1024, 1074, 1075, 2098, 1 << 16, 1<<24 + 1}
		values := []uint64{typ.SignBit(), typ.SignBit() - 1, typ.SignBit() + 1}
		for _, magnitude := range magnitudes {
			values = append(values, magnitude&typ.Mask(), -magnitude&typ.Mask())
		}
		return values
	}
	one, leastNormal := typ.FromInt(1), uint64(1)<<typ.FractionBits()
	magnitudes := []uint64{0, 1, one, typ.Highest() - 1, typ.Highest(), typ.NaNs()[0]}
	if !few {
		// From this one on, every value is an integer.
		whole := typ.FromInt(1 << typ.FractionBits())
		magnitudes = append(magnitudes, leastNormal-1, leastNormal, one-1, one+1, typ.FromFloat(0.5)-1, whole-1, whole+1, whole+leastNormal)
		for _, value := range []float64{0.5, 1.5, 2, 2.5, 3, 0x1p31} {
			magnitudes = append(magnitudes, typ.FromFloat(value))
		}
	}
	return withBothSigns(typ, magnitudes)
}

func (d drawer) specialLanes() []elementwise.Operands {
	var lists [][]uint64
	for _, typ := range d.types {
		lists = append(lists, specials(typ, len(d.types) > 2))
	}
	return elementwise.Cross(lists...)
}

// landmarks lists the values at which functions of one operand have zeros, poles or a change of method, with their neighbours.
func landmarks(typ number.Type) []uint64 {
	// The float and the double that are nearest to a multiple of π/2.
	values := []float64{16367173 * 0x1p72, 6381956970095103 * 0x1p797}
	for n := 1.0; n <= 40; n++ {
		values = append(values, n/4, n, n+0.5, n*math.Pi/4)
	}
	for n := 1; n <= typ.FractionBits()+1; n++ {
		values = append(values, 1+math.Ldexp(1, -n), 1-math.Ldexp(1, -n), math.Ldexp(1, -n), math.Ldexp(1, n), math.Ldexp(1, n)+0.5)
	}
	for power := 10.0; power < 1e23; power *= 10 {
		values = append(values, power)
	}
	// Here the exponentials overflow, or underflow by degrees.
	for _, exponent := range []int{typ.MaxExponent() + 1, typ.MaxExponent() + 2, -typ.MinExponent(), typ.FractionBits() - typ.MinExponent() + 1} {
		values = append(values, float64(exponent), float64(exponent)*math.Ln2, float64(exponent)*(math.Ln2/math.Ln10))
	}
	var magnitudes []uint64
	for _, value := range values {
		if bits := typ.FromFloat(value); bits < typ.Highest() {
			magnitudes = append(magnitudes, bits-1, bits, bits+1)
		}
	}
	return withBothSigns(typ, magnitudes)
}

// binadeLanes has x in every binade of each sign, denormals included, in rising order. Other operands are near x or anywhere.
func (d drawer) binadeLanes(repeats int) (lanes []elementwise.Operands) {
	least, greatest := d.typ.MinExponent()-d.typ.FractionBits(), d.typ.MaxExponent()
	repeats *= max(1, randomLanes/2/(greatest-least))
	for _, sign := range []float64{1, -1} {
		for exponent := least; exponent <= greatest; exponent++ {
			for range repeats {
				values := [4]float64{sign * d.inBinade(exponent)}
				for i := 1; i < len(d.types); i++ {
					switch {
					case !d.types[i].IsFloat():
						values[i] = d.sign() * float64(d.IntN(1<<d.IntN(13)))
					case d.IntN(2) == 0:
						values[i] = d.sign() * d.inBinade(max(least, min(exponent+d.IntN(9)-4, greatest)))
					default:
						values[i] = d.sign() * d.inBinade(least+d.IntN(greatest-least+1))
					}
				}
				lanes = append(lanes, d.lane(values))
			}
		}
	}
	return lanes
}

func (d drawer) aimedLanes(count int, target aim) []elementwise.Operands {
	lanes := make([]elementwise.Operands, count)
	for i := range lanes {
		lanes[i] = d.lane(target(d, (float64(i)+float64(d.Float64()))/float64(count)))
	}
	return lanes
}

// lane rounds values to the operands' types.
func (d drawer) lane(values [4]float64) (lane elementwise.Operands) {
	for i, typ := range d.types {
		if typ.IsFloat() {
			lane[i] = typ.FromFloat(values[i])
		} else {
			lane[i] = typ.FromInt(int64(max(-math.MaxInt32, min(values[i], math.MaxInt32))))
		}
	}
	return lane
}

func (d drawer) sign() float64 { return float64(2*d.IntN(2) - 1) }

func (d drawer) inBinade(exponent int) float64 {
	return math.Ldexp(float64(1<<52+d.Uint64N(1<<52)), exponent-52)
}

func (d drawer) between(low, high float64) float64 { return math.FMA(d.Float64(), high-low, low) }

// rounded is the nearest value of the test's type.
func (d drawer) rounded(value float64) float64 { return d.typ.Float(d.typ.FromFloat(value)) }
