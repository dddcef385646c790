package program

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// change is what a work-item does to its copy of the arguments before it stores them. The empty one is nothing.
type change string

const (
	// direct flips bits in every number, and acrossBarrier then waits for the work-group.
	direct        change = "direct"
	acrossBarrier change = "barrier"
	// throughPointer has a function flip one element of an array, at an index that differs between work-items.
	throughPointer change = "pointer"
)

// signature is a kernel that stores every number of its arguments in a slot of 8 bytes.
type signature struct {
	id         string
	requires   []string
	parameters []valueType
	change     change
	// isUnoptimised keeps the compiler from moving the copy into registers, where it is private by itself.
	isUnoptimised bool
}

func signatures(runtime string) []signature {
	m := &typeMaker{runtime: runtime}
	u8, i16, u32, i64 := m.scalar(suites.Uint8), m.scalar(suites.Int16), m.scalar(suites.Uint32), m.scalar(suites.Int64)
	f32, f64 := m.scalar(suites.Float), m.scalar(suites.Double)
	isOpenCL := runtime == device.OpenCL
	var all []signature
	add := func(id string, requires []string, parameters ...valueType) {
		all = append(all, signature{id: "argument/" + id, requires: requires, parameters: parameters})
	}

	// A byte before each value leaves it misaligned, unless the driver pads.
	for _, typ := range number.All {
		if typ != suites.Half || isOpenCL {
			add(typ.String()+"/scalar", typ.Requires(), u8, m.scalar(typ), u8, m.scalar(typ), m.scalar(typ))
		}
		if isOpenCL {
			add(typ.String()+"/vectors", append(typ.Requires(), "!embedded-profile"),
				u8, m.vector(typ, 2), u8, m.vector(typ, 3), m.scalar(typ), m.vector(typ, 4), u8, m.vector(typ, 8), u8, m.vector(typ, 16))
		}
	}
	// Calling conventions pass small structs in registers, by rules that depend on the members.
	add("struct/small", nil, m.define(plainStruct, u8), m.define(plainStruct, u8, u8, u8), m.define(plainStruct, i16, u8),
		m.define(plainStruct, f32), m.define(plainStruct, f32, f32), m.define(plainStruct, u32, f32), m.define(plainStruct, f32, f32, f32), u8)
	add("struct/padded", suites.Int64.Requires(), u8, m.define(plainStruct, u8, i64, i16), u8, m.define(plainStruct, i64, u8), u32)
	add("struct/double", suites.Double.Requires(), m.define(plainStruct, f64, f64), m.define(plainStruct, f32, f64), m.define(plainStruct, f64, u32), f32)
	add("struct/nested", nil, u8, m.define(plainStruct, u8, arrayOf(m.define(plainStruct, i16, u32, u8), 3), m.define(plainStruct, arrayOf(u8, 5)), f32), i16)
	add("struct/aligned", nil, u8, m.define(plainStruct, u8, alignedTo(u32, 16), u8), u8)
	add("struct/large", []string{"!embedded-profile"}, u8, m.define(plainStruct, u8, arrayOf(u32, 200), i16), u32)
	add("union", nil, u8, m.define(union, arrayOf(u8, 7), u32), m.define(union, f32, i16), i16)
	add("many", nil, slices.Repeat([]valueType{u8, f32, i16, u32}, 7)...)
	if runtime != device.CUDA {
		add("struct/packed", nil, u8, m.define(packedStruct, u8, u32, i16, f32), u32)
	}
	if isOpenCL {
		add("struct/vectors", nil, u8, m.define(plainStruct, u8, m.vector(suites.Float, 3), m.vector(suites.Int16, 2), m.vector(suites.Uint32, 8)), u8)
	}

	copied := func(name string, how change, parameters ...valueType) {
		all = append(all, signature{id: "private-copy/" + name + "/" + string(how), parameters: parameters, change: how})
	}
	for _, how := range []change{direct, acrossBarrier} {
		copied("scalar", how, u32, u8)
		copied("small-struct", how, m.define(plainStruct, u32, u32))
		copied("large-struct", how, m.define(plainStruct, u8, arrayOf(u32, 12), i16))
		if isOpenCL {
			copied("vector", how, m.vector(suites.Uint32, 3), m.vector(suites.Uint32, 16))
		}
	}
	copied("large-struct", throughPointer, m.define(plainStruct, arrayOf(u32, 12)))
	if !runtimes.Traits(runtime).SlowBuilds {
		parameters := []valueType{u32, m.define(plainStruct, u32, u32), m.define(plainStruct, u8, arrayOf(u32, 12))}
		all = append(all, signature{id: "private-copy/mixed/unoptimised", parameters: parameters, change: direct, isUnoptimised: true})
	}
	return all
}

