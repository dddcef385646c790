package capability

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// This file has Vulkan's tests. It has no printf or allocation for a kernel to use, and promises
// no error for a launch past a limit. Its arithmetic is in the suites math and convert.

func (c *catalogue) addShaders() {
	c.addAtomics()
	c.addVariables()
	c.addSubGroupSizes()
	for _, row := range []struct {
		id       string
		body     func(*suites.T)
		verifies []string
		kernels  []kernel
	}{
		{"limit/group-size", checkGroupSize, []string{reports.LimitGroupSize}, []kernel{mirrorKernel}},
		{"limit/local-memory", checkLocalMemory, []string{reports.LimitLocalMemory}, []kernel{mirrorKernel}},
		{"limit/group-count", checkDispatchSize, nil, []kernel{shaderVariables[0].kernel()}},
		{"limit/argument-count", checkBufferCount, nil, nil},
		{"limit/parameter-size", checkPushConstants, nil, nil},
		{"limit/constant-buffer", checkUniformRange, nil, nil},
		{"claim/minimums", checkVulkanMinimums, nil, nil},
		{"claim/consistent", checkRequiredFeatures, nil, nil},
	} {
		c.addShader(suites.Test{ID: row.id, Body: row.body, Verifies: row.verifies}, "Limits; Feature Requirements", row.kernels...)
	}
	c.addBlocks()
	c.addShader(suites.Test{ID: "shared/zero-initialised", Requires: []string{"vk-shaderZeroInitializeWorkgroupMemory"}, Body: checkZeroed},
		"VK_KHR_zero_initialize_workgroup_memory", zeroedKernel)
}

func (c *catalogue) addShader(test suites.Test, section string, kernels ...kernel) {
	test.ID, test.Spec, test.Batch, test.Cost, test.Data = "capability/"+test.ID, "Vulkan, "+section, c.launch, 30*time.Millisecond, kernels
	c.tests = append(c.tests, &test)
}

// shaderVariable is a built-in variable, with its value along one axis or for the whole invocation.
type shaderVariable struct {
	name, text string
	value      func(it item, d int) int
}

var shaderVariables = []shaderVariable{
	{"global_id", "gl_GlobalInvocationID", func(it item, d int) int { return it.axes[d].offset + it.axes[d].index }},
	{"local_id", "gl_LocalInvocationID", func(it item, d int) int { return it.axes[d].index % it.axes[d].local }},
	{"local_size", "gl_WorkGroupSize", func(it item, d int) int { return it.axes[d].local }},
	{"group_id", "gl_WorkGroupID", func(it item, d int) int { return (it.axes[d].offset + it.axes[d].index) / it.axes[d].local }},
	{"num_groups", "gl_NumWorkGroups", func(it item, d int) int { return it.axes[d].global / it.axes[d].local }},
	{"local_linear_id", "gl_LocalInvocationIndex", func(it item, _ int) int {
		return linear(func(a axis) (int, int) { return a.index % a.local, a.local })(it)
	}},
}

func (v shaderVariable) kernel() kernel {
	return kernel{Template: "variables", Name: v.name, Params: map[string]any{"Variable": v.text}}
}

func (c *catalogue) addVariables() {
	based := []device.Range{shape([]int{35}, []int{7}, 21), shape([]int{21, 4}, []int{7, 1}, 0, 60000), shape([]int{8, 9, 10}, []int{4, 3, 2}, 4, 6, 10)}
	for _, v := range shaderVariables {
		for i, shapes := range [][]device.Range{itemVariants[0].shapes, based} {
			c.addShader(suites.Test{ID: "work_item/" + v.name + []string{"/uniform", "/offset"}[i], Body: func(t *suites.T) {
				for _, shape := range shapes {
					t.Case(shape.String(), func() { v.check(t, shape) })
				}
			}}, "Built-In Variables; vkCmdDispatchBase", v.kernel())
		}
	}
}

func (v shaderVariable) check(t *suites.T, shape device.Range) {
	asked, out := layout(shape).Values(), suites.Out(suites.Uint32, 3*shape.Items())
	t.Run(v.name, shape, out, suites.ByValue(suites.Uint32, asked[:3]), suites.ByValue(suites.Uint32, asked[3:]))
	t.Compare(suites.Lanes{
		Actual: out, Want: exactly(out.Len(), func(i int) uint64 { return uint64(v.value(itemAt(shape, i/3), i%3)) }),
		Where: func() string { return v.text + ", three lanes for each invocation" },
	})
}

// checkDispatchSize passes 16 bits, which is where drivers cut a count off, unless the device lists a lower limit.
func checkDispatchSize(t *suites.T) {
	for d, most := range answerTo(t, "maxComputeWorkGroupCount").Values {
		t.Case(fmt.Sprint("dimension-", d), func() { shaderVariables[0].check(t, along(d, int(min(most, 1<<16+1)), 1)) })
	}
}

