package kernelgen

// Bodies lists the bodies of the helpers, and then the kernel's.
func (p *Program) Bodies() []*Block {
	var bodies []*Block
	for _, f := range p.Functions {
		bodies = append(bodies, &f.Body)
	}
	return append(bodies, &p.Body)
}

// EachStmt visits every statement of the block, each before those that it holds.
func (b Block) EachStmt(visit func(Stmt)) {
	for _, s := range b {
		visit(s)
		for _, inner := range s.Parts().Blocks {
			inner.EachStmt(visit)
		}
	}
}

// EachStmt visits every statement of the program.
func (p *Program) EachStmt(visit func(Stmt)) {
	for _, body := range p.Bodies() {
		body.EachStmt(visit)
	}
}

// Each visits the expression and then all that it holds.
func (e *Expr) Each(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Each(visit)
	}
}

// EachExpr visits every expression that the statement directly holds, and all that those hold.
func (p Parts) EachExpr(visit func(*Expr)) {
	if p.Target != nil {
		p.Target.Each(visit)
	}
	for _, value := range p.Values {
		(*value).Each(visit)
	}
}

// EachExpr visits every expression of the program.
func (p *Program) EachExpr(visit func(*Expr)) {
	p.EachStmt(func(s Stmt) { s.Parts().EachExpr(visit) })
	for _, f := range p.Functions {
		f.Result.Each(visit)
	}
}

// UsesSubGroups reports whether the results can depend on how the device forms sub-groups.
func (p *Program) UsesSubGroups() bool {
	uses := false
	p.EachExpr(func(e *Expr) { uses = uses || e.Op.IsSubGroupQuery() })
	p.EachStmt(func(s Stmt) {
		switch s := s.(type) {
		case *Barrier:
			uses = uses || s.SubGroup
		case *Collective:
			uses = uses || !SpansWorkGroup(s.Operation)
		}
	})
	return uses
}
