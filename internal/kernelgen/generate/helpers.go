package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// helper is a function, with the rules for calling it. It is generated for its first call.
type helper struct {
	function *kg.Function
	// flow, modes and leads are what its body relies on, and rounds is the most times that it may be called.
	flow   spread
	modes  modes
	leads  [exchangeArrays]bool
	rounds int
	// arguments has a way to make one for each parameter.
	arguments []func(*scope) *kg.Expr
}

func (h *helper) addParameter(name string, t *kg.Type, argument func(*scope) *kg.Expr) *kg.Variable {
	param := &kg.Variable{Name: name, Type: t}
	h.function.Params = append(h.function.Params, param)
	h.arguments = append(h.arguments, argument)
	return param
}

func (g *generator) call(s *scope) kg.Block {
	callable := filter(s.helpers, func(h *helper) bool {
		return s.flow <= h.flow && g.modes == h.modes && s.leads == h.leads && s.rounds <= h.rounds
	})
	if len(callable) == 0 || g.oneIn(3) {
		callable = []*helper{g.newHelper(s)}
		s.helpers = append(slices.Clip(s.helpers), callable[0])
	}
	h := oneOf(g.dice, callable...)
	call := &kg.Call{Function: h.function.Name, Result: &kg.Variable{Name: g.name("r"), Type: h.function.Result.Type}}
	for _, argument := range h.arguments {
		call.Args = append(call.Args, argument(s))
	}
	s.keep(call.Result, varying)
	return kg.Block{call, g.fold(s, digest(g.words(call.Result.Ref())))}
}

func (g *generator) newHelper(caller *scope) *helper {
	h := &helper{
		function: &kg.Function{Name: g.globalName("helper"), Inlining: oneOf(g.dice, kg.MayInline, kg.AlwaysInline, kg.NeverInline, kg.NeverInline)},
		flow:     max(caller.flow, oneOf(g.dice, uniform, g.someSpread())),
		modes:    g.modes, leads: caller.leads, rounds: max(caller.rounds, 4),
	}
	s := &scope{frame: &frame{result: g.passedType()}, flow: h.flow, leads: h.leads, rounds: h.rounds, depth: caller.depth + 1}
	body := g.identifyInHelper(h, s)
	g.passMemory(h, caller, s)
	for range g.between(1, 3) {
		t, wanted := g.passedType(), max(h.flow, g.someSpread())
		param := h.addParameter(g.name("a"), t, func(from *scope) *kg.Expr { return g.expr(from, wanted).value(t) })
		s.add(&root{variable: param, spread: wanted, writable: true, addressable: t.Kind != kg.Union})
	}
	body = append(body, g.declareVariables(s, g.below(2))...)
	changed := g.writable(s, isAssignable)
	if g.Has(Returns) {
		s.exits = []exit{{flow: s.flow, modes: g.modes}}
	}
	body = slices.Concat(body, g.fill(s), g.fill(s))
	if g.Has(Returns) {
		body = append(body, g.divergentTail(*s, exit{})...)
	}
	h.function.Body, h.function.Result = body, g.resultOf(s, changed)
	g.program.Functions = append(g.program.Functions, h.function)
	return h
}

// passedType is one that C can pass and return by value.
func (g *generator) passedType() *kg.Type {
	if t := g.variableType(); isAssignable(t) {
		return t
	}
	return kg.U32
}

// identifyInHelper either passes the ids, or has the helper ask for them itself.
func (g *generator) identifyInHelper(h *helper, s *scope) (block kg.Block) {
	s.zero = h.addParameter(g.name("zero"), kg.U32, func(from *scope) *kg.Expr { return from.zero.Ref() })
	size := declareAs(g.name("size"), g.groupItems())
	s.size, block = size.Variable, kg.Block{size}
	if g.oneIn(2) {
		s.lid = h.addParameter(g.name("lid"), kg.U32, func(from *scope) *kg.Expr { return from.lid.Ref() })
	} else {
		lid := declareAs(g.name("lid"), g.linear(kg.LocalID, kg.LocalSize))
		s.lid, block = lid.Variable, append(block, lid)
	}
	s.add(&root{variable: s.lid, spread: varying})
	return block
}

// passMemory gives a helper the constant tables, the exchange arrays, and pointers into its caller's memory.
func (g *generator) passMemory(h *helper, caller, s *scope) {
	for _, r := range caller.roots {
		switch {
		case r.variable.IsTable():
			s.add(r)
		case r.reach == byMode:
			t := kg.PointerTo(r.holds(), r.space(), false)
			view := *r
			view.start = nil
			view.variable = h.addParameter(g.name("row"), t, func(*scope) *kg.Expr {
				return kg.Make(kg.Address, t, r.element(kg.Int(kg.U32, 0)))
			})
			s.add(&view)
		}
	}
	for range when(g.Has(Pointers), 2) {
		outside := g.newPointer(caller)
		if outside == nil {
			continue
		}
		inside := *outside
		inside.targets = nil
		s.add(inside.rootOf(h.addParameter(g.name("p"), outside.typ, func(from *scope) *kg.Expr { return g.address(from, outside) })))
	}
}

// resultOf is a value that depends on what the helper did to its own variables.
func (g *generator) resultOf(s *scope, changed []*root) *kg.Expr {
	var words []*kg.Expr
	for _, r := range changed {
		if r.reach == directly {
			words = append(words, oneOf(g.dice, g.words(r.variable.Ref())...))
		}
	}
	mixed := digest(words)
	if s.result.IsInteger() {
		return kg.Apply(kg.Xor, g.leaf(s, varying).value(s.result), g.fit(mixed, s.result))
	}
	odd := mixed.With(kg.Rem, 3).With(kg.Equal, 1)
	return kg.Make(kg.Select, s.result, odd, g.leaf(s, varying).value(s.result), g.leaf(s, varying).value(s.result))
}
