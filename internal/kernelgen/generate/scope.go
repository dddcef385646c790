package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// spread says among which work-items a value is sure to be the same, or a statement to be reached by all or none.
// Tracking it is what keeps barriers and collective operations out of divergent control flow.
type spread int

const (
	uniform spread = iota // the work-group
	subGroupUniform
	varying
)

// scope is what the statement that is being generated may use. An inner block gets a copy.
type scope struct {
	*frame
	// flow is the spread of the conditions that lead here.
	flow  spread
	roots []*root
	exits []exit
	// helpers can be called again from here, since all that their arguments need is in scope.
	helpers []*helper
	// leads is set for an exchange array where only its leader runs.
	leads [exchangeArrays]bool
	// rounds is the most times that one work-item can get here, and depth counts the enclosing blocks and calls.
	rounds, depth int
}

// frame holds what is particular to the kernel or to one helper.
type frame struct {
	// lid is the linear local id, size that of the work-group, and zero an argument that the compiler cannot know to be 0.
	lid, size, zero *kg.Variable
	// result is the type that a helper returns. It is nil in the kernel.
	result *kg.Type
}

func (s *scope) add(r *root) { s.roots = append(slices.Clip(s.roots), r) }

// inner is the scope of a block that is entered on a condition of the given spread.
func (s scope) inner(condition spread) scope {
	s.flow = max(s.flow, condition)
	s.depth++
	return s
}

// reach says how a root's variable leads to the memory that the work-item may use.
type reach int

const (
	directly reach = iota
	byGlobalID
	byPointer
	// byMode is for an exchange array.
	byMode
)

// root is a variable, with the rules for using it.
type root struct {
	variable *kg.Variable
	reach    reach
	// spread is that of every value that it ever holds.
	spread                spread
	writable, addressable bool

	// array numbers an exchange array, and start, if set, is the index of the work-group's first element.
	array int
	start *kg.Variable

	pointer *pointerRules
	// limit, if set, is a number that a loop's counter stays below.
	limit int
}

// holds is the type of the place that open gives.
func (r *root) holds() *kg.Type {
	if r.reach == directly {
		return r.variable.Type
	}
	return r.variable.Type.Elem
}

func (r *root) space() kg.Space {
	if r.variable.Type.Kind == kg.Pointer {
		return r.variable.Type.Space
	}
	return r.variable.Space
}

// canRead reports whether reading the root is free of races here, and gives a value of no more than the wanted spread.
func (g *generator) canRead(s *scope, r *root, wanted spread) bool {
	if r.reach == byMode && g.modes[r.array].use == readByAll {
		return true
	}
	return r.spread <= wanted && g.isOwn(s, r)
}

// canWrite reports whether writing to the root is free of races here, and leaves its spread as it is.
func (g *generator) canWrite(s *scope, r *root) bool {
	return r.writable && s.flow <= r.spread && g.isOwn(s, r)
}

// isOwn reports whether no other work-item can be writing to what open gives, or reading it if it is writable.
func (g *generator) isOwn(s *scope, r *root) bool {
	switch r.reach {
	case byMode:
		use := g.modes[r.array].use
		return use == oneSlotEach || use == ledByOne && s.leads[r.array]
	case byPointer:
		return !r.pointer.tied || r.pointer.modes == g.modes
	default:
		return true
	}
}

func (g *generator) readable(s *scope, wanted spread, holding func(*kg.Type) bool) []*root {
	return filter(s.roots, func(r *root) bool { return g.canRead(s, r, wanted) && r.holds().Holds(holding) })
}

func (g *generator) writable(s *scope, holding func(*kg.Type) bool) []*root {
	return filter(s.roots, func(r *root) bool { return g.canWrite(s, r) && r.holds().Holds(holding) })
}

func filter[T any](all []T, keep func(T) bool) (kept []T) {
	for _, each := range all {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

// pick chooses a root. The later ones are likelier, so that new variables get used.
// It avoids the one that it chose last, since a compiler folds x < x or x = x away.
func (g *generator) pick(roots []*root) *root {
	if len(roots) > 1 {
		roots = filter(roots, func(r *root) bool { return r != g.picked })
	}
	g.picked = roots[max(g.below(len(roots)), g.below(len(roots)))]
	return g.picked
}

// open gives the place that the work-item may use, with indices of no more than the given spread.
func (g *generator) open(s *scope, r *root, indices spread) *kg.Expr {
	switch r.reach {
	case byGlobalID:
		if g.Has(Pointers) && g.oneIn(3) {
			// The compiler cannot tell whether this is the same element as the other.
			return r.variable.Ref().At(kg.Apply(kg.Add, g.gid.Ref(), s.zero.Ref()))
		}
		return r.variable.Ref().At(g.gid.Ref())
	case byPointer:
		return r.variable.Ref().At(g.index(s, indices, r.pointer.extent()))
	case byMode:
		return r.element(g.slot(s, g.modes[r.array], indices))
	default:
		return r.variable.Ref()
	}
}

// descend goes from a place to a random part of it whose type is wanted. There must be one.
func (g *generator) descend(s *scope, place *kg.Expr, indices spread, wanted func(*kg.Type) bool) *kg.Expr {
	var members []int
	for i, member := range place.Type.Members() {
		if member.Holds(wanted) {
			members = append(members, i)
		}
	}
	switch {
	case len(members) == 0 || wanted(place.Type) && g.oneIn(4):
		return place
	case place.Type.Kind == kg.Array:
		return g.descend(s, place.At(g.index(s, indices, place.Type.Len)), indices, wanted)
	default:
		return g.descend(s, place.Dot(oneOf(g.dice, members...)), indices, wanted)
	}
}

// place is a random part of a root.
func (g *generator) place(s *scope, r *root, indices spread, wanted func(*kg.Type) bool) *kg.Expr {
	return g.descend(s, g.open(s, r, indices), indices, wanted)
}

// index is a number below length.
func (g *generator) index(s *scope, wanted spread, length int) *kg.Expr {
	counters := filter(s.roots, func(r *root) bool { return 0 < r.limit && r.limit <= length && r.spread <= wanted })
	return choose(g.dice, []choice[*kg.Expr]{
		{3, func() *kg.Expr { return kg.Int(kg.I32, g.below(length)) }},
		{when(length > 1, 4), func() *kg.Expr { return g.bounded(g.plainWord(s, wanted), length) }},
		{when(length > 1, 2), func() *kg.Expr { return g.bounded(g.plainWord(s, wanted), length).As(g.integerType()) }},
		{when(len(counters) > 0, 12), func() *kg.Expr { return oneOf(g.dice, counters...).variable.Ref() }},
	})
}

// bounded brings an unsigned value below a limit.
func (g *generator) bounded(value *kg.Expr, limit int) *kg.Expr {
	if limit&(limit-1) == 0 {
		return value.With(kg.And, limit-1)
	}
	return value.With(kg.Rem, limit)
}

// plainWord is a scalar variable as a 32-bit word. It needs no index, which ends the nesting of indices.
func (g *generator) plainWord(s *scope, wanted spread) *kg.Expr {
	roots := filter(s.roots, func(r *root) bool { return r.reach == directly && r.spread <= wanted && isIntegerScalar(r.holds()) })
	if len(roots) == 0 {
		return g.query(wanted)
	}
	return g.pick(roots).variable.Ref().As(kg.U32)
}
