package printer

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// CUDA is CUDA C++ for NVRTC, with no header. Its vectors are aligned structs.
var CUDA = &Language{
	Dialect: operations.CUDAWarp,
	preludes: []prelude{
		{``, "using i8 = signed char; using i16 = short; using i64 = long long;\n" +
			"using u8 = unsigned char; using u16 = unsigned short; using u32 = unsigned; using u64 = unsigned long long;"},
		{`bits_of\(`, "__device__ inline u32 bits_of(float x) { return __float_as_uint(x); }\n" +
			"__device__ inline u64 bits_of(double x) { return __double_as_longlong(x); }"},
		{`popcount\(`, "template <class T> __device__ T popcount(T x) { return sizeof x == 8 ? __popcll(x) : __popc(x); }"},
		{`leading_zeros\(`, "template <class T> __device__ T leading_zeros(T x) {\n" +
			"  return sizeof x == 8 ? __clzll(x) : __clz(x) - 32 + 8 * sizeof x;\n}"},
		{`mul_hi\(`, "template <class T> __device__ T mul_hi(T a, T b) {\n" +
			"  if constexpr (sizeof a == 8) return __umul64hi(a, b);\n  else return u64(a) * b >> 8 * sizeof a;\n}"},
		{`rotate\(`, "template <class T> __device__ T rotate(T x, T n) {\n" +
			"  constexpr u32 last = 8 * sizeof x - 1;\n  return x << (n & last) | x >> (-n & last);\n}"},
		{`add_sat\(`, "template <class T> __device__ T add_sat(T a, T b) { return T(a + b) < a ? T(-1) : T(a + b); }"},
		{`sub_sat\(`, "template <class T> __device__ T sub_sat(T a, T b) { return a < b ? 0 : a - b; }"},
		{`thread_rank\(`, "__device__ inline u32 thread_rank() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }"},
	},

	numbers: shortNumbers,
	suffixes: map[number.Type]string{
		number.Int32: "", number.Uint32: "u", number.Int64: "LL", number.Uint64: "ULL", number.Float: "f", number.Double: "",
	},
	vectorType: "$0x$1", vectorDefinition: "struct alignas($2) $T { $0 s[$1]; };", scalarises: true,
	vectorValue: "$T{{$0}}", structValue: "$T{$0}", component: "$0.s[$1]", componentFormat: "%d",

	operators: map[kg.Op]string{
		kg.Bits: "bits_of($0)",
		kg.Min:  "($T)min($0, $1)", kg.Max: "($T)max($0, $1)", kg.PopCount: "popcount($0)", kg.LeadingZeros: "leading_zeros($0)",
		kg.MulHigh: "mul_hi($0, $1)", kg.Rotate: "rotate($0, $1)", kg.AddSat: "add_sat($0, $1)", kg.SubSat: "sub_sat($0, $1)",
		kg.Fma: "fma($0, $1, $2)", kg.Abs: "fabs($0)", kg.Clamp: "fmin(fmax($0, $1), $2)",
		kg.LocalID: "threadIdx.$0", kg.GlobalID: "blockIdx.$0 * blockDim.$0 + threadIdx.$0", kg.GroupID: "blockIdx.$0",
		kg.LocalSize: "blockDim.$0", kg.GlobalSize: "gridDim.$0 * blockDim.$0", kg.GroupCount: "gridDim.$0",
		kg.SubGroupID: "thread_rank() / 32u", kg.LaneID: "thread_rank() % 32u", kg.SubGroupSize: "($T)warpSize",
	},
	dimensions:     [3]string{"x", "y", "z"},
	spaces:         map[kg.Space]string{kg.Constant: "const "},
	genericAddress: "&$0",
	restrict:       "__restrict__ ",

	kernel:     `extern "C" __global__ void $0($1)`,
	function:   "__device__ ",
	inlining:   map[kg.Inlining]string{kg.AlwaysInline: "__forceinline__ ", kg.NeverInline: "__noinline__ "},
	table:      "__constant__ ",
	localArray: "__shared__ $0;",

	barrier: "__syncthreads();", subGroupBarrier: "__syncwarp();",
	atomics: map[kg.Op]string{
		kg.Add: "atomicAdd(&$0, $1)", kg.Sub: "atomicSub(&$0, $1)", kg.Min: "atomicMin(&$0, $1)", kg.Max: "atomicMax(&$0, $1)",
		kg.And: "atomicAnd(&$0, $1)", kg.Or: "atomicOr(&$0, $1)", kg.Xor: "atomicXor(&$0, $1)",
		kg.Set: "atomicExch(&$0, $1)", kg.CompareExchange: "atomicCAS(&$0, $2, $1)",
	},
	wholeMask: "0xffffffffu", partition: "const u32 $0 = __ballot_sync(0xffffffffu, $1);",
}
