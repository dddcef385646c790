package api

import (
	"fmt"

	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/internal/host"
)

// Find gives the address of a function that Symbols lists, in a library that is loaded already.
func Find(library, function string) (uintptr, error) {
	symbol, known := Symbols[function]
	if !known {
		return 0, fmt.Errorf("%s is not among the functions that a script can call", function)
	}
	handle, err := host.OpenLibrary(library)
	if err != nil {
		return 0, err
	}
	return handle.Symbol(symbol)
}

// Symbols gives, for each function that a script can call, the symbol that the headers turn its name into.
var Symbols = map[string]string{
	"cuEventCreate":               "cuEventCreate",
	"cuEventDestroy":              "cuEventDestroy_v2",
	"cuEventRecord":               "cuEventRecord",
	"cuGraphDestroy":              "cuGraphDestroy",
	"cuGraphExecDestroy":          "cuGraphExecDestroy",
	"cuGraphInstantiateWithFlags": "cuGraphInstantiateWithFlags",
	"cuGraphLaunch":               "cuGraphLaunch",
	"cuMemAllocAsync":             "cuMemAllocAsync",
	"cuMemAllocManaged":           "cuMemAllocManaged",
	"cuMemFreeHost":               "cuMemFreeHost",
	"cuMemHostAlloc":              "cuMemHostAlloc",
	"cuMemHostRegister":           "cuMemHostRegister_v2",
	"cuMemHostUnregister":         "cuMemHostUnregister",
	"cuMemcpyAsync":               "cuMemcpyAsync",
	"cuMemsetD16Async":            "cuMemsetD16Async",
	"cuMemsetD32Async":            "cuMemsetD32Async",
	"cuMemsetD8Async":             "cuMemsetD8Async",
	"cuPointerGetAttribute":       "cuPointerGetAttribute",
	"cuStreamBeginCapture":        "cuStreamBeginCapture_v2",
	"cuStreamCreate":              "cuStreamCreate",
	"cuStreamDestroy":             "cuStreamDestroy_v2",
	"cuStreamEndCapture":          "cuStreamEndCapture",
	"cuStreamWaitEvent":           "cuStreamWaitEvent",

	"cuArray3DCreate":        "cuArray3DCreate_v2",
	"cuArrayDestroy":         "cuArrayDestroy",
	"cuDriverGetVersion":     "cuDriverGetVersion",
	"cuKernelGetFunction":    "cuKernelGetFunction",
	"cuLaunchKernel":         "cuLaunchKernel",
	"cuLibraryGetKernel":     "cuLibraryGetKernel",
	"cuLibraryLoadData":      "cuLibraryLoadData",
	"cuLibraryUnload":        "cuLibraryUnload",
	"cuLinkAddData":          "cuLinkAddData_v2",
	"cuLinkAddFile":          "cuLinkAddFile_v2",
	"cuLinkComplete":         "cuLinkComplete",
	"cuLinkCreate":           "cuLinkCreate_v2",
	"cuLinkDestroy":          "cuLinkDestroy",
	"cuMemAlloc":             "cuMemAlloc_v2",
	"cuMemFree":              "cuMemFree_v2",
	"cuMemcpy3DAsync":        "cuMemcpy3DAsync_v2",
	"cuMemcpyDtoHAsync":      "cuMemcpyDtoHAsync_v2",
	"cuMemcpyHtoDAsync":      "cuMemcpyHtoDAsync_v2",
	"cuModuleGetFunction":    "cuModuleGetFunction",
	"cuModuleGetGlobal":      "cuModuleGetGlobal_v2",
	"cuModuleLoadData":       "cuModuleLoadData",
	"cuModuleLoadDataEx":     "cuModuleLoadDataEx",
	"cuModuleUnload":         "cuModuleUnload",
	"cuStreamSynchronize":    "cuStreamSynchronize",
	"cuSurfObjectCreate":     "cuSurfObjectCreate",
	"cuSurfObjectDestroy":    "cuSurfObjectDestroy",
	"cuTexObjectCreate":      "cuTexObjectCreate",
	"cuTexObjectDestroy":     "cuTexObjectDestroy",
	"nvrtcAddNameExpression": "nvrtcAddNameExpression",
	"nvrtcCompileProgram":    "nvrtcCompileProgram",
	"nvrtcCreateProgram":     "nvrtcCreateProgram",
	"nvrtcDestroyProgram":    "nvrtcDestroyProgram",
	"nvrtcGetCUBIN":          "nvrtcGetCUBIN",
	"nvrtcGetCUBINSize":      "nvrtcGetCUBINSize",
	"nvrtcGetLoweredName":    "nvrtcGetLoweredName",
	"nvrtcGetPTX":            "nvrtcGetPTX",
	"nvrtcGetPTXSize":        "nvrtcGetPTXSize",
	"nvrtcGetProgramLog":     "nvrtcGetProgramLog",
	"nvrtcVersion":           "nvrtcVersion",
}

