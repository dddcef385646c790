package oracle

import (
	"math/bits"
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// A ballot is four words of this many bits, with one bit for each lane.
const wordBits = 32

// Votes, whose truth is 1.
var (
	// All is true when no active lane passed zero.
	All = Reduce(LogicalAnd)
	// Any is true when an active lane passed something else than zero.
	Any = Reduce(LogicalOr)
	// Elect is true in the lowest active lane alone.
	Elect = eachLane(func(g *Group, lane int) number.Want { return truth(lane == slices.Index(g.Active, true)) })
)

// None is true when every active lane passed zero.
func None(g *Group, want []number.Want) { fill(want, truth(g.countTrue() == 0)) }

// Count is the number of active lanes that did not pass zero.
func Count(g *Group, want []number.Want) { fill(want, number.Exactly(g.countTrue())) }

func (g *Group) countTrue() (count uint64) {
	for lane, value := range g.values() {
		count += bit(g.Active[lane] && value != 0)
	}
	return count
}

// AllEqual is true when the active lanes' values are equal as the type's == has it.
func AllEqual(g *Group, want []number.Want) {
	values, first := g.values(), slices.Index(g.Active, true)
	equal, active := true, 0
	for lane, value := range values {
		if !g.Active[lane] {
			continue
		}
		active++
		switch {
		case g.mayMisread(value):
			fill(want, number.Want{})
			return
		case g.Type.IsFloat():
			equal = equal && g.Type.Float(value) == g.Type.Float(values[first])
		default:
			equal = equal && value == values[first]
		}
	}
	if active == 1 && !equal {
		// A lone NaN need not be compared with itself.
		fill(want, number.Want{})
		return
	}
	fill(want, truth(equal))
}

// Matches of bit patterns, in groups of at most 32 lanes.
var (
	// MatchAny is the mask of the active lanes that hold the lane's own value.
	MatchAny = eachLane(func(g *Group, lane int) number.Want {
		same, _ := g.matching(lane)
		return number.Exactly(same)
	})
	// MatchAll is the mask of the active lanes if they all hold one value, and otherwise 0.
	MatchAll = eachLane(func(g *Group, lane int) number.Want {
		same, all := g.matching(lane)
		return number.Exactly(same * bit(all))
	})
)

func (g *Group) matching(lane int) (same uint64, all bool) {
	values := g.values()
	all = true
	for other, value := range values {
		if g.Active[other] {
			same |= bit(value == values[lane]) << other
			all = all && value == values[lane]
		}
	}
	return same, all
}

// Ballot sets the bit of each active lane that did not pass zero. Bits that stand for no lane are free.
func Ballot(g *Group, want []number.Want) {
	var word uint64
	for lane, value := range g.values() {
		if lane/wordBits == g.Component && g.Active[lane] && value != 0 {
			word |= 1 << (lane % wordBits)
		}
	}
	fill(want, number.Masked(word, below(g.Max, g.Component)))
}

// below is one word of the ballot that has the bits under limit set.
func below(limit, word int) uint64 { return 1<<min(max(limit-word*wordBits, 0), wordBits) - 1 }

// Masks of the lanes whose id is equal to the lane's own, at least it, greater, at most it, and less.
var (
	EqualMask        = laneMask(func(lane, _ int) (int, int) { return lane, lane + 1 })
	GreaterEqualMask = laneMask(func(lane, size int) (int, int) { return lane, size })
	GreaterMask      = laneMask(func(lane, size int) (int, int) { return lane + 1, size })
	LessEqualMask    = laneMask(func(lane, _ int) (int, int) { return 0, lane + 1 })
	LessMask         = laneMask(func(lane, _ int) (int, int) { return 0, lane })
)

func laneMask(interval func(lane, size int) (from, to int)) Func {
	return eachLane(func(g *Group, lane int) number.Want {
		from, to := interval(lane, g.Max)
		return number.Exactly(below(to, g.Component) &^ below(from, g.Component))
	})
}

// Operations on the ballot that each lane passed.
var (
	// InverseBallot is the lane's own bit.
	InverseBallot = eachLane(func(g *Group, lane int) number.Want { return g.ballotBit(lane, lane) })
	// BitExtract is the bit that the argument names.
	BitExtract = eachLane(func(g *Group, lane int) number.Want { return g.ballotBit(lane, g.Args[lane]) })
	// BitCount counts the bits that stand for lanes of a whole group.
	BitCount = eachLane(func(g *Group, lane int) number.Want { return g.bitsBelow(lane, g.Max) })
	// InclusiveBitCount counts the bits up to the lane's own.
	InclusiveBitCount = eachLane(func(g *Group, lane int) number.Want { return g.bitsBelow(lane, lane+1) })
	// ExclusiveBitCount counts the bits before the lane's own.
	ExclusiveBitCount = eachLane(func(g *Group, lane int) number.Want { return g.bitsBelow(lane, lane) })
	// LowestBit finds the first bit that stands for a lane of a whole group.
	LowestBit = findBit(func(lowest, _ int) int { return lowest })
	// HighestBit finds the last such bit.
	HighestBit = findBit(func(_, highest int) int { return highest })
)

func (g *Group) ballotBit(lane, index int) number.Want {
	if index >= len(g.Active) {
		return number.Want{}
	}
	return number.Exactly(g.In[index/wordBits][lane] >> (index % wordBits) & 1)
}

func (g *Group) bitsBelow(lane, limit int) number.Want {
	count := 0
	for word, values := range g.In {
		count += bits.OnesCount64(values[lane] & below(limit, word))
	}
	return number.Exactly(uint64(count))
}

func findBit(choose func(lowest, highest int) int) Func {
	return eachLane(func(g *Group, lane int) number.Want {
		lowest, highest := g.Max, 0
		for word, values := range g.In {
			if set := values[lane] & below(g.Max, word); set != 0 {
				lowest = min(lowest, word*wordBits+bits.TrailingZeros64(set))
				highest = word*wordBits + bits.Len64(set) - 1
			}
		}
		if lowest >= len(g.Active) {
			return number.Want{}
		}
		return number.Exactly(uint64(choose(lowest, highest)))
	})
}
