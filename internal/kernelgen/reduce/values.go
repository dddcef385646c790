package reduce

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// eachValue visits each expression that is read, outer ones first. It leaves out the places that other places lie in.
func eachValue(p *kg.Program, visit func(slot **kg.Expr)) {
	var value func(slot **kg.Expr)
	var place func(e *kg.Expr)
	place = func(e *kg.Expr) {
		if e.Op != kg.Var {
			place(e.Args[0])
		}
		if e.Op == kg.Index {
			value(&e.Args[1])
		}
	}
	value = func(slot **kg.Expr) {
		visit(slot)
		switch e := *slot; {
		case e.Op.IsPlace():
			place(e)
		case e.Op == kg.Address:
			place(e.Args[0])
		default:
			for i := range e.Args {
				value(&e.Args[i])
			}
		}
	}
	// Later statements come first, since a simpler one can leave an earlier one unused.
	var statements []kg.Stmt
	p.EachStmt(func(s kg.Stmt) { statements = append(statements, s) })
	for _, s := range slices.Backward(statements) {
		parts := s.Parts()
		for _, slot := range parts.Values {
			value(slot)
		}
		if parts.Target != nil {
			place(parts.Target)
		}
	}
	for _, f := range p.Functions {
		value(&f.Result)
	}
}

// simplerValues replaces an expression by a literal, by an id, or by a part of itself.
func simplerValues(p *kg.Program) (edits []edit) {
	eachValue(p, func(slot **kg.Expr) {
		for _, simpler := range simplerThan(*slot) {
			edits = append(edits, func() { *slot = simpler })
		}
	})
	return edits
}

func simplerThan(e *kg.Expr) (simpler []*kg.Expr) {
	t, id := e.Type, kg.Query(kg.LocalID, 0)
	switch {
	case e.Op == kg.Literal && t.IsNumeric() && e.Bits > 1<<8 && e.Bits != t.Number.FromInt(1):
		return []*kg.Expr{kg.Int(t, 1)}
	case e.Op == kg.Literal || isPlain(e):
		return nil
	case t.Kind == kg.Bool:
		// A literal would take the branch away, which flatterControl has tried.
		simpler = []*kg.Expr{id.With(kg.Equal, 0), id.With(kg.NotEqual, 0)}
	case t.Kind == kg.Scalar && t.IsInteger():
		simpler = []*kg.Expr{kg.Int(t, 1), id.As(t)}
	case t.IsNumeric():
		simpler = []*kg.Expr{kg.Int(t, 1)}
	case t.Kind != kg.Pointer:
		simpler = []*kg.Expr{zero(t)}
	}
	if !e.Op.IsPlace() && e.Op != kg.Address {
		simpler = append(simpler, partsLike(e, t)...)
	}
	return simpler
}

// isPlain reports whether an expression is one that others are replaced by.
func isPlain(e *kg.Expr) bool {
	if e.Op == kg.Convert || e.Op.IsComparison() && e.Args[1].Op == kg.Literal {
		e = e.Args[0]
	}
	return e.Op == kg.LocalID && e.Member == 0
}

// partsLike finds the outermost operands, at any depth, that have the type.
func partsLike(e *kg.Expr, t *kg.Type) (parts []*kg.Expr) {
	for _, arg := range e.Args {
		switch {
		case arg.Op == kg.Literal && t.Kind != kg.Bool:
		case arg.Type.Equal(t):
			parts = append(parts, arg)
		case !arg.Op.IsPlace() && arg.Op != kg.Address:
			parts = append(parts, partsLike(arg, t)...)
		}
	}
	return parts
}

// inlinedVariables puts a variable's first value wherever it is read, and a pointer's target wherever it is followed.
func inlinedVariables(p *kg.Program) (edits []edit) {
	p.EachStmt(func(s kg.Stmt) {
		declaration, ok := s.(*kg.Declare)
		if !ok {
			return
		}
		name, value := declaration.Variable.Name, declaration.Value
		switch {
		case value.Op == kg.Address:
			edits = append(edits, func() { bypassPointer(p, name, value.Args[0]) })
		case value.Type.Members() == nil && canInline(p, name, value):
			edits = append(edits, func() {
				eachValue(p, func(slot **kg.Expr) {
					if (*slot).Op == kg.Var && (*slot).Name == name {
						*slot = value
					}
				})
			})
		}
	})
	return edits
}

// forwardedAssignments drops an assignment to a variable, and puts its value where the variable is next read.
func forwardedAssignments(p *kg.Program) (edits []edit) {
	var statements []kg.Stmt
	p.EachStmt(func(s kg.Stmt) { statements = append(statements, s) })
	eachSlot(p, func(s kg.Stmt, replace func(...kg.Stmt)) {
		assignment, ok := s.(*kg.Assign)
		if !ok || assignment.Target.Op != kg.Var || assignment.Target.Type.Kind != kg.Scalar {
			return
		}
		edits = append(edits, func() {
			replace()
			if read := firstRead(statements[slices.Index(statements, s)+1:], assignment.Target.Name); read != nil {
				*read = *assignment.Value
			}
		})
	})
	return edits
}

func firstRead(statements []kg.Stmt, name string) (read *kg.Expr) {
	for _, s := range statements {
		for _, value := range s.Parts().Values {
			(*value).Each(func(e *kg.Expr) {
				if read == nil && e.Name == name {
					read = e
				}
			})
		}
	}
	return read
}

// canInline reports whether the variable would then go, and the program not grow by much.
func canInline(p *kg.Program, name string, value *kg.Expr) bool {
	mentions, reads := 0, 0
	p.EachExpr(func(e *kg.Expr) {
		if e.Name == name {
			mentions++
		}
	})
	eachValue(p, func(slot **kg.Expr) {
		if (*slot).Name == name {
			reads++
		}
	})
	return mentions == reads && (reads == 1 || len(value.Args) == 0)
}

func bypassPointer(p *kg.Program, pointer string, target *kg.Expr) {
	p.EachExpr(func(e *kg.Expr) {
		if e.Op == kg.Index && e.Args[0].Name == pointer {
			*e = *target
		}
	})
}
