package integer

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

type sections = map[string]string

var (
	clFunctions   = elementwise.Facility{Sections: sections{device.OpenCL: "OpenCL C: Integer Functions"}}
	syclFunctions = elementwise.Facility{Sections: sections{device.SYCL: "SYCL 2020: Integer functions"}}
	functions     = elementwise.Facility{Sections: sections{
		device.OpenCL: clFunctions.Sections[device.OpenCL], device.SYCL: syclFunctions.Sections[device.SYCL],
	}}

	clOperators  = elementwise.Facility{Sections: sections{device.OpenCL: "OpenCL C: Operators"}}
	cppOperators = elementwise.Facility{Sections: sections{device.SYCL: "SYCL 2020: Vector types", device.CUDA: "C++17: Expressions"}}
	operators    = elementwise.Facility{Sections: sections{
		device.OpenCL: clOperators.Sections[device.OpenCL],
		device.SYCL:   cppOperators.Sections[device.SYCL], device.CUDA: cppOperators.Sections[device.CUDA],
	}}

	relational = elementwise.Facility{Sections: sections{
		device.OpenCL: "OpenCL C: Relational Functions", device.SYCL: "SYCL 2020: Relational functions",
	}}
	glslOperators = elementwise.Facility{Sections: sections{device.Vulkan: "GLSL: Operators and Expressions"}}
	glslFunctions = elementwise.Facility{Sections: sections{device.Vulkan: "GLSL: Common Functions; Integer Functions"}}
	glslModulo    = elementwise.Facility{Sections: sections{device.Vulkan: "SPIR-V: OpSMod"}, Requires: []string{"vk-maintenance8"}}
	glslPackedDot = elementwise.Facility{
		Sections: sections{device.Vulkan: "GL_EXT_integer_dot_product"}, Requires: []string{"vk-shaderIntegerDotProduct"},
		Directives: []string{"#extension GL_EXT_integer_dot_product : require"},
	}
	glslDot = glslPackedDot.Needing("!lacks-int8")

	clShuffles = elementwise.Facility{Sections: sections{device.OpenCL: "OpenCL C: Miscellaneous Vector Functions"}}
	swizzles   = elementwise.Facility{Sections: sections{
		device.OpenCL: "OpenCL C: Vector Components", device.SYCL: "SYCL 2020: Swizzles", device.Vulkan: "GLSL: Vector and Scalar Components and Length",
	}}

	clBitFields = elementwise.Facility{
		Sections: sections{device.OpenCL: "OpenCL C: Extended Bit Operations"},
		Requires: []string{"cl_khr_extended_bit_ops || opencl-c-3.1"},
	}
	clDot       = clFunctions.Needing("cl_khr_integer_dot_product && __opencl_c_integer_dot_product_input_4x8bit")
	clPackedDot = clFunctions.Needing("cl_khr_integer_dot_product && __opencl_c_integer_dot_product_input_4x8bit_packed")
	syclDot     = elementwise.Facility{
		Sections: sections{device.SYCL: "sycl_ext_oneapi_dot_accumulate"}, Headers: []string{"sycl/ext/oneapi/dot_product.hpp"},
	}

	cudaIntrinsics = elementwise.Facility{Sections: sections{device.CUDA: "CUDA Math API: Integer Intrinsics"}}
	cudaDot        = cudaIntrinsics.Needing("sm-61")
	cudaSIMD       = elementwise.Facility{Sections: sections{device.CUDA: "CUDA Math API: SIMD Intrinsics"}}
)

// spelling is how some runtimes write a built-in.
type spelling struct {
	facility elementwise.Facility
	text     string
	// types limits the spelling to some of the row's types.
	types []number.Type
	// result and legalise take the place of the row's.
	result   func(number.Type) number.Type
	legalise legaliser
	// packed is set for a spelling that is only for vectors that fill 32 bits.
	packed bool
	// wraps is set where signed arithmetic wraps as unsigned does, and nothing is promoted.
	wraps bool
}

// in spells a built-in of a facility, for the given types or else for all of the row's.
func in(facility elementwise.Facility, text string, types ...number.Type) spelling {
	return spelling{facility: facility, text: text, types: types}
}

// glslOperator and glsl spell an operator and a function of GLSL.
func glslOperator(text string) spelling {
	return spelling{facility: glslOperators, text: text, wraps: true}
}

func glsl(text string, types ...number.Type) spelling { return in(glslFunctions, text, types...) }

func cuda(text string, types ...number.Type) spelling { return in(cudaIntrinsics, text, types...) }

// simdSigned, simdUnsigned and simd spell CUDA's intrinsics on four bytes or two shorts.
func simdSigned(text string) spelling { return packed(text, number.Int8, number.Int16) }

func simdUnsigned(text string) spelling { return packed(text, number.Uint8, number.Uint16) }

func simd(text string) spelling {
	return packed(text, number.Int8, number.Uint8, number.Int16, number.Uint16)
}

func packed(text string, types ...number.Type) spelling {
	return spelling{facility: cudaSIMD, text: text, types: types, packed: true}
}

func (s spelling) giving(result func(number.Type) number.Type) spelling {
	s.result = result
	return s
}

func (s spelling) with(legalise legaliser) spelling {
	s.legalise = legalise
	return s
}

// These derive the type of an operand or result from the test's type.
var (
	signed   = number.Type.Signed
	unsigned = number.Type.Unsigned
	doubled  = number.Type.Doubled
)

func same(typ number.Type) number.Type { return typ }

func word(number.Type) number.Type { return number.Uint32 }
