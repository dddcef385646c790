package kernelgen

import "github.com/conformance/conformance/internal/number"

// Op is what an expression does.
type Op uint8

// The operations. Unless a comment says otherwise, operands have the type of the result, and vectors
// work component by component. There are no promotions: an operation on bytes gives a byte.
const (
	// Literal has Bits in each of its cells.
	Literal Op = iota

	// Places, which can be read and assigned to.

	Var     // the variable Name
	Index   // element Args[1] of the array or pointer Args[0]
	Field   // member Member of the struct or union Args[0]
	Swizzle // the Components of the vector Args[0]

	Address // of the place Args[0]
	Compose // a vector, array, struct or union made of the cells of Args
	Splat   // a vector with the scalar Args[0] in each component
	Convert // Args[0] as another number; integers wrap, and floats are truncated to integers
	Bits    // the bits of a floating scalar, as an unsigned one
	Select  // Args[1] if Args[0] holds, or else Args[2]; only one of them is evaluated
	Blend   // the same for each component, by a mask that a comparison of vectors gave

	// Arithmetic. Signed overflow is undefined, and so is a floating Add, Sub or Mul that rounds,
	// since a compiler may fuse those.

	Add
	Sub
	Mul
	Div
	Rem
	Negate
	And
	Or
	Xor
	Complement
	ShiftLeft     // by less than the width
	ShiftRight    // by less than the width
	ShiftLeftMod  // by any count, modulo the width
	ShiftRightMod // by any count, modulo the width

	// Comparisons give a Bool for scalars, and a mask of -1 and 0 for vectors.

	Less
	LessEqual
	Equal
	NotEqual

	AndThen // the short circuit &&
	OrElse  // the short circuit ||
	Not
	Any // whether any component of a mask is set
	All // whether every component of a mask is set

	// Built-in functions. Those from PopCount to SubSat take only unsigned integers.

	Min
	Max
	PopCount
	LeadingZeros
	MulHigh
	Rotate
	AddSat
	SubSat
	Fma
	Abs
	Clamp

	// Questions about the work-item, as 32-bit numbers. Member is the dimension.

	LocalID
	GlobalID
	GroupID
	LocalSize
	GlobalSize
	GroupCount
	SubGroupID
	LaneID
	SubGroupSize

	// These are only for statements.

	Set             // a plain assignment, or an atomic exchange
	CompareExchange // atomic
)

// IsPlace reports whether the operation names memory.
func (op Op) IsPlace() bool { return Var <= op && op <= Swizzle }

// IsArithmetic reports whether the operation is one of C's operators on numbers, other than a comparison.
func (op Op) IsArithmetic() bool { return Add <= op && op <= ShiftRightMod }

// IsComparison reports whether the operation compares two numbers.
func (op Op) IsComparison() bool { return Less <= op && op <= NotEqual }

// IsBuiltin reports whether the operation is a built-in function.
func (op Op) IsBuiltin() bool { return Min <= op && op <= Clamp }

// IsQuery reports whether the operation asks about the work-item.
func (op Op) IsQuery() bool { return LocalID <= op && op <= SubGroupSize }

// IsSubGroupQuery reports whether the answer depends on how the device forms sub-groups.
func (op Op) IsSubGroupQuery() bool { return SubGroupID <= op && op <= SubGroupSize }

// Expr is an expression. Op says which of the other fields count.
type Expr struct {
	Op         Op
	Type       *Type
	Args       []*Expr
	Bits       uint64
	Name       string
	Member     int
	Components []int
}

// Make is an operation with a result of type t.
func Make(op Op, t *Type, args ...*Expr) *Expr { return &Expr{Op: op, Type: t, Args: args} }

// Apply is an operation whose result has the type of its first operand.
func Apply(op Op, args ...*Expr) *Expr { return Make(op, args[0].Type, args...) }

// Int is a literal of a scalar or vector type.
func Int(t *Type, value int) *Expr {
	return &Expr{Op: Literal, Type: t, Bits: t.Number.FromInt(int64(value))}
}

// Query asks about the work-item in one dimension.
func Query(op Op, dimension int) *Expr { return &Expr{Op: op, Type: U32, Member: dimension} }

// LinearID joins the ids of the first dimensions, such as LocalID by LocalSize, into one.
func LinearID(id, size Op, dimensions int) *Expr {
	linear := Query(id, dimensions-1)
	for d := dimensions - 2; d >= 0; d-- {
		linear = Apply(Add, Query(id, d), Apply(Mul, Query(size, d), linear))
	}
	return linear
}

// Compare is a comparison of two scalars or two vectors.
func Compare(op Op, a, b *Expr) *Expr {
	if a.Type.Kind == Vector {
		return Make(op, a.Type.With(SignedOfSize(a.Type.Number.Size())), a, b)
	}
	return Make(op, Truth, a, b)
}

// With applies an operation to e and a literal.
func (e *Expr) With(op Op, value int) *Expr {
	if op.IsComparison() {
		return Compare(op, e, Int(e.Type, value))
	}
	return Apply(op, e, Int(e.Type, value))
}

// As converts e, unless it has the type already.
func (e *Expr) As(t *Type) *Expr {
	if e.Type.Equal(t) {
		return e
	}
	return Make(Convert, t, e)
}

// At is an element of an array, or of what a pointer points to.
func (e *Expr) At(index *Expr) *Expr { return Make(Index, e.Type.Elem, e, index) }

// Dot is a member of a struct or union.
func (e *Expr) Dot(member int) *Expr {
	return &Expr{Op: Field, Type: e.Type.Fields[member], Args: []*Expr{e}, Member: member}
}

// Pick is some components of a vector, which must be a place.
func (e *Expr) Pick(components ...int) *Expr {
	return &Expr{Op: Swizzle, Type: VectorOf(e.Type.Number, len(components)), Args: []*Expr{e}, Components: components}
}

// Part finds the operand of a Compose that gives a cell, and which of its own cells that is.
func (e *Expr) Part(cell int) (*Expr, int) {
	part := 0
	for ; cell >= len(e.Args[part].Type.Cells()); part++ {
		cell -= len(e.Args[part].Type.Cells())
	}
	return e.Args[part], cell
}

// Root is the variable that a place lies in, or the pointer through which it is reached.
func (e *Expr) Root() *Expr {
	for e.Op != Var {
		e = e.Args[0]
	}
	return e
}

// SignedOfSize is the signed integer type of 1, 2, 4 or 8 bytes.
func SignedOfSize(bytes int) number.Type {
	return [...]number.Type{1: number.Int8, 2: number.Int16, 4: number.Int32, 8: number.Int64}[bytes]
}

// UnsignedOfSize is the unsigned integer type of 1, 2, 4 or 8 bytes.
func UnsignedOfSize(bytes int) number.Type {
	return [...]number.Type{1: number.Uint8, 2: number.Uint16, 4: number.Uint32, 8: number.Uint64}[bytes]
}
