package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// pointerRules says what a pointer may point to. All its targets outlive it, since they were in scope before it.
type pointerRules struct {
	typ *kg.Type
	// pointee is the type of the places that it points to, or of the arrays that it points to the start of.
	pointee *kg.Type
	targets []*root
	// tied pointers may point into an exchange array, and so are valid only in the modes in which they were made.
	tied  bool
	modes modes
}

// extent is the number of elements that may be used.
func (p *pointerRules) extent() int {
	if p.pointee.Kind == kg.Array {
		return p.pointee.Len
	}
	return 1
}

func (p *pointerRules) rootOf(v *kg.Variable) *root {
	return &root{variable: v, reach: byPointer, spread: varying, writable: !p.typ.ReadOnly, addressable: true, pointer: p}
}

// canPointTo reports whether a pointer to the root could be used here as if it were the root.
func (g *generator) canPointTo(s *scope, r *root, readOnly bool) bool {
	if readOnly {
		return r.addressable && g.canRead(s, r, varying)
	}
	// What is written through a pointer can differ between work-items.
	return r.addressable && r.spread == varying && g.canWrite(s, r)
}

// newPointer starts from one place, and lets the pointer point to any other of its type, so that pointers alias.
func (g *generator) newPointer(s *scope) *pointerRules {
	readOnly := g.oneIn(4)
	roots := filter(s.roots, func(r *root) bool { return g.canPointTo(s, r, readOnly) })
	if len(roots) == 0 {
		return nil
	}
	first := oneOf(g.dice, roots...)
	pointee := first.holds()
	for pointee.Members() != nil && g.oneIn(2) {
		pointee = oneOf(g.dice, pointee.Members()...)
	}
	space, elem := first.space(), pointee
	if g.Has(GenericPointers) && space != kg.Constant && !g.oneIn(3) {
		space = kg.Generic
	}
	if pointee.Kind == kg.Array {
		elem = pointee.Elem
	}
	if elem.Kind == kg.Array {
		pointee, elem = elem, elem.Elem
	}
	p := &pointerRules{typ: kg.PointerTo(elem, space, readOnly), pointee: pointee, modes: g.modes}
	p.targets = filter(roots, func(r *root) bool {
		inSpace := r.space() == space || space == kg.Generic && r.space() != kg.Constant
		return inSpace && r.holds().Holds(pointee.Equal)
	})
	p.tied = slices.ContainsFunc(p.targets, func(r *root) bool { return r.reach == byMode || r.reach == byPointer && r.pointer.tied })
	return p
}

// address is a value for the pointer. It is nil if none of its targets can be used here.
func (g *generator) address(s *scope, p *pointerRules) *kg.Expr {
	targets := filter(p.targets, func(r *root) bool { return g.canPointTo(s, r, p.typ.ReadOnly) })
	if len(targets) == 0 {
		return nil
	}
	one := func() *kg.Expr {
		place := g.place(s, g.pick(targets), varying, p.pointee.Equal)
		if p.pointee.Kind == kg.Array {
			place = place.At(kg.Int(kg.I32, 0))
		}
		return kg.Make(kg.Address, p.typ, place)
	}
	if g.oneIn(2) {
		return kg.Make(kg.Select, p.typ, g.leaf(s, g.someSpread()).condition(), one(), one())
	}
	return one()
}

// pointerStatement makes a pointer or points one elsewhere, and then uses it.
func (g *generator) pointerStatement(s *scope) kg.Block {
	// A helper's parameters have no targets.
	movable := filter(s.roots, func(r *root) bool { return r.reach == byPointer && g.isOwn(s, r) && r.pointer.targets != nil })
	if len(movable) > 0 && g.oneIn(2) {
		r := oneOf(g.dice, movable...)
		if value := g.address(s, r.pointer); value != nil {
			return kg.Block{&kg.Assign{Target: r.variable.Ref(), Op: kg.Set, Value: value}, g.usePointer(s, r)}
		}
	}
	p := g.newPointer(s)
	if p == nil {
		return g.assignment(s)
	}
	declaration := declareAs(g.name("p"), g.address(s, p))
	r := p.rootOf(declaration.Variable)
	s.add(r)
	return kg.Block{declaration, g.usePointer(s, r)}
}

func (g *generator) usePointer(s *scope, r *root) kg.Stmt {
	if r.writable && !g.oneIn(4) {
		return g.assignTo(s, r)
	}
	return g.fold(s, digest(g.words(g.open(s, r, varying))))
}
