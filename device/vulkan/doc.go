// Package vulkan runs compute shaders on devices of Vulkan 1.1 and later, through the system's loader.
//
// # Finding drivers
//
// A driver is a manifest, and a process loads one. VK_DRIVER_FILES (or VK_ICD_FILENAMES) lists manifests and
// folders of them. Without it, those of VK_ADD_DRIVER_FILES come before the ones in the loader's usual folders.
// The loader and libshaderc come from VULKAN_SDK if that has them, and otherwise from the dynamic linker.
//
// # Kernels
//
// A [device.File] is GLSL, and a Source has one. Each line
//
//	#pragma kernel NAME
//
// starts a kernel, whose shader is the text before the first such line, followed by its own. Each has a
// function main. A file with no such line is one shader, which any name launches.
//
//   - Argument N is binding N of set 0: a storage buffer or a uniform buffer, as the shader declares it.
//   - The Scalar arguments that have no binding are the members of the block of push constants, in order.
//   - The specialization constants 0, 1 and 2 are the size of the work-group. A shader may fix that size instead.
//   - The constants from 3 on are the sizes of the Local arguments, in bytes.
//   - "#pragma subgroup_size N" requires a size of sub-group. Sub-groups are full wherever Vulkan can be asked for that.
//   - A Range counts invocations, and Global must be a multiple of Local. So must an Offset, which becomes the base group.
//
// "#pragma float_controls NAME..." sets execution modes, in each width for which the device has the feature beside the name:
//
//	special_values  !finite-only-fpN
//	denormals       denorm-fpN
//	ftz             ftz-fpN
//	rte             rte-fpN
//	rtz             rtz-fpN
//
// These pragmas are read before the preprocessor runs. The template "prelude" enables the usual extensions, takes
// the work-group's size from the constants, and defines BUFFER(binding, type, name), an array in a storage buffer.
//
// # Building
//
// A kernel is compiled when it is first used, or at once if the Source is Eager, by libshaderc, for SPIR-V 1.5 or the latest before it that the device takes.
// A failure of that compiler wraps [device.ErrOfflineTools]. The module is not optimised, so the driver
// is the only optimiser. Flags may be -DNAME[=VALUE], -O, -O0 and -g. Unoptimised disables the driver's optimiser.
//
// # Errors
//
// Vulkan leaves a launch beyond the device's limits undefined, so it is refused here. VK_ERROR_DEVICE_LOST is Sticky.
//
// # Queries
//
// Query takes KernelGroupLimit, SubGroupSize and the members in internal/vk/tables.go, such as
// maxPushConstantsSize. [Image.Query] asks about a format.
//
// # Actions
//
// Perform takes a [Measure] or a [WithImage].
package vulkan
