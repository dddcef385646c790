package generated

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
)

// A wrong value can make a condition divergent. So faults in control flow go only in
// themes that have no barriers, and the others are kept to CPUs where they could meet one.
var faults = []*fault.Fault{
	{
		Name: "generated-lost-continue", Mistake: "a continue is dropped", Tests: `^generated/v1/control/`,
		Text: fault.Replace(`\bcontinue;`, ";"),
	},
	{
		Name: "generated-lost-return", Mistake: "a work-item that has returned goes on", Tests: `^generated/v1/control/`,
		Text: fault.Replace(`\breturn;`, ";"),
	},
	{
		Name: "generated-lost-goto", Mistake: "a jump out of several blocks is dropped", Tests: `^generated/v1/control/`,
		Text: fault.Replace(`goto after_\w+;|after_\w+ = true;`, ";"),
	},
	{
		Name: "generated-no-fall-through", Mistake: "a case does not fall through to the next", Tests: `^generated/v1/vectors/`,
		Text: fault.Replace(`\}(\s+(case \d+|default):)`, "break; }$1"),
	},
	{
		Name: "generated-short-count-down", Mistake: "a loop that counts down stops one round early", Tests: `^generated/v1/control/`,
		Text: fault.Replace(`; (n\d+) > `, "; $1 > 1 + "),
	},
	{
		Name: "generated-zero-extension", Mistake: "a short is widened without its sign", Tests: `^generated/v1/arithmetic/`,
		Text: fault.Replace(`\(int\)\((short|i16)\)`, "(int)(unsigned short)", `bitfieldExtract\(`, "0xffff & bitfieldExtract("),
	},
	{
		Name: "generated-unfused-fma", Mistake: "fma rounds its product", Tests: `^generated/v1/(arithmetic|vectors)/`, Runtimes: fault.OnOpenCL,
		Text: fault.Replace(`\bfma\(`, "UNFUSED(", `\A`, "#pragma OPENCL FP_CONTRACT OFF\n#define UNFUSED(a, b, c) ((a) * (b) + (c))\n"),
	},
	{
		Name: "generated-swapped-swizzle", Mistake: "a swizzle exchanges its first two components", Tests: `^generated/v1/vectors/`,
		Runtimes: []string{device.OpenCL, device.SYCL},
		Text:     fault.Replace(`\.s([0-9a-f])([0-9a-f])`, ".s$2$1", `swizzle<(\d+),(\d+)`, "swizzle<$2,$1"),
	},
	{
		Name: "generated-short-struct", Mistake: "only the first 16 bytes of a struct that is passed by value arrive",
		Tests: `^generated/v1/aggregates/`, CPUOnly: true, Launch: truncateArguments,
	},
	{
		Name: "generated-lost-barrier", Mistake: "barriers are dropped", Tests: `^generated/v1/exchange/`,
		Text: fault.Replace(`(\bbarrier|controlBarrier|__syncthreads|sycl::group_barrier)\(.*\);`, ";"),
	},
	{
		Name: "generated-atomic-or", Mistake: "an atomic xor is an or", Tests: `^generated/v1/atomics/`, CPUOnly: true,
		Text: fault.Replace(`(atomic|fetch)_xor\(`, "${1}_or(", `atomicXor`, "atomicOr"),
	},
	{
		Name: "generated-exclusive-scan", Mistake: "an inclusive scan leaves out the lane's own value",
		Tests: `^generated/v1/(sub|work)-groups/`, CPUOnly: true, Runtimes: fault.OnC,
		Text: fault.Replace(`scan_inclusive`, "scan_exclusive", `inclusive_scan`, "exclusive_scan"),
	},
	{
		// None of the default level's programs that GLSL can express has an inclusive scan.
		Name: "generated-inclusive-scan", Mistake: "an exclusive scan takes in the lane's own value",
		Tests: `^generated/v1/sub-groups/`, CPUOnly: true, Runtimes: fault.OnVulkan,
		Text: fault.Replace(`subgroupExclusive`, "subgroupInclusive"),
	},
}

func truncateArguments(launch device.Launch, run func(device.Launch) error) error {
	const kept = 16
	for i, arg := range launch.Args {
		if arg.Kind == device.Scalar && len(arg.Data) > kept {
			launch.Args[i].Data = slices.Concat(arg.Data[:kept], make([]byte, len(arg.Data)-kept))
		}
	}
	return run(launch)
}
