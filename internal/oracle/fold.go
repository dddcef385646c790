package oracle

import (
	"math"
	"math/bits"

	"github.com/conformance/conformance/internal/number"
)

// Operator combines two values in a reduction or scan.
type Operator int

// The operators. The logical ones take any value but zero for true, and give 1 for it.
const (
	Add Operator = iota
	Mul
	Min
	Max
	And
	Or
	Xor
	LogicalAnd
	LogicalOr
	LogicalXor
)

// Reduce combines the active lanes of each cluster.
func Reduce(operator Operator) Func {
	return func(g *Group, want []number.Want) {
		values := g.values()
		for start := 0; start < len(want); start += g.span() {
			end := min(start+g.span(), len(want))
			total := newFold(g, operator)
			for lane := start; lane < end; lane++ {
				if g.Active[lane] {
					total.include(values[lane])
				}
			}
			fill(want[start:end], total.want())
		}
	}
}

// InclusiveScan combines the active lanes up to each lane.
func InclusiveScan(operator Operator) Func {
	return func(g *Group, want []number.Want) {
		total := newFold(g, operator)
		for lane, value := range g.values() {
			if g.Active[lane] {
				total.include(value)
				want[lane] = total.want()
			}
		}
	}
}

// ExclusiveScan combines the active lanes before each lane, and gives the first the identity.
func ExclusiveScan(operator Operator) Func {
	return func(g *Group, want []number.Want) {
		total := newFold(g, operator)
		for lane, value := range g.values() {
			if !g.Active[lane] {
				continue
			}
			want[lane] = total.want()
			if total.count == 0 && g.NoIdentity && operator != Add {
				want[lane] = number.Want{}
			}
			total.include(value)
		}
	}
}

// fold is the result so far, for every order in which its values could be combined.
type fold struct {
	group     *Group
	operator  Operator
	count     int
	undefined bool
	// value is the result, unless that is a floating sum or product.
	value uint64
	// above and below are the furthest from zero that a signed partial result can get.
	above, below uint64
	real         realFold
}

func newFold(g *Group, operator Operator) fold {
	f := fold{group: g, operator: operator}
	switch operator {
	case Mul:
		f.value, f.above, f.real = 1, 1, emptyProduct
	case Add:
		f.real = emptySum
	case Min:
		f.value = g.Type.Highest()
	case Max:
		f.value = g.Type.Lowest()
	case And:
		f.value = g.Type.Mask()
	case LogicalAnd:
		f.value = 1
	}
	return f
}

func (f *fold) include(x uint64) {
	t := f.group.Type
	f.count++
	f.undefined = f.undefined || f.group.mayMisread(x)
	switch f.operator {
	case Add:
		f.add(t, x)
	case Mul:
		f.multiply(t, x)
	case Min, Max:
		// No specification says whether a NaN wins.
		f.undefined = f.undefined || t.IsFloat() && math.IsNaN(t.Float(x))
		if t.Less(x, f.value) == (f.operator == Min) {
			f.value = x
		}
	case And:
		f.value &= x
	case Or:
		f.value |= x
	case Xor:
		f.value ^= x
	case LogicalAnd:
		f.value &= bit(x != 0)
	case LogicalOr:
		f.value |= bit(x != 0)
	case LogicalXor:
		f.value ^= bit(x != 0)
	}
}

func (f *fold) add(t number.Type, x uint64) {
	if t.IsFloat() {
		f.real.add(t.Float(x))
		return
	}
	f.value += x
	if !t.IsSigned() {
		return
	}
	side, limit := &f.above, t.SignBit()-1
	if t.Int(x) < 0 {
		side, limit = &f.below, t.SignBit()
	}
	f.undefined = f.undefined || magnitude(t, x) > limit-*side
	*side += magnitude(t, x)
}

func (f *fold) multiply(t number.Type, x uint64) {
	if t.IsFloat() {
		f.real.multiply(t.Float(x))
		return
	}
	f.value *= x
	if t.IsSigned() && x != 0 {
		var carry uint64
		carry, f.above = bits.Mul64(f.above, magnitude(t, x))
		f.undefined = f.undefined || carry != 0 || f.above >= t.SignBit()
	}
}

func magnitude(t number.Type, x uint64) uint64 {
	signed := t.Int(x)
	if signed < 0 {
		signed = -signed
	}
	return uint64(signed)
}

func (f *fold) want() number.Want {
	t := f.group.Type
	switch {
	case f.undefined:
		return number.Want{}
	case !t.IsFloat():
		return number.Exactly(f.value & t.Mask())
	case f.operator == Add:
		return f.real.sum(&formats[t], f.count, f.group.Denormals)
	case f.operator == Mul:
		return f.real.product(&formats[t], f.count)
	case f.group.mayMisread(f.value):
		return number.Want{}
	default:
		return number.Between(t.Float(f.value), t.Float(f.value))
	}
}
