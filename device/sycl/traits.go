package sycl

import (
	_ "embed" // for the prelude

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
)

//go:embed prelude.tmpl
var kernelPrelude string

var traits = device.Traits{
	Name:       device.SYCL,
	Backends:   []string{"opencl", "cuda", "hip", "level_zero", "native_cpu"},
	FileEnding: ".cpp",
	Types: map[number.Type]string{
		number.Int8: "std::int8_t", number.Uint8: "std::uint8_t", number.Int16: "std::int16_t", number.Uint16: "std::uint16_t",
		number.Int32: "std::int32_t", number.Uint32: "std::uint32_t", number.Int64: "std::int64_t", number.Uint64: "std::uint64_t",
		number.Half: "sycl::half", number.Float: "float", number.Double: "double",
	},
	Prelude:     kernelPrelude,
	SlowBuilds:  true,
	LazyKernels: true,
}

func (syclRuntime) Traits() *device.Traits { return &traits }
