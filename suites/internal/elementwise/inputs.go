package elementwise

import (
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Cross combines each of the first list's values, as x, with each of the second's, as y, and so on.
func Cross(lists ...[]uint64) []Operands {
	lanes := []Operands{{}}
	for operand, values := range lists {
		longer := make([]Operands, 0, len(lanes)*len(values))
		for _, lane := range lanes {
			for _, lane[operand] = range values {
				longer = append(longer, lane)
			}
		}
		lanes = longer
	}
	return lanes
}

// Draw makes count lanes, with each operand drawn by itself.
func Draw(count int, types []number.Type, draw func(number.Type) uint64) []Operands {
	lanes := make([]Operands, count)
	for i := range lanes {
		for operand, typ := range types {
			lanes[i][operand] = draw(typ)
		}
	}
	return lanes
}

// Mixed draws count lanes from the sets, so that the elements of one vector, and neighbouring work-items, are unlike.
func Mixed(random *rand.Rand, count int, sets ...Set) Set {
	mixed := Set{Name: "mixed", Lanes: make([]Operands, count)}
	for i := range mixed.Lanes {
		from := sets[random.IntN(len(sets))].Lanes
		mixed.Lanes[i] = from[random.IntN(len(from))]
	}
	return mixed
}

// Every lists all the bit patterns of a type of 8 or 16 bits.
func Every(typ number.Type) []uint64 {
	values := make([]uint64, 1<<typ.Bits())
	for i := range values {
		values[i] = uint64(i)
	}
	return values
}

// Distinct sorts values and drops repeats.
func Distinct(values []uint64) []uint64 {
	slices.Sort(values)
	return slices.Compact(values)
}

// AnyLength draws an integer of either sign whose number of significant bits is uniform.
func AnyLength(random *rand.Rand, typ number.Type) uint64 {
	return uint64(typ.Int(random.Uint64())>>random.IntN(typ.Bits())) & typ.Mask()
}

// Movable draws bits that every device must copy unchanged: any integer, or a normal floating value.
func Movable(random *rand.Rand, typ number.Type) uint64 {
	if !typ.IsFloat() {
		return random.Uint64() & typ.Mask()
	}
	leastNormal := uint64(1) << typ.FractionBits()
	return leastNormal + random.Uint64N(typ.Highest()-leastNormal) | random.Uint64()&typ.SignBit()
}

// MovableInputs are for built-ins that only choose among their operands' bits.
func MovableInputs(count int, types ...number.Type) func(Plan, *rand.Rand) Rounds {
	return func(p Plan, random *rand.Rand) Rounds {
		return OneRound(Set{"random", Draw(p.Count(count), types, func(typ number.Type) uint64 { return Movable(random, typ) })})
	}
}
