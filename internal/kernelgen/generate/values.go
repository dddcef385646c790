package generate

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// expression is a request for one: where it stands, the most spread that it may have, and how deep it may nest.
type expression struct {
	*generator
	scope  *scope
	wanted spread
	depth  int
	// live expressions hold no literal operand, so that the compiler cannot fold a condition.
	live bool
}

// expr starts an expression of the usual size.
func (g *generator) expr(s *scope, wanted spread) expression {
	return expression{generator: g, scope: s, wanted: wanted, depth: g.between(1, 2)}
}

// leaf starts an expression with no operators.
func (g *generator) leaf(s *scope, wanted spread) expression {
	return expression{generator: g, scope: s, wanted: wanted}
}

func (e expression) operand() expression {
	e.depth -= e.between(1, 2)
	return e
}

func (e expression) liveOperand() expression {
	e.live = true
	return e.operand()
}

// value is an expression of any type but a pointer.
func (e expression) value(t *kg.Type) *kg.Expr {
	switch {
	case t.Kind == kg.Bool:
		return e.condition()
	case !t.IsNumeric():
		return e.aggregate(t)
	case e.depth <= 0:
		return e.atom(t)
	}
	return choose(e.dice, []choice[*kg.Expr]{
		{2, func() *kg.Expr { return e.selected(t) }},
		{when(t.IsInteger(), 16), func() *kg.Expr { return e.integer(t) }},
		{when(!t.IsInteger(), 10), func() *kg.Expr { return e.floating(t) }},
		{when(isVector(t), 3), func() *kg.Expr { return e.composed(t) }},
		{when(isVector(t), 2), func() *kg.Expr { return e.blended(t) }},
	})
}

func (e expression) selected(t *kg.Type) *kg.Expr {
	return kg.Make(kg.Select, t, e.operand().condition(), e.operand().value(t), e.operand().value(t))
}

func (e expression) blended(t *kg.Type) *kg.Expr {
	return kg.Make(kg.Blend, t, e.comparison(t), e.operand().value(t), e.operand().value(t))
}

// composed is a vector that is made of scalars and shorter vectors.
func (e expression) composed(t *kg.Type) *kg.Expr {
	vector := kg.Make(kg.Compose, t)
	for left := t.Len; left > 0; {
		width := oneOf(e.dice, filter([]int{1, 2, 3, 4, 8}, func(w int) bool { return w <= left && w < t.Len && 8*w > left })...)
		vector.Args = append(vector.Args, e.atom(kg.VectorOf(t.Number, width)))
		left -= width
	}
	return vector
}

// aggregate is a copy of a struct or union, or else an initialiser.
func (e expression) aggregate(t *kg.Type) *kg.Expr {
	sources := e.readable(e.scope, e.wanted, t.Equal)
	if t.Kind == kg.Array || len(sources) == 0 || e.oneIn(4) {
		value := kg.Make(kg.Compose, t)
		for _, member := range t.Initialised() {
			value.Args = append(value.Args, e.leaf(e.scope, e.wanted).value(member))
		}
		return value
	}
	source := func() *kg.Expr { return e.place(e.scope, e.pick(sources), e.wanted, t.Equal) }
	if e.depth > 0 && e.oneIn(3) {
		return kg.Make(kg.Select, t, e.operand().condition(), source(), source())
	}
	return source()
}

// atom is a scalar or vector that is read from memory, asked of the device, or written out.
func (e expression) atom(t *kg.Type) *kg.Expr {
	// A float is not taken for an integer here, since it might not fit.
	source := func(other *kg.Type) bool { return other.IsInteger() || other.IsNumeric() && !t.IsInteger() }
	roots := e.readable(e.scope, e.wanted, source)
	if exact := e.readable(e.scope, e.wanted, t.Equal); e.below(4) < min(len(exact), 3) {
		roots, source = exact, t.Equal
	}
	return choose(e.dice, []choice[*kg.Expr]{
		{when(!e.live, 2), func() *kg.Expr { return e.literal(t) }},
		{1, func() *kg.Expr { return e.fit(e.query(e.wanted), t) }},
		{when(len(roots) > 0, 12), func() *kg.Expr { return e.fit(e.place(e.scope, e.pick(roots), e.wanted, source), t) }},
	})
}

func (g *generator) literal(t *kg.Type) *kg.Expr {
	if !isVector(t) || g.oneIn(2) {
		return &kg.Expr{Op: kg.Literal, Type: t, Bits: g.number(t.Number)}
	}
	vector := kg.Make(kg.Compose, t)
	for _, component := range t.Initialised() {
		vector.Args = append(vector.Args, g.literal(component))
	}
	return vector
}

