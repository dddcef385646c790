package vulkan

import (
	_ "embed"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
)

//go:embed prelude.tmpl
var kernelPrelude string

var traits = device.Traits{
	Name:       device.Vulkan,
	Backends:   []string{device.Vulkan},
	FileEnding: ".comp",
	Types: map[number.Type]string{
		number.Int8: "int8_t", number.Uint8: "uint8_t", number.Int16: "int16_t", number.Uint16: "uint16_t",
		number.Int32: "int", number.Uint32: "uint", number.Int64: "int64_t", number.Uint64: "uint64_t",
		number.Half: "float16_t", number.Float: "float", number.Double: "double",
	},
	Prelude:     kernelPrelude,
	Reproducer:  &reproducer,
	OnlyDriver:  onlyDriver,
	Synonyms:    synonyms,
	Variables:   strings.Fields("VK_ VULKAN_SDK LP_ GALLIUM_ GALLIVM_ MESA_ NIR_ RADV_ ACO_ ANV_ INTEL_DEBUG NVK_ TU_ __GL_ __NV_"),
	LazyKernels: true,
	IsShading:   true,
}

func (finder) Traits() *device.Traits { return &traits }

var vectorPrefixes = map[number.Type]string{
	number.Int8: "i8", number.Uint8: "u8", number.Int16: "i16", number.Uint16: "u16", number.Int32: "i", number.Uint32: "u",
	number.Int64: "i64", number.Uint64: "u64", number.Half: "f16", number.Double: "d",
}

// Spell is GLSL's name for a vector of 2 to 4 numbers, or for a scalar if width is 1.
func Spell(typ number.Type, width int) string {
	if width == 1 {
		return traits.Types[typ]
	}
	return vectorPrefixes[typ] + "vec" + strconv.Itoa(width)
}
