package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// mostRounds bounds the product of the lengths of nested loops.
const mostRounds = 48

// exit is a place that a jump can lead to. The zero exit is a return.
type exit struct {
	// label names the statement that the jump breaks out of, or the loop that it continues.
	label     string
	continues bool
	// flow and modes are what the code that a jump skips, and the code that it leads to, rely on.
	flow  spread
	modes modes
}

// openExits lists the jumps that work-items may really take here.
func (g *generator) openExits(s *scope) []exit {
	return filter(s.exits, func(e exit) bool { return s.flow <= e.flow && g.modes == e.modes })
}

// enter adds the exits of a loop, switch or region. Without goto, it hides those that break or continue no longer reach.
func (g *generator) enter(s *scope, exits ...exit) {
	inLoop := slices.ContainsFunc(exits, func(e exit) bool { return e.continues })
	s.exits = filter(s.exits, func(e exit) bool { return g.Has(Gotos) || e.label == "" || e.continues && !inLoop })
	for _, e := range exits {
		e.flow, e.modes = s.flow, g.modes
		if g.Has(Jumps | Gotos) {
			s.exits = append(s.exits, e)
		}
	}
}

// jump leaves by an exit. A work-item that leaves the kernel first stores something.
func (g *generator) jump(s *scope, e exit) kg.Block {
	switch {
	case e.continues:
		return kg.Block{&kg.Continue{Label: e.label}}
	case e.label != "":
		return kg.Block{&kg.Break{Label: e.label}}
	case s.result != nil:
		return kg.Block{&kg.Return{Value: g.expr(s, varying).value(s.result)}}
	default:
		return kg.Block{g.store(0, g.expr(s, varying).value(kg.U32)), &kg.Return{}}
	}
}

func (g *generator) takenJump(s *scope) kg.Block {
	open := g.openExits(s)
	return g.jumpSometimes(s, open[max(g.below(len(open)), g.below(len(open)))])
}

func (g *generator) jumpSometimes(s *scope, e exit) kg.Block {
	wanted := min(e.flow, oneOf(g.dice, varying, g.someSpread()))
	condition := g.expr(s, wanted).condition()
	if e.label == "" {
		// A return skips all the rest, so it should be seldom taken.
		condition = kg.Apply(kg.AndThen, condition, g.plainWord(s, wanted).With(kg.And, 7).With(kg.Equal, 5))
	}
	inner := s.inner(wanted)
	var before kg.Block
	if g.oneIn(2) {
		before = g.assignment(&inner)
	}
	return kg.Block{&kg.If{Condition: condition, Then: append(before, g.jump(&inner, e)...)}}
}

// untakenJump may lead anywhere, even past a barrier, since no work-item takes it.
func (g *generator) untakenJump(s *scope) kg.Block {
	e := oneOf(g.dice, s.exits...)
	jump := g.jump(s, e)
	return kg.Block{&kg.If{Condition: g.never(s), Then: jump[len(jump)-1:]}}
}

// divergentTail ends a block in which work-items have met for the last time, so that each may now leave it on its own.
func (g *generator) divergentTail(s scope, leave exit) kg.Block {
	if g.oneIn(2) {
		return nil
	}
	s.flow = varying
	leave.flow, leave.modes = varying, g.modes
	s.exits = append(slices.Clip(s.exits), leave)
	return append(g.jumpSometimes(&s, leave), g.fill(&s)...)
}

func (g *generator) branch(s *scope) kg.Block {
	wanted := g.someSpread()
	branch := &kg.If{Condition: g.expr(s, wanted).condition(), Then: g.nested(s, wanted)}
	if g.oneIn(3) {
		branch.Else = g.nested(s, wanted)
	}
	return kg.Block{branch}
}

func (g *generator) loop(s *scope) kg.Block {
	wanted := g.someSpread()
	loop := &kg.Loop{
		Label: g.name("loop"), Form: oneOf(g.dice, kg.CountUp, kg.CountUp, kg.CountUp, kg.CountDown, kg.While, kg.DoWhile), Step: 1,
		Counter: &kg.Variable{Name: g.name("n"), Type: oneOf(g.dice, kg.I32, g.integerType())},
	}
	if g.Has(Gotos) && g.oneIn(4) {
		loop.Form = kg.GotoLoop
	}
	// Long loops are the ones that get unrolled and vectorised.
	limit := min(oneOf(g.dice, 3, 4, 4, 4, 6, 8, 16, 37), mostRounds/s.rounds)
	g.setRange(s, loop, wanted, limit)

	inner := s.inner(wanted)
	inner.rounds *= limit
	inner.add(&root{variable: loop.Counter, spread: inner.flow, limit: when(loop.Form == kg.CountUp, limit)})
	next := exit{label: loop.Label, continues: true}
	g.enter(&inner, exit{label: loop.Label}, next)
	loop.Body = g.fill(&inner)
	if g.Has(Jumps) && inner.flow != varying {
		loop.Body = append(loop.Body, g.divergentTail(inner, next)...)
	}
	return kg.Block{loop}
}