func (g *generator) query(wanted spread) *kg.Expr {
	ops := []kg.Op{kg.GroupID, kg.GroupID, kg.LocalSize, kg.GroupCount, kg.GlobalSize}
	if wanted == varying {
		ops = []kg.Op{kg.LocalID, kg.LocalID, kg.GlobalID, kg.GlobalID, kg.GroupID}
	}
	switch {
	case g.Has(SubGroups) && wanted == subGroupUniform:
		ops = []kg.Op{kg.SubGroupID}
	case g.Has(SubGroups) && wanted == varying:
		ops = append(ops, kg.SubGroupID, kg.LaneID, kg.LaneID)
	}
	return kg.Query(oneOf(g.dice, ops...), g.below(len(g.Shape.Local)))
}

// fit makes a value of type t from a scalar, or from a vector that is a place.
func (g *generator) fit(value *kg.Expr, t *kg.Type) *kg.Expr {
	if isVector(value.Type) && (value.Type.Len != t.Len || g.oneIn(3)) {
		components := make([]int, t.Width())
		for i := range components {
			components[i] = g.below(value.Type.Len)
		}
		value = value.Pick(components...)
	}
	value = convert(value, t.Number)
	if value.Type.Width() != t.Width() {
		return kg.Make(kg.Splat, t, value)
	}
	return value
}

// convert changes the type of each component, in steps that are defined for every value.
func convert(value *kg.Expr, to number.Type) *kg.Expr {
	from := value.Type.Number
	switch {
	case from.IsFloat() && !to.IsFloat():
		value = value.As(value.Type.With(number.Int32))
	case !from.IsFloat() && to.IsFloat() && from.Bits() >= 32:
		value = value.As(value.Type.With(number.Int32)).With(kg.ShiftRight, 31-floatBits)
	}
	return value.As(value.Type.With(to))
}

// condition is an expression of type Bool.
func (e expression) condition() *kg.Expr {
	flags := e.readable(e.scope, e.wanted, kg.Truth.Equal)
	nests := e.depth > 0
	return choose(e.dice, []choice[*kg.Expr]{
		{6, func() *kg.Expr { return e.comparison(e.scalarType()) }},
		{6, e.bitTest},
		{when(e.wanted == varying, 5), e.idTest},
		{when(len(flags) > 0, 4), func() *kg.Expr { return e.open(e.scope, oneOf(e.dice, flags...), e.wanted) }},
		{when(e.Has(Opaque), 2), func() *kg.Expr { return kg.Apply(kg.Not, e.never(e.scope)) }},
		{when(nests, 4), func() *kg.Expr {
			return kg.Apply(oneOf(e.dice, kg.AndThen, kg.OrElse), e.operand().condition(), e.operand().condition())
		}},
		{when(nests, 1), func() *kg.Expr { return kg.Apply(kg.Not, e.operand().condition()) }},
		{when(nests && e.Has(Division), 2), e.guardedDivisionTest},
		{when(nests && e.Has(Vectors), 3), func() *kg.Expr {
			return kg.Make(oneOf(e.dice, kg.Any, kg.All), kg.Truth, e.comparison(oneOf(e.dice, e.vectors...)))
		}},
	})
}

func (e expression) comparison(t *kg.Type) *kg.Expr {
	op := oneOf(e.dice, kg.Less, kg.Less, kg.Less, kg.LessEqual, kg.LessEqual, kg.NotEqual)
	return kg.Compare(op, e.liveOperand().value(t), e.operand().value(t))
}

// bitTest looks at a few low bits, so that it holds for some values and not for others.
func (e expression) bitTest() *kg.Expr {
	mask := oneOf(e.dice, 1, 3, 3, 7)
	low := e.liveOperand().value(e.integerType()).With(kg.And, mask)
	return low.With(oneOf(e.dice, kg.Equal, kg.NotEqual, kg.Less), e.between(1, mask))
}

// idTest divides the work-group in the ways that hand-written kernels do.
func (e expression) idTest() *kg.Expr {
	id := e.scope.lid.Ref()
	if e.oneIn(3) {
		id = kg.Query(kg.LocalID, e.below(len(e.Shape.Local)))
	}
	if e.oneIn(3) {
		return e.bounded(id, e.between(2, 4)).With(kg.Equal, e.below(2))
	}
	return id.With(oneOf(e.dice, kg.Less, kg.Less, kg.Equal, kg.NotEqual), oneOf(e.dice, 1, 2, e.below(e.Shape.GroupItems()), e.below(4)))
}

// never is a condition that holds for no work-item, which the compiler cannot know.
func (g *generator) never(s *scope) *kg.Expr {
	zero := s.zero.Ref()
	return choose(g.dice, []choice[*kg.Expr]{
		{1, func() *kg.Expr { return zero.With(kg.NotEqual, 0) }},
		{2, func() *kg.Expr { return kg.Compare(kg.Less, g.plainWord(s, varying), zero) }},
		{1, func() *kg.Expr { return kg.Apply(kg.And, g.plainWord(s, varying), zero).With(kg.NotEqual, 0) }},
		{1, func() *kg.Expr { return kg.Compare(kg.Equal, s.lid.Ref(), zero.With(kg.Sub, 1)) }},
	})
}
