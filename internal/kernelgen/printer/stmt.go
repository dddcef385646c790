package printer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

func (w *writer) indented(block kg.Block) {
	w.depth++
	for _, s := range block {
		w.statement(s)
	}
	w.depth--
}

func (w *writer) statement(s kg.Stmt) {
	switch s := s.(type) {
	case *kg.Declare:
		w.declare(s.Variable, w.initialiser(s.Value))
	case *kg.Assign:
		w.assign(s)
	case *kg.If:
		w.branch(s)
	case *kg.Loop:
		w.loop(s)
	case *kg.Switch:
		w.switchOn(s)
	case *kg.Region:
		w.line("{")
		w.indented(s.Body)
		w.line("}")
	case *kg.Break:
		w.breakOut(s.Label)
	case *kg.Continue:
		w.continueWith(s.Label)
	case *kg.Return:
		w.returnWith(s.Value)
	case *kg.Call:
		var args []string
		for _, arg := range s.Args {
			args = append(args, w.expr(arg))
		}
		w.declare(s.Result, s.Function+"("+withContext(w.contextArgument, args)+")")
	case *kg.Barrier:
		w.wait(s)
	case *kg.Atomic:
		w.atomic(s)
	case *kg.Collective:
		w.collective(s)
	default:
		panic(fmt.Sprintf("a statement of type %T", s))
	}
	w.label(afterLabel(s.Parts().Label))
}

func (w *writer) declare(v *kg.Variable, value string) {
	qualifier := ""
	if v.Volatile && !w.isShader {
		qualifier, w.volatile[v.Name] = "volatile ", true
	}
	w.line("%s%s = %s;", qualifier, w.declaration(v.Type, v.Name), value)
}

func (w *writer) assign(s *kg.Assign) {
	op, value := s.Op, s.Value
	isVector := s.Target.Type.Kind == kg.Vector
	toSwizzle := isVector && s.Target.Op == kg.Swizzle
	if op != kg.Set && isVector && w.splits(s.Target) {
		op, value = kg.Set, kg.Apply(op, s.Target, value)
	}
	if toSwizzle && w.splits(s.Target) {
		w.scalarAssignment(s.Target, value)
		return
	}
	source := w.expr(value)
	if toSwizzle && value.Type.Kind == kg.Vector && value.Op != kg.Swizzle {
		// SYCL assigns the components in any order, from a reference that may be to the same vector. So it gets a copy.
		source = fill(w.swizzleValue, w.typeName(value.Type), source)
	}
	w.line("%s %s %s;", w.place(s.Target), assignments[op], source)
}

func (w *writer) branch(s *kg.If) {
	condition := w.expr(s.Condition)
	if len(s.Then) == 1 && len(s.Else) == 0 && w.fitsOneLine(s.Then[0]) {
		w.statement(s.Then[0])
		last := len(w.lines) - 1
		only := strings.TrimSpace(w.lines[last])
		w.lines = w.lines[:last]
		w.line("if (%s) %s", condition, only)
		return
	}
	w.line("if (%s) {", condition)
	w.indented(s.Then)
	if len(s.Else) > 0 {
		w.line("} else {")
		w.indented(s.Else)
	}
	w.line("}")
}

func (w *writer) fitsOneLine(s kg.Stmt) bool {
	switch s := s.(type) {
	case *kg.Break, *kg.Continue, *kg.Return, *kg.Barrier:
		return true
	case *kg.Assign:
		return s.Target.Op != kg.Swizzle || !w.splits(s.Target)
	default:
		return false
	}
}

func (w *writer) loop(s *kg.Loop) {
	counter := s.Counter.Ref()
	declared, goesOn := w.declaration(s.Counter.Type, counter.Name), w.expr(kg.Compare(kg.Less, counter, s.Bound))
	step := fmt.Sprintf("%s += %d", counter.Name, s.Step)
	if w.isShader {
		step = counter.Name + " += " + w.expr(kg.Int(counter.Type, s.Step))
	}
	stepsAndGoesOn := apply("($0) < $1", "", step, w.expr(s.Bound))
	if s.Form != kg.CountUp && s.Form != kg.CountDown {
		w.line("%s = %s;", declared, w.expr(s.From))
	}
	end := "}"
	switch s.Form {
	case kg.CountUp:
		w.line("for (%s = %s; %s; %s) {", declared, w.expr(s.From), goesOn, step)
	case kg.CountDown:
		w.line("for (%s = %s; %s; %s--) {", declared, w.expr(s.Bound), apply("$0 > $1", "", counter.Name, w.expr(s.From)), counter.Name)
	case kg.While:
		w.line("while (%s) {", goesOn)
		w.line("  %s;", step)
	case kg.DoWhile:
		w.line("do {")
		end = "} while (" + stepsAndGoesOn + ");"
	case kg.GotoLoop:
		w.line("%s: {", s.Label)
		end = "} if (" + stepsAndGoesOn + ") goto " + s.Label + ";"
	}
	w.loopBody(s)
	w.line("%s", end)
}

