package printer

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// OpenCL is OpenCL C, from version 1.1 on.
var OpenCL = &Language{
	Dialect: operations.OpenCL, PunsUnions: true, RequiresSubGroupSize: true,
	preludes: []prelude{
		{`double`, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable"},
		{`sub_group`, "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif"},
		// Only programs of one dimension broadcast over a work-group.
		{`BY_LOCAL_ID`, "#define BY_LOCAL_ID(function, x, id) function(x, id)"},
	},

	numbers: map[number.Type]string{
		number.Int8: "char", number.Uint8: "uchar", number.Int16: "short", number.Uint16: "ushort", number.Int32: "int", number.Uint32: "uint",
		number.Int64: "long", number.Uint64: "ulong", number.Float: "float", number.Double: "double",
	},
	suffixes: map[number.Type]string{
		number.Int32: "", number.Uint32: "u", number.Int64: "L", number.Uint64: "UL", number.Float: "f", number.Double: "",
	},
	vectorType: "$0$1", vectorValue: "($T)($0)", structValue: "($T){$0}",
	component: "$0.s$1", swizzle: "$0.s$1", componentFormat: "%x", swizzleValue: "$0",

	operators: map[kg.Op]string{
		kg.Bits: "as_$T($0)", kg.ShiftLeftMod: "$0 << $1", kg.ShiftRightMod: "$0 >> $1",
		kg.Min: "min($0, $1)", kg.Max: "max($0, $1)", kg.PopCount: "popcount($0)", kg.LeadingZeros: "clz($0)",
		kg.MulHigh: "mul_hi($0, $1)", kg.Rotate: "rotate($0, $1)", kg.AddSat: "add_sat($0, $1)", kg.SubSat: "sub_sat($0, $1)",
		kg.Fma: "fma($0, $1, $2)", kg.Abs: "fabs($0)", kg.Clamp: "clamp($0, $1, $2)",
		kg.LocalID: "($T)get_local_id($0)", kg.GlobalID: "($T)get_global_id($0)", kg.GroupID: "($T)get_group_id($0)",
		kg.LocalSize: "($T)get_local_size($0)", kg.GlobalSize: "($T)get_global_size($0)", kg.GroupCount: "($T)get_num_groups($0)",
		kg.SubGroupID: "get_sub_group_id()", kg.LaneID: "get_sub_group_local_id()", kg.SubGroupSize: "get_sub_group_size()",
	},
	vectorOperators: map[kg.Op]string{
		kg.Convert: "convert_$T($0)", kg.Blend: "$0 ? $1 : $2", kg.Any: "any($0) != 0", kg.All: "all($0) != 0",
	},
	dimensions:     [3]string{"0", "1", "2"},
	spaces:         map[kg.Space]string{kg.Private: "private ", kg.Local: "local ", kg.Global: "global ", kg.Constant: "constant "},
	genericAddress: "($T)&$0",
	restrict:       "restrict ",

	kernel: "$2kernel void $0($1)", subGroupSize: "__attribute__((intel_reqd_sub_group_size($0))) ",
	inlining:       map[kg.Inlining]string{kg.AlwaysInline: "__attribute__((always_inline)) ", kg.NeverInline: "__attribute__((noinline)) "},
	table:          "constant ",
	localParameter: "local $T *$0", localArray: "local $0;",

	barrier: "barrier($0);", subGroupBarrier: "sub_group_barrier($0);",
	localFence: "CLK_LOCAL_MEM_FENCE", globalFence: "CLK_GLOBAL_MEM_FENCE", fenceSeparator: " | ",
	atomics: map[kg.Op]string{
		kg.Add: "atomic_add(&$0, $1)", kg.Sub: "atomic_sub(&$0, $1)", kg.Min: "atomic_min(&$0, $1)", kg.Max: "atomic_max(&$0, $1)",
		kg.And: "atomic_and(&$0, $1)", kg.Or: "atomic_or(&$0, $1)", kg.Xor: "atomic_xor(&$0, $1)",
		kg.Set: "atomic_xchg(&$0, $1)", kg.CompareExchange: "atomic_cmpxchg(&$0, $2, $1)",
	},
}
