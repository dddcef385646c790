// Package kerneltest reads and writes one-file kernel tests, in the format of piglit's OpenCL program tests.
package kerneltest

import (
	"regexp"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
)

// ConfigEnding is that of a file that is a header with no comment round it.
const ConfigEnding = ".program_test"

// The limits on what a file may ask for.
const (
	MaxFileBytes = 16 << 20
	// MaxLaunchBytes bounds the memory of all arguments of one launch.
	MaxLaunchBytes = 256 << 20
	MaxArguments   = 1024
)

// File is a program, and the launches that test it.
type File struct {
	// Requires is only written. Parse returns the tags apart, with their lines.
	Requires []string
	// LeastVersion and MostVersion are of OpenCL C, as in 12 for 1.2. They may be 0.
	LeastVersion, MostVersion int
	// PlatformPattern and DevicePattern must match those names, unless they are nil.
	PlatformPattern, DevicePattern       *regexp.Regexp
	PlatformExtensions, DeviceExtensions []string
	NeedsImages                          bool

	// The program is Source, or else Binary, or else it is in one of the two files.
	Source, Binary, SourceFile, BinaryFile string
	BuildOptions                           string
	Unoptimised, ExpectBuildFailure        bool
	// Kernel must exist, even if nothing launches it. It may be empty.
	Kernel   string
	Launches []*Launch
}

// Launch is a [test] section.
type Launch struct {
	Name, Kernel string
	Line         int
	Range        device.Range
	// ExpectMismatch demands that every output differs from its values.
	ExpectMismatch bool
	Arguments      []Argument
}

// Argument is one parameter of a kernel. One of its sides may be nil.
type Argument struct{ In, Out *Data }

// Either is the input, or else the output. Both have one kind and size.
func (a Argument) Either() *Data {
	if a.In != nil {
		return a.In
	}
	return a.Out
}

// Kind says how a kernel receives an argument.
type Kind string

// The kinds of argument.
const (
	Value   Kind = "value"
	Buffer  Kind = "buffer"
	Image   Kind = "image"
	Sampler Kind = "sampler"
)

// Data is an arg_in or arg_out line.
type Data struct {
	Line int
	Kind Kind
	// There are Length elements, each a vector of Width values of Type.
	Type          number.Type
	Width, Length int
	// Values are repeated to fill the elements. They are nil if IsNull or IsRandom is set.
	Values           []Number
	IsNull, IsRandom bool
	Tolerance        Tolerance
	// Properties are those of an image or a sampler, such as image_width. Words are in upper case.
	Properties map[string]string
}

// Number is a value as its bits. IsAny marks an output that is not checked.
type Number struct {
	Bits  uint64
	IsAny bool
}

// Tolerance is how far a result may be from its value.
type Tolerance struct {
	Amount float64
	InULP  bool
}

// Stride is the number of values from one element to the next. A vector of three takes the room of four.
func (d *Data) Stride() int {
	if d.Width == 3 {
		return 4
	}
	return d.Width
}

// Slots is the number of values that the memory has room for.
func (d *Data) Slots() int { return d.Length * d.Stride() }

// Size is in bytes.
func (d *Data) Size() int { return d.Slots() * d.Type.Size() }

// At is the value in a slot. The fourth slot of a vector of three holds anything.
func (d *Data) At(slot int) Number {
	element, component := slot/d.Stride(), slot%d.Stride()
	if component >= d.Width {
		return Number{IsAny: true}
	}
	return d.Values[(element*d.Width+component)%len(d.Values)]
}

var sectionOfHeader = regexp.MustCompile(`(?m)^(\s*/\*!)?\s*\[\s*(config|test)\s*\]`)

// HasHeader reports whether a kernel's source has the comment that makes it a test, even a broken one.
func HasHeader(source string) bool {
	_, rest, opened := strings.Cut(source, headerStart)
	return opened && (strings.Contains(rest, headerEnd) || sectionOfHeader.MatchString(rest))
}

const headerStart, headerEnd = "/*!", "!*/"
