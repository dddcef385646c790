package subgroup

import (
	"cmp"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
)

var faults = slices.Concat(widthFaults, signFaults, precisionFaults, identityFaults, routingFaults, shapeFaults, idFaults)

// miscompile is a fault in the collectives whose ids, after subgroup/, are matched whole by tests.
func miscompile(name, mistake, tests string, c call, runtimes ...string) *fault.Fault {
	return &fault.Fault{Name: name, Mistake: mistake, Tests: "^subgroup/" + tests + "$", Text: c.rewrite, Runtimes: runtimes}
}

// atAnySize ends the id of a test in its plain form.
const atAnySize = `/sg\w+`

var widthFaults = []*fault.Fault{
	miscompile("sum-64-in-32", "a 64-bit sum is made of 32-bit operands",
		"reduce_add/int64"+atAnySize, call{operand: "AS(int, given)"}),
	miscompile("shuffle-64-low-half", "a 64-bit shuffle moves only the low half",
		"shuffle/uint64"+atAnySize, call{then: "r = r & 0xffffffffu | x >> 32 << 32;"}),
	miscompile("product-24-bit", "a 32-bit product uses the 24-bit multiplier",
		"(non_uniform_)?reduce_mul/uint32"+atAnySize, call{operand: "given & 0xffffff"}),
	miscompile("byte-sum-saturates", "an 8-bit scan saturates instead of wrapping",
		"scan_inclusive_add/uint8"+atAnySize, call{then: "if (r < x) r = AS(T, 255);"}),
	miscompile("short-xor-in-byte", "a 16-bit xor is made in 8 bits",
		"(non_uniform_)?reduce_xor/uint16"+atAnySize, call{operand: "given & 0xff"}),
	miscompile("equal-ignores-high-half", "all-equal compares the low 32 bits of 64",
		"all_equal/u?int64"+atAnySize, call{operand: "given & 0xffffffffu"}),
	miscompile("match-ignores-top-bit", "match compares 63 bits of 64",
		"match_any/uint64"+atAnySize, call{operand: "given << 1"}),
	miscompile("predicate-in-byte", "a vote reads only the low byte of its predicate",
		"any/int32"+atAnySize, call{operand: "given & 0xff"}),
	miscompile("predicate-low-bit", "a ballot reads only the low bit of its predicate",
		"ballot/int32"+atAnySize, call{operand: "given & 1"}),
	miscompile("logical-as-bitwise", "a logical and looks at the low bit alone",
		`(non_uniform_)?reduce_logical_and/int32`+atAnySize, call{operand: "given & 1"}),
	miscompile("ballot-count-one-word", "a ballot's bits are counted in its first word only",
		"ballot_bit_count/uint32/sg64", call{operand: "given & (uint4)(~0u, 0, 0, 0)"}, device.OpenCL),
}

var signFaults = []*fault.Fault{
	miscompile("byte-max-zero-extended", "a signed byte is zero-extended for max",
		"reduce_max/int8"+atAnySize, call{operand: "given ^ 0x80", then: "r = AS(T, r ^ 0x80);"}),
	miscompile("short-min-sign-extended", "an unsigned short is sign-extended for a min scan",
		"scan_inclusive_min/uint16"+atAnySize, call{operand: "given ^ 0x8000", then: "r = AS(T, r ^ 0x8000);"}),
	miscompile("ulong-max-signed", "unsigned 64-bit values are compared as signed",
		"reduce_max/uint64"+atAnySize, call{operand: "given ^ AS(T, 1) << 63", then: "r ^= AS(T, 1) << 63;"}),
	miscompile("work-group-min-unsigned", "a work-group's signed min is compared as unsigned",
		"work_group_reduce_min/int32"+atAnySize, call{operand: "given ^ 0x80000000u", then: "r = AS(T, r ^ 0x80000000u);"}),
	miscompile("negative-predicate-false", "a negative predicate counts as false",
		"all/int32"+atAnySize, call{operand: "given > 0"}),
	miscompile("least-int-negated", "min is made by negating max, which loses the least int",
		"reduce_min/int32"+atAnySize, call{operand: "given == -2147483647 - 1 ? 2147483647 : given"}),
	miscompile("shuffle-loses-negative-zero", "a float shuffle adds zero, and turns -0 into +0",
		"shuffle_down/float"+atAnySize, call{operand: "given == 0.0f ? 0.0f : given"}),
	miscompile("rotate-by-magnitude", "a rotation by a negative distance goes the other way",
		"rotate/int32"+atAnySize, call{argument: "asked < 0 ? -asked : asked"}, device.OpenCL),
}

