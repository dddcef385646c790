package api

import (
	"testing"

	"github.com/conformance/conformance/device/cuda/internal/cudatest"
	"github.com/conformance/conformance/device/internal/bind/bindtest"
)

func TestCUPTIBindingsAgreeWithTheHeaders(t *testing.T) {
	cudatest.Check(t, bindtest.Bindings{
		Headers:   []string{"cupti.h"},
		Functions: []any{CUPTI{}, TracedDriver{}},
		Structs:   map[string]any{"CUpti_CallbackData": CallbackData{}},
		Prefixes: map[string]any{
			"cuLaunchKernel_params": LaunchParams{}, "cuMemAlloc_v2_params": AllocParams{}, "cuMemFree_v2_params": FreeParams{},
			"cuMemcpyHtoDAsync_v2_params": UploadParams{}, "cuMemcpyDtoHAsync_v2_params": DownloadParams{},
			"cuMemcpyDtoDAsync_v2_params": CopyParams{}, "cuMemsetD8Async_params": FillParams{},
			"CUpti_ActivityKernel9": KernelRecord{}, "CUpti_ActivityMemcpy5": CopyRecord{},
			"CUpti_ActivityMemset4": FillRecord{}, "CUpti_ActivityMemory3": MemoryRecord{},
		},
		Constants: map[string]int64{
			"CUPTI_CB_DOMAIN_DRIVER_API": DomainDriverAPI, "CUPTI_API_ENTER": SiteEnter,
			"CUPTI_ACTIVITY_FLAG_FLUSH_FORCED": FlushForced, "CUPTI_ERROR_MAX_LIMIT_REACHED": ErrorLimit,
			"CUPTI_ACTIVITY_KIND_MEMCPY": KindMemcpy, "CUPTI_ACTIVITY_KIND_MEMSET": KindMemset,
			"CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL": KindKernel, "CUPTI_ACTIVITY_KIND_MEMORY2": KindMemory,
			"CUPTI_ACTIVITY_MEMCPY_KIND_HTOD": CopyHostToDevice, "CUPTI_ACTIVITY_MEMCPY_KIND_DTOH": CopyDeviceToHost,
			"CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_ALLOCATION": MemoryAllocated,
			"CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE":    MemoryReleased,
		},
	})
}

func TestCUPTIExportsEverySymbol(t *testing.T) {
	if _, err := LoadCUPTI(cudatest.Toolkit(t).Library("cupti")); err != nil {
		t.Fatal(err)
	}
}
