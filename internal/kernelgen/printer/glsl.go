package printer

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// GLSL is a compute shader for Vulkan. It has neither pointers nor unions, and a source holds one program.
// lower.go rewrites what else it lacks, and shader.go writes its arguments.
var GLSL = &Language{
	Dialect: operations.GLSL, RequiresSubGroupSize: true, isShader: true,
	preludes: []prelude{
		{``, "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : require"},
		{`controlBarrier`, "#extension GL_KHR_memory_scope_semantics : require"},
		{`[sS]ubgroup`, "#extension GL_KHR_shader_subgroup_basic : require\n#extension GL_EXT_shader_subgroup_extended_types_int64 : require"},
		{`subgroupA(ll|ny)`, "#extension GL_KHR_shader_subgroup_vote : require"},
		{`subgroupBroadcast`, "#extension GL_KHR_shader_subgroup_ballot : require"},
		{`subgroupShuffle`, "#extension GL_KHR_shader_subgroup_shuffle : require"},
		{`subgroup\w*(Add|Min|Max|Xor)\(`, "#extension GL_KHR_shader_subgroup_arithmetic : require"},
		{`maximally_reconverges`, "#extension GL_EXT_maximal_reconvergence : require"},
		// Every float is finite and normal, but conversions must round to nearest, and zeros keep their signs.
		{`float|double|\bd?vec|\.\d\d(f|LF)`, "#pragma float_controls rte special_values"},
	},

	numbers: map[number.Type]string{
		number.Int8: "int8_t", number.Uint8: "uint8_t", number.Int16: "int16_t", number.Uint16: "uint16_t", number.Int32: "int", number.Uint32: "uint",
		number.Int64: "int64_t", number.Uint64: "uint64_t", number.Float: "float", number.Double: "double",
	},
	suffixes: map[number.Type]string{
		number.Int32: "", number.Uint32: "u", number.Int64: "L", number.Uint64: "UL", number.Float: "f", number.Double: "LF",
	},
	vectorValue: "$T($0)", structValue: "$T($0)", swizzleValue: "$0",

	operators: map[kg.Op]string{
		kg.Convert: "$T($0)", kg.Min: "min($0, $1)", kg.Max: "max($0, $1)",

		kg.LocalID: "gl_LocalInvocationID.$0", kg.GlobalID: "gl_GlobalInvocationID.$0", kg.GroupID: "gl_WorkGroupID.$0",
		kg.LocalSize: "gl_WorkGroupSize.$0", kg.GlobalSize: "gl_NumWorkGroups.$0 * gl_WorkGroupSize.$0", kg.GroupCount: "gl_NumWorkGroups.$0",
		kg.SubGroupID: "gl_SubgroupID", kg.LaneID: "gl_SubgroupInvocationID", kg.SubGroupSize: "gl_SubgroupSize",
	},
	vectorOperators: map[kg.Op]string{
		kg.Less: "-$T(lessThan($0, $1))", kg.LessEqual: "-$T(lessThanEqual($0, $1))", kg.Equal: "-$T(equal($0, $1))", kg.NotEqual: "-$T(notEqual($0, $1))",
		kg.Blend: "mix($2, $1, is_set($0))", kg.Any: "any(is_set($0))", kg.All: "all(is_set($0))",
	},
	dimensions: [3]string{"x", "y", "z"},

	table: "const ", localArray: "shared $0;",

	barrier:         "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, $0, gl_SemanticsAcquireRelease);",
	subGroupBarrier: "controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, $0, gl_SemanticsAcquireRelease);",
	localFence:      "gl_StorageSemanticsShared", globalFence: "gl_StorageSemanticsBuffer", fenceSeparator: " | ",
	atomics: map[kg.Op]string{
		kg.Add: "atomicAdd($0, $1)", kg.Sub: "atomicAdd($0, -($1))", kg.Min: "atomicMin($0, $1)", kg.Max: "atomicMax($0, $1)",
		kg.And: "atomicAnd($0, $1)", kg.Or: "atomicOr($0, $1)", kg.Xor: "atomicXor($0, $1)",
		kg.Set: "atomicExchange($0, $1)", kg.CompareExchange: "atomicCompSwap($0, $2, $1)",
	},
}

