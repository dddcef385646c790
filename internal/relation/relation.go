// Package relation states how the fields of an action must relate. A statement can be judged
// in Go, and written in C for a reproducer. It points at its fields, so the compiler checks their names.
package relation

import (
	"fmt"
	"go/constant"
	"go/token"
	"reflect"
	"slices"
	"time"
)

// Term is a number, or the name of a constant such as CL_SUCCESS.
type Term struct{ node *node }

// Relation is a statement about terms.
type Relation struct{ node *node }

// node is an operator with its two operands, a field, or a literal.
type node struct {
	operator    token.Token
	left, right *node
	// field points into the action. With isLength, the node is the length of that slice.
	field    any
	isLength bool
	literal  constant.Value
}

// Value is a type that a field can have. A time counts nanoseconds, and a string holds the name of a constant.
type Value interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64 | ~string | time.Time
}

// Field is the value of a field of the action.
func Field[V Value](field *V) Term { return Term{&node{field: field}} }

// Length is the length of a slice in the action.
func Length[E any](field *[]E) Term { return Term{&node{field: field, isLength: true}} }

// IsSet holds if a field of the action is true.
func IsSet(field *bool) Relation { return Relation{&node{field: field}} }

// Number is a literal.
func Number[N ~int | ~int64](number N) Term {
	return Term{&node{literal: constant.MakeInt64(int64(number))}}
}

// Constant is a name from the API's headers.
func Constant(name string) Term { return Term{&node{literal: constant.MakeString(name)}} }

func join(left *node, operator token.Token, right *node) *node {
	return &node{operator: operator, left: left, right: right}
}

// Plus is t + other.
func (t Term) Plus(other Term) Term { return Term{join(t.node, token.ADD, other.node)} }

// Minus is t - other.
func (t Term) Minus(other Term) Term { return Term{join(t.node, token.SUB, other.node)} }

// Scaled is t * numerator / denominator, in whole numbers.
func (t Term) Scaled(numerator, denominator int) Term {
	return Term{join(join(t.node, token.MUL, Number(numerator).node), token.QUO, Number(denominator).node)}
}

// Is holds if t == other.
func (t Term) Is(other Term) Relation { return Relation{join(t.node, token.EQL, other.node)} }

// IsNot holds if t != other.
func (t Term) IsNot(other Term) Relation { return Relation{join(t.node, token.NEQ, other.node)} }

// AtLeast holds if t >= other.
func (t Term) AtLeast(other Term) Relation { return Relation{join(t.node, token.GEQ, other.node)} }

// AtMost holds if t <= other.
func (t Term) AtMost(other Term) Relation { return Relation{join(t.node, token.LEQ, other.node)} }

// Below holds if t < other.
func (t Term) Below(other Term) Relation { return Relation{join(t.node, token.LSS, other.node)} }

// And holds if both do.
func (r Relation) And(other Relation) Relation { return Relation{join(r.node, token.LAND, other.node)} }

// Or holds if either does.
func (r Relation) Or(other Relation) Relation { return Relation{join(r.node, token.LOR, other.node)} }

// Holds judges the relation exactly, with no overflow.
func (r Relation) Holds() bool { return constant.BoolVal(r.node.value()) }

// epoch turns times into nanoseconds of the monotonic clock.
var epoch = time.Now()

func (n *node) value() constant.Value {
	switch n.operator {
	case token.ILLEGAL:
		return n.leafValue()
	case token.QUO:
		// This token asks package constant for a division of whole numbers.
		return constant.BinaryOp(n.left.value(), token.QUO_ASSIGN, n.right.value())
	case token.ADD, token.SUB, token.MUL, token.LAND, token.LOR:
		return constant.BinaryOp(n.left.value(), n.operator, n.right.value())
	default:
		return constant.MakeBool(constant.Compare(n.left.value(), n.operator, n.right.value()))
	}
}

func (n *node) leafValue() constant.Value {
	if n.field == nil {
		return n.literal
	}
	if moment, isTime := n.field.(*time.Time); isTime {
		return constant.MakeInt64(int64(moment.Sub(epoch)))
	}
	field := reflect.ValueOf(n.field).Elem()
	switch {
	case n.isLength:
		return constant.MakeInt64(int64(field.Len()))
	case field.CanInt():
		return constant.MakeInt64(field.Int())
	case field.CanUint():
		return constant.MakeUint64(field.Uint())
	case field.Kind() == reflect.Bool:
		return constant.MakeBool(field.Bool())
	default:
		return constant.MakeString(field.String())
	}
}

// Written is a relation as text, with its fields named by their paths in an action.
type Written struct {
	// Text is for people. In Code, which is C, each field is a member of the struct that Variable names.
	Text, Code string
	// Members are the fields as Code spells them after Variable, and Values gives each as "path = value".
	Members, Values []string
}

// Variable is what Written.Code calls the action.
const Variable = "seen"

// Write spells the relation. It panics if one of its fields does not lie in action, which points to a struct.
func (r Relation) Write(action any) Written {
	var w Written
	w.Text, w.Code = w.spell(r.node, reflect.ValueOf(action).Elem(), 0)
	return w
}

// spell adds brackets where an operator binds less tightly than its place needs.
func (w *Written) spell(n *node, action reflect.Value, needed int) (text, code string) {
	if n.operator == token.ILLEGAL {
		return w.spellLeaf(n, action)
	}
	precedence := n.operator.Precedence()
	leftText, leftCode := w.spell(n.left, action, precedence)
	rightText, rightCode := w.spell(n.right, action, precedence+1)
	form := "%s %s %s"
	if precedence < needed {
		form = "(" + form + ")"
	}
	return fmt.Sprintf(form, leftText, n.operator, rightText), fmt.Sprintf(form, leftCode, n.operator, rightCode)
}

func (w *Written) spellLeaf(n *node, action reflect.Value) (text, code string) {
	value := n.leafValue()
	shown := value.ExactString()
	if value.Kind() == constant.String {
		shown = constant.StringVal(value)
	}
	if n.field == nil {
		return shown, shown
	}
	path, found := pathTo(action, n.field)
	if !found {
		panic(fmt.Sprintf("the relation reads a field that is not in the %s", action.Type()))
	}
	text, member := path[1:], path[1:]
	if n.isLength {
		text, member = "len("+text+")", member+"_count"
	}
	if !slices.Contains(w.Members, member) {
		w.Members, w.Values = append(w.Members, member), append(w.Values, text+" = "+shown)
	}
	return text, Variable + "." + member
}

// pathTo finds the field that pointer points to, as in .Final.Times[2].Status.
func pathTo(value reflect.Value, pointer any) (path string, found bool) {
	if value.Addr().Interface() == pointer {
		return "", true
	}
	switch value.Kind() {
	case reflect.Struct:
		for field, content := range value.Fields() {
			if !field.IsExported() {
				continue
			}
			if rest, found := pathTo(content, pointer); found {
				return "." + field.Name + rest, true
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range value.Len() {
			if rest, found := pathTo(value.Index(i), pointer); found {
				return fmt.Sprintf("[%d]%s", i, rest), true
			}
		}
	}
	return "", false
}
