package subgroup

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
)

// idProperty is something that must hold of the ids that a kernel records, or of the host's answers about them.
type idProperty struct {
	name string
	// specs has an entry for each dialect that has the property.
	specs map[operations.Dialect]string
	// requires holds further tags for OpenCL.
	requires []string
	// shapeless properties hold of the kernel itself, and are tried on one shape.
	shapeless bool
	holds     func(t *suites.T, kernel string, s size, l *layout)
}

const (
	clSpec        = "OpenCL C: "
	cudaSpec      = "CUDA C++ Programming Guide: "
	syclSpec      = "SYCL 2020: "
	clQueries     = "OpenCL API: Kernel Object Queries, clGetKernelSubGroupInfo"
	launchQueries = "sycl_ext_oneapi_launch_queries: Querying launch behavior, max_sub_group_size and num_sub_groups"
)

var idProperties = []idProperty{
	{name: "ids", holds: idsAgree, specs: map[operations.Dialect]string{
		operations.OpenCL: clSpec + "Work-Item Functions; OpenCL API: Mapping Work-items Onto an Nd-range", operations.SYCL: syclSpec + "sub_group class",
		operations.CUDAWarp: cudaSpec + "SIMT Architecture", operations.CUDATile: cudaSpec + "Thread Block Tile",
		operations.GLSL: "Vulkan: Built-In Variables; Full Subgroups",
	}},
	{name: "enqueued_count", holds: enqueuedCountAgrees, requires: []string{"opencl-c-2.0"}, specs: map[operations.Dialect]string{
		operations.OpenCL: clSpec + "Work-Item Functions",
	}},
	{name: "host_size", holds: hostSizeAgrees, specs: map[operations.Dialect]string{
		operations.OpenCL: clQueries, operations.SYCL: launchQueries, operations.CUDAWarp: "CUDA Driver API: Device Management",
		operations.GLSL: "Vulkan: Limits, subgroupSize",
	}},
	{name: "host_count", holds: hostCountAgrees, specs: map[operations.Dialect]string{operations.OpenCL: clQueries, operations.SYCL: launchQueries}},
	{name: "host_compile_size", holds: hostKnowsRequiredSize, shapeless: true, requires: []string{"reqd-sub-group-size"}, specs: map[operations.Dialect]string{
		operations.OpenCL: "cl_intel_required_subgroup_size: Additions to Table 5.22", operations.SYCL: syclSpec + "Kernel information descriptors",
	}},
	{name: "host_local_size", holds: hostLocalSizeAgrees, shapeless: true, requires: []string{"opencl-2.1"}, specs: map[operations.Dialect]string{operations.OpenCL: clQueries}},
}

// idForm is a set of shapes, which can be many, since the kernel is small.
type idForm struct {
	suffix   string
	requires []string
	shapes   func(w int) []device.Range
}

var idForms = []idForm{
	{shapes: func(w int) []device.Range {
		return []device.Range{
			grid([]int{4 * w}), grid([]int{w}, 3), grid([]int{3 * w}, 2), grid([]int{16 * w}, 2),
			grid([]int{w, 3}, 2, 2), grid([]int{2 * w, 2}, 1, 3), grid([]int{w, 2, 3}, 2, 1, 2),
		}
	}},
	{suffix: "/partial", shapes: func(w int) []device.Range {
		return []device.Range{
			grid([]int{w + w/2}), grid([]int{w + 1}, 2), grid([]int{3*w - 1}, 3), grid([]int{max(1, w-1)}, 4), grid([]int{1}, 5),
		}
	}},
	{suffix: "/partial-rows", shapes: func(w int) []device.Range {
		return []device.Range{grid([]int{max(1, w/2), 4}, 2), grid([]int{w + 1, 3}, 1, 2), grid([]int{1, w}, 2), grid([]int{3, 5, 2}, 2, 1, 2)}
	}},
	{suffix: "/remainder", requires: []string{"non-uniform-work-groups"}, shapes: func(w int) []device.Range {
		return []device.Range{
			{Global: []int{5 * w}, Local: []int{3 * w}}, {Global: []int{3*w + 1}, Local: []int{2 * w}},
			{Global: []int{3 * w, 5}, Local: []int{2 * w, 3}},
		}
	}},
}

func idTests(target *device.Info, sizes []size) []*suites.Test {
	batch := &suites.Batch{Name: "ids", Source: func(tests []*suites.Test) device.Source {
		var used []int
		for _, test := range tests {
			used = append(used, int(test.Data.(size)))
		}
		slices.Sort(used)
		return kernels.Source(target.Runtime, "ids", slices.Compact(used))
	}}
	var tests []*suites.Test
	for _, s := range sizes {
		d := dialectOf(target.Runtime, s)
		for _, property := range idProperties {
			for i, form := range idForms {
				if i > 0 && (property.shapeless || s == 1) || form.requires != nil && property.asksHost() {
					continue
				}
				test := &suites.Test{
					ID:       fmt.Sprintf("subgroup/%s/uint32/%s%s", property.name, s, form.suffix),
					Spec:     property.specs[d],
					Params:   map[string]string{"op": property.name, "type": "uint32", "size": s.String()[len("sg"):]},
					Requires: slices.Concat([]string{"sub-groups"}, s.requires(), form.requires),
					Batch:    batch, Cost: 40 * time.Millisecond, Data: s,
					Body: func(t *suites.T) { property.run(t, s, form) },
				}
				if d == operations.OpenCL {
					test.Requires = append(test.Requires, property.requires...)
				}
				if d == operations.GLSL {
					test.Requires = append(test.Requires, "vk-subgroup-ballot")
					// The host can be asked only about the size that a kernel gets if it requires none.
					if test.Spec == "" || form.requires != nil || property.asksHost() && s != anySize {
						continue
					}
				}
				// Tiles must divide their block.
				if test.Spec == "" || d == operations.CUDATile && i > 0 {
					test.Spec, test.Unsupported = property.specs[operations.OpenCL], []string{"runtime-" + target.Runtime}
				}
				tests = append(tests, test)
			}
		}
	}
	return tests
}