func limitOf(t *suites.T, name string, atMost int) int {
	return int(min(t.Ask(device.Query{Name: name}), int64(atMost)))
}

func checkBufferCount(t *suites.T) {
	count := limitOf(t, "maxPerStageDescriptorStorageBuffers", limitOf(t, "maxPerStageResources", mostArguments))
	t.UseProgram(source(t.Info.Runtime, kernel{Template: "buffers", Name: "buffers", Params: map[string]any{"Count": count}}))
	values := randomValues(t, "values", suites.Uint32, count)
	var buffers []*suites.Buffer
	for value := range slices.Chunk(values, 1) {
		buffers = append(buffers, suites.InOut(suites.Uint32, value))
	}
	t.Run("buffers", line(1, 1), buffers...)
	for i, buffer := range buffers {
		expectValues(t, buffer, (values[i]+uint64(i))&suites.Uint32.Mask())
	}
}

// pass has a shader copy out a block of values that is its second argument. Element is the one at i, and every stride-th is read.
func pass(t *suites.T, declaration, element string, typ suites.Type, count, stride int) {
	t.UseProgram(source(t.Info.Runtime, kernel{Template: "passed", Name: "passed", Params: map[string]any{"Declaration": declaration, "Element": element}}))
	values, out := randomValues(t, "values", typ, count), suites.Out(suites.Uint32, count/stride)
	t.Run("passed", line(1, 1), out, suites.ByValue(typ, values))
	t.Compare(suites.Lanes{Actual: out, Want: exactly(out.Len(), func(i int) uint64 { return values[(i+1)*stride-1] })})
}

func checkPushConstants(t *suites.T) {
	words := limitOf(t, "maxPushConstantsSize", parameterBytesCap) / 4
	pass(t, fmt.Sprintf("layout(push_constant) uniform Block { uint words[%d]; };", words), "words[i]", suites.Uint32, words, 1)
}

// checkUniformRange reads samples up to the last word.
func checkUniformRange(t *suites.T) {
	const samples = 256
	step := limitOf(t, "maxUniformBufferRange", constantBytesCap) / 16 / samples
	pass(t, fmt.Sprintf("layout(binding = 1) uniform Block { uvec4 rows[%d]; };", step*samples),
		fmt.Sprintf("rows[(i + 1) * %d - 1].w", step), suites.Uint32, 4*step*samples, 4*step)
}

// addBlocks passes narrow and packed values in each kind of block that a feature opens to them.
func (c *catalogue) addBlocks() {
	const pushed, uniform = "layout(push_constant) uniform Block { $T values[24]; };", "layout(binding = 1, std140) uniform Block { Row rows[6]; };"
	for _, row := range []struct {
		name, feature, declaration, element string
		typ                                 suites.Type
		count, stride                       int
	}{
		{"push-constant", "storagePushConstant8", pushed, "values[i]", suites.Uint8, 24, 1},
		{"push-constant", "storagePushConstant16", pushed, "values[i]", suites.Uint16, 24, 1},
		// A row of std140 takes 16 bytes, of which a struct here fills the end.
		{"uniform", "uniformAndStorageBuffer8BitAccess", "struct Row { uvec3 words; u8vec4 last; }; " + uniform, "rows[i].last.w", suites.Uint8, 96, 16},
		{"uniform", "uniformAndStorageBuffer16BitAccess", "struct Row { uvec3 words; u16vec2 last; }; " + uniform, "rows[i].last.y", suites.Uint16, 48, 8},
		{"scalar-layout", "scalarBlockLayout", "struct Row { uint first; uvec3 middle; uvec3 last; }; layout(binding = 1, scalar) buffer Block { Row rows[]; };",
			"rows[i].last.z", suites.Uint32, 63, 7},
	} {
		declaration := strings.ReplaceAll(row.declaration, "$T", runtimes.Spell(c.target.Runtime, row.typ))
		c.addShader(suites.Test{
			ID: fmt.Sprintf("block/%s/%v", row.name, row.typ), Requires: append([]string{"vk-" + row.feature}, row.typ.Requires()...),
			Body: func(t *suites.T) { pass(t, declaration, row.element, row.typ, row.count, row.stride) },
		}, "Offset and Stride Assignment")
	}
}

var zeroedKernel = kernel{Template: "zeroed", Name: "zeroed", Params: map[string]any{"Words": 4001}}

func checkZeroed(t *suites.T) {
	const groups, items = 512, 37
	out := suites.Out(suites.Uint32, groups*items)
	t.Run(zeroedKernel.Name, line(groups*items, items), out)
	t.Compare(suites.Lanes{Actual: out, Want: exactly(out.Len(), func(i int) uint64 { return uint64(i%items + 1) })})
}

