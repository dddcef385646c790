package ordering

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Keys draws keys of one type. None is a NaN, which has no place in an order.
type Keys struct {
	Type number.Type
	// Order is the one that the keys will be sorted in.
	Order     Order
	Denormals bool
	Rand      *rand.Rand
}

// Pattern is a named way of choosing n keys.
type Pattern struct {
	Name string
	Make func(keys Keys, n int) []uint64
}

// Patterns lists every pattern, the most searching first.
var Patterns = []Pattern{
	{"random", Keys.random},
	{"extreme", func(k Keys, n int) []uint64 { return k.from(k.extremes(), n) }},
	{"duplicated", func(k Keys, n int) []uint64 { return k.from(k.random(3), n) }},
	{"one_bit_apart", func(k Keys, n int) []uint64 { return k.from(k.neighbours(), n) }},
	{"sorted", Keys.sorted},
	{"reversed", func(k Keys, n int) []uint64 {
		keys := k.sorted(n)
		slices.Reverse(keys)
		return keys
	}},
	{"equal", func(k Keys, n int) []uint64 { return k.from(k.random(1), n) }},
}

func (k Keys) legal(key uint64) bool {
	if !k.Type.IsFloat() {
		return true
	}
	return !math.IsNaN(k.Type.Float(key)) && (k.Denormals || !number.IsDenormal(k.Type, key))
}

func (k Keys) random(n int) []uint64 {
	keys := make([]uint64, 0, n)
	for len(keys) < n {
		if key := k.Rand.Uint64() & k.Type.Mask(); k.legal(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (k Keys) sorted(n int) []uint64 {
	keys := k.random(n)
	slices.SortStableFunc(keys, k.Order.Compare)
	return keys
}

func (k Keys) extremes() []uint64 {
	return slices.DeleteFunc(append(k.Type.Extremes(), k.Type.Denormals()...), func(key uint64) bool { return !k.legal(key) })
}

// neighbours differ from one key in one bit each, so that every bit decides a comparison.
// Among random keys only the highest bits do.
func (k Keys) neighbours() []uint64 {
	keys := k.random(1)
	for bit := range k.Type.Bits() {
		if key := keys[0] ^ 1<<bit; k.legal(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// from takes n keys from pool in a random order, and repeats none before it has taken all.
func (k Keys) from(pool []uint64, n int) []uint64 {
	turns := k.Rand.Perm(len(pool))
	keys := make([]uint64, n)
	for i, place := range k.Rand.Perm(n) {
		keys[place] = pool[turns[i%len(pool)]]
	}
	return keys
}
