package sort

import (
	"github.com/conformance/conformance/device"
)

// sorter is one way of sorting that a runtime offers, or that this suite writes in its language.
type sorter struct {
	name    string
	runtime string
	// byWorkGroup and bySubGroup name the specification for each scope. A scope without one is not offered.
	byWorkGroup, bySubGroup string
	// subGroupNeeds are tags beyond those of any sub-group sort.
	subGroupNeeds []string
	// Radix sorts take a mask of bits, and the others a comparator.
	radix bool
	// ranged sorts take their length at run time. The others sort a fixed number of keys from each work-item.
	ranged bool
	stable bool
	// arrays and pairs are set if it can take several keys from a work-item, and values with the keys.
	arrays, pairs bool
}

const (
	syclDefault   = "sycl_ext_oneapi_group_sort: Sorting functions"
	syclRadix     = "sycl_ext_oneapi_group_sort: Predefined Sorters"
	localBarrier  = "OpenCL C: Synchronization Functions"
	shaderBarrier = "GLSL: Shader Invocation Control Functions"
)

var convergedSubGroups = []string{"vk-computeFullSubgroups", "vk-shaderSubgroupExtendedTypes"}

// sorters may only be appended to. See sortersInCover.
var sorters = []*sorter{
	{name: "default", runtime: device.SYCL, byWorkGroup: syclDefault, bySubGroup: syclDefault, arrays: true, pairs: true},
	{name: "radix", runtime: device.SYCL, byWorkGroup: syclRadix, bySubGroup: syclRadix, radix: true, arrays: true, pairs: true},
	{name: "joint_default", runtime: device.SYCL, byWorkGroup: syclDefault, bySubGroup: syclDefault, ranged: true},
	{name: "joint_radix", runtime: device.SYCL, byWorkGroup: syclRadix, bySubGroup: syclRadix, radix: true, ranged: true},

	{
		name: "default", runtime: device.CUDA, arrays: true, pairs: true,
		byWorkGroup: "CUB: BlockMergeSort::Sort", bySubGroup: "CUB: WarpMergeSort::Sort",
	},
	{
		name: "radix", runtime: device.CUDA, radix: true, stable: true, arrays: true, pairs: true,
		byWorkGroup: "CUB: BlockRadixSort",
	},
	{
		name: "stable", runtime: device.CUDA, stable: true, arrays: true, pairs: true,
		byWorkGroup: "CUB: BlockMergeSort::StableSort", bySubGroup: "CUB: WarpMergeSort::StableSort",
	},
	{
		name: "stable_partial", runtime: device.CUDA, ranged: true, stable: true, arrays: true, pairs: true,
		byWorkGroup: "CUB: BlockMergeSort::StableSort", bySubGroup: "CUB: WarpMergeSort::StableSort",
	},

	{
		name: "bitonic_kernel", runtime: device.OpenCL, ranged: true, pairs: true,
		byWorkGroup: localBarrier, bySubGroup: "OpenCL C: Sub-Group Shuffles", subGroupNeeds: []string{"cl_khr_subgroup_shuffle"},
	},
	{
		name: "radix_kernel", runtime: device.OpenCL, radix: true, ranged: true, stable: true, pairs: true,
		byWorkGroup: localBarrier, bySubGroup: "OpenCL C: Sub-Group Functions",
	},

	{
		name: "bitonic_kernel", runtime: device.Vulkan, ranged: true, pairs: true,
		byWorkGroup: shaderBarrier, bySubGroup: "Vulkan: Group Operations, Shuffle", subGroupNeeds: append([]string{"vk-subgroup-shuffle"}, convergedSubGroups...),
	},
	{
		name: "radix_kernel", runtime: device.Vulkan, radix: true, ranged: true, stable: true, pairs: true,
		byWorkGroup: shaderBarrier, bySubGroup: "Vulkan: Group Operations, Arithmetic", subGroupNeeds: append([]string{"vk-subgroup-arithmetic"}, convergedSubGroups...),
	},
}

func (s *sorter) spec(subGroup bool) string {
	if subGroup {
		return s.bySubGroup
	}
	return s.byWorkGroup
}

// placement says how a work-item's several keys lie in the sequence, before and after the sort.
type placement struct {
	name                  string
	stripedIn, stripedOut bool
}

var (
	blocked     = placement{}
	toStriped   = placement{name: "to_striped", stripedOut: true}
	fromStriped = placement{name: "from_striped", stripedIn: true}
	striped     = placement{name: "striped", stripedIn: true, stripedOut: true}
)