// vulkanLimits has the bounds of the table Required Limits, for every version and from 1.4 on.
var vulkanLimits = []struct {
	name                   string
	least, leastIn14, most int64
}{
	{"maxComputeSharedMemorySize", 16384, 16384, 0}, {"maxComputeWorkGroupCount", 65535, 65535, 0}, {"maxComputeWorkGroupInvocations", 128, 256, 0},
	{"maxComputeWorkGroupSize", 64, 64, 0}, {"maxPushConstantsSize", 128, 256, 0}, {"maxUniformBufferRange", 16384, 65536, 0},
	{"maxStorageBufferRange", 1 << 27, 1 << 27, 0}, {"maxMemoryAllocationSize", 1 << 30, 1 << 30, 0},
	{"maxPerStageDescriptorStorageBuffers", 4, 4, 0}, {"maxPerStageDescriptorUniformBuffers", 12, 15, 0},
	{"maxImageDimension1D", 4096, 8192, 0}, {"maxImageDimension2D", 4096, 8192, 0}, {"maxImageDimension3D", 256, 512, 0}, {"maxImageArrayLayers", 256, 2048, 0},
	{"minUniformBufferOffsetAlignment", 1, 1, 256}, {"minStorageBufferOffsetAlignment", 1, 1, 256}, {"subgroupSize", 1, 1, 128},
}

func checkVulkanMinimums(t *suites.T) {
	for _, limit := range vulkanLimits {
		t.Case(limit.name, func() {
			t.ExpectEach(device.Query{Name: limit.name}, pick(t.Info.Has("vulkan-1.4"), limit.leastIn14, limit.least), cmp.Or(limit.most, math.MaxInt64))
		})
	}
}

// requiredFeatures gives, for a version or an extension, what a device that claims it must have.
var requiredFeatures = [][2]string{
	{"vulkan-1.1", "vk-subgroup-basic"},
	{"vulkan-1.2", "vk-shaderSubgroupExtendedTypes"},
	{"vulkan-1.3", "vk-vulkanMemoryModel vk-subgroupSizeControl vk-computeFullSubgroups vk-shaderIntegerDotProduct vk-shaderZeroInitializeWorkgroupMemory"},
	{"vulkan-1.4", "vk-shaderInt8 vk-shaderInt16 vk-storageBuffer8BitAccess vk-storageBuffer16BitAccess vk-scalarBlockLayout " +
		"vk-shaderSubgroupRotate vk-shaderSubgroupRotateClustered vk-shaderStorageImageExtendedFormats"},
	{"VK_KHR_shader_atomic_int64", "vk-shaderBufferInt64Atomics"}, {"vk-shaderBufferInt64Atomics", "vk-shaderInt64"},
	{"VK_KHR_8bit_storage", "vk-storageBuffer8BitAccess"}, {"VK_KHR_cooperative_matrix", "vk-cooperativeMatrix"},
	{"VK_KHR_shader_maximal_reconvergence", "vk-shaderMaximalReconvergence"}, {"VK_KHR_shader_quad_control", "vk-shaderQuadControl"},
	{"VK_KHR_shader_subgroup_rotate", "vk-shaderSubgroupRotate"}, {"VK_EXT_subgroup_size_control", "vk-subgroupSizeControl vk-computeFullSubgroups"},
}

func checkRequiredFeatures(t *suites.T) {
	for _, rule := range requiredFeatures {
		for _, feature := range strings.Fields(rule[1]) {
			t.Case(rule[0]+"/"+feature, func() {
				t.Expect(t.Info.Has(feature) || !t.Info.Has(rule[0])).To(BeTrueBecause("a device with %s must have %s", rule[0], feature))
			})
		}
	}
}

// checkSizeRange wants the usual size among those that can be required, which are powers of two.
func checkSizeRange(t *suites.T) {
	least, most := t.Ask(device.Query{Name: "minSubgroupSize"}), t.Ask(device.Query{Name: "maxSubgroupSize"})
	t.ExpectAnswer(device.Query{Name: "subgroupSize"}, least, most)
	for _, size := range []int64{least, most, t.Ask(device.Query{Name: "subgroupSize"})} {
		t.Expect(size > 0 && size&(size-1) == 0).To(BeTrueBecause("%d must be a power of two", size))
	}
}

// addShared lists a test that Vulkan has in common with the other runtimes.
func (c *catalogue) addShared(test suites.Test, spec byRuntime, vulkanSection string, kernels ...kernel) {
	if c.isShading {
		c.addShader(test, vulkanSection, kernels...)
	} else {
		c.add(test, spec, kernels...)
	}
}
