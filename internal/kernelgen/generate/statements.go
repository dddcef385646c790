package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// deepest bounds the nesting of blocks and calls.
const deepest = 4

// statement is a statement, or a few that belong together. It adds what they declare to the scope.
func (g *generator) statement(s *scope) kg.Block {
	block := g.anyStatement(s)
	// A compiler for CPUs cuts a kernel at its barriers, so what lies between two is what it gets wrong.
	if s.flow == uniform && g.theme().always&Barriers != 0 && g.oneIn(2) {
		block = append(block, g.barrier(s)...)
	}
	return block
}

func (g *generator) anyStatement(s *scope) kg.Block {
	g.budget--
	nests := g.budget > 0 && s.depth < deepest
	rule := func(weight int, generate func(*scope) kg.Block) choice[kg.Block] {
		return choice[kg.Block]{weight, func() kg.Block { return generate(s) }}
	}
	return choose(g.dice, []choice[kg.Block]{
		rule(14, g.assignment),
		rule(2, g.temporary),
		rule(2, g.loadThenOverwrite),
		rule(when(nests, 9), g.branch),
		rule(when(nests && s.rounds <= mostRounds/2, g.weight(Loops, 4)), g.loop),
		rule(when(g.Has(Arrays) && s.rounds <= mostRounds/4, 3), g.sweep),
		rule(when(nests, g.weight(Switches, 2)), g.switchOn),
		rule(when(nests, g.weight(Gotos, 2)), g.region),
		rule(when(len(g.openExits(s)) > 0, 5), g.takenJump),
		rule(when(len(s.exits) > 0, g.weight(Opaque, 2+when(s.flow != uniform, 3))), g.untakenJump),
		rule(g.weight(Pointers, 3), g.pointerStatement),
		rule(when(nests, g.weight(Helpers, 3)), g.call),
		rule(when(s.flow == uniform && g.Has(Barriers), 7), g.barrier),
		rule(when(s.flow != uniform && g.Has(Barriers) && g.Has(Opaque), 1), g.unreachedBarrier),
		rule(when(s.flow == uniform && len(s.wordArrays()) > 0 && s.rounds <= mostRounds/4, 1), g.treeReduction),
		rule(when(len(s.exchanges()) > 0, 6), g.useExchange),
		rule(g.weight(Atomics, 3), g.atomic),
		rule(when(len(g.openCollectives(s)) > 0, 14), g.collective),
		rule(when(s.flow != varying && g.Has(SubGroups) && len(g.slottedByID(s)) > 0, 4), g.subGroupExchange),
	})
}

// weight is 0 for a feature that the program lacks, and doubled for one that its theme is about.
func (g *generator) weight(feature Feature, usual int) int {
	return when(g.Has(feature), usual) + when(g.theme().always&feature != 0, usual)
}

// fill generates the statements of an inner block, and leaves the exchange arrays as it found them.
func (g *generator) fill(s *scope) (block kg.Block) {
	before := g.modes
	for range g.between(1, 3) {
		block = append(block, g.statement(s)...)
	}
	return append(block, g.changeModes(s, before)...)
}

func (g *generator) nested(s *scope, condition spread) kg.Block {
	inner := s.inner(condition)
	return g.fill(&inner)
}

// someSpread is that of a new condition or variable. Where work-items meet, uniform ones are needed more often.
func (g *generator) someSpread() spread {
	return choose(g.dice, []choice[spread]{
		{2 + when(g.Has(meetings), 3), func() spread { return uniform }},
		{when(g.Has(SubGroups), 3), func() spread { return subGroupUniform }},
		{6, func() spread { return varying }},
	})
}

// upTo is the spread of a value that is stored. Some are uniform, so that a variable can differ
// between work-items through control flow alone, which a compiler's analysis has to notice.
func (g *generator) upTo(most spread) spread {
	if g.oneIn(3) {
		return uniform
	}
	return most
}

// declare adds a variable that may be changed later.
func (g *generator) declare(s *scope, t *kg.Type, wanted spread) kg.Stmt {
	wanted = max(wanted, s.flow)
	declaration := declareAs(g.name("v"), g.expr(s, g.upTo(wanted)).value(t))
	v := declaration.Variable
	v.Volatile = g.Has(Volatiles) && isIntegerScalar(t) && g.oneIn(3)
	// Reading a union's member through a pointer would break the rules of aliasing.
	s.add(&root{variable: v, spread: wanted, writable: true, addressable: !v.Volatile && t.Kind != kg.Union})
	return declaration
}