var precisionFaults = []*fault.Fault{
	miscompile("double-sum-in-float", "doubles are summed as floats",
		"reduce_add/double"+atAnySize, call{operand: "NARROW(given)"}),
	miscompile("double-product-in-float", "a scan of double products is rounded to float",
		"(non_uniform_)?scan_inclusive_mul/double"+atAnySize, call{then: "r = NARROW(r);"}),
	miscompile("float-scan-short-fraction", "a float scan drops four bits of its operands' fraction",
		"scan_exclusive_add/float"+atAnySize, call{operand: "BITS_FLOAT(FLOAT_BITS(given) & ~15u)"}),
	miscompile("long-max-through-double", "a 64-bit max goes through the 53 bits of a double",
		"scan_inclusive_max/int64"+atAnySize, call{operand: "given >> 53 == given >> 63 ? given : given & ~AS(T, 0x3ff)"}),
	miscompile("half-sum-in-bfloat", "halves are summed with the fraction of a bfloat16",
		"reduce_add/half"+atAnySize, call{operand: "BITS_FLOAT(FLOAT_BITS(AS(float, given)) & 0xffff0000u)"}),
	miscompile("broadcast-flushes-denormals", "a float broadcast goes through arithmetic that flushes denormals",
		"broadcast/float"+atAnySize, call{operand: "FLOAT_BITS(given) & 0x7f800000u ? given : BITS_FLOAT(FLOAT_BITS(given) & 0x80000000u)"}, fault.OnC...),
	miscompile("shuffle-rewrites-nan", "a float shuffle replaces a NaN's payload",
		"shuffle_xor/float"+atAnySize, call{operand: "given != given ? BITS_FLOAT(0x7fc00000u) : given"}),
	miscompile("max-assumes-finite", "a float max clamps infinity to the greatest finite value",
		"reduce_max/float"+atAnySize, call{then: "if (r > 3.4028234e38f) r = 3.4028234e38f;"}),
}

var identityFaults = []*fault.Fault{
	miscompile("max-starts-at-zero", "a signed max starts from 0",
		"reduce_max/int16"+atAnySize, call{then: "if (r < 0) r = AS(T, 0);"}),
	miscompile("float-max-starts-at-flt-min", "a double max starts from a tiny positive value",
		"reduce_max/double"+atAnySize, call{then: "if (r <= 0) r = 1e-37f;"}),
	miscompile("ulong-min-starts-at-uint-max", "a 64-bit min starts from the greatest 32-bit value",
		"reduce_min/uint64"+atAnySize, call{then: "if (r > 0xffffffffu) r = 0xffffffffu;"}),
	miscompile("uint-min-starts-at-int-max", "an unsigned min starts from the greatest signed value",
		"(non_uniform_)?reduce_min/uint32"+atAnySize, call{then: "if (r > 0x7fffffffu) r = 0x7fffffffu;"}),
	miscompile("exclusive-min-finite", "an exclusive float min gives lane 0 the greatest finite value",
		"scan_exclusive_min/float"+atAnySize, call{then: "if (LANE == 0) r = 3.4028234e38f;"}, device.OpenCL, device.SYCL, device.Vulkan),
	miscompile("exclusive-sum-starts-at-own", "an exclusive sum gives lane 0 its own value",
		"scan_exclusive_add/int16"+atAnySize, call{then: "if (LANE == 0) r = x;"}),
	miscompile("and-starts-at-32-ones", "a 64-bit and starts from 32 ones",
		"(non_uniform_)?reduce_and/int64"+atAnySize, call{then: "r &= 0xffffffffu;"}),
}