func (p *idProperty) asksHost() bool { return strings.HasPrefix(p.name, "host_") }

func (p *idProperty) run(t *suites.T, s size, form idForm) {
	kernel := fmt.Sprint("ids_", int(s))
	limit := t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: kernel})
	shapes := fitting(t, form.shapes(s.width()), int(limit))
	if p.shapeless {
		shapes = shapes[:1]
	}
	for _, original := range shapes {
		t.Case(original.String(), func() {
			shape := t.Shape(original, legalShrink(original, s, t.Info.Runtime))
			// The layout is a sub-case of its own, so that a known defect of the property does not excuse a wrong one.
			var l *layout
			t.Case("layout", func() { l = recordIDs(t, kernel, shape, s) })
			if l == nil {
				return
			}
			if p.asksHost() {
				t.Given(l.ids)
			}
			p.holds(t, kernel, s, l)
		})
	}
}

func recordIDs(t *suites.T, kernel string, shape device.Range, s size) *layout {
	ids := suites.Out(number.Uint32, idFields*shape.Items())
	t.Run(kernel, shape, ids)
	return readLayout(t, shape, ids, s)
}

// subGroupsIn lists the sub-groups of one work-group, by id.
func (l *layout) subGroupsIn(group int) []row {
	return slices.DeleteFunc(slices.Clone(l.rows), func(r row) bool { return r.group != group })
}

// idsAgree adds what no oracle relies on: the counts, the size of a short sub-group, and that only the last sub-group is short.
func idsAgree(t *suites.T, _ string, _ size, l *layout) {
	for group, items := range l.groups {
		rows := l.subGroupsIn(group)
		l.expect(t, subGroupField, group, func(int) number.Want { return number.Between(0, float64(len(rows)-1)) })
		l.expect(t, sizeField, group, func(item int) number.Want { return exactly(len(rows[l.field(item, subGroupField)].items)) })
		l.expect(t, countField, group, func(int) number.Want { return exactly(len(rows)) })
		if !packsLanes(t.Info, l.shape, l.max) {
			continue
		}
		whole := len(rows[0].items)
		if len(l.shape.Local) == 1 {
			whole = l.max
		}
		l.expect(t, sizeField, group, func(item int) number.Want {
			return exactly(min(whole, len(items)-l.field(item, subGroupField)*whole))
		})
		if languages[t.Info.Runtime].lanesFollowIDs {
			l.expect(t, laneField, group, func(item int) number.Want { return exactly(l.local[item] % l.max) })
		}
	}
}

func enqueuedCountAgrees(t *suites.T, _ string, _ size, l *layout) {
	whole := exactly(len(l.subGroupsIn(0)))
	for group := range l.groups {
		l.expect(t, enqueuedCountField, group, func(int) number.Want { return whole })
	}
}

// hostSizeAgrees lets the host give either size for a work-group that is smaller than a whole sub-group.
func hostSizeAgrees(t *suites.T, kernel string, _ size, l *layout) {
	least := l.longest
	if languages[t.Info.Runtime].usual == operations.GLSL {
		// Vulkan has one answer for all work-groups.
		least = l.max
	}
	t.ExpectAnswer(device.Query{Name: device.SubGroupSize, Kernel: kernel, Local: l.shape.Local}, int64(least), int64(l.max))
}

func hostCountAgrees(t *suites.T, kernel string, _ size, l *layout) {
	count := int64(len(l.subGroupsIn(0)))
	t.ExpectAnswer(device.Query{Name: device.SubGroupCount, Kernel: kernel, Local: l.shape.Local}, count, count)
}

func hostKnowsRequiredSize(t *suites.T, kernel string, s size, _ *layout) {
	t.ExpectAnswer(device.Query{Name: device.CompileSubGroupSize, Kernel: kernel}, int64(s), int64(s))
}

// hostLocalSizeAgrees launches the local size that the host gives for a number of sub-groups.
func hostLocalSizeAgrees(t *suites.T, kernel string, s size, l *layout) {
	count := len(l.subGroupsIn(0))
	query := device.Query{Name: "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT", Kernel: kernel, Index: count}
	// Zero means that there is no such size, but the layout shows that there is.
	t.ExpectAnswer(query, 1, int64(t.Info.MaxGroupSize))
	given := recordIDs(t, kernel, grid([]int{int(t.Ask(query))}), s)
	given.expect(t, countField, 0, func(int) number.Want { return exactly(count) })
}
