package convert

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// This file has reinterpretation and bfloat16.

type spelling struct {
	facility elementwise.Facility
	text     string
	// scalarOnly is set where the text takes no vector.
	scalarOnly bool
}

func facility(runtime, section string) elementwise.Facility {
	return elementwise.Facility{Sections: map[string]string{runtime: section}}
}

func (s spelling) widths(p elementwise.Plan) []int {
	if s.scalarOnly {
		return []int{1}
	}
	return p.Widths()
}

// cudaReinterpretations has the pairs of types for which CUDA has an intrinsic.
var cudaReinterpretations = map[[2]number.Type]string{
	{number.Half, number.Int16}: "__half_as_short(x)", {number.Int16, number.Half}: "__short_as_half(x)",
	{number.Half, number.Uint16}: "__half_as_ushort(x)", {number.Uint16, number.Half}: "__ushort_as_half(x)",
	{number.Float, number.Int32}: "__float_as_int(x)", {number.Int32, number.Float}: "__int_as_float(x)",
	{number.Float, number.Uint32}: "__float_as_uint(x)", {number.Uint32, number.Float}: "__uint_as_float(x)",
	{number.Double, number.Int64}: "__double_as_longlong(x)", {number.Int64, number.Double}: "__longlong_as_double(x)",
}

// reinterpretationChecks has the pairs of types of one size. Other pairs give implementation-defined results.
func reinterpretationChecks(runtime string) (checks []elementwise.Check) {
	for _, from := range number.All {
		for _, to := range number.All {
			s := map[string]spelling{
				device.OpenCL: {facility: facility(runtime, "OpenCL C: Reinterpreting Data as Another Type"), text: "as_$R(x)"},
				device.SYCL:   {facility: facility(runtime, "SYCL 2020: Vector types"), text: "sycl::bit_cast<$R>(x)"},
				device.CUDA:   {facility: facility(runtime, languages[device.CUDA].section), text: cudaReinterpretations[[2]number.Type{from, to}]},
				device.Vulkan: {facility: facility(runtime, "SPIR-V: OpBitcast").Directing(keepEveryValue), text: glslBitcast(from, to)},
			}[runtime]
			if from == to || from.Size() != to.Size() || s.text == "" {
				continue
			}
			checks = append(checks, elementwise.Check{
				Name: "as_" + to.String(), Type: from.String(), Facility: s.facility, Uses: []number.Type{from, to}, Batch: "from-" + from.String(),
				Inputs: inputs(from, from),
				Overloads: func(p elementwise.Plan) []elementwise.Overload {
					if languages[runtime].isShader {
						return []elementwise.Overload{callOf(s.text, from, to, sameBits(p, from, to)).At(p.Widths()...)}
					}
					call := callOf(s.text, from, to, number.Exactly)
					overload := call.At(p.Widths()...)
					if slices.Contains(p.Widths(), 3) {
						shortened := call.Form(3)
						shortened.Name, shortened.Operands[0].Width = "v4-to-v3", 4
						overload.Forms = append(overload.Forms, shortened)
					}
					return []elementwise.Overload{overload}
				},
			})
		}
	}
	return checks
}

// glslBitcast leaves out pairs of integers, for which a constructor does that.
func glslBitcast(from, to number.Type) string {
	if from.IsFloat() == to.IsFloat() || from.Size() != to.Size() {
		return ""
	}
	name := strings.NewReplacer("half", "float16", "int32", "int").Replace
	target := name(to.String())
	return name(from.String()) + "BitsTo" + strings.ToUpper(target[:1]) + target[1:] + "(x)"
}

// sameBits lets a shader make a NaN quiet, and do as it likes with the special values that it cannot be asked to keep.
func sameBits(p elementwise.Plan, from, to number.Type) func(uint64) number.Want {
	floating := from
	if to.IsFloat() {
		floating = to
	}
	finiteOnly := p.Arithmetic(floating).FiniteOnly
	return func(bits uint64) number.Want {
		switch magnitude := bits &^ floating.SignBit(); {
		case finiteOnly && (magnitude >= floating.Highest() || bits == floating.SignBit()):
			return undefined
		case magnitude > floating.Highest():
			return number.Exactly(bits).Or(number.Exactly(bits | floating.NaNs()[0]))
		default:
			return number.Exactly(bits)
		}
	}
}

