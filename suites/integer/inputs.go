package integer

import (
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

const randomLanes = 512

// inputs serves every row of the tables.
func inputs(types []number.Type) func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
	return func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		draw := func(name string, integer func(number.Type) uint64) elementwise.Set {
			return elementwise.Set{Name: name, Lanes: elementwise.Draw(p.Count(randomLanes), types, func(typ number.Type) uint64 {
				if typ.IsFloat() {
					return elementwise.Movable(random, typ)
				}
				return integer(typ)
			})}
		}
		sets := []elementwise.Set{
			edgeSet(types),
			draw("small", func(typ number.Type) uint64 { return typ.FromInt(random.Int64N(81) - 16) }),
			draw("any-length", func(typ number.Type) uint64 { return elementwise.AnyLength(random, typ) }),
			draw("uniform", func(typ number.Type) uint64 { return random.Uint64() & typ.Mask() }),
		}
		sets = append(sets, elementwise.Mixed(random, p.Count(randomLanes), sets...))
		return func(yield func([]elementwise.Set) bool) {
			if yield(sets) {
				exhaust(p, random, types, yield)
			}
		}
	}
}

// edges lists the values at which carries, signs, shifts and packed bytes go wrong. The first five are the plainest.
func edges(typ number.Type) []uint64 {
	if typ.IsFloat() {
		return typ.Extremes()
	}
	plainest := []uint64{0, 1, typ.Mask(), typ.SignBit() - 1, typ.SignBit()}
	width := uint64(typ.Bits())
	others := append(typ.Extremes(), 3, 8, 16, 32, 64, width-1, width+1, 1<<23, 1<<23-1, typ.Mask()/3, 0x8080808080808080, 0x7F7F7F7F7F7F7F7F)
	for i := range others {
		others[i] &= typ.Mask()
	}
	others = slices.DeleteFunc(elementwise.Distinct(others), func(value uint64) bool { return slices.Contains(plainest, value) })
	return append(plainest, others...)
}

// edgeSet combines every edge of the last two operands with the plainest edges of the others, and the reverse.
func edgeSet(types []number.Type) elementwise.Set {
	cross := func(firstFull int) []elementwise.Operands {
		lists := make([][]uint64, len(types))
		for i, typ := range types {
			lists[i] = edges(typ)
			if i < firstFull || i > firstFull+1 {
				lists[i] = lists[i][:5-2*(len(types)/4)]
			}
		}
		return elementwise.Cross(lists...)
	}
	lanes := cross(0)
	if len(types) > 2 {
		lanes = append(lanes, cross(len(types)-2)...)
	}
	return elementwise.Set{Name: "edges", Lanes: lanes}
}

// exhaust yields every value of a lone operand of up to 16 bits, or every pair of 8-bit
// operands. A third 8-bit operand is random, except that a dense test tries all of its values too.
func exhaust(p elementwise.Plan, random *rand.Rand, types []number.Type, yield func([]elementwise.Set) bool) {
	var lanes []elementwise.Operands
	switch {
	case len(types) == 1 && types[0].Size() <= 2:
		lanes = elementwise.Cross(elementwise.Every(types[0]))
	case len(types) > 1 && types[0].Size() == 1 && types[1].Size() == 1:
		lanes = elementwise.Cross(elementwise.Every(types[0]), elementwise.Every(types[1]))
	default:
		return
	}
	for i := range lanes {
		for operand := 2; operand < len(types); operand++ {
			lanes[i][operand] = random.Uint64() & types[operand].Mask()
		}
	}
	rounds := 1
	if p.Dense && len(types) == 3 {
		rounds = 256
	}
	for ; rounds > 0 && yield([]elementwise.Set{{Name: "exhaustive", Lanes: lanes}}); rounds-- {
		for i := range lanes {
			lanes[i][2] = (lanes[i][2] + 1) & 0xFF
		}
	}
}
