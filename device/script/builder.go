package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

// Builder writes a Script. Its methods take these for operands, and panic on anything else:
//
//	nil        NULL
//	int, bool  a number
//	string     a constant of the API, such as "CL_MEM_READ_ONLY"
//	[]string   several constants, joined by |
//	[]int      an array of size_t
//	Operand    itself
type Builder struct {
	Script
	constants map[string]int64
	// uses counts the variables that were given each name.
	uses map[string]int
}

// NewBuilder starts a script for an API that has these constants.
func NewBuilder(constants map[string]int64) *Builder {
	return &Builder{constants: constants, uses: map[string]int{}}
}

// Constant is the value of a name from the API's headers.
func (b *Builder) Constant(name string) int64 {
	value, known := b.constants[name]
	if !known {
		panic("the constant " + name + " is not in the runtime's table")
	}
	return value
}

func (b *Builder) operand(value any) Operand {
	switch value := value.(type) {
	case Operand:
		return value
	case nil:
		return Operand{Kind: Literal, Name: "NULL"}
	case int:
		return Operand{Kind: Literal, Number: int64(value), Name: strconv.Itoa(value)}
	case bool:
		if value {
			return b.operand(1)
		}
		return b.operand(0)
	case string:
		return b.operand([]string{value})
	case []string:
		flags := Operand{Kind: Literal, Name: strings.Join(value, " | ")}
		for _, name := range value {
			flags.Number |= b.Constant(name)
		}
		return flags
	case []int:
		sizes := make([]any, len(value))
		for i, size := range value {
			sizes[i] = size
		}
		return b.Array("sizes", "size_t", 8, sizes...)
	default:
		panic(fmt.Sprintf("a %T is no operand", value))
	}
}

// add appends a step, and returns its variable if it has one. A name that is taken gets a number.
func (b *Builder) add(step Step, operands ...any) Operand {
	for _, value := range operands {
		step.Operands = append(step.Operands, b.operand(value))
	}
	if step.Name != "" {
		b.uses[step.Name]++
		if count := b.uses[step.Name]; count > 1 {
			step.Name += "_" + strconv.Itoa(count)
		}
	}
	b.Steps = append(b.Steps, step)
	return Variable(step.Name)
}

// Call calls a function that returns a status.
func (b *Builder) Call(function string, operands ...any) {
	b.add(Step{Kind: Call, Function: function}, operands...)
}

// Always is Call for a call that is made after an error too, such as one that lets a waiting queue go.
func (b *Builder) Always(function string, operands ...any) {
	b.add(Step{Kind: Call, Function: function, Always: true}, operands...)
}

// Create calls a function that returns an object. Leave out its last argument, which is for the status.
func (b *Builder) Create(name, cType, function string, operands ...any) Operand {
	return b.add(Step{Kind: Create, Name: name, Type: cType, Function: function}, operands...)
}

// Obtain calls a function that returns memory, or NULL, and has no status.
func (b *Builder) Obtain(name, cType, function string, operands ...any) Operand {
	return b.add(Step{Kind: Create, Name: name, Type: cType, Function: function, NoStatus: true}, operands...)
}

// Declare makes a variable for a function to fill in.
func (b *Builder) Declare(name, cType string) Operand {
	return b.add(Step{Kind: Declare, Name: name, Type: cType})
}

// Point makes a pointer to host memory, whose elements have a type in C.
func (b *Builder) Point(name, cType string, memory device.Arg) Operand {
	b.Memory = append(b.Memory, memory)
	return b.add(Step{Kind: Point, Name: name, Type: cType, Index: len(b.Memory) - 1})
}

// Array makes an array whose elements have a type of so many bytes.
func (b *Builder) Array(name, cType string, size int, elements ...any) Operand {
	return b.add(Step{Kind: Array, Name: name, Type: cType, Size: size}, elements...)
}

// Struct makes a struct with some members set, and returns a pointer to it.
func (b *Builder) Struct(name string, layout Layout, members map[string]any) Operand {
	step := Step{Kind: Struct, Name: name, Type: layout.Type, Size: layout.Size}
	var values []any
	for _, member := range layout.Members {
		if value, isSet := members[member.Name]; isSet {
			step.Members, values = append(step.Members, member), append(values, value)
		}
	}
	if len(values) != len(members) {
		panic(fmt.Sprintf("%s lacks one of the members %v", layout.Type, members))
	}
	return b.add(step, values...)
}

// Own has the script release an object at its end, by passing it to a function.
func (b *Builder) Own(object Operand, release string) {
	b.Releases = append(b.Releases, Step{Kind: Call, Function: release, Operands: []Operand{object}})
}

// OwnIn is Own for a function that takes the object's context first, and that may return no status.
func (b *Builder) OwnIn(context, object Operand, release string, hasStatus bool) {
	b.Releases = append(b.Releases, Step{Kind: Call, Function: release, Operands: []Operand{context, object}, NoStatus: !hasStatus})
}

// Release releases now an object that the script owns.
func (b *Builder) Release(object Operand) {
	index := slices.IndexFunc(b.Releases, func(release Step) bool { return release.object().Name == object.Name })
	b.Steps = append(b.Steps, b.Releases[index])
	b.Releases = slices.Delete(b.Releases, index, index+1)
}

// Tolerate has the latest call store its status in memory, of one int32, instead of ending the script. It returns the call's index.
func (b *Builder) Tolerate(memory device.Arg) int {
	last := len(b.Steps) - 1
	call := b.Steps[last]
	b.Steps = b.Steps[:last]
	call.Status = b.Point("status", "int32_t", memory).Name
	b.Steps = append(b.Steps, call)
	return last + 1
}
