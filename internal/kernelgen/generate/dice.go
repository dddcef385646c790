package generate

import "math/rand/v2"

// The streams of random numbers that one seed gives.
const (
	recipeStream = iota
	programStream
)

// dice draws random numbers. It uses only the raw generator, whose output is the same in every release of Go.
type dice struct{ source *rand.PCG }

func newDice(seed, stream uint64) dice { return dice{rand.NewPCG(seed, Version<<8|stream)} }

func (d dice) bits() uint64 { return d.source.Uint64() }

func (d dice) below(n int) int { return int(d.bits() % uint64(n)) }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.below(high-low+1) }

func (d dice) oneIn(n int) bool { return d.below(n) == 0 }

func oneOf[T any](d dice, choices ...T) T { return choices[d.below(len(choices))] }

// choice is one alternative of the grammar. Its weight is 0 where it is not allowed.
type choice[T any] struct {
	weight int
	make   func() T
}

// choose makes one of the alternatives, in proportion to their weights.
func choose[T any](d dice, choices []choice[T]) T {
	total := 0
	for _, c := range choices {
		total += c.weight
	}
	left, chosen := d.below(total), 0
	for ; left >= choices[chosen].weight; chosen++ {
		left -= choices[chosen].weight
	}
	return choices[chosen].make()
}

// when is weight if the alternative is allowed.
func when(allowed bool, weight int) int {
	if allowed {
		return weight
	}
	return 0
}