func argumentTests(target *device.Info) []*suites.Test {
	spec := map[string]string{
		device.OpenCL: "OpenCL API: Setting Kernel Arguments; OpenCL C: Address Space Qualifiers, and Alignment of Types",
		device.CUDA:   "CUDA C++ Programming Guide: __global__ Function Parameters",
		device.SYCL:   "SYCL: Rules for parameter passing to kernels",
	}[target.Runtime]
	batches := map[bool]*suites.Batch{false: argumentBatch(target, "argument", false), true: argumentBatch(target, "unoptimised", true)}
	var all []*suites.Test
	for _, row := range signatures(target.Runtime) {
		parts := strings.Split(row.id, "/")
		all = append(all, &suites.Test{
			ID: "program/" + row.id, Spec: spec, Params: map[string]string{"op": parts[0], "type": parts[1]}, Requires: row.requires,
			Batch: batches[row.isUnoptimised], Cost: 100 * time.Millisecond, Data: row, Body: row.run,
		})
	}
	return all
}

func argumentBatch(target *device.Info, name string, isUnoptimised bool) *suites.Batch {
	return &suites.Batch{Name: name, Source: func(tests []*suites.Test) device.Source {
		var views []kernelView
		for _, test := range tests {
			views = append(views, test.Data.(signature).view(target.Runtime))
		}
		source := kernels.Source(target.Runtime, "arguments", views)
		source.Unoptimised = isUnoptimised
		return source
	}}
}

// kernelView is what arguments.h reads.
type kernelView struct {
	Name        string
	Definitions []string
	Parameters  []string
	Slots       []slotView
	Change      string
}

type slotView struct{ Type, Value string }

func (s signature) kernelName() string { return strings.NewReplacer("/", "_", "-", "_").Replace(s.id) }

func (s signature) view(runtime string) kernelView {
	view := kernelView{Name: s.kernelName(), Change: string(s.change)}
	for i, parameter := range s.parameters {
		view.Definitions = append(view.Definitions, parameter.definitions...)
		view.Parameters = append(view.Parameters, fmt.Sprintf("%s p%d", parameter.name, i))
		for _, part := range parameter.leaves {
			view.Slots = append(view.Slots, slotView{runtimes.Spell(runtime, part.typ), fmt.Sprint("p", i, part.path)})
		}
	}
	return view
}

func (s signature) run(t *suites.T) {
	const items = 32
	random := t.Rand("arguments")
	var arguments []*suites.Buffer
	var values []uint64
	var paths []string
	for i, parameter := range s.parameters {
		argument := suites.ByValue(suites.Uint8, slices.Repeat([]uint64{0xEE}, parameter.size))
		for _, part := range parameter.leaves {
			bits := random.Uint64() & part.typ.Mask()
			if part.typ.IsFloat() {
				bits = part.typ.FromFloat(1 + random.Float64())
			}
			part.typ.Store(argument.Bytes()[part.offset:], 0, bits)
			values, paths = append(values, bits), append(paths, fmt.Sprint("p", i, part.path))
		}
		arguments = append(arguments, argument)
	}

	group := 8
	if t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: s.kernelName()}) < int64(group) {
		group = 1
	}
	out := suites.InOut(suites.Uint64, make([]uint64, items*len(values)))
	t.Run(s.kernelName(), device.Range{Global: []int{items}, Local: []int{group}}, append([]*suites.Buffer{out}, arguments...)...)
	for item := range items {
		for slot, bits := range values {
			if s.change == direct || s.change == acrossBarrier || s.change == throughPointer && slot == item%len(values) {
				bits ^= uint64(item + 1)
			}
			t.Compare(suites.Lanes{
				Actual: out, At: []int{item*len(values) + slot}, Want: []suites.Want{suites.Exactly(bits)},
				Where: func() string { return fmt.Sprintf("the bits of %s in work-item %d", paths[slot], item) },
			})
		}
	}
}
