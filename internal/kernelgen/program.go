package kernelgen

import (
	"bytes"
	"encoding/gob"
	"slices"
)

// MaxGroupItems bounds the size of a work-group.
const MaxGroupItems = 128

// SubGroupMultiple divides the size of every work-group that uses sub-groups, so that each CUDA warp is whole.
const SubGroupMultiple = 32

// Program is a kernel, with its helpers and all that its launches need.
type Program struct {
	// Name is the kernel's.
	Name  string
	Shape Shape
	// SubGroupSize is the size that the kernel requires, or 0.
	SubGroupSize int
	Unoptimised  bool
	// Launches is the number of times that the kernel runs, each time on other data.
	Launches int
	// Globals are the kernel's arguments, its local arrays and the program's constant tables.
	Globals []*Variable
	// Functions come before their callers.
	Functions []*Function
	Body      Block
}

// Shape has an entry for each dimension of a launch. The first varies fastest.
type Shape struct {
	Local, Groups []int
}

// GroupItems is the number of work-items in a work-group.
func (s Shape) GroupItems() int { return product(s.Local) }

// GroupCount is the number of work-groups.
func (s Shape) GroupCount() int { return product(s.Groups) }

// Items is the number of work-items in a launch.
func (s Shape) Items() int { return s.GroupItems() * s.GroupCount() }

// Global is the number of work-items in each dimension.
func (s Shape) Global() []int {
	global := slices.Clone(s.Local)
	for d := range global {
		global[d] *= s.Groups[d]
	}
	return global
}

// GlobalIndex is the linear global id of a work-item, given the linear ids of its group and within its group.
func (s Shape) GlobalIndex(group, item int) int {
	index, stride := 0, 1
	for d, size := range s.Local {
		index += (Coordinate(group, s.Groups, d)*size + Coordinate(item, s.Local, d)) * stride
		stride *= size * s.Groups[d]
	}
	return index
}

// Coordinate is one dimension of a linear id. It is 0 in a dimension that sizes does not have.
func Coordinate(linear int, sizes []int, dimension int) int {
	if dimension >= len(sizes) {
		return 0
	}
	return linear / product(sizes[:dimension]) % sizes[dimension]
}

func product(sizes []int) int {
	total := 1
	for _, size := range sizes {
		total *= size
	}
	return total
}

// Variable is named memory. One outside the private space is an array.
type Variable struct {
	Name  string
	Type  *Type
	Space Space
	// Argument is set for what the host passes to the kernel: a private value, a buffer, or room in local memory.
	Argument                     bool
	ReadOnly, Volatile, Restrict bool
	// Data holds the cells that an argument starts with in each launch. A constant table has one entry for
	// all launches. A buffer without Data starts as poison.
	Data [][]uint64
}

// Poison is each byte of a buffer that has no Data.
const Poison = 0xA5

// Ref is the variable as an expression.
func (v *Variable) Ref() *Expr { return &Expr{Op: Var, Type: v.Type, Name: v.Name} }

// IsTable reports whether the variable is constant data in the program's text.
func (v *Variable) IsTable() bool { return v.Space == Constant && !v.Argument }

// IsOutput reports whether the host can see what the kernel writes to the variable.
func (v *Variable) IsOutput() bool { return v.Space == Global && !v.ReadOnly }

// Bytes is the variable's memory at the start of a launch.
func (v *Variable) Bytes(launch int) []byte {
	data := bytes.Repeat([]byte{Poison}, v.Type.Size())
	if v.Data == nil {
		return data
	}
	values := v.Data[launch%len(v.Data)]
	for i, cell := range v.Type.Cells() {
		cell.Number.Store(data[cell.Offset:], 0, values[i])
	}
	return data
}

// Inlining is what a helper asks of the compiler.
type Inlining uint8

// The choices of inlining.
const (
	MayInline Inlining = iota
	AlwaysInline
	NeverInline
)

// Function is a helper. It sees its parameters and the constant tables, and never calls itself.
type Function struct {
	Name     string
	Inlining Inlining
	Params   []*Variable
	Body     Block
	// Result is what it returns at the end of Body.
	Result *Expr
}

// Function finds a helper. It gives nil if there is none of that name.
func (p *Program) Function(name string) *Function {
	for _, f := range p.Functions {
		if f.Name == name {
			return f
		}
	}
	return nil
}

func init() {
	for _, s := range []Stmt{
		&Declare{}, &Assign{}, &If{}, &Loop{}, &Switch{}, &Region{}, &Break{}, &Continue{}, &Return{},
		&Barrier{}, &Call{}, &Atomic{}, &Collective{},
	} {
		gob.Register(s)
	}
}

// Encode packs the program for another process of the same binary.
func (p *Program) Encode() []byte {
	var packed bytes.Buffer
	if err := gob.NewEncoder(&packed).Encode(p); err != nil {
		// Only a malformed tree cannot be encoded.
		panic(err)
	}
	return packed.Bytes()
}

// Decode unpacks what Encode gave. No two parts of the result share a node.
func Decode(packed []byte) (*Program, error) {
	p := &Program{}
	return p, gob.NewDecoder(bytes.NewReader(packed)).Decode(p)
}
