package convert

import (
	"math"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// undefined is for results that the specification leaves open.
var undefined number.Want

// conversion is a change of type.
type conversion struct {
	from, to  number.Type
	rounding  number.Rounding
	saturates bool
	// source and destination are what the device claims about the two types.
	source, destination elementwise.Arithmetic
	// inShader conversions wrap any integer, and may lose the sign of zero with the other special values.
	// With roundsEitherWay, any neighbour of the exact value will do.
	inShader, roundsEitherWay bool
}

func newConversion(p elementwise.Plan, from, to number.Type, m mode) conversion {
	c := conversion{from: from, to: to, rounding: m.rounding, source: p.Arithmetic(from), destination: p.Arithmetic(to)}
	if languages[p.Target.Runtime].isShader {
		c.inShader, c.roundsEitherWay = true, !m.named
		// No control makes a conversion from an integer keep an infinite result.
		c.destination.FiniteOnly = c.destination.FiniteOnly || !from.IsFloat()
	}
	switch {
	case m.named:
	case to.IsFloat():
		c.rounding = c.destination.Rounding
	default:
		c.rounding = number.TowardZero
	}
	return c
}

// want allows a device that flushes to read a denormal as a zero of either sign.
func (c conversion) want(bits uint64) number.Want {
	want := c.unflushed(bits)
	if c.source.Flushes && number.IsDenormal(c.from, bits) {
		return number.AnyOf(want, c.unflushed(0), c.unflushed(c.from.SignBit()))
	}
	return want
}

func (c conversion) unflushed(bits uint64) number.Want {
	value := c.from.Real(bits)
	switch {
	case c.source.FiniteOnly && value.Hi != 0 && !value.IsOrdinary():
		return undefined
	case c.to.IsFloat() && c.roundsEitherWay:
		return c.toFloat(value, number.Downward).Or(c.toFloat(value, number.Upward))
	case c.to.IsFloat():
		return c.toFloat(value, c.rounding)
	case c.from.IsFloat():
		return c.floatToInteger(value.Hi)
	default:
		return c.integerToInteger(bits)
	}
}

func (c conversion) toFloat(value number.Real, rounding number.Rounding) number.Want {
	rounded := c.to.Round(value, rounding)
	switch magnitude := rounded &^ c.to.SignBit(); {
	case c.destination.FiniteOnly && magnitude >= c.to.Highest()-1:
		return undefined
	case math.IsNaN(value.Hi):
		return number.NaN()
	case magnitude == 0 && c.inShader && (c.source.FiniteOnly || c.destination.FiniteOnly):
		return number.Between(0, 0)
	case c.destination.Flushes && value.IsOrdinary() && value.Binade() < c.to.MinExponent():
		return number.Exactly(rounded).Or(number.Between(0, 0))
	default:
		return number.Exactly(rounded)
	}
}

var toWhole = [...]func(float64) float64{
	number.ToNearestEven: math.RoundToEven, number.TowardZero: math.Trunc, number.Upward: math.Ceil, number.Downward: math.Floor,
}

func (c conversion) floatToInteger(value float64) number.Want {
	lowest, pastHighest := c.to.Real(c.to.Lowest()).Hi, c.to.Real(c.to.Highest()).Hi+1
	switch {
	case lowest <= value && math.Ceil(value) < pastHighest && c.to.IsSigned():
		return number.Exactly(c.to.FromInt(int64(toWhole[c.rounding](value))))
	case lowest <= value && math.Ceil(value) < pastHighest:
		return number.Exactly(uint64(math.Abs(toWhole[c.rounding](value))))
	case math.IsNaN(value):
		return c.outOfRange(0)
	case value < 0:
		return c.outOfRange(c.to.Lowest())
	default:
		return c.outOfRange(c.to.Highest())
	}
}

func (c conversion) outOfRange(nearest uint64) number.Want {
	if c.saturates {
		return number.Exactly(nearest)
	}
	return undefined
}

// integerToInteger follows C: a value wraps into an unsigned type, but what a signed type makes of one too large is open.
func (c conversion) integerToInteger(bits uint64) number.Want {
	negative := c.from.IsSigned() && c.from.Int(bits) < 0
	if negative {
		bits = uint64(c.from.Int(bits))
	}
	switch {
	case !c.saturates && (!c.to.IsSigned() || c.inShader):
		return number.Exactly(bits & c.to.Mask())
	case negative && (!c.to.IsSigned() || int64(bits) < c.to.Int(c.to.Lowest())):
		return c.outOfRange(c.to.Lowest())
	case !negative && bits > c.to.Highest():
		return c.outOfRange(c.to.Highest())
	default:
		return number.Exactly(bits & c.to.Mask())
	}
}

// call makes the conversion a built-in.
func (c conversion) call(text string) elementwise.Call { return callOf(text, c.from, c.to, c.want) }

func callOf(text string, from, to number.Type, want func(uint64) number.Want) elementwise.Call {
	return elementwise.Call{
		Text: text, Operands: []number.Type{from}, Results: []number.Type{to},
		Oracles: []func(elementwise.Operands) elementwise.Answer{
			func(in elementwise.Operands) elementwise.Answer { return elementwise.Answer{Want: want(in[0])} },
		},
	}
}
