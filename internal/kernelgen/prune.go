package kernelgen

import "slices"

// Prune removes the variables, parameters and helpers that nothing uses, and branches that hold nothing.
func (p *Program) Prune() {
	for p.pruneOnce() {
	}
}

func (p *Program) pruneOnce() (changed bool) {
	used := map[string]bool{}
	p.EachExpr(func(e *Expr) { used[e.Name] = true })
	p.EachStmt(func(s Stmt) {
		if call, ok := s.(*Call); ok {
			used[call.Function] = true
		}
	})
	drop := func(unused bool) bool {
		changed = changed || unused
		return unused
	}
	p.Globals = slices.DeleteFunc(p.Globals, func(v *Variable) bool { return drop(!used[v.Name]) })
	p.Functions = slices.DeleteFunc(p.Functions, func(f *Function) bool { return drop(!used[f.Name]) })
	for _, f := range p.Functions {
		for i := len(f.Params) - 1; i >= 0; i-- {
			if drop(!used[f.Params[i].Name]) {
				p.removeParameter(f, i)
			}
		}
	}
	for _, body := range p.Bodies() {
		body.Remove(func(s Stmt) bool {
			switch s := s.(type) {
			case *Declare:
				return drop(!used[s.Variable.Name])
			case *If:
				return drop(len(s.Then) == 0 && len(s.Else) == 0)
			default:
				return false
			}
		})
	}
	return changed
}

func (p *Program) removeParameter(f *Function, position int) {
	f.Params = slices.Delete(f.Params, position, position+1)
	p.EachStmt(func(s Stmt) {
		if call, ok := s.(*Call); ok && call.Function == f.Name {
			call.Args = slices.Delete(call.Args, position, position+1)
		}
	})
}

// Remove deletes the unwanted statements, at any depth.
func (b *Block) Remove(unwanted func(Stmt) bool) {
	*b = slices.DeleteFunc(*b, unwanted)
	for _, s := range *b {
		for _, inner := range s.Parts().Blocks {
			inner.Remove(unwanted)
		}
	}
}
