package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// An exchange array has one element for each work-item of a group, in local or global memory. At each
// point of the program it is in one mode, under which no accesses race. Modes change only at a barrier,
// and each block ends in the modes in which it began.

// exchangeArrays is the most that a program has.
const exchangeArrays = 3

type modes [exchangeArrays]mode

// mode says who may do what to an exchange array. In the zero mode, each work-item has the element of its own id.
type mode struct {
	use use
	// shift and mirrored say which element each work-item has. A mirrored leader is the last work-item, not the first.
	shift    int
	mirrored bool
	// op is the operation of updatedAtomically.
	op kg.Op
}

type use int

const (
	oneSlotEach use = iota
	readByAll
	ledByOne
	updatedAtomically
)

func (s *scope) exchanges() []*root {
	return filter(s.roots, func(r *root) bool { return r.reach == byMode })
}

// wordArrays lists the exchange arrays of unsigned 32-bit integers.
func (s *scope) wordArrays() []*root {
	return filter(s.exchanges(), func(r *root) bool { return r.holds().Equal(kg.U32) })
}

// slottedByID lists the exchange arrays that are in the zero mode.
func (g *generator) slottedByID(s *scope) []*root {
	return filter(s.exchanges(), func(r *root) bool { return g.modes[r.array] == mode{} })
}

// addExchangeArrays also gives the elements in local memory their first values.
func (g *generator) addExchangeArrays(s *scope) (block kg.Block) {
	elemType := func() *kg.Type {
		if g.Has(Atomics) {
			return oneOf(g.dice, kg.U32, kg.I32)
		}
		return oneOf(g.dice, kg.U32, g.storedType())
	}
	add := func(v *kg.Variable, start *kg.Variable) {
		s.add(&root{variable: v, reach: byMode, spread: varying, writable: true, addressable: true, array: len(s.exchanges()), start: start})
	}
	for range when(g.Has(LocalExchange), g.between(1, 2)) {
		t := kg.ArrayOf(elemType(), g.Shape.GroupItems())
		tile := &kg.Variable{Name: g.name("tile"), Type: t, Space: kg.Local, Argument: g.oneIn(2)}
		g.program.Globals = append(g.program.Globals, tile)
		block = append(block, &kg.Assign{Target: tile.Ref().At(s.lid.Ref()), Op: kg.Set, Value: g.expr(s, varying).value(t.Elem)})
		add(tile, nil)
	}
	if g.Has(GlobalExchange) {
		start := declareAs("start", kg.Apply(kg.Mul, g.linear(kg.GroupID, kg.GroupCount), s.size.Ref()))
		block = append(block, start)
		add(g.argument("board", kg.ArrayOf(elemType(), g.Shape.Items()), kg.Global), start.Variable)
	}
	return block
}

// element is one of the work-group's elements of an exchange array.
func (r *root) element(slot *kg.Expr) *kg.Expr {
	if r.start != nil {
		slot = kg.Apply(kg.Add, r.start.Ref(), slot)
	}
	return r.variable.Ref().At(slot)
}

// slot is an index that a mode allows.
func (g *generator) slot(s *scope, m mode, wanted spread) *kg.Expr {
	if m.use != oneSlotEach {
		if wanted != varying || g.oneIn(2) {
			return kg.Apply(kg.Rem, g.plainWord(s, wanted), s.size.Ref())
		}
		m = mode{shift: g.below(4), mirrored: g.oneIn(2)}
	}
	slot := s.lid.Ref()
	if m.mirrored {
		slot = kg.Apply(kg.Sub, s.size.Ref().With(kg.Sub, 1), slot)
	}
	if m.shift > 0 {
		slot = kg.Apply(kg.Rem, slot.With(kg.Add, m.shift), s.size.Ref())
	}
	return slot
}

func (g *generator) slotMode() mode {
	if g.oneIn(2) {
		return mode{}
	}
	return mode{shift: g.below(3), mirrored: g.oneIn(2)}
}

func (g *generator) nextMode(r *root) mode {
	return choose(g.dice, []choice[mode]{
		{when(g.modes[r.array].use != readByAll, 16), func() mode { return mode{use: readByAll} }},
		{6, g.slotMode},
		{2, func() mode { return mode{use: ledByOne, mirrored: g.oneIn(3)} }},
		{when(g.Has(Atomics), 10), func() mode { return mode{use: updatedAtomically, op: g.commutingOp(r.holds())} }},
	})
}

// changeModes gives the barrier that a change needs, if it needs one. It fences little more than it must.
func (g *generator) changeModes(s *scope, next modes) kg.Block {
	if next == g.modes {
		return nil
	}
	barrier := &kg.Barrier{FencesLocal: g.oneIn(4), FencesGlobal: g.oneIn(4)}
	for _, r := range s.exchanges() {
		if next[r.array] != g.modes[r.array] {
			barrier.FencesLocal = barrier.FencesLocal || r.space() == kg.Local
			barrier.FencesGlobal = barrier.FencesGlobal || r.space() == kg.Global
		}
	}
	g.modes = next
	return kg.Block{barrier}
}

func (g *generator) anyBarrier() *kg.Barrier {
	global := g.oneIn(3)
	return &kg.Barrier{FencesLocal: !global || g.oneIn(2), FencesGlobal: global}
}

// barrier mostly changes some modes, and then uses an array in its new one.
func (g *generator) barrier(s *scope) kg.Block {
	next := g.modes
	var changed *root
	for _, r := range s.exchanges() {
		if !g.oneIn(3) {
			next[r.array], changed = g.nextMode(r), r
		}
	}
	if next == g.modes {
		return kg.Block{g.anyBarrier()}
	}
	return append(g.changeModes(s, next), g.use(s, changed)...)
}

