package capability

import (
	"fmt"
	"math"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// axis is one dimension as a work-item sees it. An unused dimension has sizes of 1.
type axis struct{ index, global, local, offset int }

// groupSize is smaller than local in the last group of a non-uniform range.
func (a axis) groupSize() int { return min(a.local, a.global-a.index/a.local*a.local) }

// item is a work-item's place in a range.
type item struct {
	axes       [3]axis
	dimensions int
}

func itemAt(shape device.Range, linear int) item {
	it := item{dimensions: len(shape.Global)}
	for d := range it.axes {
		a := axis{global: 1, local: 1}
		if d < it.dimensions {
			a = axis{index: linear % shape.Global[d], global: shape.Global[d], local: shape.Local[d]}
			linear /= a.global
		}
		if d < len(shape.Offset) {
			a.offset = shape.Offset[d]
		}
		it.axes[d] = a
	}
	return it
}

func (it item) axis(d uint64) axis {
	if d < 3 {
		return it.axes[d]
	}
	return axis{global: 1, local: 1}
}

// itemFunction is a work-item function. One that takes the dimension d has along, and any other has whole.
type itemFunction struct {
	name  string
	text  byRuntime
	along func(axis) int
	whole func(item) int
	// since20 marks what OpenCL C 2.0 added.
	since20 bool
}

var itemFunctions = []itemFunction{
	{name: "global_id", text: byRuntime{"get_global_id(d)", "GLOBAL_ID(d)", "item.get_global_id(2 - d)"},
		along: func(a axis) int { return a.offset + a.index }},
	{name: "global_size", text: byRuntime{"get_global_size(d)", "AXIS(gridDim, d) * AXIS(blockDim, d)", "item.get_global_range(2 - d)"},
		along: func(a axis) int { return a.global }},
	{name: "global_offset", text: byRuntime{"get_global_offset(d)", "", "item.get_offset()[2 - d]"},
		along: func(a axis) int { return a.offset }},
	{name: "local_id", text: byRuntime{"get_local_id(d)", "AXIS(threadIdx, d)", "item.get_local_id(2 - d)"},
		along: func(a axis) int { return a.index % a.local }},
	{name: "local_size", text: byRuntime{"get_local_size(d)", "AXIS(blockDim, d)", "item.get_local_range(2 - d)"},
		along: axis.groupSize},
	{name: "enqueued_local_size", text: byRuntime{opencl: "get_enqueued_local_size(d)"}, since20: true,
		along: func(a axis) int { return a.local }},
	{name: "group_id", text: byRuntime{"get_group_id(d)", "AXIS(blockIdx, d)", "item.get_group(2 - d)"},
		along: func(a axis) int { return a.index / a.local }},
	{name: "num_groups", text: byRuntime{"get_num_groups(d)", "AXIS(gridDim, d)", "item.get_group_range(2 - d)"},
		along: func(a axis) int { return (a.global + a.local - 1) / a.local }},
	{name: "work_dim", text: byRuntime{opencl: "get_work_dim()"},
		whole: func(it item) int { return it.dimensions }},
	{name: "global_linear_id", text: byRuntime{"get_global_linear_id()", "", "item.get_global_linear_id()"}, since20: true,
		whole: linear(func(a axis) (int, int) { return a.index, a.global })},
	{name: "local_linear_id", text: byRuntime{"get_local_linear_id()", "", "item.get_local_linear_id()"}, since20: true,
		whole: linear(func(a axis) (int, int) { return a.index % a.local, a.groupSize() })},
	{name: "group_linear_id", text: byRuntime{sycl: "item.get_group_linear_id()"},
		whole: linear(func(a axis) (int, int) { return a.index / a.local, (a.global + a.local - 1) / a.local })},
}

func linear(place func(axis) (index, size int)) func(item) int {
	return func(it item) (total int) {
		for _, a := range slices.Backward(it.axes[:]) {
			index, size := place(a)
			total = total*size + index
		}
		return total
	}
}

// itemVariant is a kind of range, or of argument, that a driver may get wrong as a whole.
type itemVariant struct {
	name, kernel string
	requires     []string
	dimensions   []uint64
	shapes       []device.Range
}

// wideOffset takes ids past 32 bits. A driver that cuts them off loses its
// slots, which would fail every function, so only offsetFunctions are tried.
const wideOffset = "wide-offset"

var offsetFunctions = []string{"global_id", "global_offset", "global_linear_id"}

var itemVariants = []itemVariant{
	{"uniform", "items", nil, []uint64{0, 1, 2}, []device.Range{
		line(1, 1), line(35, 7), shape([]int{21, 4}, []int{7, 1}), shape([]int{8, 9, 10}, []int{4, 3, 2}),
	}},
	{"offset", "items", []string{"global-offset"}, []uint64{0, 1, 2}, []device.Range{
		shape([]int{35}, []int{7}, 3), shape([]int{21, 4}, []int{7, 1}, 0, 70000), shape([]int{8, 9, 10}, []int{4, 3, 2}, 5, 7, 11),
	}},
	{wideOffset, "items", []string{"global-offset", "runtime-opencl"}, []uint64{0, 1, 2}, []device.Range{
		shape([]int{35}, []int{7}, 1<<31-9), shape([]int{35}, []int{7}, 1<<32-9), shape([]int{21, 4}, []int{7, 1}, 1, 1<<40),
	}},
	{"non-uniform", "items", []string{"non-uniform-work-groups"}, []uint64{0, 1, 2}, []device.Range{
		line(37, 7), line(3, 7), shape([]int{9, 10, 5}, []int{4, 3, 2}), shape([]int{9, 10}, []int{4, 3}, 5, 7),
	}},
	{"any-dimension", "items_beyond", []string{"runtime-opencl"}, []uint64{3, 4, 256, 1 << 31, math.MaxUint32}, []device.Range{
		shape([]int{8, 9, 10}, []int{4, 3, 2}),
	}},
}

var itemSpec = byRuntime{clLanguage + "Work-Item Functions", cudaGuide + "Built-in Variables", sycl2020 + "nd_item class"}

func (c *catalogue) addWorkItems() {
	for code, function := range itemFunctions {
		text := function.text.of(c.target.Runtime)
		for _, variant := range itemVariants {
			beyond := variant.dimensions[0] >= 3
			if beyond && function.along == nil || variant.name == wideOffset && !slices.Contains(offsetFunctions, function.name) {
				continue
			}
			test := suites.Test{
				ID: "work_item/" + function.name + "/" + variant.name, Batch: pick(beyond, c.edges, c.launch),
				Params: map[string]string{"op": function.name}, Requires: variant.requires,
				Body: func(t *suites.T) {
					for _, shape := range variant.shapes {
						t.Case(shape.String(), func() { function.check(t, code, variant, shape) })
					}
				},
			}
			if function.since20 && c.target.Runtime == device.OpenCL {
				test.Requires = append(slices.Clip(test.Requires), "opencl-c-2.0")
			}
			c.add(test, itemSpec.where(function.text), kernel{
				Template: "items", Name: variant.kernel, Params: map[string]any{"Dimensions": variant.dimensions},
				Rows: []row{{Code: code, Text: text}},
			})
		}
	}
	c.add(suites.Test{ID: "work_item/chosen-group-size", Batch: c.launch, Body: checkChosenGroups},
		byRuntime{opencl: clAPI + "Executing Kernels", sycl: sycl2020 + "item class"},
		kernel{Template: "chosen", Name: "chosen_1", Params: map[string]any{"Dimensions": 1}},
		kernel{Template: "chosen", Name: "chosen_3", Params: map[string]any{"Dimensions": 3}})
}

// check passes each dimension twice: as a constant, which a compiler folds, and from memory.
func (f itemFunction) check(t *suites.T, code int, variant itemVariant, shape device.Range) {
	limit := groupLimit(t, variant.kernel)
	t.Precondition(device.KernelGroupLimit, shape.GroupItems() <= limit, fmt.Sprint("the kernel's limit is ", limit))
	if variant.name == wideOffset {
		bits := t.Ask(device.Query{Name: "CL_DEVICE_ADDRESS_BITS"})
		t.Precondition("address-bits", bits == 64, fmt.Sprintf("size_t has %d bits", bits))
	}
	items, columns := shape.Items(), 2*len(variant.dimensions)
	out := suites.Out(suites.Uint64, columns*items)
	t.Run(variant.kernel, shape, layout(shape), suites.In(suites.Uint32, variant.dimensions), out, word(code))
	for column := range columns {
		d, at := variant.dimensions[column/2], make([]int, items)
		wants := exactly(items, func(i int) uint64 {
			at[i] = i*columns + column
			if f.along == nil {
				return uint64(f.whole(itemAt(shape, i)))
			}
			return uint64(f.along(itemAt(shape, i).axis(d)))
		})
		t.Compare(suites.Lanes{Actual: out, Want: wants, At: at, Where: func() string {
			return fmt.Sprintf("dimension %d as a %s", d, pick(column%2 == 0, "constant", "variable"))
		}})
	}
}

// checkChosenGroups leaves the work-group size to the runtime. Sizes with no
// small factor tempt it to round the range up, which no work-item may notice.
func checkChosenGroups(t *suites.T) {
	for _, global := range [][]int{{1}, {1031}, {4096}, {13, 6, 5}, {3, 1, 1031}} {
		shape := device.Range{Global: global}
		t.Case(shape.String(), func() {
			items := shape.Items()
			// The last element counts the work-items outside the range.
			visits, ids := suites.InOut(suites.Uint32, make([]uint64, items+1)), suites.Out(suites.Uint64, items)
			t.Run(fmt.Sprint("chosen_", len(global)), shape, layout(shape), visits, ids)
			t.Compare(suites.Lanes{
				Actual: visits, Want: exactly(items+1, func(i int) uint64 { return pick[uint64](i < items, 1, 0) }),
				Where: func() string { return "the number of runs" },
			})
			t.Compare(suites.Lanes{Actual: ids, Want: exactly(items, func(i int) uint64 { return uint64(i) })})
		})
	}
}
