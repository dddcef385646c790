package printer

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// lower gives a copy of a program that means the same without goto, and without the pointers by which helpers reach arrays.
func lower(original *kg.Program) *kg.Program {
	p, err := kg.Decode(original.Encode())
	if err != nil {
		panic(err)
	}
	// Callers come after their helpers, and must be lowered before them.
	arrays := map[string]*kg.Expr{}
	for _, body := range slices.Backward(p.Bodies()) {
		body.EachStmt(func(s kg.Stmt) {
			s.Parts().EachExpr(func(e *kg.Expr) { indexDirectly(e, arrays) })
			if call, ok := s.(*kg.Call); ok {
				passOffsets(call, p.Function(call.Function), arrays)
			}
		})
		var j jumps
		lowered := j.block(*body, nil)
		*body = slices.Concat(j.flags, lowered)
	}
	for _, f := range p.Functions {
		f.Result.Each(func(e *kg.Expr) { indexDirectly(e, arrays) })
	}
	return p
}

// passOffsets replaces each pointer into an array, which a shader's helpers can see for themselves, by its index.
func passOffsets(call *kg.Call, f *kg.Function, arrays map[string]*kg.Expr) {
	for i, arg := range call.Args {
		if arg.Op == kg.Address {
			element := arg.Args[0]
			arrays[f.Params[i].Name], f.Params[i].Type, call.Args[i] = element.Args[0], kg.U32, element.Args[1].As(kg.U32)
		}
	}
}

// indexDirectly turns an element behind a parameter that passOffsets has changed into one of the array itself.
func indexDirectly(e *kg.Expr, arrays map[string]*kg.Expr) {
	if e.Op == kg.Index && e.Args[0].Op == kg.Var && arrays[e.Args[0].Name] != nil {
		offset := &kg.Variable{Name: e.Args[0].Name, Type: kg.U32}
		e.Args = []*kg.Expr{arrays[offset.Name], kg.Apply(kg.Add, offset.Ref(), e.Args[1].As(kg.U32))}
	}
}

// jump is a Break or a Continue.
type jump struct {
	label     string
	continues bool
}

func (j jump) flag() *kg.Variable {
	if j.continues {
		return &kg.Variable{Name: nextLabel(j.label), Type: kg.Truth}
	}
	return &kg.Variable{Name: afterLabel(j.label), Type: kg.Truth}
}

func (j jump) setFlag(value int) kg.Stmt {
	return &kg.Assign{Target: j.flag().Ref(), Op: kg.Set, Value: kg.Int(kg.Truth, value)}
}

func (j jump) statement() kg.Stmt {
	if j.continues {
		return &kg.Continue{Label: j.label}
	}
	return &kg.Break{Label: j.label}
}

// isDirect reports whether a break or continue reaches the label from within these statements, the innermost last.
func (j jump) isDirect(enclosing []kg.Stmt) bool {
	for _, s := range slices.Backward(enclosing) {
		if _, isLoop := s.(*kg.Loop); isLoop || !j.continues {
			return s.Parts().Label == j.label
		}
	}
	return false
}

// jumps rewrites one function. A jump out of several statements sets a flag, and breaks out of each in turn.
type jumps struct {
	flags kg.Block
	// pending holds the jumps that leave the statement which is being rewritten.
	pending []jump
}

func (j *jumps) block(block kg.Block, enclosing []kg.Stmt) (lowered kg.Block) {
	for _, s := range block {
		switch s := s.(type) {
		case *kg.Break:
			lowered = append(lowered, j.start(jump{s.Label, false}, enclosing)...)
		case *kg.Continue:
			lowered = append(lowered, j.start(jump{s.Label, true}, enclosing)...)
		case *kg.Region:
			once := &kg.Variable{Name: "once_" + s.Label, Type: kg.I32}
			loop := &kg.Loop{Label: s.Label, Form: kg.DoWhile, Counter: once, From: kg.Int(kg.I32, 0), Bound: kg.Int(kg.I32, 1), Step: 1, Body: s.Body}
			lowered = append(lowered, j.labelled(loop, enclosing)...)
		case *kg.Loop, *kg.Switch:
			lowered = append(lowered, j.labelled(s, enclosing)...)
		default:
			for _, inner := range s.Parts().Blocks {
				*inner = j.block(*inner, enclosing)
			}
			lowered = append(lowered, s)
		}
	}
	return lowered
}

func (j *jumps) start(to jump, enclosing []kg.Stmt) kg.Block {
	if to.isDirect(enclosing) {
		return kg.Block{to.statement()}
	}
	isDeclared := slices.ContainsFunc(j.flags, func(s kg.Stmt) bool { return s.Parts().Declares.Name == to.flag().Name })
	if !isDeclared {
		j.flags = append(j.flags, &kg.Declare{Variable: to.flag(), Value: kg.Int(kg.Truth, 0)})
	}
	return kg.Block{to.setFlag(1), j.passOn(to, enclosing)}
}

// passOn leaves the innermost statement, after which the jump is taken up again.
func (j *jumps) passOn(to jump, enclosing []kg.Stmt) kg.Stmt {
	if !slices.Contains(j.pending, to) {
		j.pending = append(j.pending, to)
	}
	return &kg.Break{Label: enclosing[len(enclosing)-1].Parts().Label}
}

// labelled rewrites a loop or a switch, and follows it with the jumps that left it.
func (j *jumps) labelled(s kg.Stmt, enclosing []kg.Stmt) kg.Block {
	if loop, ok := s.(*kg.Loop); ok && loop.Form == kg.GotoLoop {
		loop.Form = kg.DoWhile
	}
	outer := j.pending
	j.pending = nil
	for _, inner := range s.Parts().Blocks {
		*inner = j.block(*inner, append(slices.Clip(enclosing), s))
	}
	left := j.pending
	j.pending = outer
	lowered := kg.Block{s}
	for _, to := range left {
		then := kg.Block{to.setFlag(0), to.statement()}
		if !to.isDirect(enclosing) {
			then = kg.Block{j.passOn(to, enclosing)}
		}
		lowered = append(lowered, &kg.If{Condition: to.flag().Ref(), Then: then})
	}
	return lowered
}
