package printer

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// This file serves the languages whose vectors have no operators.

// components gives a scalar expression for each component of a vector.
func components(e *kg.Expr) []*kg.Expr {
	parts := make([]*kg.Expr, e.Type.Len)
	for i := range parts {
		parts[i] = component(e, i)
	}
	return parts
}

func component(e *kg.Expr, i int) *kg.Expr {
	if e.Type.Kind != kg.Vector {
		return e
	}
	switch e.Op {
	case kg.Var, kg.Index, kg.Field:
		return e.Pick(i)
	case kg.Swizzle:
		return e.Args[0].Pick(e.Components[i])
	case kg.Splat:
		return e.Args[0]
	case kg.Compose:
		return component(e.Part(i))
	}
	scalar := &kg.Expr{Op: e.Op, Type: kg.ScalarOf(e.Type.Number), Bits: e.Bits}
	for _, arg := range e.Args {
		scalar.Args = append(scalar.Args, component(arg, i))
	}
	switch {
	case e.Op.IsComparison():
		return kg.Make(kg.Select, scalar.Type, kg.Compare(e.Op, scalar.Args[0], scalar.Args[1]), kg.Int(scalar.Type, -1), kg.Int(scalar.Type, 0))
	case e.Op == kg.Blend:
		scalar.Op, scalar.Args[0] = kg.Select, scalar.Args[0].With(kg.NotEqual, 0)
	}
	return scalar
}

// scalarVote turns Any or All into a chain of short circuits.
func scalarVote(e *kg.Expr) *kg.Expr {
	join := kg.OrElse
	if e.Op == kg.All {
		join = kg.AndThen
	}
	parts := components(e.Args[0])
	vote := parts[0].With(kg.NotEqual, 0)
	for _, part := range parts[1:] {
		vote = kg.Apply(join, vote, part.With(kg.NotEqual, 0))
	}
	return vote
}

// scalarAssignment writes to a swizzle one component at a time. The value and the vector's
// address are worked out first, since either may read the components that are written.
func (w *writer) scalarAssignment(target, value *kg.Expr) {
	vector := &kg.Variable{Name: "target", Type: target.Args[0].Type}
	copied := &kg.Variable{Name: "value", Type: value.Type}
	body := kg.Block{&kg.Declare{Variable: copied, Value: value}}
	for i, picked := range target.Components {
		body = append(body, &kg.Assign{Target: vector.Ref().Pick(picked), Op: kg.Set, Value: copied.Ref().Pick(i)})
	}
	if w.isShader {
		// With no references, the whole vector is copied out and back.
		body = slices.Concat(kg.Block{&kg.Declare{Variable: vector, Value: target.Args[0]}}, body, kg.Block{&kg.Assign{Target: target.Args[0], Op: kg.Set, Value: vector.Ref()}})
	}
	w.line("{")
	if !w.isShader {
		w.line("  auto &%s = %s;", vector.Name, w.place(target.Args[0]))
	}
	w.indented(body)
	w.line("}")
}
