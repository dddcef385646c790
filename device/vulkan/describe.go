package vulkan

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/isa"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// families names the drivers by their VkDriverId. Others take the first word of their own name.
var families = map[int64]string{
	1: "amd", 2: "amdvlk", 3: "radv", 4: "nvidia", 5: "intel", 6: "anv", 7: "imagination", 8: "qualcomm", 9: "arm", 10: "swiftshader",
	13: "lavapipe", 14: "moltenvk", 18: "turnip", 19: "v3dv", 20: "panvk", 21: "samsung", 22: "venus", 23: "dozen", 24: "nvk",
}

var vendors = map[int64]string{
	0x1002: "AMD", 0x1010: "Imagination", 0x106B: "Apple", 0x10DE: "NVIDIA Corporation", 0x13B5: "Arm", 0x144D: "Samsung",
	0x14E4: "Broadcom", 0x1AE0: "Google", 0x5143: "Qualcomm", 0x8086: "Intel", 0x10005: "Mesa",
}

var (
	releasePattern = regexp.MustCompile(`\d+(\.\d+){1,2}`)
	wordPattern    = regexp.MustCompile(`[a-z][a-z0-9]*`)
)

func (c *claims) describe() device.Info {
	name, driver := c.members["deviceName"].Text, strings.TrimSpace(c.members["driverName"].Text+" "+c.members["driverInfo"].Text)
	packed := c.number("driverVersion")
	info := device.Info{
		Runtime: device.Vulkan, Backend: device.Vulkan, Type: c.kind(), Name: name,
		Family:        cmp.Or(families[c.number("driverID")], wordPattern.FindString(strings.ToLower(driver+" "+name)), "unknown"),
		Release:       cmp.Or(releasePattern.FindString(driver), fmt.Sprintf("%d.%d.%d", packed>>22, packed>>12&0x3FF, packed&0xFFF)),
		Vendor:        cmp.Or(vendors[c.number("vendorID")], fmt.Sprintf("%#x", c.number("vendorID"))),
		SubGroupSizes: c.subGroupSizes(),
		MaxGroupSize:  int(c.number("maxComputeWorkGroupInvocations")),
		// Vulkan does not say how many there are.
		ComputeUnits:  1,
		LocalMemory:   c.number("maxComputeSharedMemorySize"),
		MaxAllocation: min(c.number("maxMemoryAllocationSize"), c.number("maxStorageBufferRange")),
	}
	if !strings.Contains(driver, info.Release) {
		driver = strings.TrimSpace(driver + " " + info.Release)
	}
	info.Version = driver + ", Vulkan " + c.version.String()
	for d, size := range c.members["maxComputeWorkGroupSize"].Values {
		info.MaxGroupShape[d] = int(size)
	}
	for _, heap := range c.memory.MemoryHeaps[:min(int(c.memory.MemoryHeapCount), len(c.memory.MemoryHeaps))] {
		if heap.Flags&vk.HeapDeviceLocal != 0 {
			info.GlobalMemory = max(info.GlobalMemory, int64(min(heap.Size, math.MaxInt64)))
		}
	}
	info.Capabilities = append(c.capabilities(), isa.Features(info.Family, info.Type, name)...)
	slices.Sort(info.Capabilities)
	info.Capabilities = slices.Compact(info.Capabilities)
	return info
}

func (c *claims) kind() string {
	switch c.number("deviceType") {
	case vk.DeviceTypeCPU:
		return "cpu"
	case vk.DeviceTypeOther:
		return "accelerator"
	default:
		return "gpu"
	}
}

func (c *claims) hasSubGroups() bool { return c.number("supportedStages")&vk.ShaderStageCompute != 0 }

func (c *claims) canRequireSize() bool {
	return c.flag("subgroupSizeControl") && c.number("requiredSubgroupSizeStages")&vk.ShaderStageCompute != 0
}

func (c *claims) subGroupSizes() (sizes []int) {
	if !c.canRequireSize() {
		return []int{int(c.number("subgroupSize"))}
	}
	for size := c.number("minSubgroupSize"); 0 < size && size <= c.number("maxSubgroupSize"); size *= 2 {
		sizes = append(sizes, int(size))
	}
	return sizes
}

func (c *claims) capabilities() []string {
	names := slices.DeleteFunc(slices.Clone(c.extensions), func(name string) bool { return !strings.HasPrefix(name, "VK_") })
	names = append(names, "aspect-"+c.kind(), "vulkan-1.0")
	for _, known := range []vk.Version{vk.Version11, vk.Version12, vk.Version13, vk.Version14, c.version} {
		if known <= c.version {
			names = append(names, "vulkan-"+known.String())
		}
	}
	for _, block := range vk.Features {
		for _, member := range block.Members {
			if c.enables(member.Name()) {
				names = append(names, "vk-"+member.Name())
			}
		}
	}
	for operations, bit := range vk.SubgroupOperations {
		if c.hasSubGroups() && c.number("supportedOperations")&bit != 0 {
			names = append(names, "vk-subgroup-"+operations)
		}
	}
	for name, holds := range c.portable() {
		if holds {
			names = append(names, name)
		}
	}
	return slices.Concat(names, c.floatFeatures(), c.matrixFeatures())
}

