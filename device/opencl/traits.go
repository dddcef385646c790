package opencl

import (
	_ "embed" // for the prelude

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
	Prelude: kernelPrelude,
}

func (finder) Traits() *device.Traits { return &traits }
