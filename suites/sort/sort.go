// Package sort checks sorts by a sub-group or a work-group: sycl_ext_oneapi_group_sort on SYCL, and
// CUB's warp and block sorts on CUDA. OpenCL and Vulkan have no sort, so there the suite's own bitonic and radix
// kernels test the compiler on local memory, barriers, scans and shuffles.
//
// A result must be in order, be a permutation of the input with each value still beside its key, and
// keep ties in their order where the sort promises that. Nothing may be written past the keys, or
// outside the scratch memory that the sort asked for.
//
// Sort kernels are slow to build, so the default level is a pairwise cover of key type, algorithm,
// interface, scope and order. Shapes, lengths and patterns of keys are sub-cases, named
// SHAPE/LENGTH/PATTERN. A length below the size of the group is short/LENGTH. On SYCL, where the
// scratch memory lies (global, unaligned or local) comes before the pattern, and the guard zones
// around it are the pattern "scratch". Tests of one kernel differ in the last part of their ids:
//
//	keys             ordinary shapes and lengths
//	mask             a radix sort by some of the bits
//	limit            the largest work-group, and the most keys
//	partial          a last sub-group that is smaller than the others
//	empty            no keys
//	empty_odd_group  no keys, in a work-group whose size is no power of two
package sort

import (
	"embed"
	"fmt"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Suite is the sort suite.
var Suite = suites.Suite{Name: "sort", Runtimes: append([]string{device.Vulkan}, runtimeNames...), Tests: tests, Faults: faults, Stateless: true}

//go:embed kernels
var files embed.FS

var kernels = suites.NewKernels(files)

// runtimeNames are those that list each other's tests.
var runtimeNames = []string{device.SYCL, device.CUDA, device.OpenCL}

func tests(target *device.Info, level suites.Level) []*suites.Test {
	own := variants(target.Runtime, level)
	list := ownTests(target, own)
	listed := map[string]bool{}
	for _, test := range list {
		listed[test.ID] = true
	}
	// What only other runtimes offer is listed too, for its tags to skip.
	for _, runtime := range runtimeNames {
		if runtime == target.Runtime || !slices.Contains(runtimeNames, target.Runtime) {
			continue
		}
		for _, test := range ownTests(&device.Info{Runtime: runtime}, variants(runtime, level)) {
			if !listed[test.ID] && !hasTheLike(target.Runtime, test.Data.(variant)) {
				listed[test.ID] = true
				list = append(list, test)
			}
		}
	}
	return list
}

// hasTheLike reports whether a runtime has a sorter of the same name and scope. Appended ones do not count, or they would remove ids.
func hasTheLike(runtime string, v variant) bool {
	return slices.ContainsFunc(sorters[:sortersInCover], func(s *sorter) bool {
		return s.runtime == runtime && s.name == v.sorter.name && s.spec(v.size > 0) != ""
	})
}

func ownTests(target *device.Info, own []variant) []*suites.Test {
	var list []*suites.Test
	batches, kernelCounts, taken := map[string]*suites.Batch{}, map[string]int{}, map[string]bool{}
	library := libraries[target.Runtime]
	for _, v := range own {
		group := target.Runtime
		if library.subGroupsApart && v.size > 0 {
			group += "-sub-group"
		}
		name := fmt.Sprint(group, "-", kernelCounts[group]/library.kernelsInProgram)
		kernelCounts[group]++
		if batches[name] == nil {
			batches[name] = &suites.Batch{Name: name, Source: func(tests []*suites.Test) device.Source { return source(target.Runtime, tests) }}
		}
		properties := propertiesOf(v, taken)
		for _, sized := range withStandIn(v, target) {
			for _, p := range properties {
				list = append(list, newTest(sized, p, batches[name], len(properties)))
			}
		}
	}
	return list
}

// withStandIn adds, for a sub-group size that the device lacks, the same sort at a size that it has.
// Without it, a device with one size would run a fraction of the cover.
func withStandIn(v variant, target *device.Info) []variant {
	if v.size == 0 || slices.Contains(target.SubGroupSizes, v.size) {
		return []variant{v}
	}
	for _, size := range subGroupSizes {
		if slices.Contains(target.SubGroupSizes, size) {
			standIn := v
			standIn.size = size
			return []variant{v, standIn}
		}
	}
	return []variant{v}
}

func newTest(v variant, p property, batch *suites.Batch, sharers int) *suites.Test {
	params := map[string]string{"op": v.sorter.name, "type": v.key.String()}
	if v.size > 0 {
		params["size"] = fmt.Sprint(v.size)
	}
	return &suites.Test{
		ID:       v.id() + "/" + p.name,
		Spec:     v.sorter.spec(v.size > 0),
		Params:   params,
		Requires: append(v.requires(), p.requires...),
		Batch:    batch,
		Cost:     v.sorter.library().kernelCost / time.Duration(sharers),
		Body:     func(t *suites.T) { p.check(t, v) },
		Data:     v,
	}
}

func source(runtime string, tests []*suites.Test) device.Source {
	var texts []kernelText
	for _, test := range tests {
		if text := test.Data.(variant).text(); !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return kernels.Source(runtime, "sort", texts)
}
