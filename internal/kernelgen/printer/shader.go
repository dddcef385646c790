package printer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// This file has what a shader writes otherwise than the languages that descend from C.

func (w *writer) shader(p *kg.Program) {
	reconverges := needsReconvergence(p)
	p = lower(p)
	local := slices.Concat(p.Shape.Local, []int{1, 1})
	w.line("layout(local_size_x = %d, local_size_y = %d, local_size_z = %d) in;", local[0], local[1], local[2])
	if p.SubGroupSize != 0 {
		w.line("#pragma subgroup_size %d", p.SubGroupSize)
	}
	copies := w.shaderArguments(p)
	for _, v := range p.Globals {
		if v.Space == kg.Local {
			w.line("%s", fill(w.localArray, "", w.declaration(v.Type, v.Name)))
		}
	}
	w.tablesAndHelpers(p)
	if reconverges {
		w.line("void main() [[maximally_reconverges]] {")
	} else {
		w.line("void main() {")
	}
	w.lines = append(w.lines, copies...)
	w.kernelBody(p)
}

// needsReconvergence reports whether work-items meet where core Vulkan does not promise that they have come together again.
// It promises that only for a work-group, and only at the end of a statement that all of it has left there.
func needsReconvergence(p *kg.Program) bool {
	hasBarrier, leavesEarly := false, false
	p.EachStmt(func(s kg.Stmt) {
		switch s := s.(type) {
		case *kg.Barrier:
			hasBarrier = true
		case *kg.Continue:
			leavesEarly = true
		case *kg.Return:
			leavesEarly = leavesEarly || s.Value != nil
		}
	})
	return p.UsesSubGroups() || hasBarrier && leavesEarly
}

// shaderArguments declares the bindings and push constants. It returns the lines that give a work-item its own copy of each value.
func (w *writer) shaderArguments(p *kg.Program) (copies []string) {
	isExchanged := false
	p.EachStmt(func(s kg.Stmt) {
		barrier, ok := s.(*kg.Barrier)
		isExchanged = isExchanged || ok && barrier.FencesGlobal
	})
	var pushed []string
	for position, v := range w.Parameters(p) {
		qualifiers, member := "", w.declaration(v.Type, v.Name)
		switch {
		case v.Space == kg.Private && v.Type.Kind == kg.Scalar && v.Type.Size() == 4:
			pushed, copies = append(pushed, member+";"), append(copies, fmt.Sprintf("  %s = pushed.%s;", member, v.Name))
			continue
		case v.Space == kg.Private:
			copies = append(copies, fmt.Sprintf("  %s = %s_value;", member, v.Name))
			qualifiers, member = "readonly ", member+"_value"
		case !v.IsOutput():
			qualifiers, member = "readonly ", w.declaration(v.Type.Elem, w.variable(v.Name)+"[]")
		default:
			member = w.declaration(v.Type.Elem, w.variable(v.Name)+"[]")
		}
		if v.IsOutput() && isExchanged {
			qualifiers += "coherent "
		}
		if v.Restrict {
			qualifiers += "restrict "
		}
		w.line("layout(binding = %d) %sbuffer Block%[1]d { %[3]s; };", position, qualifiers, member)
	}
	if pushed != nil {
		w.line("layout(push_constant) uniform Pushed { %s } pushed;", strings.Join(pushed, " "))
	}
	return copies
}

// variable avoids the words that a shader reserves.
func (w *writer) variable(name string) string {
	if w.isShader && slices.Contains([]string{"in", "out", "layout"}, name) {
		return name + "_"
	}
	return name
}

func isWide(t *kg.Type) bool { return t.Kind == kg.Vector && t.Len > nativeWidth }

// splitsInShader reports whether GLSL must compute each component of an expression apart.
func splitsInShader(e *kg.Expr) bool {
	f, needed := glslFunctionFor(e.Op, e.Type.Number)
	return needed && !f.takesVectors || isWide(e.Type) || slices.ContainsFunc(e.Args, func(arg *kg.Expr) bool { return isWide(arg.Type) })
}

