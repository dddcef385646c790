package inputs

import (
	"math"
	"math/rand/v2"
	"slices"
)

var random = each("random", (*Row).random)

// limits are the identities of minimum and maximum, which only a row with nothing else can show to be wrong.
var limits = uniform("limit", func(r *Row) uint64 {
	if r.Position%2 == 0 {
		return r.Type.Lowest()
	}
	return r.Type.Highest()
})

// Unused is for operations that take no value.
var Unused = []Pattern{uniform("zero", constant(0))}

// Moved is for operations that only carry values.
var Moved = []Pattern{random, each("special", (*Row).special)}

// Ordered is for minimum and maximum.
var Ordered = []Pattern{
	random,
	each("special", (*Row).extreme),
	each("positive", func(r *Row) uint64 { return r.random() &^ r.Type.SignBit() }),
	each("negative", func(r *Row) uint64 { return r.random() | r.Type.SignBit() }),
	{Name: "close", Fill: closeValues},
	{Name: "sorted", Fill: sorted},
	limits,
	{Name: "odd-lane", Sweeps: true, Fill: func(r *Row, lanes []uint64) {
		fill(lanes, r.Type.FromInt(1))
		lanes[(r.Position+1)%len(lanes)] = r.Type.Highest()
		lanes[r.Position%len(lanes)] = r.Type.Lowest()
	}},
}

// closeValues differ only in their lowest bits, which a narrower or floating type would lose.
func closeValues(r *Row, lanes []uint64) {
	low := uint64(7)
	if r.Position%2 == 0 {
		low = 1<<(r.Type.Bits()/2) - 1
	}
	base := r.random() &^ low
	for lane := range lanes {
		lanes[lane] = base | r.Rand.Uint64()&low
	}
}

// sorted values, rising or falling, make every lane change a scan.
func sorted(r *Row, lanes []uint64) {
	t := r.Type
	// The key orders bit patterns as the type orders its values, and is its own inverse.
	key := func(bits uint64) uint64 {
		if t.IsFloat() && bits&t.SignBit() != 0 {
			return bits ^ (t.SignBit() - 1)
		}
		return bits
	}
	var bias uint64
	if t.IsFloat() || t.IsSigned() {
		bias = t.SignBit()
	}
	for lane := range lanes {
		lanes[lane] = key(r.random()) ^ bias
	}
	slices.Sort(lanes)
	for lane := range lanes {
		lanes[lane] = key(lanes[lane] ^ bias)
	}
	if r.Position%2 == 0 {
		slices.Reverse(lanes)
	}
}

// Bitwise is for and, or and xor, which random values alone would saturate.
var Bitwise = []Pattern{
	random,
	each("special", (*Row).extreme),
	uniform("same", (*Row).random),
	limits,
	each("one-bit-set", (*Row).oneBit),
	each("one-bit-clear", func(r *Row) uint64 { return r.oneBit() ^ r.Type.Mask() }),
	oddLane("odd-lane", func(r *Row) (uint64, uint64) {
		usual := r.random()
		return usual, usual ^ r.Type.Mask()
	}),
}

func (r *Row) oneBit() uint64 { return 1 << r.Rand.IntN(r.Type.Bits()) }

// truthy values are true although they are even, negative, zero when narrowed, or share no bit.
var truthy = []uint64{2, math.MaxUint32, 1 << 31, 1 << 8, 1 << 16, 4, math.MaxUint32 - 1, math.MaxInt32}

// Predicates is for 32-bit conditions. Only the patterns named truthy have values other than 0 and 1.
var Predicates = []Pattern{
	each("random", func(r *Row) uint64 { return r.Rand.Uint64() & 1 }),
	uniform("false", constant(0)),
	uniform("true", constant(1)),
	oddLane("one-true", func(*Row) (uint64, uint64) { return 0, 1 }),
	oddLane("one-false", func(*Row) (uint64, uint64) { return 1, 0 }),
	sweeping(uniform("truthy-same", func(r *Row) uint64 { return truthy[r.Position%len(truthy)] })),
	each("truthy-mixed", func(r *Row) uint64 { return r.pick(truthy) }),
	oddLane("truthy-one", func(r *Row) (uint64, uint64) { return 0, truthy[r.Position%len(truthy)] }),
}

func sweeping(pattern Pattern) Pattern {
	pattern.Sweeps = true
	return pattern
}

// Compared is for operations that ask which lanes hold the same value.
var Compared = []Pattern{
	{Name: "few", Fill: func(r *Row, lanes []uint64) {
		few := [...]uint64{r.random(), r.random(), r.random()}
		for lane := range lanes {
			lanes[lane] = r.pick(few[:])
		}
	}},
	uniform("same", (*Row).random),
	sweeping(uniform("special", (*Row).special)),
	each("sign", func(r *Row) uint64 { return r.Rand.Uint64() & r.Type.SignBit() }),
	oddLane("odd-low-bit", func(r *Row) (uint64, uint64) {
		usual := r.random()
		return usual, usual ^ 1
	}),
	oddLane("odd-bit", func(r *Row) (uint64, uint64) {
		usual := r.random()
		return usual, usual ^ r.oneBit()
	}),
}

// SharedBallots is for the four words of a ballot that all lanes must agree on.
var SharedBallots = []Pattern{
	uniform("random", (*Row).random),
	uniform("full", constant(math.MaxUint32)),
	uniform("empty", constant(0)),
	sweeping(uniform("one-bit", (*Row).sweptBit)),
	sweeping(uniform("one-gap", func(r *Row) uint64 { return r.sweptBit() ^ math.MaxUint32 })),
}

// Ballots is for the four words of a ballot that may differ between lanes.
var Ballots = append(slices.Clip(SharedBallots), each("per-lane", (*Row).random))

func (r *Row) sweptBit() uint64 {
	index := r.Position % r.Bound
	if index/32 != r.Component {
		return 0
	}
	return 1 << (index % 32)
}

// Centred draws a number between -3 and 3 that uses all the bits of a double, and is most often small.
// It stands in for NormFloat64, whose last bits depend on the processor.
func Centred(source *rand.Rand) float64 {
	x := math.Ldexp(float64(int64(source.Uint64())), -63)
	return float64(3 * x * math.Abs(x))
}