// setRange gives a loop at most limit rounds, whatever its body does to the variables in its bound.
func (g *generator) setRange(s *scope, loop *kg.Loop, wanted spread, limit int) {
	t := loop.Counter.Type
	loop.From, loop.Bound = kg.Int(t, 0), kg.Int(t, limit)
	if !g.oneIn(4) {
		bound := g.bounded(g.leaf(s, wanted).liveOperand().value(kg.U32), limit)
		if !g.oneIn(3) {
			bound = bound.With(kg.Add, 1)
		}
		loop.Bound = bound.As(t)
	}
	if g.oneIn(4) {
		loop.From = g.plainWord(s, wanted).With(kg.And, min(3, limit/2)).As(t)
	}
	if g.oneIn(5) {
		loop.Step = g.between(2, 3)
	}
}

// sweep is a loop over an array that fills it, copies it or moves it by one. Compilers turn those into memset, memcpy and memmove.
func (g *generator) sweep(s *scope) kg.Block {
	isRow := func(t *kg.Type) bool { return t.Kind == kg.Array && isAssignable(t.Elem) }
	roots := g.writable(s, isRow)
	if len(roots) == 0 {
		return g.assignment(s)
	}
	r := g.pick(roots)
	row, counter := g.place(s, r, r.spread, isRow), &kg.Variable{Name: g.name("n"), Type: g.integerType()}
	i, length := counter.Ref(), row.Type.Len
	sources := g.readable(s, r.spread, row.Type.Equal)
	value := choose(g.dice, []choice[*kg.Expr]{
		{1, func() *kg.Expr { return &kg.Expr{Op: kg.Literal, Type: row.Type.Elem} }},
		{1, func() *kg.Expr { return g.leaf(s, r.spread).value(row.Type.Elem) }},
		{2, func() *kg.Expr { return g.place(s, g.pick(sources), r.spread, row.Type.Equal).At(i) }},
		{2, func() *kg.Expr {
			length--
			return row.At(i.With(kg.Add, 1))
		}},
	})
	bound := kg.Int(kg.U32, length)
	if g.oneIn(2) {
		bound = g.bounded(g.plainWord(s, r.spread), length).With(kg.Add, 1)
	}
	return kg.Block{&kg.Loop{
		Label: g.name("loop"), Counter: counter, From: kg.Int(i.Type, 0), Bound: bound.As(i.Type), Step: 1,
		Body: kg.Block{&kg.Assign{Target: row.At(i), Op: kg.Set, Value: value}},
	}}
}

func (g *generator) switchOn(s *scope) kg.Block {
	wanted, values := g.someSpread(), oneOf(g.dice, 3, 4, 5, 8)
	// Cases that lie far apart are compiled as a search, and dense ones as a table.
	stride := oneOf(g.dice, 1, 1, 1, 37)
	value := g.bounded(g.leaf(s, wanted).liveOperand().value(kg.U32), values)
	if stride > 1 {
		value = value.With(kg.Mul, stride)
	}
	statement := &kg.Switch{Label: g.name("switch"), Value: value.As(kg.ScalarOf(oneOf(g.dice, number.Int32, number.Uint32)))}
	inner := s.inner(wanted)
	g.enter(&inner, exit{label: statement.Label})
	first, cases := g.below(values), g.between(2, min(values, 5))
	fallback := g.below(cases + 1)
	for i := range cases {
		body := inner
		c := &kg.Case{Value: (first + i) % values * stride, Default: i == fallback, Body: g.fill(&body)}
		if !g.oneIn(4) {
			c.Body = append(c.Body, &kg.Break{Label: statement.Label})
		}
		statement.Cases = append(statement.Cases, c)
	}
	return kg.Block{statement}
}

func (g *generator) region(s *scope) kg.Block {
	region := &kg.Region{Label: g.name("block")}
	inner := s.inner(g.someSpread())
	g.enter(&inner, exit{label: region.Label})
	leave := inner.exits[len(inner.exits)-1]
	region.Body = slices.Concat(g.fill(&inner), g.jumpSometimes(&inner, leave), g.fill(&inner))
	return kg.Block{region}
}