// nativeWidth is the length of GLSL's longest vectors. Longer ones are structs.
const nativeWidth = 4

var vectorPrefixes = map[number.Type]string{
	number.Int8: "i8", number.Uint8: "u8", number.Int16: "i16", number.Uint16: "u16", number.Int32: "i", number.Uint32: "u",
	number.Int64: "i64", number.Uint64: "u64", number.Double: "d",
}

// glslFunction does what no operator or built-in of GLSL is sure to do. In body, $T is the type of
// the parameters a, b and c, and $0 its number of bits.
type glslFunction struct {
	name, body string
	// takesVectors is set if the body is right for vectors too.
	takesVectors bool
}

// glslFunctionFor finds the function for an operation on a type, if it needs one.
func glslFunctionFor(op kg.Op, t number.Type) (f glslFunction, needed bool) {
	switch {
	case t.IsFloat():
		f, needed = floatFunctions[op]
	case op == kg.Rem && t.IsSigned():
		// The operator is undefined for negative operands.
		return glslFunction{"remainder", "return a - a / b * b;", true}, true
	case t.Bits() == 64 && longFunctions[op].name != "":
		return longFunctions[op], true
	case op == kg.MulHigh && t.Bits() == 32:
		return glslFunction{"mul_hi", "$T high, low; umulExtended(a, b, high, low); return high;", true}, true
	default:
		f, needed = integerFunctions[op]
	}
	return f, needed
}

var integerFunctions = map[kg.Op]glslFunction{
	kg.PopCount:     {"popcount", "return $T(bitCount(uint(a)));", false},
	kg.LeadingZeros: {"leading_zeros", "return $T($0 - 1 - findMSB(uint(a)));", false},
	kg.MulHigh:      {"mul_hi", "return $T(uint(a) * uint(b) >> $0);", false},
	kg.Rotate:       {"rotate", "return a << (b & $T($0 - 1)) | a >> (-b & $T($0 - 1));", true},
	kg.AddSat:       {"add_sat", "return a + min(b, ~a);", true},
	kg.SubSat:       {"sub_sat", "return max(a, b) - b;", true},
}

// Vulkan counts and multiplies wide only in 32 bits.
var longFunctions = map[kg.Op]glslFunction{
	kg.PopCount:     {"popcount", "return $T(bitCount(uint(a)) + bitCount(uint(a >> 32)));", false},
	kg.LeadingZeros: {"leading_zeros", "return $T(a >> 32 != 0 ? 31 - findMSB(uint(a >> 32)) : 63 - findMSB(uint(a)));", false},
	kg.MulHigh: {"mul_hi", "$T a0 = $T(uint(a)), b0 = $T(uint(b)), middle = (a >> 32) * b0 + (a0 * b0 >> 32); " +
		"return (a >> 32) * (b >> 32) + (middle >> 32) + (a0 * (b >> 32) + $T(uint(middle)) >> 32);", false},
}

// Without precise, a compiler may rearrange arithmetic. The built-ins abs and clamp may lose the sign of a zero, and
// fma may round twice. The generator gives fma whole numbers, whose product and sum are exact in 64 bits.
var floatFunctions = map[kg.Op]glslFunction{
	kg.Add:   {"add", "precise $T r = a + b; return r;", true},
	kg.Sub:   {"subtract", "precise $T r = a - b; return r;", true},
	kg.Mul:   {"multiply", "precise $T r = a * b; return r;", true},
	kg.Abs:   {"magnitude", "precise $T r = a < 0 ? -a : a + 0; return r;", false},
	kg.Clamp: {"limited", "return a < b ? b : a > c ? c : a;", false},
	kg.Fma: {"fused", "int64_t whole = int64_t(a) * int64_t(b) + int64_t(c); precise $T r = a * b + c; " +
		"return whole != 0 && a == trunc(a) && b == trunc(b) && c == trunc(c) ? $T(whole) : r;", false},
}