// unreachedBarrier stands in divergent control flow, which is legal since no work-item gets to it.
func (g *generator) unreachedBarrier(s *scope) kg.Block {
	return kg.Block{&kg.If{Condition: g.never(s), Then: kg.Block{g.anyBarrier()}}}
}

func (g *generator) useExchange(s *scope) kg.Block { return g.use(s, oneOf(g.dice, s.exchanges()...)) }

// use does to an exchange array what its mode is for.
func (g *generator) use(s *scope, r *root) kg.Block {
	m := g.modes[r.array]
	switch {
	case m.use == readByAll:
		return kg.Block{g.fold(s, digest(g.words(g.open(s, r, g.someSpread()))))}
	case m.use == updatedAtomically:
		return kg.Block{g.update(s, m.op, r.space(), g.open(s, r, g.someSpread()))}
	case g.canWrite(s, r):
		return kg.Block{g.assignTo(s, r)}
	}
	leader := s.lid.Ref().With(kg.Equal, 0)
	if m.mirrored {
		leader = kg.Compare(kg.Equal, s.lid.Ref(), s.size.Ref().With(kg.Sub, 1))
	}
	inner := s.inner(varying)
	inner.leads[r.array] = true
	return kg.Block{&kg.If{Condition: leader, Then: append(kg.Block{g.assignTo(&inner, r)}, g.fill(&inner)...)}}
}

// finishExchanges lets each work-item read its results from the arrays.
func (g *generator) finishExchanges(s *scope) kg.Block {
	next := g.modes
	for _, r := range s.exchanges() {
		if r.space() == kg.Local && !g.canRead(s, r, varying) {
			next[r.array] = mode{use: readByAll}
		}
	}
	return g.changeModes(s, next)
}

// treeReduction is the textbook sum, in which half as many work-items take part in each round.
func (g *generator) treeReduction(s *scope) kg.Block {
	r := oneOf(g.dice, s.wordArrays()...)
	fence := func() kg.Stmt {
		return &kg.Barrier{FencesLocal: r.space() == kg.Local, FencesGlobal: r.space() == kg.Global}
	}
	round := &kg.Variable{Name: g.name("n"), Type: kg.U32}
	half := declareAs(g.name("stride"), kg.Apply(kg.ShiftLeft, kg.Int(kg.U32, 1), round.Ref().With(kg.Sub, 1)))
	lid := s.lid.Ref()
	partner := kg.Apply(kg.Add, lid, half.Variable.Ref())
	takesPart := kg.Apply(kg.AndThen, kg.Compare(kg.Less, lid, half.Variable.Ref()), kg.Compare(kg.Less, partner, s.size.Ref()))
	add := &kg.Assign{Target: r.element(lid), Op: kg.Add, Value: r.element(partner)}
	loop := &kg.Loop{
		Label: g.name("loop"), Form: kg.CountDown, Counter: round, From: kg.Int(kg.U32, 0), Bound: kg.Int(kg.U32, 4),
		Body: kg.Block{half, &kg.If{Condition: takesPart, Then: kg.Block{add}}, fence()},
	}
	if g.oneIn(2) {
		loop.Bound = s.zero.Ref().With(kg.Add, 4)
	}
	g.modes[r.array] = mode{use: readByAll}
	return slices.Concat(kg.Block{fence(), loop}, g.use(s, r))
}

// commutingOp is an atomic operation whose results do not depend on the order.
func (g *generator) commutingOp(t *kg.Type) kg.Op {
	if t.Number.IsSigned() {
		return oneOf(g.dice, kg.Min, kg.Max, kg.Xor, kg.Xor)
	}
	return oneOf(g.dice, kg.Add, kg.Add, kg.Add, kg.Sub, kg.Min, kg.Max, kg.And, kg.Or, kg.Xor)
}

// update is an atomic operation whose old value is not used. Compilers rewrite those with a uniform address or operand.
func (g *generator) update(s *scope, op kg.Op, space kg.Space, target *kg.Expr) *kg.Atomic {
	return &kg.Atomic{Op: op, Space: space, Target: target, Value: g.expr(s, g.someSpread()).value(target.Type)}
}

// atomic updates the totals of the whole launch, or else memory that is the work-item's own, whose old value it may use.
func (g *generator) atomic(s *scope) kg.Block {
	own := filter(s.roots, func(r *root) bool {
		shared := r.space() == kg.Local || r.space() == kg.Global
		return shared && g.canWrite(s, r) && (r.holds().Equal(kg.U32) || r.holds().Equal(kg.I32))
	})
	switch {
	case s.result == nil && (len(own) == 0 || !g.oneIn(3)):
		return kg.Block{g.update(s, g.totalsOp, kg.Global, g.totals.Ref().At(g.index(s, g.someSpread(), g.totals.Type.Len)))}
	case len(own) == 0:
		return g.assignment(s)
	}
	r := oneOf(g.dice, own...)
	target := g.open(s, r, varying)
	statement := g.update(s, oneOf(g.dice, kg.Set, kg.CompareExchange, g.commutingOp(target.Type)), r.space(), target)
	if statement.Op == kg.CompareExchange {
		statement.Expected = kg.Apply(kg.Xor, target, g.plainWord(s, varying).With(kg.And, 1).As(target.Type))
	}
	statement.Result = &kg.Variable{Name: g.name("old"), Type: target.Type}
	s.keep(statement.Result, varying)
	return kg.Block{statement, g.fold(s, word(statement.Result.Ref()))}
}
