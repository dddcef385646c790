package integer

import (
	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

var faults = []*fault.Fault{
	{
		Name: "add-sat-one-pair", Mistake: "add_sat of two 8-bit values is wrong for 93 + 35 alone",
		Tests: `^integer/add_sat/int8$`,
		Launch: elementwise.Miscompute(2, func(in elementwise.Operands, sum uint64) uint64 {
			if in[0] == 93 && in[1] == 35 {
				return 128
			}
			return sum
		}),
	},
	{
		Name: "mul-hi-loses-carry", Mistake: "mul_hi of 64-bit values drops the carry from the low words when both are full",
		Tests: `^integer/mul_hi/uint64$`,
		Launch: elementwise.Miscompute(2, func(in elementwise.Operands, high uint64) uint64 {
			if uint32(in[0]&in[1]) == 0xFFFFFFFF && high > 0 {
				return high - 1
			}
			return high
		}),
	},
	{
		Name: "clz-of-zero", Mistake: "clz of a 32-bit zero is 31",
		Tests:  `^integer/clz/uint32$`,
		Launch: elementwise.Miscompute(1, func(_ elementwise.Operands, count uint64) uint64 { return min(count, 31) }),
	},
	{
		Name: "signed-sum-saturates", Mistake: "a signed sum of shorts saturates where it must wrap", Tests: `^integer/add/int16$`, Runtimes: fault.OnVulkan,
		Launch: elementwise.Miscompute(2, func(in elementwise.Operands, sum uint64) uint64 {
			if in[0] < 0x8000 && in[1] < 0x8000 {
				return min(sum, 0x7FFF)
			}
			return sum
		}),
	},
	{
		Name: "find-msb-ignores-sign", Mistake: "findMSB of a negative int finds its sign bit", Tests: `^integer/find_msb/int32$`, Runtimes: fault.OnVulkan,
		Text: fault.Replace(`(\bint r;\s*r = findMSB)\(x\)`, "$1(uint(x))"),
	},
	{
		Name: "rhadd-v3-truncates", Mistake: "rhadd rounds down in the last element of a vector of three shorts",
		Tests: `^integer/rhadd/int16$`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`short3 r;\s*r = rhadd\(x, y\);`, "$0 r.z = hadd(x.z, y.z);"),
	},
	{
		Name: "all-reads-padding", Mistake: "all of a vector of three looks at its fourth, unused element",
		Tests: `^integer/all/int32$`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`int3 x = \*\(GLOBAL const int3 \*\)`, "int4 x = *(GLOBAL const int4 *)"),
	},
	{
		Name: "select-vector-tests-nonzero", Mistake: "select of eight floats asks whether the mask is zero, as a scalar does",
		Tests: `^integer/select/float$`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`(float8 r;\s*r = select\(x, y, z)`, "$1 != 0"),
	},
}
