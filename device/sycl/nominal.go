package sycl

import (
	"fmt"
	"maps"

	"github.com/conformance/conformance/device"
)

// intelGPU is the target of Level Zero, whose programs are SPIR-V.
const intelGPU = "intel_gpu"

// answers stands for a device, by the names of cxx/query.hpp. A question that it lacks has an empty answer.
type answers map[string]device.Answer

func (a answers) Query(query device.Query) (device.Answer, error) { return a[query.Name], nil }

func numbers(values ...int64) device.Answer { return device.Answer{Values: values} }

func words(text string) device.Answer { return device.Answer{Text: text} }

const usualAspects = "gpu fp16 fp64 atomic64 online_compiler online_linker queue_profiling " +
	"usm_device_allocations usm_host_allocations usm_shared_allocations ext_intel_free_memory ext_oneapi_limited_graph "

const groupAspects = "ext_oneapi_ballot_group ext_oneapi_fixed_size_group ext_oneapi_opportunistic_group "

const cudaAspects = `ext_intel_device_id ext_intel_device_info_uuid ext_intel_pci_address ext_intel_memory_bus_width ext_intel_memory_clock_rate
	ext_intel_power_limits ext_oneapi_async_memory_alloc ext_oneapi_cuda_async_barrier ext_oneapi_queue_profiling_tag ext_oneapi_virtual_mem
	ext_oneapi_bindless_images ext_oneapi_bindless_images_1d_usm ext_oneapi_bindless_images_2d_usm ext_oneapi_bindless_images_shared_usm
	ext_oneapi_bindless_images_gather ext_oneapi_bindless_images_sample_2d_usm ext_oneapi_bindless_sampled_image_fetch_1d_usm
	ext_oneapi_bindless_sampled_image_fetch_2d ext_oneapi_bindless_sampled_image_fetch_2d_usm ext_oneapi_bindless_sampled_image_fetch_3d
	ext_oneapi_cubemap ext_oneapi_cubemap_seamless_filtering ext_oneapi_image_array ext_oneapi_mipmap
	ext_oneapi_mipmap_anisotropy ext_oneapi_mipmap_level_reference ext_oneapi_unique_addressing_per_dim`

func usualGPU() answers {
	return answers{
		"device_type": words("gpu"), "denormals": words("fp16 fp32 fp64"),
		"max_work_group_size": numbers(1024), "max_work_item_sizes": numbers(1024, 1024, 1024), "max_compute_units": numbers(64),
		"local_mem_size": numbers(64 << 10), "global_mem_size": numbers(16 << 30), "max_mem_alloc_size": numbers(4 << 30),
		parameterSizeQuery:                 numbers(4000),
		"atomic_memory_order_capabilities": numbers(0, 1, 3, 4, 5), "atomic_memory_scope_capabilities": numbers(0, 1, 2, 3, 4),
	}
}

func answersOf(target string) (answers, error) {
	var own answers
	switch {
	case nativeTargets["cuda"].offloadArch.MatchString(target):
		own = answers{
			"backend": words("cuda"), "platform": words("nvidia"), "architecture": words(nativeTargets["cuda"].prefix + target),
			"sub_group_sizes": numbers(32), "max_work_item_sizes": numbers(1024, 1024, 64), "sub_group_independent_forward_progress": numbers(1),
			"aspects":   words(usualAspects + groupAspects + "ext_oneapi_native_assert ext_oneapi_graph usm_atomic_shared_allocations " + cudaAspects),
			"denormals": words("fp32 fp64"), "local_mem_size": numbers(227 << 10),
		}
	case nativeTargets["hip"].offloadArch.MatchString(target):
		// The architectures from gfx1010 on, whose numbers have four digits, have waves of 32.
		wave := int64(64)
		if len(target) >= len("gfx1010") {
			wave = 32
		}
		own = answers{
			"backend": words("hip"), "platform": words("amd"), "architecture": words(nativeTargets["hip"].prefix + target),
			"sub_group_sizes": numbers(wave), "aspects": words(usualAspects + "ext_oneapi_native_assert"),
			// DPC++ has no seq_cst for these.
			"atomic_memory_order_capabilities": numbers(0, 1, 3, 4),
		}
	case target == intelGPU:
		own = answers{
			"backend": words("level_zero"), "platform": words("intel"), "sub_group_sizes": numbers(8, 16, 32), parameterSizeQuery: numbers(2048),
			"aspects": words(usualAspects + groupAspects + "ext_oneapi_tangle_group ext_oneapi_private_alloca ext_intel_legacy_image ext_oneapi_srgb"),
		}
	default:
		return nil, fmt.Errorf("%q is no target like sm_90, gfx942 or %s", target, intelGPU)
	}
	all := usualGPU()
	maps.Copy(all, own)
	all["name"] = words("nominal " + target)
	return all, nil
}

func (r syclRuntime) Nominal(target string) (device.Info, error) {
	nominal, err := answersOf(target)
	if err != nil {
		return device.Info{}, err
	}
	tools, err := r.toolchain()
	if err != nil {
		return device.Info{}, err
	}
	c, err := newCompiler(tools)
	if err != nil {
		return device.Info{}, err
	}
	facts, err := c.facts()
	if err != nil {
		return device.Info{}, err
	}
	version, err := c.fingerprint()
	if err != nil {
		return device.Info{}, err
	}
	nominal["compiler"] = words(version)
	return describe(nominal, tools, facts)
}
