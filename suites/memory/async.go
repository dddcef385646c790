package memory

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// asyncCopies says which copies between global and local memory a language has.
type asyncCopies struct {
	spec       string
	types      []number.Type
	widths     []int
	hasStrides bool
	// copiesFourth is set where a vector of three must be copied as one of four, with its padding.
	copiesFourth bool
}

var (
	clAsyncCopies   = asyncCopies{"OpenCL C Specification, Async Copies From Global to Local Memory", number.All, []int{1, 2, 3, 4, 8, 16}, true, true}
	cudaAsyncCopies = asyncCopies{"CUDA C++ Programming Guide, Asynchronous Data Copies", []number.Type{number.Uint8, number.Uint32, number.Uint64}, []int{1, 2, 4}, false, false}
	syclAsyncCopies = asyncCopies{"SYCL 2020, nd_item class", []number.Type{number.Int8, number.Uint16, number.Half, number.Float, number.Int64}, []int{1, 3, 4, 16}, true, false}
)

// copyShape is a sub-case. A stride of 0 stands for the plain copy.
type copyShape struct {
	name          string
	count, stride int
	// withFourth also judges the unnamed fourth component of a vector of three.
	withFourth bool
}

func (language asyncCopies) shapes(v vector) []copyShape {
	shapes := []copyShape{{name: "contiguous", count: 37}, {name: "one-element", count: 1}}
	if language.hasStrides {
		shapes = append(shapes, copyShape{name: "stride-1", count: 19, stride: 1}, copyShape{name: "stride-3", count: 21, stride: 3})
	}
	if language.copiesFourth && v.width == 3 {
		shapes = append(shapes, copyShape{"fourth-component", 37, 0, true}, copyShape{"fourth-component-stride-3", 21, 3, true})
	}
	return shapes
}

// vector is the element of a copy.
type vector struct {
	typ   number.Type
	width int
}

// size counts a vector of three as one of four, as a copy does.
func (v vector) size() int { return v.typ.Size() * pick(v.width == 3, 4, v.width) }

func (v vector) kernel() string { return "async_" + v.typ.String() }

func (c *catalogue) addAsyncCopies(language asyncCopies) {
	batch := &suites.Batch{Name: "async", Source: func(tests []*suites.Test) device.Source {
		program := kernels.Source(c.runtime, "copies", nil)
		for _, typ := range language.types {
			var widths []int
			for _, test := range tests {
				if v := test.Data.(vector); v.typ == typ {
					widths = append(widths, v.width)
				}
			}
			if widths != nil {
				data := map[string]any{"Name": vector{typ: typ}.kernel(), "T": runtimes.Spell(c.runtime, typ), "Widths": widths}
				program.Files[0].Text += "\n" + kernels.File(c.runtime, "async", data).Text
			}
		}
		return program
	}}
	for _, typ := range language.types {
		for _, width := range language.widths {
			v := vector{typ, width}
			requires := slices.Concat(typ.Requires(), pick(typ.Size() == 8, []string{"!lacks-int64"}, nil))
			test := c.add(batch, "async_copy", language.spec, row{fmt.Sprintf("%v/%d", typ, width), requires, func(t *suites.T) {
				for _, shape := range language.shapes(v) {
					t.Case(shape.name, func() { v.check(t, shape) })
				}
			}})
			test.Data, test.Params["type"] = v, typ.String()
			test.Verifies = pick(typ == number.Int64, []string{"__opencl_c_int64"}, nil)
		}
	}
}

// check has each work-group copy count elements in, show all its local memory, change it and copy it out.
func (v vector) check(t *suites.T, copied copyShape) {
	const groups, untouched, flipped = 3, 0x11, 0x15
	count, stride := copied.count, copied.stride
	limit := int(t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: v.kernel()}))
	shape := pick(limit >= 12 && t.Info.MaxGroupShape[1] >= 3, []int{4, 3}, []int{1, 1})
	size, step := v.size(), max(1, stride)
	// Both sides have a spare element at each end.
	span, scratch := (count*step+2)*size, (count+2)*size
	random := t.Rand("bytes")
	// No float is a NaN, whose bits a copy need not keep.
	input := bytesFrom(groups*span, func(int) int { return random.Int() &^ 0x40 })
	seen, output := suites.Out(suites.Uint8, groups*scratch), suites.Out(suites.Uint8, groups*span)
	wantSeen, wantOutput := bytes.Repeat([]byte{untouched}, groups*scratch), slices.Clone(output.Bytes())
	word := func(value int) *suites.Buffer { return suites.Scalar(suites.Uint32, uint64(value)) }
	t.Run(v.kernel(), device.Range{Global: []int{groups * shape[0], shape[1]}, Local: shape},
		bytesOf(input), seen, output, word(v.width), word(size), word(count), word(stride), suites.Local(roundUp(scratch, alignment)))
	for i := range groups * count * size {
		group, element, part := i/(count*size), i/size%count, i%size
		local, global := group*scratch+(1+element)*size+part, group*span+(1+element*step)*size+part
		if isPadding := part >= v.width*v.typ.Size(); isPadding && !copied.withFourth {
			wantSeen[local], wantOutput[global] = seen.Bytes()[local], output.Bytes()[global]
		} else {
			wantSeen[local], wantOutput[global] = input[global], input[global]^flipped
		}
	}
	expectBytes(t, seen, wantSeen, func(offset int) string {
		return fmt.Sprintf("byte %d of the local memory of work-group %d", offset%scratch, offset/scratch)
	})
	expectBytes(t, output, wantOutput, func(offset int) string {
		return fmt.Sprintf("byte %d of what work-group %d copied out", offset%span, offset/span)
	})
}