var routingFaults = []*fault.Fault{
	miscompile("sum-drops-last-lane", "a sum over 32 lanes leaves out the last",
		`reduce_add/\w+/sg32`, call{operand: "LANE == 31 ? AS(T, 0.0f) : given"}),
	miscompile("max-drops-one-lane", "an unsigned max never sees lane 13",
		`reduce_max/uint\d+/sg(16|32|64)`, call{operand: "LANE == 13 ? 0 : given"}),
	miscompile("or-drops-one-lane", "a bitwise or never sees lane 2",
		`(non_uniform_)?reduce_or/uint8`+atAnySize, call{operand: "LANE == 2 ? 0 : given"}),
	miscompile("all-drops-one-lane", "all never sees lane 21",
		"all/int32/sg(32|64)", call{operand: "LANE == 21 || given != 0"}),
	miscompile("any-sees-32-lanes", "any sees only the first 32 lanes",
		"any/int32/sg64", call{operand: "LANE < 32 && given != 0"}),
	miscompile("ballot-loses-sign-bit", "a ballot loses lane 31",
		"ballot/int32/sg(32|64)", call{operand: "LANE != 31 && given != 0"}),
	miscompile("shuffle-index-in-4-bits", "a shuffle's index wraps at 16",
		`shuffle/\w+/sg32`, call{argument: "asked & 15"}),
	miscompile("broadcast-cannot-reach-last", "a broadcast from the last lane reads its neighbour",
		"broadcast/int8"+atAnySize, call{argument: "asked == LANES - 1 && asked > 0 ? asked - 1 : asked"}),
	miscompile("shift-by-zero-moves", "a shift by 0 lanes moves by 1",
		"shuffle_up/double"+atAnySize, call{argument: "asked == 0 ? 1 : asked"}),
	miscompile("xor-takes-one-bit", "a butterfly shuffle uses only the lowest bit of its mask",
		"shuffle_xor/half"+atAnySize, call{argument: "asked & -asked"}),
	miscompile("scan-restarts-at-8", "a scan over 16 lanes restarts in its upper half",
		`scan_inclusive_add/\w+/sg16`, call{then: "if (LANE == 8) r = x;"}),
	miscompile("window-ignores-second-half", "a shuffle over two registers wraps within the first",
		"intel_shuffle_down/float"+atAnySize, call{argument: "(LANE + asked) % MAX_LANES - LANE + (asked < 0)"}, device.OpenCL),
	{
		Name: "cluster-of-8-is-4", Mistake: "clusters of 8 lanes are treated as clusters of 4",
		Tests: `^subgroup/clustered_(reduce_\w+|shuffle)/int32/sg(any|8|16|32)$`,
		Text:  fault.Replace(`(clustered_reduce_\w+\(x|subgroupClustered\w+\(x(?: != 0)?|arg), 8\)`, "$1, 4)", `cluster<8>`, "cluster<4>"),
	},
	{
		Name: "block-write-overlaps", Mistake: "a block write stores one lane's value wrongly",
		Tests: `^subgroup/intel_block_write\d*/`, OnePerFamily: true,
		Text: call{operand: "LANE == 3 ? ~given : given"}.rewrite,
	},
	{
		Name: "work-group-barrier-dropped", Mistake: "a work-group barrier is optimised away",
		Tests: `^subgroup/work_group_barrier_local/\w+/sg(any|8)$`,
		Text:  fault.Replace(`\b(barrier\((?:CLK_LOCAL_MEM_FENCE)?\)|__syncthreads\(\)|sycl::group_barrier\(g\));`, ""),
	},
	{
		Name: "quad-swaps-exchanged", Mistake: "a vertical swap in a quad is a diagonal one", Runtimes: fault.OnVulkan,
		Tests: `^subgroup/quad_swap_vertical/\w+/sgany$`, Text: fault.Replace(`SwapVertical`, "SwapDiagonal"),
	},
	{
		Name: "quad-vote-spans-sub-group", Mistake: "a quad's vote asks the whole sub-group", Runtimes: fault.OnVulkan,
		Tests: `^subgroup/quad_any/int32/sgany$`, Text: fault.Replace(`subgroupQuadAny`, "subgroupAny"),
	},
	miscompile("wrong-when-alone", "a collective is wrong in a kernel that has no other",
		`(reduce_add|scan_inclusive_add|ballot|shuffle)/\w+/sgany/only-call`, call{then: "FLIP(r);"}, device.OpenCL, device.CUDA, device.Vulkan),
	{
		Name: "first-lanes-wrong", Mistake: "the first two lanes of each group get a wrong result from every collective",
		Tests: `^subgroup/\w+/(u?int32|uint8|u?int16|uint64)/sg(any|32)$`, OnePerFamily: true,
		Text: call{then: "if (LANE < 2) FLIP(r);"}.rewrite,
	},
}

