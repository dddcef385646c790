package printer

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// SYCL is SYCL 2020, with the macros of package device/sycl.
var SYCL = &Language{
	Dialect: operations.SYCL, RequiresSubGroupSize: true,
	preludes: []prelude{
		// Vectors and built-in functions have no narrower header that stays the same between releases.
		{`sycl::(vec<|(min|max|popcount|clz|mul_hi|rotate|add_sat|sub_sat|fma|fabs|clamp)\()`, "#include <sycl/sycl.hpp>"},
		{`group_barrier`, "#include <sycl/group_barrier.hpp>"},
		{`_group\(item\.|_group\(part|group_broadcast|permute_group`, "#include <sycl/group_algorithm.hpp>"},
		{`ballot_group`, "#include <sycl/ext/oneapi/experimental/ballot_group.hpp>"},
		{`atomic<`, "#include <sycl/atomic_ref.hpp>\n" +
			"template <bool local, class T> auto atomic(T &place) {\n" +
			"  constexpr auto scope = local ? sycl::memory_scope::work_group : sycl::memory_scope::device;\n" +
			"  constexpr auto space = local ? sycl::access::address_space::local_space : sycl::access::address_space::global_space;\n" +
			"  return sycl::atomic_ref<T, sycl::memory_order::relaxed, scope, space>(place);\n}"},
		{`compare_exchange\(`, "template <class Atomic, class T> T compare_exchange(Atomic place, T expected, T desired) {\n" +
			"  place.compare_exchange_strong(expected, desired);\n  return expected;\n}"},
		{``, "using i8 = std::int8_t; using i16 = std::int16_t; using i64 = std::int64_t;\n" +
			"using u8 = std::uint8_t; using u16 = std::uint16_t; using u32 = std::uint32_t; using u64 = std::uint64_t;"},
	},

	numbers:    shortNumbers,
	suffixes:   map[number.Type]string{number.Int32: "", number.Uint32: "u", number.Float: "f", number.Double: ""},
	vectorType: "$0x$1", vectorDefinition: "using $T = sycl::vec<$0, $1>;",
	vectorValue: "$T($0)", structValue: "$T{$0}",
	component: "$0[$1]", swizzle: "$0.swizzle<$1>()", componentFormat: "%d", componentSeparator: ",", swizzleValue: "$T($0)",

	operators: map[kg.Op]string{
		kg.Bits: "sycl::bit_cast<$T>($0)",
		kg.Min:  "sycl::min($0, $1)", kg.Max: "sycl::max($0, $1)", kg.PopCount: "sycl::popcount($0)", kg.LeadingZeros: "sycl::clz($0)",
		kg.MulHigh: "sycl::mul_hi($0, $1)", kg.Rotate: "sycl::rotate($0, $1)",
		kg.AddSat: "sycl::add_sat($0, $1)", kg.SubSat: "sycl::sub_sat($0, $1)",
		kg.Fma: "sycl::fma($0, $1, $2)", kg.Abs: "sycl::fabs($0)", kg.Clamp: "sycl::clamp($0, $1, $2)",
		kg.LocalID: "($T)item.get_local_id($0)", kg.GlobalID: "($T)item.get_global_id($0)", kg.GroupID: "($T)item.get_group($0)",
		kg.LocalSize: "($T)item.get_local_range($0)", kg.GlobalSize: "($T)item.get_global_range($0)",
		kg.GroupCount: "($T)item.get_group_range($0)",
		kg.SubGroupID: "item.get_sub_group().get_group_linear_id()", kg.LaneID: "item.get_sub_group().get_local_linear_id()",
		kg.SubGroupSize: "item.get_sub_group().get_local_linear_range()",
	},
	vectorOperators: map[kg.Op]string{
		kg.Convert: "$0.convert<$T::element_type>()", kg.Blend: "sycl::select($2, $1, $0)",
		kg.Any: "sycl::any($0) != 0", kg.All: "sycl::all($0) != 0",
	},
	// Implementations differ on whether the automatic mode goes by the old type or the new.
	vectorTruncation: "$0.convert<$T::element_type, sycl::rounding_mode::rtz>()",
	// The last dimension varies fastest.
	dimensions:     [3]string{"2", "1", "0"},
	spaces:         map[kg.Space]string{kg.Constant: "const "},
	genericAddress: "&$0",
	restrict:       "__restrict ",
	// SYCL's functions take references, which a volatile variable does not bind to.
	volatileValue: "($T)$0",

	kernel: "KERNEL_WITH(($2), $0, $1)", subGroupSize: "[[sycl::reqd_sub_group_size($0)]]",
	function:         "static ",
	inlining:         map[kg.Inlining]string{kg.AlwaysInline: "__attribute__((always_inline)) ", kg.NeverInline: "__attribute__((noinline)) "},
	contextParameter: "sycl::nd_item<3> item", contextArgument: "item",
	table:          "static constexpr ",
	localParameter: "sycl::local_accessor<$T> $0_memory", localStart: "$T *$0 = &$0_memory[0];",

	barrier: "sycl::group_barrier(item.get_group());", subGroupBarrier: "sycl::group_barrier(item.get_sub_group());",
	atomics: map[kg.Op]string{
		kg.Add: "atomic<$3>($0).fetch_add($1)", kg.Sub: "atomic<$3>($0).fetch_sub($1)",
		kg.Min: "atomic<$3>($0).fetch_min($1)", kg.Max: "atomic<$3>($0).fetch_max($1)",
		kg.And: "atomic<$3>($0).fetch_and($1)", kg.Or: "atomic<$3>($0).fetch_or($1)", kg.Xor: "atomic<$3>($0).fetch_xor($1)",
		kg.Set: "atomic<$3>($0).exchange($1)", kg.CompareExchange: "compare_exchange(atomic<$3>($0), $2, $1)",
	},
	atomicSpaces: map[kg.Space]string{kg.Local: "true", kg.Global: "false"},
	workGroup:    "item.get_group()", subGroup: "item.get_sub_group()",
	partition: "const auto $0 = sycl::ext::oneapi::experimental::get_ballot_group(item.get_sub_group(), $1);",
}
