package opencl

import (
	_ "embed" // for the prelude
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
)

//go:embed prelude.tmpl
var kernelPrelude string

var traits = device.Traits{
	Name:       device.OpenCL,
	Backends:   []string{"opencl"},
	FileEnding: ".cl",
	Types: map[number.Type]string{
		number.Int8: "char", number.Uint8: "uchar", number.Int16: "short", number.Uint16: "ushort",
		number.Int32: "int", number.Uint32: "uint", number.Int64: "long", number.Uint64: "ulong",
		number.Half: "half", number.Float: "float", number.Double: "double",
	},
	Prelude:    kernelPrelude,
	Reproducer: &reproducer,
	OnlyDriver: OnlyDriver,
	ToSPIRV:    toSPIRV,
	Synonyms:   synonyms,
	Variables: strings.Fields(`OCL_ OPENCL_ OCLGRIND_ POCL_ CL_CONFIG_ DPCPP_CPU_ RUSTICL_ CLOVER_ LP_ GALLIUM_ GALLIVM_ MESA_ NIR_
		NEO IGC_ ZE_AFFINITY_MASK GPU_ AMD_OCL_ AMD_COMGR_ AMD_LOG_ HSA_ ROCR_ CLVK_ CUDA_VISIBLE_DEVICES`),
}

func (finder) Traits() *device.Traits { return &traits }
