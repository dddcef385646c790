package generate

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// The operands in this file are narrowed just enough for the result to be defined. No operation
// is wrapped in a check, so the compiler sees plain signed arithmetic and may rely on it.

// integer is an operation on a scalar or vector of integers.
func (e expression) integer(t *kg.Type) *kg.Expr {
	return choose(e.dice, []choice[*kg.Expr]{
		{8, func() *kg.Expr { return e.sumOrProduct(t) }},
		{4, func() *kg.Expr { return e.binary(oneOf(e.dice, kg.Xor, kg.Xor, kg.And, kg.Or), t) }},
		{1, func() *kg.Expr { return kg.Apply(kg.Complement, e.operand().value(t)) }},
		{1, func() *kg.Expr { return kg.Apply(kg.Negate, e.narrowed(t, 1)) }},
		{3, func() *kg.Expr { return e.shift(t) }},
		{2, func() *kg.Expr { return e.operand().value(t.With(e.integerType().Number)).As(t) }},
		{1, func() *kg.Expr { return e.truthAs(t) }},
		{when(e.Has(Division), 4), func() *kg.Expr { return e.quotient(t) }},
		{when(e.Has(Builtins), 5), func() *kg.Expr { return e.builtin(t) }},
		{when(e.Has(Floats), 4), func() *kg.Expr { return e.fromFloat(t) }},
	})
}

func (e expression) binary(op kg.Op, t *kg.Type) *kg.Expr {
	return kg.Apply(op, e.operand().value(t), e.operand().value(t))
}

// narrowed is an operand that, if it is signed, leaves some of its type's bits to spare.
func (e expression) narrowed(t *kg.Type, spare int) *kg.Expr {
	value := e.operand().value(t)
	if !t.Number.IsSigned() {
		return value
	}
	switch e.below(3) {
	case 0:
		return value.With(kg.ShiftRight, spare)
	case 1:
		if t.Number.Size() > 1 {
			return value.As(t.With(kg.SignedOfSize(t.Number.Size() / 2))).As(t)
		}
	}
	return kg.Apply(kg.And, value, &kg.Expr{Op: kg.Literal, Type: t, Bits: t.Number.Highest() >> spare})
}

func (e expression) sumOrProduct(t *kg.Type) *kg.Expr {
	op, spare := oneOf(e.dice, kg.Add, kg.Add, kg.Sub, kg.Mul), 1
	if op == kg.Mul {
		spare = t.Number.Bits() / 2
	}
	return kg.Apply(op, e.narrowed(t, spare), e.narrowed(t, spare))
}

func (e expression) shift(t *kg.Type) *kg.Expr {
	op, wrapping := kg.ShiftRight, kg.ShiftRightMod
	if !t.Number.IsSigned() && e.oneIn(2) {
		op, wrapping = kg.ShiftLeft, kg.ShiftLeftMod
	}
	if e.oneIn(2) {
		return e.binary(wrapping, t)
	}
	return e.operand().value(t).With(op, e.below(t.Number.Bits()))
}

// truthAs is the result of a comparison, as a number.
func (e expression) truthAs(t *kg.Type) *kg.Expr {
	if isVector(t) {
		return e.comparison(t).As(t)
	}
	return e.operand().condition().As(t)
}

func (e expression) quotient(t *kg.Type) *kg.Expr {
	op, dividend := oneOf(e.dice, kg.Div, kg.Rem), e.operand().value(t)
	return choose(e.dice, []choice[*kg.Expr]{
		{3, func() *kg.Expr { return dividend.With(op, oneOf(e.dice, 2, 3, 5, 7, 8, 10, 64, 127, -2, -7)) }},
		{2, func() *kg.Expr { return kg.Apply(op, dividend, e.operand().value(t).With(kg.And, 63).With(kg.Add, 1)) }},
		// This divisor is even and not zero, so it is not -1.
		{2, func() *kg.Expr { return kg.Apply(op, dividend, e.operand().value(t).With(kg.And, -2).With(kg.Or, 2)) }},
		{when(isScalar(t), 2), func() *kg.Expr {
			divisor := e.atom(t).With(kg.And, 3)
			return kg.Make(kg.Select, t, divisor.With(kg.NotEqual, 0), kg.Apply(op, dividend, divisor), e.atom(t))
		}},
	})
}

