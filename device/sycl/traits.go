package sycl

import (
	_ "embed" // for the prelude
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/internal/number"
)

//go:embed prelude.tmpl
var kernelPrelude string

var backends = []string{"opencl", "cuda", "hip", "level_zero", "native_cpu"}

var traits = device.Traits{
	Name:       device.SYCL,
	Backends:   backends,
	FileEnding: ".cpp",
	Types: map[number.Type]string{
		number.Int8: "std::int8_t", number.Uint8: "std::uint8_t", number.Int16: "std::int16_t", number.Uint16: "std::uint16_t",
		number.Int32: "std::int32_t", number.Uint32: "std::uint32_t", number.Int64: "std::int64_t", number.Uint64: "std::uint64_t",
		number.Half: "sycl::half", number.Float: "float", number.Double: "double",
	},
	Prelude:    kernelPrelude,
	Reproducer: &reproducer,
	Synonyms: map[string][]string{
		"device-assert":      {"aspect-ext_oneapi_native_assert", "sycl_ext_oneapi_assert"},
		"group-sort":         {"sycl_ext_oneapi_group_sort"},
		"cooperative-launch": {"sycl_ext_oneapi_root_group"},
	},
	Variables: slices.Concat(opencl.New().Traits().Variables, compilerVariables,
		strings.Fields("ONEAPI_ SYCL_ UR_ UMF_ ZE_ ZES_ XPTI_ HIP_ CUDA_ __INTEL_ "+directOnlyVariable)),
	SlowBuilds:       true,
	DriverIsCompiler: true,
	LazyKernels:      true,
}

func (syclRuntime) Traits() *device.Traits { return &traits }
