package opencl

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/isa"
	"github.com/conformance/conformance/device/opencl/internal/cl"
)

const (
	concurrentDispatch = "cl_intel_concurrent_dispatch"
	requiredSize       = "cl_intel_required_subgroup_size"
)

func describe(found target) (device.Info, error) {
	c := readClaims(found)
	info := device.Info{
		Runtime:       device.OpenCL,
		Backend:       device.OpenCL,
		Type:          c.kind(),
		Family:        family(c.text("CL_PLATFORM_NAME")),
		Name:          c.text("CL_DEVICE_NAME"),
		Vendor:        c.text("CL_DEVICE_VENDOR"),
		Version:       c.text("CL_DRIVER_VERSION"),
		Capabilities:  c.capabilities(),
		MaxGroupSize:  int(c.number("CL_DEVICE_MAX_WORK_GROUP_SIZE")),
		MaxGroupShape: [3]int{1, 1, 1},
		ComputeUnits:  int(c.number("CL_DEVICE_MAX_COMPUTE_UNITS")),
		LocalMemory:   c.number("CL_DEVICE_LOCAL_MEM_SIZE"),
		GlobalMemory:  c.number("CL_DEVICE_GLOBAL_MEM_SIZE"),
		MaxAllocation: c.number("CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
	}
	info.Capabilities = append(info.Capabilities, isa.Features(info.Family, info.Type, info.Name)...)
	slices.Sort(info.Capabilities)
	info.Release = releasePattern.FindString(info.Version)
	copy(info.MaxGroupShape[:], ints(c.ask("CL_DEVICE_MAX_WORK_ITEM_SIZES").Values))
	if c.has(requiredSize) {
		info.SubGroupSizes = ints(c.ask("CL_DEVICE_SUB_GROUP_SIZES_INTEL").Values)
	}
	return info, c.err
}

func ints(values []int64) []int {
	converted := make([]int, len(values))
	for i, value := range values {
		converted[i] = int(value)
	}
	return converted
}

// kind prefers cpu, since a simulator may claim every type.
func (c *claims) kind() string {
	switch bits := c.number("CL_DEVICE_TYPE"); {
	case bits&cl.DeviceTypeCPU != 0:
		return "cpu"
	case bits&cl.DeviceTypeGPU != 0:
		return "gpu"
	default:
		return "accelerator"
	}
}

var (
	releasePattern = regexp.MustCompile(`\d+(\.\d+){0,2}`)
	wordPattern    = regexp.MustCompile(`[a-z][a-z0-9]*`)
)

// family is the first telling word of a platform's name, as in "Intel(R) OpenCL" or "NVIDIA CUDA".
func family(platform string) string {
	platform = strings.ToLower(platform)
	if strings.Contains(platform, "portable computing language") {
		return "pocl"
	}
	for _, word := range wordPattern.FindAllString(platform, -1) {
		if !slices.Contains([]string{"opencl", "on", "for", "the", "experimental", "r", "tm"}, word) {
			return word
		}
	}
	return "unknown"
}

func (c *claims) capabilities() []string {
	names := append(slices.Clone(c.extensions), "aspect-"+c.kind())
	if c.version >= 30 {
		names = append(names, strings.Fields(c.text("CL_DEVICE_OPENCL_C_FEATURES"))...)
	}
	// Other names, such as those of the embedded profile's cles_ extensions, are no features.
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, "cl_") && !strings.HasPrefix(name, "__opencl_c_") && !strings.HasPrefix(name, "aspect-")
	})
	for _, known := range []version{10, 11, 12, 20, 21, 22, 30, 31, c.version} {
		if known <= c.version {
			names = append(names, "opencl-"+known.String())
		}
	}
	for _, known := range []version{10, 11, 12, 20, 30, 31, c.language} {
		if known <= c.language {
			names = append(names, "opencl-c-"+known.String())
		}
	}
	portable := c.portable()
	maps.Copy(portable, c.memoryFeatures(portable["sub-groups"]))
	for name, holds := range portable {
		if holds {
			names = append(names, name)
		}
	}
	names = append(names, c.spirvFeatures()...)
	slices.Sort(names)
	return slices.Compact(names)
}

