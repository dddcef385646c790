package math

import (
	"math"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/reference"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

type answer = elementwise.Answer

// call is one lane of a built-in, as its oracle sees it.
type call struct {
	// typ is the test's floating type, and result the type of the result that is judged.
	typ, result number.Type
	elementwise.Arithmetic
	x, y, z, w float64
	arity      int
	vector     bool
	// embedded is set in OpenCL's embedded profile.
	embedded bool
	accuracy accuracy
	// loose is set for the fast forms, which need not handle special values or the sign of zero.
	loose bool
}

type oracle func(*call) answer

func (c *call) operands() [4]*float64 { return [...]*float64{&c.x, &c.y, &c.z, &c.w} }

func unary(f func(x float64) reference.Value) oracle {
	return func(c *call) answer { return c.near(f(c.x)) }
}

func binary(f func(x, y float64) reference.Value) oracle {
	return func(c *call) answer { return c.near(f(c.x, c.y)) }
}

// exact is for a function whose result always fits its argument's type.
func exact(f func(x float64) float64) oracle {
	return func(c *call) answer { return c.exactly(f(c.x)) }
}

// predicate gives 1 for true in a scalar, and -1 in a vector.
func predicate(holds func(x, y float64) bool) oracle {
	return func(c *call) answer {
		switch {
		case !holds(c.x, c.y):
			return c.integer(0)
		case c.vector:
			return c.integer(-1)
		default:
			return c.integer(1)
		}
	}
}

func (c *call) integer(value int64) answer {
	return answer{Want: number.Exactly(c.result.FromInt(value))}
}

func (c *call) exactly(value float64) answer { return c.near(reference.Prescribed(value)) }

// eitherZero is exactly, except that a zero may have either sign.
func (c *call) eitherZero(value float64) answer {
	if value == 0 {
		return answer{Want: anyZero}
	}
	return c.exactly(value)
}

var anyZero = number.Between(0, 0)

// near wants a value to the accuracy that the specification demands.
func (c *call) near(value reference.Value) answer {
	ordinary := value.IsOrdinary()
	overflows := ordinary && value.Binade() >= c.typ.MaxExponent() || !isFinite(value.Hi)
	var a answer
	switch {
	case c.FiniteOnly && overflows, c.loose && !ordinary:
		return answer{}
	case math.IsNaN(value.Hi):
		return answer{Want: number.NaN()}
	case value.Prescribed && !c.loose:
		a.Want = number.Exactly(c.typ.FromFloat(value.Hi))
	default:
		a = answer{Want: c.accuracy(c, value.Real), Exact: value.Real}
	}
	if c.Flushes && ordinary && c.mayBeDenormal(value.Real, a.Want) {
		return answer{Want: a.Want.Or(anyZero)}
	}
	return a
}

func (c *call) mayBeDenormal(exact number.Real, allowed want) bool {
	if exact.Binade() != c.typ.MinExponent() {
		return exact.Binade() < c.typ.MinExponent()
	}
	greatest := uint64(1)<<c.typ.FractionBits() - 1
	return allowed.Accepts(c.typ, greatest) || allowed.Accepts(c.typ, greatest|c.typ.SignBit())
}

func isFinite(x float64) bool { return x-x == 0 }

func (c *call) leastNormal() float64 { return math.Ldexp(1, c.typ.MinExponent()) }

// judge applies an oracle to one lane. A device that flushes may read any denormal operand as a zero of either sign.
func (c *call) judge(rule oracle, types []number.Type, in elementwise.Operands) answer {
	for i, typ := range types {
		value := typ.Real(in[i]).Hi
		if c.FiniteOnly && !isFinite(value) {
			return answer{}
		}
		*c.operands()[i] = value
	}
	a := rule(c)
	for i := 0; c.Flushes && i < len(types); i++ {
		if !number.IsDenormal(types[i], in[i]) {
			continue
		}
		flushed := in
		for _, flushed[i] = range []uint64{0, types[i].SignBit()} {
			a = answer{Want: a.Want.Or(c.judge(rule, types, flushed).Want)}
		}
	}
	return a
}