// enables reports whether a feature is switched on. Every one is, except a memory model that would forbid the scope of GLSL's atomics.
func (c *claims) enables(feature string) bool {
	return c.flag(feature) && (!strings.HasPrefix(feature, "vulkanMemoryModel") || c.flag("vulkanMemoryModelDeviceScope"))
}

// portable counts a type only if the device can both compute with it and keep it in buffers.
func (c *claims) portable() map[string]bool {
	hasModel := c.enables("vulkanMemoryModel")
	return map[string]bool{
		"sub-groups":          c.hasSubGroups(),
		"reqd-sub-group-size": c.hasSubGroups() && c.canRequireSize(),
		"aspect-fp16":         c.hasFloat(16),
		"aspect-fp64":         c.hasFloat(64),
		"aspect-atomic64":     c.flag("shaderBufferInt64Atomics") && c.flag("shaderSharedInt64Atomics"),
		"aspect-image":        true,
		"lacks-int8":          !c.flag("shaderInt8") || !c.flag("storageBuffer8BitAccess"),
		"lacks-int16":         !c.flag("shaderInt16") || !c.flag("storageBuffer16BitAccess"),
		"lacks-int64":         !c.flag("shaderInt64"),
		"vk-timestamps":       c.timestampBits != 0,

		"atomic-memory-model": hasModel, "atomic-order-acq-rel": hasModel, "atomic-scope-device": hasModel,
		"atomic-scope-sub-group": hasModel && c.hasSubGroups(),
	}
}

// synonyms gives Vulkan's own names for the portable features, and the extension that a feature comes from.
var synonyms = map[string][]string{
	"aspect-fp16":         {"vk-shaderFloat16", "vk-storageBuffer16BitAccess", "VK_KHR_shader_float16_int8", "VK_KHR_16bit_storage"},
	"aspect-fp64":         {"vk-shaderFloat64"},
	"aspect-atomic64":     {"vk-shaderBufferInt64Atomics", "vk-shaderSharedInt64Atomics", "VK_KHR_shader_atomic_int64"},
	"atomic-memory-model": {"vk-vulkanMemoryModel", "VK_KHR_vulkan_memory_model"},
	"atomic-scope-device": {"vk-vulkanMemoryModelDeviceScope"},
	"sub-groups":          {"vk-subgroup-basic"},
	"reqd-sub-group-size": {"vk-subgroupSizeControl", "VK_EXT_subgroup_size_control"},

	"vk-cooperativeMatrix":                   {"VK_KHR_cooperative_matrix"},
	"vk-maintenance8":                        {"VK_KHR_maintenance8"},
	"vk-shaderBufferFloat32Atomics":          {"VK_EXT_shader_atomic_float"},
	"vk-shaderBufferFloat32AtomicMinMax":     {"VK_EXT_shader_atomic_float2"},
	"vk-shaderIntegerDotProduct":             {"VK_KHR_shader_integer_dot_product"},
	"vk-shaderMaximalReconvergence":          {"VK_KHR_shader_maximal_reconvergence"},
	"vk-shaderQuadControl":                   {"VK_KHR_shader_quad_control"},
	"vk-shaderSubgroupExtendedTypes":         {"VK_KHR_shader_subgroup_extended_types"},
	"vk-shaderSubgroupRotate":                {"VK_KHR_shader_subgroup_rotate"},
	"vk-shaderZeroInitializeWorkgroupMemory": {"VK_KHR_zero_initialize_workgroup_memory"},
	"vk-storageBuffer8BitAccess":             {"VK_KHR_8bit_storage"},
	"vk-vulkanMemoryModel":                   {"VK_KHR_vulkan_memory_model"},
}

func (c *claims) matrixFeatures() (names []string) {
	for _, listed := range c.matrices {
		m := device.Matrix{
			M: int(listed.MSize), N: int(listed.NSize), K: int(listed.KSize), Saturates: listed.SaturatingAccumulation != 0,
			A: vk.ComponentTypes[listed.AType], B: vk.ComponentTypes[listed.BType], C: vk.ComponentTypes[listed.CType], Result: vk.ComponentTypes[listed.ResultType],
		}
		// Other scopes and types belong to vendors' extensions.
		if listed.Scope == vk.ScopeSubgroup && !slices.Contains([]string{m.A, m.B, m.C, m.Result}, "") {
			names = append(names, m.Feature())
		}
	}
	return names
}