func (w *writer) shaderVector(t *kg.Type) string {
	if !isWide(t) {
		return vectorPrefixes[t.Number] + "vec" + strconv.Itoa(t.Len)
	}
	name := fmt.Sprintf("%sx%d", strings.TrimSuffix(w.numbers[t.Number], "_t"), t.Len)
	var members []string
	for i := range t.Len {
		members = append(members, shaderComponents(t, i))
	}
	w.define(fmt.Sprintf("struct %s { %s %s; };", name, w.numbers[t.Number], strings.Join(members, ", ")))
	return name
}

// shaderComponents is what follows the dot of a swizzle. A wide vector takes one at a time.
func shaderComponents(t *kg.Type, components ...int) (text string) {
	if isWide(t) {
		return fmt.Sprintf("s%x", components[0])
	}
	for _, component := range components {
		text += "xyzw"[component : component+1]
	}
	return text
}

// shaderTemplate gives the template for an operation that takes a function of ours, which it defines, or "" for any other.
func (w *writer) shaderTemplate(e *kg.Expr) string {
	operand := e.Args[0].Type
	switch {
	case e.Op == kg.Bits && operand.Size() == 4:
		return "floatBitsToUint($0)"
	case e.Op == kg.Bits:
		return "doubleBitsToUint64($0)"
	case e.Op == kg.Convert && e.Type.Number == number.Float:
		// A compiler may leave out the rounding to float, unless the bits are needed. The term is zero.
		name, value := "to_"+w.typeName(e.Type), "uintBitsToFloat(floatBitsToUint($T(a)) ^ gl_NumWorkGroups.x >> 24)"
		w.define(fill("$T $0($1 a) { return "+value+"; }", w.typeName(e.Type), name, w.typeName(operand)))
		return name + "($0)"
	case e.Op == kg.Blend || e.Op == kg.Any || e.Op == kg.All:
		w.define(fill("bvec$0 is_set($T mask) { return notEqual(mask, $T(0)); }", w.typeName(operand), strconv.Itoa(operand.Len)))
	}
	f, needed := glslFunctionFor(e.Op, e.Type.Number)
	if !needed {
		return ""
	}
	parameters, arguments := []string{"$T a", "$T b", "$T c"}[:len(e.Args)], []string{"$0", "$1", "$2"}[:len(e.Args)]
	definition := "$T " + f.name + "(" + strings.Join(parameters, ", ") + ") { " + f.body + " }"
	w.define(fill(definition, w.typeName(e.Type), strconv.Itoa(e.Type.Number.Bits())))
	return f.name + "(" + strings.Join(arguments, ", ") + ")"
}

// signExtension spells the idiom by which any program narrows a word, so that it needs no 16-bit type.
func (w *writer) signExtension(e *kg.Expr) (text string, is bool) {
	if e.Op != kg.Convert || e.Type.Number != kg.I32.Number || isWide(e.Type) {
		return "", false
	}
	narrow := e.Args[0]
	if narrow.Op != kg.Convert || narrow.Type.Number != kg.SignedOfSize(2) || !narrow.Args[0].Type.Equal(e.Type) {
		return "", false
	}
	return "bitfieldExtract(" + w.expr(narrow.Args[0]) + ", 0, 16)", true
}

// Placement says where a value's cells lie in the memory that the host passes, and how large that is.
func (l *Language) Placement(t *kg.Type) (offsets []int, size int) {
	if l.isShader {
		offsets, size, _ = std430(t)
		return offsets, size
	}
	for _, cell := range t.Cells() {
		offsets = append(offsets, cell.Offset)
	}
	return offsets, t.Size()
}

// std430 is the layout of GLSL's storage buffers. It differs from C's in that a vector of three ends after its third component.
func std430(t *kg.Type) (offsets []int, size, alignment int) {
	roundUp := func(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
	if t.IsNumeric() && !isWide(t) {
		for _, cell := range t.Cells() {
			offsets = append(offsets, cell.Offset)
		}
		return offsets, t.Width() * t.Number.Size(), t.Align()
	}
	for _, member := range t.Initialised() {
		own, ownSize, ownAlignment := std430(member)
		size = roundUp(size, ownAlignment)
		for _, offset := range own {
			offsets = append(offsets, size+offset)
		}
		size, alignment = size+ownSize, max(alignment, ownAlignment)
	}
	return offsets, roundUp(size, alignment), alignment
}
