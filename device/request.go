package device

import (
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/number"
)

// Source is a program in the runtime's own language.
type Source struct {
	// Files are translation units, compiled apart and linked when there are several.
	Files []File
	// Flags are passed to the compiler for every file.
	Flags []string
	// Unoptimised turns the device compiler's optimiser off.
	Unoptimised bool
	// Eager is for a runtime that builds each kernel at its first launch, and asks it to build them all now.
	Eager bool `json:",omitempty"`
}

// File is one translation unit. Name is what __FILE__ ends with.
type File struct {
	Name  string
	Text  string
	Flags []string
	// SPIRV, if it is set, is Text compiled offline, and the driver gets it in place of the text.
	SPIRV []byte `json:",omitempty"`
}

// Range is the shape of a launch, in work-items, with one entry for each dimension.
// The first dimension varies fastest, as in OpenCL and CUDA; package sycl reverses it.
type Range struct {
	Global []int
	// Local may be nil, to let the runtime choose.
	Local []int
	// Offset may be nil.
	Offset []int
}

// Items is the number of work-items.
func (r Range) Items() int { return product(r.Global) }

// GroupItems is the number of work-items in a whole work-group.
func (r Range) GroupItems() int { return product(r.Local) }

// String gives global/local, as in 8x6/4x3, followed by +offset if there is one.
func (r Range) String() string {
	text := extent(r.Global)
	if r.Local != nil {
		text += "/" + extent(r.Local)
	}
	if r.Offset != nil {
		text += "+" + extent(r.Offset)
	}
	return text
}

func product(sizes []int) int {
	total := 1
	for _, size := range sizes {
		total *= size
	}
	return total
}

func extent(sizes []int) string {
	parts := make([]string, len(sizes))
	for i, size := range sizes {
		parts[i] = strconv.Itoa(size)
	}
	return strings.Join(parts, "x")
}

// ArgKind says how a kernel receives an argument.
type ArgKind int

const (
	// Buffer is global memory that holds Data before the launch and is copied back into it afterwards.
	Buffer ArgKind = iota
	// ReadOnly is a Buffer that is not copied back.
	ReadOnly
	// Scalar passes Data by value.
	Scalar
	// Local is Size bytes of work-group memory. On CUDA it is the dynamic shared memory, and no parameter.
	Local
)

// Arg is a kernel argument.
type Arg struct {
	Kind ArgKind
	// Type is that of the elements, for messages and reproducers.
	Type number.Type
	Data []byte
	// Origin is the offset in Data that the kernel's pointer has, so that a guard zone can lie
	// before it. The pointer is as aligned as any allocation.
	Origin int
	Size   int
}

// Launch is one run of a kernel.
type Launch struct {
	Program Program
	Kernel  string
	Range   Range
	Args    []Arg
	// Cooperative asks that all work-groups run at once, so that they can synchronise.
	Cooperative bool
}

// Query is a question for the runtime. Fields that the question does not need stay zero.
type Query struct {
	// Name is one of the constants below, or the runtime's own name for a value,
	// such as CL_DEVICE_MAX_PARAMETER_SIZE.
	Name    string
	Program Program
	Kernel  string
	// Local and LocalBytes describe the launch that the question is about.
	Local      []int
	LocalBytes int
	// Index is an argument's position, or another number that the question takes.
	Index int
}

// Questions with one meaning on every runtime that can answer them.
const (
	// KernelGroupLimit is the most work-items that a work-group of Kernel may have.
	KernelGroupLimit = "kernel-group-limit"
	// SubGroupSize is the largest sub-group of Kernel in a work-group of shape Local.
	SubGroupSize = "sub-group-size"
	// SubGroupCount is the number of sub-groups of Kernel in a work-group of shape Local.
	SubGroupCount = "sub-group-count"
	// CompileSubGroupSize is the size that Kernel requires, or 0.
	CompileSubGroupSize = "compile-sub-group-size"
	// CooperativeGroupLimit is the most work-groups of Kernel, with Local and LocalBytes, that can run at once.
	CooperativeGroupLimit = "cooperative-group-limit"
	// FreeMemory is the number of bytes of global memory that are free.
	FreeMemory = "free-memory"
)

// Answer is the reply to a Query: numbers or text.
type Answer struct {
	Values []int64
	Text   string
}
