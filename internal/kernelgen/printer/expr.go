package printer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// expr spells an expression so that the language gives it exactly the type that it has in the tree.
func (w *writer) expr(e *kg.Expr) string {
	wholeVector := e.Op == kg.Var || e.Op == kg.Index || e.Op == kg.Field || e.Op == kg.Select
	if w.isShader {
		if text, is := w.signExtension(e); is {
			return text
		}
	}
	switch {
	case w.splits(e) && e.Type.Kind == kg.Vector && !wholeVector:
		return fill(w.vectorValue, w.typeName(e.Type), w.list(components(e), w.expr))
	case w.splits(e) && (e.Op == kg.Any || e.Op == kg.All):
		return w.expr(scalarVote(e))
	case e.Op == kg.Swizzle && e.Type.Kind == kg.Vector:
		return fill(w.swizzleValue, w.typeName(e.Type), w.place(e))
	case w.volatile[e.Name] && w.volatileValue != "":
		return fill(w.volatileValue, w.typeName(e.Type), e.Name)
	case e.Op.IsPlace():
		return w.place(e)
	case e.Op == kg.Address && e.Type.Space == kg.Generic:
		return fill(w.genericAddress, w.typeName(e.Type), w.place(e.Args[0]))
	case e.Op == kg.Address:
		return "&" + w.place(e.Args[0])
	case e.Op.IsQuery():
		return fill(w.operators[e.Op], w.typeName(e.Type), w.dimensions[e.Member])
	case e.Op == kg.Literal || e.Op == kg.Compose || e.Op == kg.Splat:
		return w.constructed(e)
	default:
		return w.operation(e)
	}
}

// splits reports whether the components of a vector are computed apart.
func (w *writer) splits(e *kg.Expr) bool { return w.scalarises || w.isShader && splitsInShader(e) }

func (w *writer) list(parts []*kg.Expr, spell func(*kg.Expr) string) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = spell(part)
	}
	return strings.Join(texts, ", ")
}

func (w *writer) place(e *kg.Expr) string {
	switch e.Op {
	case kg.Var:
		return w.variable(e.Name)
	case kg.Index:
		if w.isShader && e.Args[1].Type.Size() != 4 {
			return w.place(e.Args[0].At(e.Args[1].As(kg.U32)))
		}
		return w.place(e.Args[0]) + "[" + w.expr(e.Args[1]) + "]"
	case kg.Field:
		return w.place(e.Args[0]) + "." + fieldName(e.Member)
	}
	if w.isShader {
		return w.place(e.Args[0]) + "." + shaderComponents(e.Args[0].Type, e.Components...)
	}
	var picked []string
	for _, component := range e.Components {
		picked = append(picked, fmt.Sprintf(w.componentFormat, component))
	}
	template := w.swizzle
	if len(picked) == 1 {
		template = w.component
	}
	return fill(template, "", w.place(e.Args[0]), strings.Join(picked, w.componentSeparator))
}

func (w *writer) operation(e *kg.Expr) string {
	template := cmp.Or(w.operators[e.Op], cOperators[e.Op])
	if e.Args[0].Type.Kind == kg.Vector {
		template = cmp.Or(w.vectorOperators[e.Op], template)
	}
	if e.Op == kg.Convert && e.Type.Kind == kg.Vector && e.Type.IsInteger() && e.Args[0].Type.Number.IsFloat() {
		template = cmp.Or(w.vectorTruncation, template)
	}
	if w.isShader {
		template = cmp.Or(w.shaderTemplate(e), template)
	}
	// C computes with scalars of 8 and 16 bits as int.
	promoted := e.Type.Kind == kg.Scalar && e.Type.Number.Bits() < 32 && e.Op != kg.Convert && !e.Op.IsBuiltin()
	if (e.Op == kg.ShiftLeftMod || e.Op == kg.ShiftRightMod) && (template == "" || promoted) {
		return w.expr(maskedShift(e))
	}
	args := e.Args
	if promoted && !w.isShader && e.Op == kg.Mul && e.Type.Number == number.Uint16 {
		// Their product could overflow an int.
		args = []*kg.Expr{args[0].As(kg.U32), args[1]}
	}
	operands := make([]string, len(args))
	for i, arg := range args {
		operands[i] = w.expr(arg)
	}
	text := apply(template, w.typeName(e.Type), operands...)
	if promoted && !w.isShader {
		return apply(cOperators[kg.Convert], w.typeName(e.Type), text)
	}
	return text
}

func maskedShift(e *kg.Expr) *kg.Expr {
	op := kg.ShiftLeft
	if e.Op == kg.ShiftRightMod {
		op = kg.ShiftRight
	}
	return kg.Apply(op, e.Args[0], e.Args[1].With(kg.And, e.Type.Number.Bits()-1))
}

// constructed spells a value that is put together from others, or from nothing.
func (w *writer) constructed(e *kg.Expr) string {
	switch {
	case e.Type.Kind == kg.Bool:
		return strconv.FormatBool(e.Bits != 0)
	case e.Type.Kind == kg.Scalar:
		return w.number(e.Type.Number, e.Bits)
	case e.Type.Kind == kg.Vector && e.Op == kg.Literal:
		return fill(w.vectorValue, w.typeName(e.Type), w.number(e.Type.Number, e.Bits))
	case e.Type.Kind == kg.Vector:
		return fill(w.vectorValue, w.typeName(e.Type), w.list(e.Args, w.expr))
	default:
		return fill(w.structValue, w.typeName(e.Type), w.list(membersOf(e), w.initialiser))
	}
}

// initialiser is like expr, but for a declaration, where an array, a struct or a union needs only braces.
func (w *writer) initialiser(e *kg.Expr) string {
	if !w.isShader && e.Type.Members() != nil && (e.Op == kg.Literal || e.Op == kg.Compose) {
		return "{" + w.list(membersOf(e), w.initialiser) + "}"
	}
	return w.expr(e)
}

func membersOf(e *kg.Expr) []*kg.Expr {
	if e.Op == kg.Compose {
		return e.Args
	}
	return constantOf(e.Type, slices.Repeat([]uint64{e.Bits}, len(e.Type.Cells()))).Args
}

// constantOf is the value that has the given cells.
func constantOf(t *kg.Type, cells []uint64) *kg.Expr {
	members := t.Initialised()
	if members == nil {
		return &kg.Expr{Op: kg.Literal, Type: t, Bits: cells[0]}
	}
	value := kg.Make(kg.Compose, t)
	for _, member := range members {
		value.Args = append(value.Args, constantOf(member, cells))
		cells = cells[len(member.Cells()):]
	}
	return value
}

func (w *writer) number(t number.Type, bits uint64) string {
	suffix, native := w.suffixes[t]
	var text string
	switch {
	case t.IsFloat():
		// Every literal is a multiple of a quarter, so this is exact.
		text = strconv.FormatFloat(t.Float(bits), 'f', 2, 64) + suffix
	case t.IsSigned() && bits == t.Lowest() && t.Bits() >= 32:
		// The lowest value has no literal, since its magnitude does not fit.
		text = fmt.Sprintf("-%d%s - 1", t.Highest(), suffix)
	case t.IsSigned():
		text = strconv.FormatInt(t.Int(bits), 10) + suffix
	case bits < 1<<16:
		text = strconv.FormatUint(bits, 10) + suffix
	default:
		text = fmt.Sprintf("%#x%s", bits, suffix)
	}
	if native {
		return text
	}
	return apply(cmp.Or(w.operators[kg.Convert], cOperators[kg.Convert]), w.numbers[t], text)
}
