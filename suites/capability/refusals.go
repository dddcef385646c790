package capability

import (
	"fmt"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

var (
	launchSpec   = byRuntime{clAPI + "Executing Kernels", cudaDriver + "cuLaunchKernel", sycl2020 + "SYCL functions for invoking kernels"}
	optionalSpec = byRuntime{opencl: clLanguage + "Optional functionality", sycl: sycl2020 + "Optional kernel features"}

	badGroup = byRuntime{
		"CL_INVALID_WORK_GROUP_SIZE CL_INVALID_WORK_ITEM_SIZE", "CUDA_ERROR_INVALID_VALUE CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES", "nd_range",
	}
	// SYCL names nd_range only for a size that does not divide the range, or is not the required one.
	oversizedGroup = byRuntime{badGroup.opencl, badGroup.cuda, "nd_range invalid kernel kernel_not_supported runtime memory_allocation"}
	noResources    = byRuntime{opencl: "CL_OUT_OF_RESOURCES CL_INVALID_ARG_SIZE", cuda: badGroup.cuda}
	notSupported   = byRuntime{sycl: "kernel_not_supported"}
)

// expectRefusal wants one of the errors that names lists for the runtime, and a device that still works.
func expectRefusal(t *suites.T, err error, names byRuntime) {
	allowed := strings.Fields(names.of(t.Info.Runtime))
	t.ExpectRefusal(err, allowed[0], allowed[1:]...)
	expectWorkingDevice(t)
}

func expectWorkingDevice(t *suites.T) {
	if err := mark(t, markKernel.Name, line(8, 1)); err != nil {
		t.Must(fmt.Errorf("the device no longer works after a refusal: %w", err))
	}
}

func (c *catalogue) addRefusals() {
	fixed := kernel{Template: "mark", Name: "mark_in_twos", Params: map[string]any{"GroupSize": 2}}
	c.add(suites.Test{ID: "refuse/group-size", Batch: c.launch, Body: checkOversizedGroups}, launchSpec, markKernel)
	c.add(suites.Test{ID: "refuse/other-than-required-group-size", Batch: c.launch, Body: func(t *suites.T) {
		t.Must(mark(t, fixed.Name, line(8, 2)))
		expectRefusal(t, mark(t, fixed.Name, line(8, 4)), badGroup)
	}}, launchSpec, markKernel, fixed)
	c.add(suites.Test{ID: "refuse/non-uniform-groups", Batch: c.launch, Unsupported: []string{"non-uniform-work-groups"}, Body: func(t *suites.T) {
		for _, uneven := range []device.Range{line(9, 2), shape([]int{4, 3}, []int{2, 2})} {
			t.Case(uneven.String(), func() { expectRefusal(t, mark(t, markKernel.Name, uneven), badGroup) })
		}
	}}, byRuntime{opencl: launchSpec.opencl, sycl: launchSpec.sycl}, markKernel)
	c.add(suites.Test{ID: "refuse/local-memory", Batch: c.overrun, Body: checkOversizedLocalMemory},
		launchSpec.where(noResources), markKernel, mirrorKernel)
	c.addLacking()
}

func checkOversizedGroups(t *suites.T) {
	for d, most := range t.Info.MaxGroupShape {
		t.Case(fmt.Sprint("dimension-", d), func() { expectRefusal(t, mark(t, markKernel.Name, along(d, 1, most+1)), oversizedGroup) })
	}
	t.Case("product", func() {
		width := min(t.Info.MaxGroupShape[0], t.Info.MaxGroupSize)
		local := []int{width, t.Info.MaxGroupSize/width + 1}
		expectRefusal(t, mark(t, markKernel.Name, shape(local, local)), oversizedGroup)
	})
}

// checkOversizedLocalMemory lets a CPU run the kernel if all of the memory then works,
// since its limit need not be a hard one. On other devices the kernel stays within the limit.
func checkOversizedLocalMemory(t *suites.T) {
	t.Precondition("local-memory-size", t.Info.LocalMemory <= localBytesCap, "the device has too much local memory to exceed safely")
	group, cpu := modestGroup(t, mirrorKernel.Name), t.Info.Type == "cpu"
	// A small overrun of a driver's heap can go unnoticed.
	for _, factor := range []int{2, 64} {
		t.Case(fmt.Sprint(factor, "x"), func() {
			size := min(factor*int(t.Info.LocalMemory), 4*localBytesCap)
			if err := mirror(t, line(2*group, group), pick(cpu, size/4, group), size); err != nil || !cpu {
				expectRefusal(t, err, noResources)
			}
		})
	}
}