var (
	clBFloat16 = elementwise.Facility{
		Sections: map[string]string{device.OpenCL: "cl_intel_bfloat16_conversions"}, Requires: []string{"cl_intel_bfloat16_conversions"},
	}
	syclBFloat16 = elementwise.Facility{
		Sections: map[string]string{device.SYCL: "sycl_ext_oneapi_bfloat16"}, Headers: []string{"sycl/ext/oneapi/bfloat16.hpp"},
	}
	cudaBFloat16 = elementwise.Facility{
		Sections: map[string]string{device.CUDA: "CUDA Math API: Bfloat16 Precision Conversion"}, Headers: []string{"cuda_bf16.h"},
	}
)

// bfloat16Row converts to or from bfloat16, whose bits kernels hold in a 16-bit integer.
type bfloat16Row struct {
	from, to number.Type
	mode     mode
	spelling
}

func bfloat16Table() []bfloat16Row {
	const bfloat16, float = number.BFloat16, number.Float
	rows := []bfloat16Row{
		{float, bfloat16, mode{}, spelling{clBFloat16, "intel_convert_bfloat16$n_as_ushort$n(x)", false}},
		{bfloat16, float, mode{}, spelling{clBFloat16, "intel_convert_as_bfloat16$n_float$n(x)", false}},
		{float, bfloat16, mode{}, spelling{syclBFloat16, "sycl::bit_cast<u16>(sycl::ext::oneapi::bfloat16(x))", true}},
		{bfloat16, float, mode{}, spelling{syclBFloat16, "sycl::bit_cast<sycl::ext::oneapi::bfloat16>(x)", true}},
		{float, bfloat16, mode{}, spelling{cudaBFloat16, "__bfloat16_as_ushort(__float2bfloat16(x))", true}},
		{number.Double, bfloat16, mode{}, spelling{cudaBFloat16, "__bfloat16_as_ushort(__double2bfloat16(x))", true}},
		{bfloat16, float, mode{}, spelling{cudaBFloat16, "__bfloat162float(__ushort_as_bfloat16(x))", true}},
	}
	for _, m := range namedModes {
		for _, other := range []number.Type{number.Int16, number.Uint16, number.Int32, number.Uint32, number.Int64, number.Uint64, float} {
			narrow := "__bfloat16_as_ushort(__" + cudaNames[other] + "2bfloat16" + m.cudaSuffix() + "(x))"
			rows = append(rows, bfloat16Row{other, bfloat16, m, spelling{cudaBFloat16, narrow, true}})
			if other != float {
				widen := "__bfloat162" + cudaNames[other] + m.cudaSuffix() + "(__ushort_as_bfloat16(x))"
				rows = append(rows, bfloat16Row{bfloat16, other, m, spelling{cudaBFloat16, widen, true}})
			}
		}
	}
	return rows
}

func heldAs(typ number.Type) number.Type {
	if typ == number.BFloat16 {
		return number.Uint16
	}
	return typ
}

func bfloat16Checks(runtime string) (checks []elementwise.Check) {
	for _, row := range bfloat16Table() {
		if !row.facility.IsIn(runtime) {
			continue
		}
		checks = append(checks, elementwise.Check{
			Name: row.to.String() + row.mode.suffix(), Type: row.from.String(), Facility: row.facility, Batch: "bfloat16",
			Uses: []number.Type{heldAs(row.from), heldAs(row.to)}, Inputs: inputs(row.from, row.to),
			Overloads: func(p elementwise.Plan) []elementwise.Overload {
				return []elementwise.Overload{callOf(row.text, heldAs(row.from), heldAs(row.to), row.want(p)).At(row.widths(p)...)}
			},
		})
	}
	return checks
}

// want states what is wanted of a bfloat16 in terms of its bits.
func (row bfloat16Row) want(p elementwise.Plan) func(uint64) number.Want {
	c := newConversion(p, row.from, row.to, row.mode)
	// Intel's extensions do not say that denormals survive, and its processors' own instruction flushes them.
	c.source.Flushes, c.destination.Flushes = !row.facility.IsIn(device.CUDA), !row.facility.IsIn(device.CUDA)
	if row.to != number.BFloat16 {
		return c.want
	}
	infinity, sign := float64(row.to.Highest()), float64(row.to.SignBit())
	return func(bits uint64) number.Want {
		var choices []number.Want
		for _, choice := range c.want(bits).Choices() {
			switch choice.Rule {
			case number.RuleNaN:
				choices = append(choices, number.Between(infinity+1, sign-1), number.Between(sign+infinity+1, sign+sign-1))
			case number.RuleRange:
				choices = append(choices, number.Exactly(0), number.Exactly(row.to.SignBit()))
			default:
				choices = append(choices, choice)
			}
		}
		return number.AnyOf(choices[0], choices[1:]...)
	}
}
