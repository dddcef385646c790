package interpret

import (
	"math/bits"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// itemSet is a set of the work-items of one group, by linear local id.
type itemSet [kg.MaxGroupItems / 64]uint64

var nobody itemSet

func firstItems(count int) (set itemSet) {
	for item := range count {
		set.add(item)
	}
	return set
}

func (s *itemSet) add(item int) { s[item/64] |= 1 << (item % 64) }

func (s itemSet) has(item int) bool { return s[item/64]>>(item%64)&1 == 1 }

func (s itemSet) union(other itemSet) itemSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

func (s itemSet) without(other itemSet) itemSet {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// each is an iterator over the members, in order.
func (s itemSet) each(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