// addedIn20 reports on something that OpenCL C 2.0 required and OpenCL 3.0 made optional. Programs are built
// as the device's latest language, which on some devices of OpenCL 1.2 is 2.0.
func (c *claims) addedIn20(query string) bool {
	if c.version >= 30 {
		return c.flag(query)
	}
	return c.language >= 20
}

func (c *claims) portable() map[string]bool {
	denormals := func(config string) bool { return c.number(config)&cl.FPDenorm != 0 }
	coreSubGroups := c.version >= 21 && c.flag("CL_DEVICE_MAX_NUM_SUB_GROUPS")
	fp16, fp64 := c.has("cl_khr_fp16"), c.has("cl_khr_fp64")
	linker := c.version >= 12 && c.flag("CL_DEVICE_LINKER_AVAILABLE")
	profiling := c.number("CL_DEVICE_QUEUE_PROPERTIES")&cl.QueueProfilingEnable != 0
	embedded := c.text("CL_DEVICE_PROFILE") == "EMBEDDED_PROFILE"
	lacks := func(config string, bit int64) bool { return c.number(config)&bit == 0 }
	return map[string]bool{
		"sub-groups":          coreSubGroups || c.has("cl_khr_subgroups") || c.has("cl_intel_subgroups"),
		"reqd-sub-group-size": c.has(requiredSize),
		"sub-group-forward-progress": coreSubGroups && c.flag("CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS") ||
			c.version < 21 && c.has("cl_khr_subgroups"),
		"work-group-collectives":  c.addedIn20("CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT"),
		"non-uniform-work-groups": c.addedIn20("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT"),
		"global-offset":           c.version >= 11,
		"aspect-fp16":             fp16,
		"aspect-fp64":             fp64,
		"aspect-atomic64":         c.has("cl_khr_int64_base_atomics") && c.has("cl_khr_int64_extended_atomics"),
		"aspect-image":            c.flag("CL_DEVICE_IMAGE_SUPPORT"),
		"aspect-online_compiler":  c.flag("CL_DEVICE_COMPILER_AVAILABLE"),
		"aspect-online_linker":    linker,
		"aspect-queue_profiling":  profiling,
		"denorm-fp16":             fp16 && denormals("CL_DEVICE_HALF_FP_CONFIG"),
		"denorm-fp32":             denormals("CL_DEVICE_SINGLE_FP_CONFIG"),
		"denorm-fp64":             fp64 && denormals("CL_DEVICE_DOUBLE_FP_CONFIG"),
		"embedded-profile":        embedded,
		"lacks-int64":             embedded && !c.has("cles_khr_int64") && !c.hasFeature("__opencl_c_int64"),
		"finite-only-fp16":        fp16 && lacks("CL_DEVICE_HALF_FP_CONFIG", cl.FPInfNaN),
		"finite-only-fp32":        embedded && lacks("CL_DEVICE_SINGLE_FP_CONFIG", cl.FPInfNaN),
		"round-to-zero-fp16":      fp16 && lacks("CL_DEVICE_HALF_FP_CONFIG", cl.FPRoundToNearest),
		"round-to-zero-fp32":      embedded && lacks("CL_DEVICE_SINGLE_FP_CONFIG", cl.FPRoundToNearest),
		"correct-divide-sqrt":     !lacks("CL_DEVICE_SINGLE_FP_CONFIG", cl.FPCorrectlyRoundedDivideSqrt),
		"device-assert":           c.has("cl_intel_devicelib_assert"),
		"device-printf":           c.version >= 12,
		"separate-compilation":    linker,
		"event-profiling":         profiling,
		"kernel-arg-info":         c.version >= 12,
		"cooperative-launch":      c.has(concurrentDispatch),
		"free-memory-query":       c.has("cl_amd_device_attribute_query") && c.kind() == "gpu",
	}
}