// Constants holds what a script can name.
var Constants = map[string]int64{
	"CU_EVENT_DISABLE_TIMING":             2,
	"CU_MEMHOSTALLOC_DEVICEMAP":           2,
	"CU_MEMHOSTREGISTER_DEVICEMAP":        2,
	"CU_MEMORYTYPE_DEVICE":                2,
	"CU_MEMORYTYPE_UNIFIED":               4,
	"CU_MEM_ATTACH_GLOBAL":                1,
	"CU_POINTER_ATTRIBUTE_DEVICE_POINTER": 3,
	"CU_POINTER_ATTRIBUTE_IS_MANAGED":     8,
	"CU_POINTER_ATTRIBUTE_MEMORY_TYPE":    2,
	"CU_STREAM_CAPTURE_MODE_RELAXED":      2,
	"CU_STREAM_NON_BLOCKING":              1,

	"CUDA_ARRAY3D_LAYERED":                  1,
	"CUDA_ARRAY3D_SURFACE_LDST":             2,
	"CUDA_ERROR_INVALID_PTX":                218,
	"CUDA_ERROR_NOT_FOUND":                  500,
	"CU_AD_FORMAT_FLOAT":                    32,
	"CU_AD_FORMAT_HALF":                     16,
	"CU_AD_FORMAT_SIGNED_INT16":             9,
	"CU_AD_FORMAT_SIGNED_INT32":             10,
	"CU_AD_FORMAT_SIGNED_INT8":              8,
	"CU_AD_FORMAT_UNSIGNED_INT16":           2,
	"CU_AD_FORMAT_UNSIGNED_INT32":           3,
	"CU_AD_FORMAT_UNSIGNED_INT8":            1,
	"CU_JIT_ERROR_LOG_BUFFER":               5,
	"CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES":    6,
	"CU_JIT_INPUT_CUBIN":                    0,
	"CU_JIT_INPUT_LIBRARY":                  4,
	"CU_JIT_INPUT_PTX":                      1,
	"CU_JIT_OPTIMIZATION_LEVEL":             7,
	"CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT": 1,
	"CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT":    2,
	"CU_MEMORYTYPE_ARRAY":                   3,
	"CU_MEMORYTYPE_HOST":                    1,
	"CU_RESOURCE_TYPE_ARRAY":                0,
	"CU_RESOURCE_TYPE_LINEAR":               2,
	"CU_RESOURCE_TYPE_PITCH2D":              3,
	"CU_TRSF_NORMALIZED_COORDINATES":        2,
	"CU_TRSF_READ_AS_INTEGER":               1,
	"CU_TRSF_SRGB":                          16,
	"CU_TR_ADDRESS_MODE_BORDER":             3,
	"CU_TR_ADDRESS_MODE_CLAMP":              1,
	"CU_TR_ADDRESS_MODE_MIRROR":             2,
	"CU_TR_ADDRESS_MODE_WRAP":               0,
	"CU_TR_FILTER_MODE_LINEAR":              1,
	"CU_TR_FILTER_MODE_POINT":               0,
	"NVRTC_ERROR_COMPILATION":               6,
	"NVRTC_ERROR_INVALID_OPTION":            5,
}

