package convert

import (
	"math"

	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

var faults = []*fault.Fault{
	{
		Name: "int64-to-float-rounds-twice", Mistake: "a 64-bit integer is rounded to double on its way to float",
		Tests: `^convert/float/int64$`, Runtimes: fault.OnC,
		Launch: elementwise.Miscompute(1, func(in elementwise.Operands, _ uint64) uint64 {
			return number.Float.FromFloat(float64(int64(in[0])))
		}),
	},
	{
		Name: "rte-ties-away", Mistake: "a double that lies halfway between two integers is rounded away from zero",
		Tests: `^convert/int32_rte/double$`,
		Launch: elementwise.Miscompute(1, func(in elementwise.Operands, result uint64) uint64 {
			if x := number.Double.Float(in[0]); math.Abs(x) < 1<<30 {
				return number.Int32.FromInt(int64(math.Round(x)))
			}
			return result
		}),
	},
	{
		Name: "rtz-overflows", Mistake: "a double that is too large for float becomes infinite, although it is rounded toward zero",
		Tests: `^convert/float_rtz/double$`,
		Launch: elementwise.Miscompute(1, func(in elementwise.Operands, result uint64) uint64 {
			if number.Double.Float(in[0]) >= 0x1p128 {
				return number.Float.Highest()
			}
			return result
		}),
	},
	{
		Name: "saturation-misses-its-bound", Mistake: "the float 2^32, and no other, wraps to 0 instead of saturating",
		Tests: `^convert/uint32_sat/float$`, Runtimes: fault.OnOpenCL,
		Launch: elementwise.Miscompute(1, func(in elementwise.Operands, result uint64) uint64 {
			if number.Float.Float(in[0]) == 0x1p32 {
				return 0
			}
			return result
		}),
	},
	{
		Name: "rte-conversion-rounds-twice", Mistake: "under rounding to nearest, a 64-bit integer is rounded to double on its way to float",
		Tests: `^convert/float_rte/uint64$`, Runtimes: fault.OnVulkan,
		Launch: elementwise.Miscompute(1, func(in elementwise.Operands, _ uint64) uint64 {
			return number.Float.FromFloat(float64(in[0]))
		}),
	},
	{
		Name: "pack-truncates", Mistake: "packUnorm4x8 truncates", Tests: `^convert/pack_unorm8/float$`, Runtimes: fault.OnVulkan,
		Text: fault.Replace(`packUnorm4x8\(v\)`, "packUnorm4x8(v - 0.5 / 255)"),
	},
	{
		Name: "vstore-half-flushes", Mistake: "vstore_half flushes the least denormal to zero when it rounds upward",
		Tests: `^convert/vstore_half_values_rtp/float$`, Runtimes: fault.OnOpenCL,
		Launch: elementwise.Miscompute(1, func(_ elementwise.Operands, result uint64) uint64 {
			if result == 1 {
				return 0
			}
			return result
		}),
	},
	{
		Name: "vstore3-writes-four", Mistake: "vstore3 of shorts to local memory writes a fourth element",
		Tests: `^convert/vstore/int16$`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`vstore3\(x, z, local_slab \+ y\);`, "$0 local_slab[y + 3 * z + 3] = 0;"),
	},
	{
		Name: "vload-ignores-misalignment", Mistake: "vload8 of floats rounds a global address down to a multiple of 8 bytes",
		Tests: `^convert/vload/float$`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`vload8\(z, xs \+ i \+ y\)`, "vload8(z, xs + i + (y & ~1))"),
	},
}
