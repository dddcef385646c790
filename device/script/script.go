// Package script is a sequence of calls to a C API, as a plain value. A runtime performs
// it call for call, and a reproducer prints it line for line, so a test of the host API
// needs no code in the runtime's package and no template of its own.
package script

import (
	"github.com/conformance/conformance/device"
)

// Script is an Action. It ends at the first call that fails, unless that call has a Status.
type Script struct {
	// Program is what the variable Built stands for. It may be nil.
	Program device.Program
	Steps   []Step
	// Releases run last, in reverse order, for the objects that were made. They run after an error too.
	Releases []Step
	// Memory is the host memory that the steps point into. It holds all results.
	Memory []device.Arg

	// Done counts the steps that were carried out.
	Done int
}

// Describe names the request in messages.
func (*Script) Describe() string { return "a sequence of calls" }

// object is what a release gives up.
func (s Step) object() Operand { return s.Operands[len(s.Operands)-1] }

// StepKind says what a Step does.
type StepKind string

// The kinds of step. All but the first two declare a variable.
const (
	// Call calls a Function that returns a status.
	Call StepKind = "call"
	// Help calls one of the helpers, which the script's runner provides.
	Help StepKind = "help"
	// Create calls a Function that returns an object, and has one more parameter for its status.
	Create StepKind = "create"
	// Declare makes a variable that starts as zero.
	Declare StepKind = "declare"
	// Point makes a pointer to the Memory at Index.
	Point StepKind = "point"
	// Array makes an array of the Operands, each of Size bytes.
	Array StepKind = "array"
	// Struct makes a struct of Size bytes, whose Members hold the Operands. The rest of it is zero.
	Struct StepKind = "struct"
)

// Step is one statement.
type Step struct {
	Kind     StepKind
	Function string
	Operands []Operand
	// Name and Type are those of the variable in C.
	Name, Type  string
	Size, Index int
	Members     []Member
	// Status names the pointer through which the call's status is stored, so that the script goes on after a refusal.
	Status string
	// NoStatus is set for a function that gives none: a Call that returns nothing, or a Create that fails by returning NULL.
	NoStatus bool
	// Always is set for a call that is made even if an earlier one has ended the script.
	Always bool

	// Refusal is the name of that status, unless the call succeeded.
	Refusal string
}

// Member is a member of a struct.
type Member struct {
	// Name may be a path, as in res.array.hArray.
	Name         string
	Offset, Size int
}

// Layout describes a struct of the API.
type Layout struct {
	Type    string
	Size    int
	Members []Member
}

// OperandKind says how an Operand gets its value.
type OperandKind string

// The kinds of operand.
const (
	// Literal is Number, which C spells as Name.
	Literal OperandKind = "literal"
	// String is a pointer to Text and a final NUL.
	String OperandKind = "string"
	// Value is the value of the variable Name.
	Value OperandKind = "value"
	// Address is the address of the variable Name.
	Address OperandKind = "address"
	// Element is the word at index Number of what the variable Name points to.
	Element OperandKind = "element"
)

// Operand is an argument of a call. Every one fits in a register.
type Operand struct {
	Kind       OperandKind
	Number     int64
	Name, Text string
}

// Variable is a variable that a step has declared, or that the runtime provides.
func Variable(name string) Operand { return Operand{Kind: Value, Name: name} }

// Text is a string literal.
func Text(text string) Operand { return Operand{Kind: String, Text: text} }

// Address is &o, for a variable.
func (o Operand) Address() Operand { return Operand{Kind: Address, Name: o.Name} }

// At is o[index], for a pointer to handles or to values of size_t.
func (o Operand) At(index int) Operand {
	return Operand{Kind: Element, Name: o.Name, Number: int64(index)}
}

// Built is the runtime's own object for Script.Program.
var Built = Variable("built")
