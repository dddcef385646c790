package printer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// LaneBits is the width of the lane in an entry of the layout. The sub-group's id is above it.
const LaneBits = 16

// Layout is the last parameter of a kernel that uses sub-groups. Each work-item records there its sub-group and lane.
var Layout = &kg.Variable{Name: "layout", Type: kg.ArrayOf(kg.U32, 0), Space: kg.Global, Argument: true}

// Source is a translation unit that holds the programs' kernels. Their helpers, tables and types must have distinct names.
func (l *Language) Source(programs ...*kg.Program) string {
	kernels := l.Kernels(programs...)
	var text strings.Builder
	for _, part := range l.preludes {
		if regexp.MustCompile(part.neededBy).MatchString(kernels) {
			text.WriteString(part.text + "\n")
		}
	}
	return text.String() + kernels
}

// Kernels is Source without the preludes.
func (l *Language) Kernels(programs ...*kg.Program) string {
	w := &writer{Language: l}
	for _, p := range programs {
		w.program(p)
	}
	return strings.Join(append(w.definitions, w.lines...), "\n") + "\n"
}

// Parameters lists what the host must pass to the kernel, in order.
func (l *Language) Parameters(p *kg.Program) (parameters []*kg.Variable) {
	for _, v := range p.Globals {
		if v.Space == kg.Local && l.passesLocal(v) || v.Space != kg.Local && v.Argument {
			parameters = append(parameters, v)
		}
	}
	if p.UsesSubGroups() {
		parameters = append(parameters, Layout)
	}
	return parameters
}

func (l *Language) passesLocal(v *kg.Variable) bool {
	return l.localArray == "" || v.Argument && l.localParameter != ""
}

// writer collects the lines of a translation unit.
type writer struct {
	*Language
	// definitions has one for each type that was named, each after those that it needs.
	definitions []string
	lines       []string
	depth       int
	// enclosing holds the loops and switches round the current statement, the innermost last.
	enclosing []kg.Stmt
	// wanted holds the labels that a goto names, and volatile the variables that are so qualified.
	wanted, volatile map[string]bool
}

func (w *writer) line(format string, args ...any) {
	w.lines = append(w.lines, strings.Repeat("  ", w.depth)+fmt.Sprintf(format, args...))
}

func (w *writer) program(p *kg.Program) {
	w.wanted, w.volatile = map[string]bool{}, map[string]bool{}
	if w.isShader {
		w.shader(p)
		return
	}
	w.tablesAndHelpers(p)
	w.kernelOf(p)
}

func (w *writer) tablesAndHelpers(p *kg.Program) {
	for _, v := range p.Globals {
		if v.IsTable() {
			w.line("%s%s = %s;", w.table, w.declaration(v.Type, v.Name), w.initialiser(constantOf(v.Type, v.Data[0])))
		}
	}
	for _, f := range p.Functions {
		w.helper(f)
	}
}

func (w *writer) helper(f *kg.Function) {
	var params []string
	for _, param := range f.Params {
		params = append(params, w.declaration(param.Type, param.Name))
	}
	list := withContext(w.contextParameter, params)
	if list == "" {
		list = "void"
	}
	w.line("%s%s%s %s(%s) {", w.function, w.inlining[f.Inlining], w.typeName(f.Result.Type), f.Name, list)
	w.indented(append(slices.Clip(f.Body), &kg.Return{Value: f.Result}))
	w.line("}")
}

func withContext(context string, list []string) string {
	if context != "" {
		list = slices.Insert(list, 0, context)
	}
	return strings.Join(list, ", ")
}

func (w *writer) kernelOf(p *kg.Program) {
	var params []string
	for _, v := range w.Parameters(p) {
		params = append(params, w.parameter(v))
	}
	attribute := ""
	if p.SubGroupSize != 0 {
		attribute = fill(w.subGroupSize, "", strconv.Itoa(p.SubGroupSize))
	}
	w.line("%s {", fill(w.kernel, "", p.Name, withContext(w.contextParameter, params), attribute))
	for _, v := range p.Globals {
		switch {
		case v.Space != kg.Local:
		case !w.passesLocal(v):
			w.line("  %s", fill(w.localArray, "", w.declaration(v.Type, v.Name)))
		case w.localStart != "":
			w.line("  %s", fill(w.localStart, w.typeName(v.Type.Elem), v.Name))
		}
	}
	w.kernelBody(p)
}

func (w *writer) kernelBody(p *kg.Program) {
	if p.UsesSubGroups() {
		seat := kg.Apply(kg.Or, kg.Query(kg.SubGroupID, 0).With(kg.ShiftLeft, LaneBits), kg.Query(kg.LaneID, 0))
		place := Layout.Ref().At(kg.LinearID(kg.GlobalID, kg.GlobalSize, len(p.Shape.Local)))
		w.indented(kg.Block{&kg.Assign{Target: place, Op: kg.Set, Value: seat}})
	}
	w.indented(p.Body)
	w.line("}")
}

func (w *writer) parameter(v *kg.Variable) string {
	switch v.Space {
	case kg.Private:
		return w.declaration(v.Type, v.Name)
	case kg.Local:
		return fill(w.localParameter, w.typeName(v.Type.Elem), v.Name)
	}
	name := v.Name
	if v.Restrict {
		name = w.restrict + name
	}
	return w.declaration(kg.PointerTo(v.Type.Elem, v.Space, v.ReadOnly), name)
}

// declaration is a name with its type.
func (w *writer) declaration(t *kg.Type, name string) string {
	switch t.Kind {
	case kg.Array:
		return w.declaration(t.Elem, fmt.Sprintf("%s[%d]", name, t.Len))
	case kg.Pointer:
		return w.typeName(t) + name
	default:
		return w.typeName(t) + " " + name
	}
}

// typeName spells a type, and defines it if need be. Only a shader has a name for an array.
func (w *writer) typeName(t *kg.Type) string {
	switch t.Kind {
	case kg.Bool:
		return "bool"
	case kg.Array:
		return strings.Replace(w.declaration(t, ""), " ", "", 1)
	case kg.Vector:
		if w.isShader {
			return w.shaderVector(t)
		}
		return w.vectorName(t.Number, t.Len, t.Align())
	case kg.Struct, kg.Union:
		w.defineRecord(t)
		return t.Name
	case kg.Pointer:
		qualifier := w.spaces[t.Space]
		if t.ReadOnly && t.Space != kg.Constant {
			qualifier += "const "
		}
		return qualifier + w.typeName(t.Elem) + " *"
	default:
		return w.numbers[t.Number]
	}
}

func (w *writer) vectorName(component number.Type, length, alignment int) string {
	parts := []string{w.numbers[component], strconv.Itoa(length), strconv.Itoa(alignment)}
	name := fill(w.vectorType, "", parts...)
	if w.vectorDefinition != "" {
		w.define(fill(w.vectorDefinition, name, parts...))
	}
	return name
}

func (w *writer) defineRecord(t *kg.Type) {
	keyword := "struct"
	if t.Kind == kg.Union {
		keyword = "union"
	}
	var fields strings.Builder
	for i, field := range t.Fields {
		fields.WriteString(w.declaration(field, fieldName(i)) + "; ")
	}
	if w.isShader {
		w.define(fmt.Sprintf("struct %s { %s};", t.Name, fields.String()))
		return
	}
	w.define(fmt.Sprintf("typedef %s { %s} %s;", keyword, fields.String(), t.Name))
}

func (w *writer) define(definition string) {
	if !slices.Contains(w.definitions, definition) {
		w.definitions = append(w.definitions, definition)
	}
}

func fieldName(member int) string { return string(rune('a' + member)) }