// declareVariables starts the kernel or a helper. There is always a varying word, for fold to use.
func (g *generator) declareVariables(s *scope, count int) kg.Block {
	block := kg.Block{g.declare(s, kg.U32, varying)}
	for range count {
		block = append(block, g.declare(s, g.variableType(), oneOf(g.dice, varying, g.someSpread())))
	}
	return block
}

// temporary declares a variable in the middle of a block, and uses it after another statement.
func (g *generator) temporary(s *scope) kg.Block {
	block := kg.Block{g.declare(s, g.variableType(), g.someSpread())}
	declared := s.roots[len(s.roots)-1]
	block = append(block, g.statement(s)...)
	return append(block, g.fold(s, digest(g.words(declared.variable.Ref()))))
}

func (g *generator) assignment(s *scope) kg.Block {
	return kg.Block{g.assignTo(s, g.pick(g.writable(s, isAssignable)))}
}

func (g *generator) assignTo(s *scope, r *root) kg.Stmt {
	target := g.place(s, r, r.spread, isAssignable)
	if isVector(target.Type) && g.oneIn(2) {
		target = target.Pick(g.distinctComponents(target.Type.Len)...)
	}
	return &kg.Assign{Target: target, Op: g.assignmentOp(target.Type), Value: g.expr(s, g.upTo(r.spread)).value(target.Type)}
}

// assignmentOp mostly keeps the old value in play, so that an earlier mistake still shows at the end.
func (g *generator) assignmentOp(t *kg.Type) kg.Op {
	switch {
	case !t.IsInteger() || g.oneIn(5):
		return kg.Set
	case t.Number.IsSigned():
		return kg.Xor
	default:
		return oneOf(g.dice, kg.Add, kg.Add, kg.Add, kg.Sub, kg.Xor)
	}
}

func (g *generator) distinctComponents(length int) (components []int) {
	count := oneOf(g.dice, filter([]int{1, 1, 2, 3, 4, 8}, func(n int) bool { return n <= length })...)
	for len(components) < count {
		if next := g.below(length); !slices.Contains(components, next) {
			components = append(components, next)
		}
	}
	return components
}

// fold makes a word count towards the results.
func (g *generator) fold(s *scope, value *kg.Expr) kg.Stmt {
	sums := filter(s.roots, func(r *root) bool {
		return r.reach == directly && r.writable && r.spread == varying && r.holds().Equal(kg.U32)
	})
	sum := oneOf(g.dice, sums...).variable.Ref()
	if g.oneIn(3) {
		return &kg.Assign{Target: sum, Op: kg.Set, Value: digest([]*kg.Expr{sum, value})}
	}
	return &kg.Assign{Target: sum, Op: kg.Add, Value: value}
}

// keep adds a variable that a statement has declared, and that must not change.
func (s *scope) keep(v *kg.Variable, of spread) { s.add(&root{variable: v, spread: max(of, s.flow)}) }

// loadThenOverwrite uses a loaded value only after its memory has changed. A compiler must not repeat or delay the load.
func (g *generator) loadThenOverwrite(s *scope) kg.Block {
	sources := filter(g.readable(s, varying, (*kg.Type).IsNumeric), func(r *root) bool { return r.writable && r.reach != directly })
	if len(sources) == 0 {
		return g.assignment(s)
	}
	source := g.pick(sources)
	old := declareAs(g.name("old"), g.place(s, source, varying, (*kg.Type).IsNumeric))
	block := kg.Block{old}
	meets := s.flow == uniform && g.Has(Barriers)
	if meets && source.reach == byMode {
		next := g.modes
		next[source.array] = g.slotMode()
		block = append(block, g.changeModes(s, next)...)
	}
	if g.canWrite(s, source) {
		block = append(block, g.assignTo(s, source))
	}
	if meets {
		block = append(block, g.barrier(s)...)
	}
	s.keep(old.Variable, varying)
	return append(block, g.fold(s, digest(g.words(old.Variable.Ref()))))
}