// The structs that a script can make, with the members that it can set.
var (
	ArrayDescription = script.Layout{Type: "CUDA_ARRAY3D_DESCRIPTOR", Size: 40, Members: []script.Member{
		{Name: "Width", Offset: 0, Size: 8},
		{Name: "Height", Offset: 8, Size: 8},
		{Name: "Depth", Offset: 16, Size: 8},
		{Name: "Format", Offset: 24, Size: 4},
		{Name: "NumChannels", Offset: 28, Size: 4},
		{Name: "Flags", Offset: 32, Size: 4},
	}}
	Copy3D = script.Layout{Type: "CUDA_MEMCPY3D", Size: 200, Members: []script.Member{
		{Name: "srcXInBytes", Offset: 0, Size: 8},
		{Name: "srcY", Offset: 8, Size: 8},
		{Name: "srcZ", Offset: 16, Size: 8},
		{Name: "srcMemoryType", Offset: 32, Size: 4},
		{Name: "srcHost", Offset: 40, Size: 8},
		{Name: "srcDevice", Offset: 48, Size: 8},
		{Name: "srcArray", Offset: 56, Size: 8},
		{Name: "srcPitch", Offset: 72, Size: 8},
		{Name: "srcHeight", Offset: 80, Size: 8},
		{Name: "dstXInBytes", Offset: 88, Size: 8},
		{Name: "dstY", Offset: 96, Size: 8},
		{Name: "dstZ", Offset: 104, Size: 8},
		{Name: "dstMemoryType", Offset: 120, Size: 4},
		{Name: "dstHost", Offset: 128, Size: 8},
		{Name: "dstDevice", Offset: 136, Size: 8},
		{Name: "dstArray", Offset: 144, Size: 8},
		{Name: "dstPitch", Offset: 160, Size: 8},
		{Name: "dstHeight", Offset: 168, Size: 8},
		{Name: "WidthInBytes", Offset: 176, Size: 8},
		{Name: "Height", Offset: 184, Size: 8},
		{Name: "Depth", Offset: 192, Size: 8},
	}}
	ResourceDescription = script.Layout{Type: "CUDA_RESOURCE_DESC", Size: 144, Members: []script.Member{
		{Name: "resType", Offset: 0, Size: 4},
		{Name: "res.array.hArray", Offset: 8, Size: 8},
		{Name: "res.linear.devPtr", Offset: 8, Size: 8},
		{Name: "res.linear.format", Offset: 16, Size: 4},
		{Name: "res.linear.numChannels", Offset: 20, Size: 4},
		{Name: "res.linear.sizeInBytes", Offset: 24, Size: 8},
		{Name: "res.pitch2D.devPtr", Offset: 8, Size: 8},
		{Name: "res.pitch2D.format", Offset: 16, Size: 4},
		{Name: "res.pitch2D.numChannels", Offset: 20, Size: 4},
		{Name: "res.pitch2D.width", Offset: 24, Size: 8},
		{Name: "res.pitch2D.height", Offset: 32, Size: 8},
		{Name: "res.pitch2D.pitchInBytes", Offset: 40, Size: 8},
	}}
	TextureDescription = script.Layout{Type: "CUDA_TEXTURE_DESC", Size: 104, Members: []script.Member{
		{Name: "addressMode[0]", Offset: 0, Size: 4},
		{Name: "addressMode[1]", Offset: 4, Size: 4},
		{Name: "addressMode[2]", Offset: 8, Size: 4},
		{Name: "filterMode", Offset: 12, Size: 4},
		{Name: "flags", Offset: 16, Size: 4},
	}}
)
