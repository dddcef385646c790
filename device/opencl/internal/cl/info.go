package cl

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
)

// Param is a value that one of the clGet...Info functions can be asked for.
type Param struct {
	Code    int
	Subject Subject
	Format  Format
}

// Subject says which function answers for a Param.
type Subject int

// The subjects, from clGetPlatformInfo to clGetKernelArgInfo.
const (
	OfPlatform Subject = iota
	OfDevice
	OfProgram
	OfBuild
	OfKernel
	OfWorkGroup
	OfSubGroup
	OfArgument
)

// Format is the C type of a value, or of its elements if it is an array.
type Format int

// The formats. NameVersions decodes to the versions as Values and the names, between spaces, as Text.
const (
	Text Format = iota
	Uint
	Ulong
	Size
	NameVersions
)

// answerLimit bounds the size that a driver may claim for an answer.
const answerLimit = 256 << 20

// Info calls a clGet...Info function twice, for the size of a value and then for the value.
// Args are those before param_value_size.
func (p *Platform) Info(function Function, format Format, args ...any) (device.Answer, error) {
	var size uintptr
	if err := p.Call(function, append(slices.Clip(args), 0, nil, &size)...); err != nil || size == 0 {
		return device.Answer{}, err
	}
	if size > answerLimit {
		return device.Answer{}, fmt.Errorf("%s claims that its answer has %d bytes", function.Name, size)
	}
	data := make([]byte, size)
	if err := p.Call(function, append(slices.Clip(args), size, data, nil)...); err != nil {
		return device.Answer{}, err
	}
	return format.Decode(data)
}

// Decode reads a value as a driver wrote it.
func (f Format) Decode(data []byte) (device.Answer, error) {
	if f == Text {
		return device.Answer{Text: cString(data)}, nil
	}
	width := [...]int{Uint: 4, Ulong: 8, Size: wordSize, NameVersions: 4 + 64}[f]
	if len(data)%width != 0 {
		return device.Answer{}, fmt.Errorf("%w: it has %d bytes, but its type has %d", device.ErrMisshapenAnswer, len(data), width)
	}
	var answer device.Answer
	var names []string
	for element := range slices.Chunk(data, width) {
		if width == 8 {
			answer.Values = append(answer.Values, int64(binary.NativeEndian.Uint64(element)))
		} else {
			answer.Values = append(answer.Values, int64(binary.NativeEndian.Uint32(element)))
		}
		if f == NameVersions {
			names = append(names, cString(element[4:]))
		}
	}
	answer.Text = strings.Join(names, " ")
	return answer, nil
}

func cString(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}