// guardedDivisionTest divides by zero in the work-items for which a compiler fails to cut it short.
func (e expression) guardedDivisionTest() *kg.Expr {
	t := e.integerType()
	divisor := e.atom(t).With(kg.And, 3)
	test := kg.Apply(kg.Div, e.atom(t), divisor).With(kg.And, 1).With(kg.Equal, 0)
	if e.oneIn(2) {
		return kg.Apply(kg.AndThen, divisor.With(kg.NotEqual, 0), test)
	}
	return kg.Apply(kg.OrElse, divisor.With(kg.Equal, 0), test)
}

func (e expression) builtin(t *kg.Type) *kg.Expr {
	if t.Number.IsSigned() {
		return e.binary(oneOf(e.dice, kg.Min, kg.Max), t)
	}
	op := oneOf(e.dice, kg.Min, kg.Max, kg.PopCount, kg.LeadingZeros, kg.MulHigh, kg.Rotate, kg.AddSat, kg.SubSat)
	if op == kg.PopCount || op == kg.LeadingZeros {
		return kg.Apply(op, e.operand().value(t))
	}
	return e.binary(op, t)
}

// floatBits bounds the magnitude of every float that is stored. All are whole numbers as well, so none is
// a denormal, an infinity or a NaN, and each fits a 32-bit integer. Many still need rounding.
const floatBits = 30

// floating is an operation on a scalar or vector of floats.
func (e expression) floating(t *kg.Type) *kg.Expr {
	return choose(e.dice, []choice[*kg.Expr]{
		{3, func() *kg.Expr { return kg.Apply(oneOf(e.dice, kg.Negate, kg.Negate, kg.Abs), e.operand().value(t)) }},
		{3, func() *kg.Expr { return convert(e.operand().value(t.With(e.scalarType().Number)), t.Number) }},
		{3, func() *kg.Expr {
			return kg.Apply(oneOf(e.dice, kg.Add, kg.Sub, kg.Mul), e.smallFloat(t), e.smallFloat(t))
		}},
		{4, func() *kg.Expr {
			sum := kg.Apply(kg.Fma, e.operand().value(t), e.smallFloat(t), e.operand().value(t))
			return kg.Apply(kg.Clamp, sum, kg.Int(t, -1<<floatBits), kg.Int(t, 1<<floatBits))
		}},
	})
}

// smallFloat has so few bits that sums and products of two are exact.
func (e expression) smallFloat(t *kg.Type) *kg.Expr {
	return e.operand().value(t.With(number.Int32)).With(kg.And, 15).With(kg.Sub, 8).As(t)
}

// fromFloat is an integer that comes from a float, by its value or by its bits.
func (e expression) fromFloat(t *kg.Type) *kg.Expr {
	source := t.With(oneOf(e.dice, e.floats...).Number)
	value := e.operand().value(source)
	return choose(e.dice, []choice[*kg.Expr]{
		{1, func() *kg.Expr { return convert(value, t.Number) }},
		{1, func() *kg.Expr {
			quarter := &kg.Expr{Op: kg.Literal, Type: source, Bits: source.Number.FromFloat(0.25)}
			return convert(kg.Apply(kg.Mul, value, quarter), t.Number)
		}},
		{when(isScalar(t), 1), func() *kg.Expr { return word(value).As(t) }},
		{when(isScalar(t), 2), func() *kg.Expr { return word(kg.Apply(kg.Fma, value, e.atom(source), e.atom(source))).As(t) }},
	})
}
