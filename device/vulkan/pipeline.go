package vulkan

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/conformance/conformance/device/vulkan/internal/spirv"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

// pipeline is a shader with its constants set.
type pipeline struct {
	objects
	setLayout, layout, handle vk.Handle
}

type pipelineKey struct {
	shader   *Shader
	settings string
}

// pipelineFor makes each pipeline once. Types holds the type of each binding's descriptor.
func (g *gpu) pipelineFor(d *dispatch, types []uint32) (*pipeline, error) {
	key := pipelineKey{d.Shader, fmt.Sprint(d.Values, d.Flags, d.PushSize, types)}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.pipelines[key] == nil {
		p := g.newPipeline(d, types)
		if p.err != nil {
			p.destroy()
			return nil, p.err
		}
		g.pipelines[key] = p
	}
	return g.pipelines[key], nil
}

func (g *gpu) newPipeline(d *dispatch, types []uint32) *pipeline {
	p := &pipeline{objects: objects{gpu: g}}
	var bindings []vk.DescriptorSetLayoutBinding
	for i, binding := range d.Bindings {
		bindings = append(bindings, vk.DescriptorSetLayoutBinding{
			Binding: uint32(binding.Number), DescriptorType: types[i], DescriptorCount: 1, StageFlags: vk.ShaderStageCompute,
		})
	}
	p.setLayout = create(&p.objects, g.CreateSetLayout, g.DestroySetLayout, vk.DescriptorSetLayoutCreateInfo{
		Type: vk.TypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(bindings)), Bindings: unsafe.SliceData(bindings),
	})
	p.layout = create(&p.objects, g.CreatePipelineLayout, g.DestroyPipelineLayout, vk.PipelineLayoutCreateInfo{
		Type: vk.TypePipelineLayoutCreateInfo, SetLayoutCount: 1, SetLayouts: new(p.setLayout),
		PushConstantRangeCount: uint32(min(1, d.PushSize)),
		PushConstantRanges:     &vk.PushConstantRange{StageFlags: vk.ShaderStageCompute, Size: uint32(d.PushSize)},
	})
	module := create(&p.objects, g.CreateShaderModule, g.DestroyShaderModule, vk.ShaderModuleCreateInfo{
		Type: vk.TypeShaderModuleCreateInfo, CodeSize: uint(4 * len(d.Words)), Code: &d.Words[0],
	})
	build := func(device vk.Handle, info *vk.ComputePipelineCreateInfo, allocator uintptr, made *vk.Handle) error {
		return g.CreateComputePipelines(device, 0, 1, info, allocator, made)
	}
	p.handle = create(&p.objects, build, g.DestroyPipeline, vk.ComputePipelineCreateInfo{
		Type: vk.TypeComputePipelineCreateInfo, Flags: d.Flags, Stage: g.stage(d, module), Layout: p.layout,
	})
	return p
}

func (g *gpu) stage(d *dispatch, module vk.Handle) vk.PipelineShaderStageCreateInfo {
	entries := make([]vk.SpecializationMapEntry, len(d.Values))
	for id := range entries {
		entries[id] = vk.SpecializationMapEntry{ConstantID: uint32(id), Offset: uint32(4 * id), Size: 4}
	}
	stage := vk.PipelineShaderStageCreateInfo{
		Type: vk.TypePipelineShaderStageCreateInfo, Stage: vk.ShaderStageCompute, Module: module, Name: cString("main"),
		SpecializationInfo: &vk.SpecializationInfo{
			MapEntryCount: uint32(len(entries)), MapEntries: &entries[0], DataSize: uint(4 * len(d.Values)), Data: unsafe.Pointer(&d.Values[0]),
		},
	}
	if d.RequiredSize > 0 {
		stage.Next = unsafe.Pointer(&vk.RequiredSubgroupSizeCreateInfo{Type: vk.TypeRequiredSubgroupSizeCreateInfo, RequiredSubgroupSize: uint32(d.RequiredSize)})
	}
	size := cmp.Or(int64(d.RequiredSize), g.number("subgroupSize"), 1)
	if d.UsesSubGroups && g.flag("computeFullSubgroups") && int64(d.Values[0])%size == 0 {
		stage.Flags = vk.StageRequireFullSubgroups
	}
	return stage
}

// buildAll makes a pipeline for each kernel, with the values that the shader itself gives its constants.
func (g *gpu) buildAll(unit *Unit) error {
	for _, kernel := range unit.Kernels() {
		shader, err := unit.Shader(kernel)
		if err != nil {
			return err
		}
		d := unit.newDispatch(shader)
		d.Values, d.PushSize = shader.LocalSize[:], min(1, len(shader.Pushed))*int(g.number("maxPushConstantsSize"))
		var types []uint32
		for _, binding := range shader.Bindings {
			if binding.Class == spirv.Image {
				return fmt.Errorf("the kernel %s cannot be built without a launch, which says what kind of image binding %d is", kernel, binding.Number)
			}
			types = append(types, descriptorTypes[binding.Class])
		}
		if err := d.checkLimits(g.claims); err != nil {
			return err
		}
		if _, err := g.pipelineFor(d, types); err != nil {
			return err
		}
	}
	return nil
}
