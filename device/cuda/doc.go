// Package cuda runs kernels on NVIDIA GPUs through the driver API and NVRTC, of CUDA 12 or 13.
//
// # Kernels
//
// A [device.File] is CUDA C++17 for NVRTC, and nothing is put before its text.
//
//   - A kernel is extern "C" __global__, and is launched by that name. Templates go in
//     __device__ functions that such a kernel calls.
//   - Arguments are the kernel's parameters in order: a pointer for a Buffer or ReadOnly, a
//     value for a Scalar. A Local argument is no parameter, wherever it stands: it is the dynamic
//     shared memory (extern __shared__). Several add up, and more than 48 KiB is opted into.
//   - A Range counts threads, not blocks: Local is the block, and Global must be a multiple of
//     it. A nil Local picks a block that divides Global. There is no Offset.
//   - A sub-group is a warp: 32 threads of consecutive linear index in the block, fewer in the
//     last. The sizes 1 to 16 are cooperative-groups tiles, which the kernel partitions itself.
//   - assert, printf, size_t and the intrinsics need no header. There is no host library, so no
//     <stdint.h> or <type_traits>: write signed char, short, int and long long.
//   - The toolkit's headers are on the path: <cuda_fp16.h>, <cooperative_groups.h> and its
//     reduce.h and scan.h, <cuda/std/...>, <cuda/atomic> and CUB's <cub/warp/...> and
//     <cub/block/...>. Cooperative groups and CUB cost seconds for each file that includes them.
//
// # Building
//
// A program is compiled to machine code for the device's own architecture. Flags are NVRTC's
// options, such as -DNDEBUG or --fmad=false. Its defaults apply: denormals are kept, division and
// square root are rounded correctly, and a*b+c may be fused. Unoptimised is --device-debug. Several
// Files are compiled as relocatable code and linked, so that one can call another's __device__ function.
//
// # Errors and output
//
// What a kernel prints is on the process's standard output when Launch returns. A failed assert
// is printed on standard error, and Launch returns CUDA_ERROR_ASSERT. That error, like a bad
// address or a trap, is Sticky: only a new process can use the device again.
//
// # Queries
//
// Query takes the portable names of package device, the CU_DEVICE_ATTRIBUTE_* names that concern
// computing and, with a kernel, CU_FUNC_ATTRIBUTE_*. SubGroupSize and SubGroupCount are about
// warps. CompileSubGroupSize is 0, since a kernel cannot require a size.
//
// Info.LocalMemory is the limit of dynamic shared memory; static arrays may have 48 KiB. CUDA
// states no largest allocation, so Info.MaxAllocation is all memory: a bound, not a promise.
//
// # Actions
//
// Perform takes an [Allocate], a [Graph], a [Trace], or a script of any calls (see package script).
//
// # The toolkit
//
// NVRTC, the headers and CUPTI come from CUDA_HOME, or else from the places that docs/runtimes.md lists.
// Without a toolkit a GPU is still listed, and its builds fail.
package cuda
