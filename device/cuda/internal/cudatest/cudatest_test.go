package cudatest

import (
	"strings"
	"testing"

	"github.com/conformance/conformance/device/internal/bind/bindtest"
)

func TestEveryKindOfMistakeIsNoticed(t *testing.T) {
	type functions struct {
		Right        func(*uint64, uint) error          `c:"cuMemAlloc_v2"`
		OldSymbol    func(uint64) error                 `c:"cuMemFree"`
		Narrow       func(*uint32, *uint) error         `c:"cuMemGetInfo_v2"`
		Signed       func(int32) error                  `c:"cuInit"`
		Short        func(*int32) error                 `c:"cuDeviceGet"`
		NoPointer    func(uint64) error                 `c:"cuCtxSetCurrent"`
		WrongResults func(*int32) uint64                `c:"cuDeviceGetCount"`
		Extra        func(uintptr, uint32, int32) error `c:"cuStreamCreate"`
	}
	type swapped struct {
		Y uint32 `c:"gridDimY"`
		X uint64 `c:"gridDimX"`
	}
	log, _ := bindtest.Bindings{
		Headers:   []string{"cuda.h"},
		Functions: []any{functions{}},
		Structs:   map[string]any{"CUlaunchConfig": swapped{}},
		Constants: map[string]int64{"CUDA_ERROR_ASSERT": 711, "CUDA_SUCCESS": 0},
	}.Compile(Toolkit(t).Includes)

	wanted := []string{
		"cuMemGetInfo_v2", "cuInit", "cuDeviceGet", "cuCtxSetCurrent", "cuDeviceGetCount", "cuStreamCreate", "CUDA_ERROR_ASSERT",
		"size of CUlaunchConfig", "offset of CUlaunchConfig.gridDimY", "offset of CUlaunchConfig.gridDimX", "type of CUlaunchConfig.gridDimX",
	}
	for _, about := range wanted {
		if !strings.Contains(log, "failed: "+about+"\n") {
			t.Errorf("the mistake in %s went unnoticed", about)
		}
	}
	if !strings.Contains(log, "cuMemFree is a macro") || strings.Count(log, "static assertion failed") != len(wanted) {
		t.Errorf("want the old symbol and %d failed assertions, got:\n%s", len(wanted), log)
	}
}