func (w *writer) loopBody(s *kg.Loop) {
	outer := w.enclosing
	if s.Form != kg.GotoLoop {
		w.enclosing = append(slices.Clip(outer), s)
	}
	start := len(w.lines)
	w.indented(s.Body)
	w.enclosing = outer
	if w.wanted[nextLabel(s.Label)] {
		// In C++, a goto must not pass a declaration that is still in scope at its label.
		w.lines[start-1] += " {"
		w.line("} %s:;", nextLabel(s.Label))
	}
}

func (w *writer) switchOn(s *kg.Switch) {
	outer := w.enclosing
	w.enclosing = append(slices.Clip(outer), s)
	w.line("switch (%s) {", w.expr(s.Value))
	for _, c := range s.Cases {
		if c.Default {
			w.line("default: {")
		} else {
			w.line("case %d: {", c.Value)
		}
		w.indented(c.Body)
		w.line("}")
	}
	w.line("}")
	w.enclosing = outer
}

func afterLabel(label string) string { return "after_" + label }

func nextLabel(label string) string { return "next_" + label }

func (w *writer) label(name string) {
	if w.wanted[name] {
		w.line("%s:;", name)
	}
}

func (w *writer) jump(label string) {
	w.wanted[label] = true
	w.line("goto %s;", label)
}

// breakOut is a break where that reaches the label, and otherwise a goto.
func (w *writer) breakOut(label string) {
	if len(w.enclosing) > 0 && w.enclosing[len(w.enclosing)-1].Parts().Label == label {
		w.line("break;")
	} else {
		w.jump(afterLabel(label))
	}
}

// continueWith is a continue where that reaches the label, and otherwise a goto.
func (w *writer) continueWith(label string) {
	innermost := ""
	for _, s := range w.enclosing {
		if loop, ok := s.(*kg.Loop); ok {
			innermost = loop.Label
		}
	}
	if innermost == label {
		w.line("continue;")
	} else {
		w.jump(nextLabel(label))
	}
}

func (w *writer) returnWith(value *kg.Expr) {
	if value == nil {
		w.line("return;")
	} else {
		w.line("return %s;", w.expr(value))
	}
}

func (w *writer) wait(s *kg.Barrier) {
	var fences []string
	if s.FencesLocal {
		fences = append(fences, w.localFence)
	}
	if s.FencesGlobal {
		fences = append(fences, w.globalFence)
	}
	template := w.barrier
	if s.SubGroup {
		template = w.subGroupBarrier
	}
	w.line("%s", fill(template, "", strings.Join(fences, w.fenceSeparator)))
}

func (w *writer) atomic(s *kg.Atomic) {
	expected := ""
	if s.Expected != nil {
		expected = w.expr(s.Expected)
	}
	call := fill(w.atomics[s.Op], "", w.place(s.Target), w.expr(s.Value), expected, w.atomicSpaces[s.Space])
	if s.Result == nil {
		w.line("%s;", call)
	} else {
		w.declare(s.Result, call)
	}
}

// spellingWord matches the names that the table of operations leaves to its user.
var spellingWord = regexp.MustCompile(`\b(x|arg|g|T|mask|part)\b`)

func (w *writer) collective(s *kg.Collective) {
	words := map[string]string{"x": "$0", "arg": "$1", "T": "$T", "g": w.subGroup, "mask": w.wholeMask}
	if kg.SpansWorkGroup(s.Operation) {
		words["g"] = w.workGroup
	}
	part := "part_" + s.Result.Name
	if s.Guard != nil {
		words["mask"], words["part"] = part, part
	}
	lane := ""
	if s.Lane != nil {
		lane = w.expr(s.Lane)
	}
	spelling := kg.Operation(s.Operation).Spell(w.Dialect, s.Value.Type.Number, 1)
	template := spellingWord.ReplaceAllStringFunc(spelling.Text, func(word string) string { return words[word] })
	if w.isShader {
		template = "$T(" + template + ")"
	}
	call := apply(template, w.typeName(s.Value.Type), w.expr(s.Value), lane)
	if s.Guard == nil {
		w.declare(s.Result, call)
		return
	}
	w.declare(s.Result, w.expr(kg.Int(s.Result.Type, 0)))
	w.wait(&kg.Barrier{SubGroup: true, FencesLocal: true})
	if w.partition != "" {
		w.line("%s", fill(w.partition, "", part, w.expr(s.Guard)))
	}
	w.line("if (%s) %s = %s;", w.expr(s.Guard), s.Result.Name, call)
}