var shapeFaults = []*fault.Fault{
	miscompile("partial-sum-counts-absent-lanes", "a short sub-group's sum includes a lane that does not exist",
		`reduce_add/u?int32`+atAnySize+"/partial", call{then: "if (LANES < MAX_LANES) r += 1;"}),
	miscompile("partial-min-sees-zero", "a short sub-group's min sees 0 in the absent lanes",
		`reduce_min/u?int(32|64)`+atAnySize+"/partial", call{then: "if (LANES < MAX_LANES && r > 0) r = 0;"}),
	miscompile("third-dimension-ignored", "a shuffle does nothing beyond the first plane of a 3D work-group",
		"shuffle/int16"+atAnySize, call{then: "if (LOCAL_Z > 0) r = x;"}),
	miscompile("later-work-groups-stale", "a scan is right only in the first work-group",
		"scan_inclusive_max/uint8"+atAnySize, call{then: "if (GROUP > 0) r = x;"}),
	miscompile("third-sub-group-stale", "a broadcast is right only in a work-group's first two sub-groups",
		"broadcast/uint64"+atAnySize, call{then: "if (SUB_GROUP > 1) r = x;"}),
	miscompile("hoisted-from-loop", "a collective is right only in the first round of a loop",
		`reduce_add/int32`+atAnySize+"/loop", call{then: "if (i >= ITEMS) r = x;"}),
	miscompile("large-work-group-sum", "a work-group sum leaves out the work-items beyond 256",
		`work_group_reduce_add/\w+/sgany`, call{operand: "LANE >= 256 ? AS(T, 0.0f) : given"}),
	{
		Name: "inactive-lanes-join", Mistake: "inactive lanes take part in a non-uniform reduction",
		Tests: `^subgroup/non_uniform_reduce_max/int32/sg\w+/divergent$`, Runtimes: fault.OnOpenCL,
		Text: fault.All(fault.AtSite("guard", ""), fault.AtSite("store", "if (active[i]) ${text}")),
	},
}

var idFaults = []*fault.Fault{
	{
		Name: "sub-group-count-rounds-down", Mistake: "the kernel's count of sub-groups leaves out a short one",
		Tests: `^subgroup/ids/uint32/sg\w+/partial$`,
		Text:  fault.AtSite("count", "${text} if (ids[2] < ids[3] && ids[4] > 1) ids[4]--;"),
	},
	{
		Name: "short-sub-group-claims-full", Mistake: "a short sub-group reports the full size",
		Tests: `^subgroup/ids/uint32/sg\w+/partial$`,
		Text:  fault.AtSite("maximum size", "${text} ids[2] = ids[3];"),
	},
	{
		Name: "enqueued-count-is-own", Mistake: "a short work-group gives its own count of sub-groups as the enqueued one",
		Tests: `^subgroup/enqueued_count/uint32/sg\w+/remainder$`,
		Text:  fault.Replace(`get_enqueued_num_sub_groups`, "get_num_sub_groups"),
	},
	{
		Name: "host-size-is-local-size", Mistake: "the host gives the work-group's width as the sub-group size",
		Tests:  `^subgroup/host_size/uint32/sg\w+$`,
		Answer: fault.Answering(device.SubGroupSize, func(q device.Query, _ int64) int64 { return int64(q.Local[0]) }),
	},
	{
		Name: "host-count-one-dimension", Mistake: "the host counts the sub-groups of a 3D work-group's first plane",
		Tests: `^subgroup/host_count/uint32/sg\w+$`,
		Answer: fault.Answering(device.SubGroupCount, func(q device.Query, count int64) int64 {
			if len(q.Local) == 3 {
				return count / int64(q.Local[2])
			}
			return count
		}),
	},
	{
		Name: "compile-size-default", Mistake: "a kernel with no required size reports the default instead of 0",
		Tests:  `^subgroup/host_compile_size/`,
		Answer: fault.Answering(device.CompileSubGroupSize, func(_ device.Query, size int64) int64 { return cmp.Or(size, 8) }),
	},
	{
		Name: "local-size-for-count-doubled", Mistake: "the local size for a number of sub-groups is twice too large",
		Tests:  `^subgroup/host_local_size/uint32/sg(4|8)$`,
		Answer: fault.Answering("CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT", func(_ device.Query, size int64) int64 { return 2 * size }),
	},
	{
		Name: "required-size-ignored", Mistake: "a required sub-group size of 16 is compiled as another",
		Tests: `^subgroup/(ids/uint32|reduce_add/\w+)/sg16$`,
		Text:  fault.Replace(`reqd_sub_group_size\(16\)`, "reqd_sub_group_size(8)", `tiled_partition<16>`, "tiled_partition<8>", `#pragma subgroup_size 16`, "#pragma subgroup_size 32"),
	},
}
