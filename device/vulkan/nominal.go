package vulkan

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// Nominal describes a GPU that has every feature, so that suites can write their kernels where there is no driver. It cannot be opened.
func Nominal() device.Info {
	c := &claims{version: vk.Version14, members: map[string]device.Answer{}, timestampBits: 64}
	set := func(name string, values ...int64) { c.members[name] = device.Answer{Values: values} }
	for _, block := range slices.Concat(vk.Features, vk.Properties) {
		for _, member := range block.Members {
			set(member.Name(), 1)
		}
		c.extensions = append(c.extensions, block.Extension)
	}
	for name, value := range map[string]int64{
		"supportedStages": vk.ShaderStageCompute, "requiredSubgroupSizeStages": vk.ShaderStageCompute, "supportedOperations": -1,
		"subgroupSize": 32, "minSubgroupSize": 16, "maxSubgroupSize": 32, "driverID": 0,
		"maxComputeWorkGroupInvocations": 1024, "maxComputeSharedMemorySize": 32 << 10,
	} {
		set(name, value)
	}
	set("maxComputeWorkGroupSize", 1024, 1024, 64)
	c.members["deviceName"] = device.Answer{Text: "nominal"}
	// Each type is multiplied into a wide one of its kind.
	for code, name := range vk.ComponentTypes {
		const ofFloat, ofInt32 = 1, 5
		m := vk.CooperativeMatrixProperties{MSize: 16, NSize: 8, KSize: 32, AType: code, BType: code, CType: ofFloat, Scope: vk.ScopeSubgroup}
		if strings.Contains(name, "int") {
			m.CType, m.SaturatingAccumulation = ofInt32, 1
		}
		m.ResultType = m.CType
		c.matrices = append(c.matrices, m)
	}
	return c.describe()
}
