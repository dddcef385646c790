package reduce

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// removeStatements first keeps as few results as it can, and drops all that those do not depend on.
// Then it removes runs of statements, halving their length each time.
func (j *Job) removeStatements() (progress bool) {
	for _, among := range []func(*kg.Program) []kg.Stmt{results, removable} {
		for length := (len(among(j.best)) + 1) / 2; length > 0; length = halve(length) {
			progress = j.apply(withoutRuns(among, length)) || progress
			progress = j.apply(deadStores) || progress
		}
	}
	return progress
}

func halve(n int) int {
	if n == 1 {
		return 0
	}
	return (n + 1) / 2
}

// results lists the kernel's statements that write to global memory.
func results(p *kg.Program) (stores []kg.Stmt) {
	p.Body.EachStmt(func(s kg.Stmt) {
		target := s.Parts().Target
		if target != nil && slices.ContainsFunc(p.Globals, func(v *kg.Variable) bool { return v.Name == target.Root().Name && v.IsOutput() }) {
			stores = append(stores, s)
		}
	})
	return stores
}

// removable lists all statements but declarations, which go by themselves once nothing uses them.
func removable(p *kg.Program) (statements []kg.Stmt) {
	p.EachStmt(func(s kg.Stmt) {
		if _, declares := s.(*kg.Declare); !declares {
			statements = append(statements, s)
		}
	})
	return statements
}

func withoutRuns(among func(*kg.Program) []kg.Stmt, length int) pass {
	return func(p *kg.Program) (edits []edit) {
		for run := range slices.Chunk(among(p), length) {
			edits = append(edits, func() { remove(p, func(s kg.Stmt) bool { return slices.Contains(run, s) }) })
		}
		return edits
	}
}

// remove deletes statements. One that holds a statement which is to stay is kept, and a call or
// collective operation gives way to a plain declaration, since its result may still be used.
func remove(p *kg.Program, unwanted func(kg.Stmt) bool) {
	for _, body := range p.Bodies() {
		removeFrom(body, unwanted)
	}
}

func removeFrom(block *kg.Block, unwanted func(kg.Stmt) bool) {
	var kept kg.Block
	for _, s := range *block {
		parts, empty := s.Parts(), true
		for _, inner := range parts.Blocks {
			removeFrom(inner, unwanted)
			empty = empty && !slices.ContainsFunc(*inner, func(s kg.Stmt) bool { return !isDeclaration(s) })
		}
		switch {
		case !unwanted(s) || !empty:
			kept = append(kept, s)
		case parts.Declares != nil:
			kept = append(kept, &kg.Declare{Variable: parts.Declares, Value: zero(parts.Declares.Type)})
		}
	}
	*block = kept
}

func isDeclaration(s kg.Stmt) bool {
	_, ok := s.(*kg.Declare)
	return ok
}

func zero(t *kg.Type) *kg.Expr { return &kg.Expr{Op: kg.Literal, Type: t} }

// deadStores removes, in one edit, all assignments to private variables that cannot reach a result or a condition.
func deadStores(p *kg.Program) []edit {
	live := map[string]bool{}
	for _, v := range p.Globals {
		live[v.Name] = v.Space != kg.Private
	}
	markLive := func(e *kg.Expr) {
		if e.Op == kg.Var {
			live[e.Name] = true
		}
	}
	isDead := func(s kg.Stmt) bool {
		switch s := s.(type) {
		case *kg.Assign:
			return !live[s.Target.Root().Name] && s.Target.Root().Type.Kind != kg.Pointer
		case *kg.Declare:
			return !live[s.Variable.Name]
		default:
			return false
		}
	}
	for _, f := range p.Functions {
		f.Result.Each(markLive)
	}
	for dead, before := 0, -1; dead != before; {
		before, dead = dead, 0
		p.EachStmt(func(s kg.Stmt) {
			if isDead(s) {
				dead++
			} else {
				s.Parts().EachExpr(markLive)
			}
		})
	}
	return []edit{func() { remove(p, func(s kg.Stmt) bool { return isDead(s) && !isDeclaration(s) }) }}
}

// eachSlot visits each statement together with a way to put others in its place.
func eachSlot(p *kg.Program, visit func(s kg.Stmt, replace func(...kg.Stmt))) {
	var walk func(block *kg.Block)
	walk = func(block *kg.Block) {
		for i, s := range *block {
			visit(s, func(others ...kg.Stmt) { *block = slices.Concat((*block)[:i], others, (*block)[i+1:]) })
			for _, inner := range s.Parts().Blocks {
				walk(inner)
			}
		}
	}
	for _, body := range p.Bodies() {
		walk(body)
	}
}

// flatterControl puts a block in the place of the statement that holds it, and a helper in the place of its call.
func flatterControl(p *kg.Program) (edits []edit) {
	offer := func(e edit) { edits = append(edits, e) }
	eachSlot(p, func(s kg.Stmt, replace func(...kg.Stmt)) {
		parts := s.Parts()
		for _, block := range parts.Blocks {
			offer(func() { replace(unwrapped(s, *block)...) })
		}
		switch s := s.(type) {
		case *kg.If:
			offer(func() { s.Else = nil })
			offer(func() { s.Condition, s.Then, s.Else = kg.Apply(kg.Not, s.Condition), s.Else, nil })
		case *kg.Loop:
			offer(func() { s.Form, s.Step = kg.CountUp, 1 })
		case *kg.Switch:
			for i, c := range s.Cases {
				offer(func() { replace(&kg.If{Condition: s.Value.With(kg.Equal, c.Value), Then: unwrapped(s, c.Body)}) })
				offer(func() { s.Cases = slices.Delete(s.Cases, i, i+1) })
			}
		case *kg.Call:
			if callsOf(p, s.Function) == 1 {
				offer(func() { replace(inlined(p.Function(s.Function), s)...) })
			}
		case *kg.Collective:
			offer(func() { replace(&kg.Declare{Variable: s.Result, Value: s.Value}) })
		}
	})
	return edits
}

// unwrapped is a block of s, run once and without the jumps that need s.
func unwrapped(s kg.Stmt, block kg.Block) kg.Block {
	label := s.Parts().Label
	block.Remove(func(inner kg.Stmt) bool {
		switch jump := inner.(type) {
		case *kg.Break:
			return jump.Label == label
		case *kg.Continue:
			return jump.Label == label
		default:
			return false
		}
	})
	if loop, ok := s.(*kg.Loop); ok {
		return slices.Insert(block, 0, kg.Stmt(&kg.Declare{Variable: loop.Counter, Value: loop.From}))
	}
	return block
}

func callsOf(p *kg.Program, function string) (count int) {
	p.EachStmt(func(s kg.Stmt) {
		if call, ok := s.(*kg.Call); ok && call.Function == function {
			count++
		}
	})
	return count
}

// inlined is a helper's body, without its early returns. Names are unique, so none has to change.
func inlined(f *kg.Function, call *kg.Call) (block kg.Block) {
	for i, param := range f.Params {
		block = append(block, &kg.Declare{Variable: param, Value: call.Args[i]})
	}
	f.Body.Remove(func(s kg.Stmt) bool {
		_, returns := s.(*kg.Return)
		return returns
	})
	return slices.Concat(block, f.Body, kg.Block{&kg.Declare{Variable: call.Result, Value: f.Result}})
}
