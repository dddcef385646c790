package subgroup

import (
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/operations"
)

// language is what the suite knows of a runtime.
type language struct {
	// usual is the dialect of the kernels that require no size, and sized that of the others.
	usual, sized operations.Dialect
	// batchCost is what a batch should cost, beside the fixed price of a program.
	batchCost time.Duration
	// lanesFollowIDs is set where consecutive work-items form a sub-group, whatever the work-group's shape.
	lanesFollowIDs bool
	// fullOnlyWith names the feature without which any sub-group may be short, or have gaps. With it,
	// they are full if they divide the work-group's first dimension. It is empty where only the last may be short.
	fullOnlyWith string
	// listsOwnOnly leaves out the tests that the runtime cannot have, where the others list them as unsupported.
	listsOwnOnly bool
}

var languages = map[string]language{
	device.OpenCL: {usual: operations.OpenCL, sized: operations.OpenCL, batchCost: 7 * time.Second},
	device.CUDA:   {usual: operations.CUDAWarp, sized: operations.CUDATile, batchCost: 3 * time.Second, lanesFollowIDs: true},
	device.SYCL:   {usual: operations.SYCL, sized: operations.SYCL, batchCost: 45 * time.Second},
	device.Vulkan: {
		usual: operations.GLSL, sized: operations.GLSL, batchCost: 4 * time.Second, fullOnlyWith: "vk-computeFullSubgroups", listsOwnOnly: true,
	},
}

// dialectOf gives the way in which a runtime writes the kernels of a size.
func dialectOf(runtime string, s size) operations.Dialect {
	if s == anySize {
		return languages[runtime].usual
	}
	return languages[runtime].sized
}

// packsLanes reports whether a device must fill each sub-group of a work-group from lane 0, and all but the last.
func packsLanes(info *device.Info, shape device.Range, size int) bool {
	feature := languages[info.Runtime].fullOnlyWith
	return feature == "" || info.Has(feature) && size > 0 && shape.Local[0]%size == 0
}
