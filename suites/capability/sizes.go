package capability

import (
	"fmt"
	"slices"
	"strconv"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

var sizeSpec = byRuntime{
	"cl_intel_required_subgroup_size, Optional Attribute Qualifiers", cudaGuide + "Warp Shuffle Functions", sycl2020 + "Kernel attributes",
}

func (c *catalogue) addSubGroupSizes() {
	const section = "VK_EXT_subgroup_size_control"
	c.addShared(suites.Test{
		ID: "sub_group_size/list", Batch: c.sizes, Requires: []string{"reqd-sub-group-size"}, Body: pick(c.isShading, checkSizeRange, checkSizeList),
	}, sizeSpec, section)
	toSum := pick(c.isShading, []string{"vk-subgroup-arithmetic", "vk-computeFullSubgroups"}, nil)
	for _, size := range sampleSizes(c.target.SubGroupSizes, c.level) {
		k := sizeKernel(size)
		c.addShared(suites.Test{
			ID: fmt.Sprint("sub_group_size/sg", size), Batch: c.sizes,
			Params:   map[string]string{"op": "required sub-group size", "size": strconv.Itoa(size)},
			Requires: append([]string{"reqd-sub-group-size", fmt.Sprint("sg-", size)}, toSum...),
			Body: func(t *suites.T) {
				limit := min(groupLimit(t, k.Name), t.Info.MaxGroupShape[0])
				t.Precondition(device.KernelGroupLimit, size <= limit, fmt.Sprint("the kernel's limit is ", limit))
				t.Must(requireSize(t, t.Program(), size, pick(2*size <= limit, 2*size, size)))
			},
		}, sizeSpec, section, k)
	}
}

func sizeKernel(size int) kernel {
	return kernel{Template: "size", Name: fmt.Sprint("size_", size), Params: map[string]any{"Size": size}}
}

// sampleSizes gives the usual sizes and all listed ones or, of a long list, both ends and an even spread.
func sampleSizes(listed []int, level suites.Level) []int {
	sizes := slices.DeleteFunc(slices.Sorted(slices.Values(listed)), func(size int) bool { return size <= 0 })
	if last := len(sizes) - 1; last >= 8 {
		// The steps of Full are a multiple of those of Premerge, so that it has every test of that.
		steps, sample := pick(level == suites.Full, 16, 2), slices.Clone(sizes[:3])
		for i := range steps {
			sample = append(sample, sizes[(i+1)*last/steps])
		}
		sizes = sample
	}
	return slices.Compact(slices.Sorted(slices.Values(append(sizes, 1, 4, 8, 16, 32, 64))))
}

// checkSizeList looks at every entry, for any that no work-group could hold. CUDA has no list, and fixes the warp size.
func checkSizeList(t *suites.T) {
	t.Expect(t.Info.SubGroupSizes).NotTo(BeEmpty(), "a kernel can require a sub-group size, but the device lists none")
	if query := (byRuntime{opencl: "CL_DEVICE_SUB_GROUP_SIZES_INTEL", sycl: "sub_group_sizes"}).of(t.Info.Runtime); query != "" {
		t.ExpectEach(device.Query{Name: query}, 1, int64(t.Info.MaxGroupSize))
		return
	}
	t.ExpectAnswer(device.Query{Name: "CU_DEVICE_ATTRIBUTE_WARP_SIZE"}, 32, 32)
}

// requireSize checks that sub-groups have the size and that so many lanes meet in a sum.
// It returns the error of the launch.
func requireSize(t *suites.T, program device.Program, size, group int) error {
	shape := line(2*group, group)
	seen, met := suites.Out(suites.Uint32, shape.Items()), suites.Out(suites.Uint32, shape.Items())
	if err := tryLaunch(t, program, sizeKernel(size).Name, shape, seen, met); err != nil {
		return err
	}
	wants := exactly(shape.Items(), func(int) uint64 { return uint64(size) })
	t.Compare(suites.Lanes{Actual: seen, Want: wants, Where: func() string { return shape.String() + ", the largest sub-group" }})
	t.Compare(suites.Lanes{Actual: met, Want: wants, Where: func() string { return shape.String() + ", the lanes in a sum" }})
	return nil
}
