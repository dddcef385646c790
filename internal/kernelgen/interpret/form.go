package interpret

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// checkForm rejects what a compiler would, even in code that never runs: a name that is not in scope,
// or operands of different types. It also rejects shapes that the printers do not support.
func checkForm(p *kg.Program) {
	items := p.Shape.GroupItems()
	if items > kg.MaxGroupItems || items%kg.SubGroupMultiple != 0 && p.UsesSubGroups() {
		reject(Malformed, "a work-group of %d work-items", items)
	}
	var inKernel, inHelpers scope
	for _, v := range p.Globals {
		inKernel = append(inKernel, v.Name)
		if v.IsTable() {
			inHelpers = append(inHelpers, v.Name)
		}
	}
	for _, f := range p.Functions {
		names := slices.Clone(inHelpers)
		for _, param := range f.Params {
			names = append(names, param.Name)
		}
		f.Result.Each(names.checkBlock(f.Body).checkExpr)
		inHelpers, inKernel = append(inHelpers, f.Name), append(inKernel, f.Name)
	}
	inKernel.checkBlock(p.Body)
}

// scope holds the variables, helpers and labels that can be named.
type scope []string

// checkBlock returns the scope at the end of the block.
func (s scope) checkBlock(block kg.Block) scope {
	for _, stmt := range block {
		parts := stmt.Parts()
		parts.EachExpr(s.checkExpr)
		inner := append(slices.Clip(s), parts.Label)
		switch stmt := stmt.(type) {
		case *kg.Declare:
			requireType(stmt.Variable.Type, stmt.Value)
		case *kg.Assign:
			requireType(stmt.Target.Type, stmt.Value)
		case *kg.If:
			requireType(kg.Truth, stmt.Condition)
		case *kg.Loop:
			requireType(stmt.Counter.Type, stmt.From, stmt.Bound)
			inner = append(inner, stmt.Counter.Name)
		case *kg.Break:
			s.require(stmt.Label)
		case *kg.Continue:
			s.require(stmt.Label)
		case *kg.Call:
			s.require(stmt.Function)
		}
		for _, body := range parts.Blocks {
			inner.checkBlock(*body)
		}
		if parts.Declares != nil {
			s = append(slices.Clip(s), parts.Declares.Name)
		}
	}
	return s
}

func (s scope) checkExpr(e *kg.Expr) {
	switch {
	case e.Op == kg.Var:
		s.require(e.Name)
	case e.Op == kg.Address && !e.Args[0].Op.IsPlace():
		reject(Malformed, "the address of a value")
	case e.Op == kg.Select || e.Op == kg.Blend:
		requireType(e.Type, e.Args[1:]...)
	case e.Op.IsComparison():
		requireType(e.Args[0].Type, e.Args[1])
	case e.Op.IsArithmetic() || e.Op.IsBuiltin():
		requireType(e.Type, e.Args...)
	}
}

func requireType(t *kg.Type, values ...*kg.Expr) {
	for _, value := range values {
		if !value.Type.Equal(t) {
			reject(Malformed, "operation %d gives another type than its place needs", value.Op)
		}
	}
}

func (s scope) require(name string) {
	if !slices.Contains(s, name) {
		reject(Malformed, "%s is not in scope", name)
	}
}
