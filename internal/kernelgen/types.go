package kernelgen

import (
	"slices"

	"github.com/conformance/conformance/internal/number"
)

// Kind says what sort of type a Type is.
type Kind uint8

// The kinds of type.
const (
	Scalar Kind = iota
	Bool
	Vector
	Array
	Struct
	// Union members all have the same size and no padding, and hold only integers.
	Union
	Pointer
)

// Space is an address space.
type Space uint8

// The address spaces. Only a pointer can be Generic, and it then points to any but Constant.
const (
	Private Space = iota
	Local
	Global
	Constant
	Generic
)

// Type is the type of a variable or an expression. It must not change once it is in use.
type Type struct {
	Kind Kind
	// Number is the type of a scalar, or of a vector's components.
	Number number.Type
	// Len is the length of a vector or an array.
	Len int
	// Elem is what an array holds, or what a pointer points to.
	Elem *Type
	// Name and Fields describe a struct or a union.
	Name   string
	Fields []*Type
	// Space and ReadOnly describe what a pointer points to.
	Space    Space
	ReadOnly bool

	cached *layout
}

// The types that every program uses.
var (
	Truth = (&Type{Kind: Bool, Number: number.Uint8}).laidOut()
	U32   = ScalarOf(number.Uint32).laidOut()
	I32   = ScalarOf(number.Int32).laidOut()
)

// ScalarOf is the type of one number.
func ScalarOf(n number.Type) *Type { return &Type{Kind: Scalar, Number: n} }

// VectorOf is a vector of 2, 3, 4, 8 or 16 numbers, or a scalar if length is 1.
func VectorOf(n number.Type, length int) *Type {
	if length == 1 {
		return ScalarOf(n)
	}
	return &Type{Kind: Vector, Number: n, Len: length}
}

// ArrayOf is an array type.
func ArrayOf(elem *Type, length int) *Type { return &Type{Kind: Array, Elem: elem, Len: length} }

// PointerTo is a pointer type.
func PointerTo(elem *Type, space Space, readOnly bool) *Type {
	return &Type{Kind: Pointer, Number: number.Uint64, Elem: elem, Space: space, ReadOnly: readOnly}
}

// Equal reports whether two types are the same.
func (t *Type) Equal(other *Type) bool {
	if t.Kind != other.Kind || t.Number != other.Number || t.Len != other.Len || t.Name != other.Name {
		return false
	}
	return t.Space == other.Space && t.ReadOnly == other.ReadOnly && (t.Elem == nil || t.Elem.Equal(other.Elem))
}

// IsNumeric reports whether the type is a scalar or a vector.
func (t *Type) IsNumeric() bool { return t.Kind == Scalar || t.Kind == Vector }

// IsInteger reports whether the type is a scalar or a vector of integers.
func (t *Type) IsInteger() bool { return t.IsNumeric() && !t.Number.IsFloat() }

// Width is the number of components of a vector, and 1 for a scalar.
func (t *Type) Width() int { return max(1, t.Len) }

// With is a scalar or vector of the same width whose components have another type.
func (t *Type) With(n number.Type) *Type { return VectorOf(n, t.Width()) }

// Members lists the types that an array, a struct or a union directly holds.
func (t *Type) Members() []*Type {
	if t.Kind == Array {
		return []*Type{t.Elem}
	}
	return t.Fields
}

// Initialised lists the types of the values that initialise a vector, an array, a struct or a union.
func (t *Type) Initialised() []*Type {
	switch t.Kind {
	case Vector:
		return slices.Repeat([]*Type{ScalarOf(t.Number)}, t.Len)
	case Array:
		return slices.Repeat([]*Type{t.Elem}, t.Len)
	case Union:
		return t.Fields[:1]
	default:
		return t.Fields
	}
}

// Holds reports whether the type, or any member at any depth, satisfies wanted.
func (t *Type) Holds(wanted func(*Type) bool) bool {
	return wanted(t) || slices.ContainsFunc(t.Members(), func(member *Type) bool { return member.Holds(wanted) })
}

// Cell is one scalar within a value.
type Cell struct {
	Offset int
	Number number.Type
}

// layout places a type in memory with natural alignment, as all the kernel languages do.
type layout struct {
	size, align int
	offsets     []int
	cells       []Cell
}

// Size is the number of bytes, with padding.
func (t *Type) Size() int { return t.layout().size }

// Align is the alignment in bytes.
func (t *Type) Align() int { return t.layout().align }

// Offset is the position in bytes of a field.
func (t *Type) Offset(field int) int { return t.layout().offsets[field] }

// Cells lists the scalars that make up a value, in order. A union has those of its first member.
func (t *Type) Cells() []Cell { return t.layout().cells }

// laidOut fills the cache, so that goroutines can share the type.
func (t *Type) laidOut() *Type {
	t.layout()
	return t
}

func (t *Type) layout() *layout {
	if t.cached != nil {
		return t.cached
	}
	l := &layout{align: 1}
	switch t.Kind {
	case Array:
		for range t.Len {
			l.add(t.Elem)
		}
	case Struct:
		for _, field := range t.Fields {
			l.add(field)
		}
	case Union:
		l.add(t.Fields[0])
		l.offsets = make([]int, len(t.Fields))
		for _, field := range t.Fields {
			l.align = max(l.align, field.Align())
		}
	default:
		for i := range t.Width() {
			l.cells = append(l.cells, Cell{i * t.Number.Size(), t.Number})
		}
		// A vector of three takes the room of four.
		l.size = t.Number.Size() * t.Width()
		if t.Len == 3 {
			l.size += t.Number.Size()
		}
		l.align = l.size
	}
	l.size = roundUp(l.size, l.align)
	t.cached = l
	return l
}

func (l *layout) add(member *Type) {
	offset := roundUp(l.size, member.Align())
	l.offsets = append(l.offsets, offset)
	for _, cell := range member.Cells() {
		l.cells = append(l.cells, Cell{offset + cell.Offset, cell.Number})
	}
	l.size, l.align = offset+member.Size(), max(l.align, member.Align())
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
