package api

import (
	"maps"
	"path/filepath"
	"testing"

	"github.com/conformance/conformance/device/cuda/internal/cudatest"
	"github.com/conformance/conformance/device/internal/bind/bindtest"
)

func TestBindingsAgreeWithTheHeaders(t *testing.T) {
	constants := map[string]int64{
		"CUDA_ERROR_STUB_LIBRARY":              ErrorStubLibrary,
		"CUDA_ERROR_NO_DEVICE":                 ErrorNoDevice,
		"CU_STREAM_NON_BLOCKING":               StreamNonBlocking,
		"CU_STREAM_CAPTURE_MODE_THREAD_LOCAL":  CaptureModeThreadLocal,
		"CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE": NodeCooperative,
		"CU_JIT_ERROR_LOG_BUFFER":              JITErrorLog,
		"CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES":   JITErrorLogSize,
		"CU_JIT_INPUT_CUBIN":                   JITInputCubin,
	}
	maps.Copy(constants, stickyErrors)
	for _, attributes := range []map[string]int32{DeviceAttributes, FunctionAttributes} {
		for name, value := range attributes {
			constants[name] = int64(value)
		}
	}
	cudatest.Check(t, bindtest.Bindings{
		Headers:   []string{"cuda.h", "nvrtc.h", "stdio.h"},
		Functions: []any{Driver{}, NVRTC{}},
		Structs:   map[string]any{"CUDA_KERNEL_NODE_PARAMS": KernelNode{}, "CUkernelNodeAttrValue": NodeAttribute{}},
		Constants: constants,
	})
}

func TestTheLinkStubExportsEverySymbol(t *testing.T) {
	if _, err := LoadDriver(filepath.Join(filepath.Dir(cudatest.Toolkit(t).NVRTC), "stubs", "libcuda.so")); err != nil {
		t.Fatal(err)
	}
}
