package operations

import (
	"slices"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
)

// All has one operation for each name, in a fixed order.
var All = expand(slices.Concat(table, blockTransfers()))

// table has a row for each operation. See Spelling for the names that its text may use.
var table = []Operation{
	// Barriers: alone, and seen through the values that lanes pass each other in memory.
	{Name: "barrier", Types: conditions, Traits: Synchronises, Oracle: oracle.Own, Values: moved, Spellings: []Spelling{
		clSubBarrier.as("sub_group_barrier(CLK_LOCAL_MEM_FENCE); r = x;"),
		warpBarrier.as("__syncwarp(mask); r = x;"),
		tile.as("g.sync(); r = x;"),
		syclFunction.as("sycl::group_barrier(g); r = x;"),
		glslSubBarrier.as("subgroupBarrier(); r = x;"),
	}},
	{Name: "work_group_barrier", Types: conditions, Traits: WorkGroup | Synchronises, Oracle: oracle.Own, Values: moved, Spellings: []Spelling{
		clBarrier.as("barrier(CLK_LOCAL_MEM_FENCE); r = x;"),
		warpBarrier.as("__syncthreads(); r = x;"),
		syclFunction.as("sycl::group_barrier(g); r = x;"),
		glslBarrier.as("barrier(); r = x;"),
	}},
	{Name: "barrier_local", Types: exchanged, Traits: LocalPartner | Synchronises, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clSubBarrier.as(viaLocal("sub_group_barrier(CLK_LOCAL_MEM_FENCE)")),
		warpBarrier.as(viaLocal("__syncwarp(mask)")),
		tile.as(viaLocal("g.sync()")),
		syclFunction.as(viaLocal("sycl::group_barrier(g)")),
		glslSubBarrier.as(viaLocal("subgroupBarrier()")),
	}},
	{Name: "work_group_barrier_local", Types: exchanged, Traits: WorkGroup | LocalPartner | Synchronises, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clBarrier.as(viaLocal("barrier(CLK_LOCAL_MEM_FENCE)")),
		warpBarrier.as(viaLocal("__syncthreads()")),
		syclFunction.as(viaLocal("sycl::group_barrier(g)")),
		glslBarrier.as(viaLocal("barrier()")),
	}},
	{Name: "barrier_global", Types: exchanged, Traits: GlobalPartner | Synchronises, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clSubBarrier.as(viaGlobal("sub_group_barrier(CLK_GLOBAL_MEM_FENCE)")),
		warpBarrier.as(viaGlobal("__syncwarp(mask)")),
		tile.as(viaGlobal("g.sync()")),
		syclFunction.as(viaGlobal("sycl::group_barrier(g)")),
		glslSubBarrier.as(viaGlobal("subgroupBarrier()")),
	}},
	{Name: "work_group_barrier_global", Types: exchanged, Traits: WorkGroup | GlobalPartner | Synchronises, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clBarrier.as(viaGlobal("barrier(CLK_GLOBAL_MEM_FENCE)")),
		warpBarrier.as(viaGlobal("__syncthreads()")),
		syclFunction.as(viaGlobal("sycl::group_barrier(g)")),
		glslBarrier.as(viaGlobal("memoryBarrierBuffer(); barrier()")),
	}},

	// Votes.
	{Name: "all", Types: conditions, Oracle: oracle.All, Values: predicates, Spellings: []Spelling{
		clCore.as("sub_group_all(x) != 0"),
		warpVote.as("__all_sync(mask, x) != 0"),
		tile.as("g.all(x) != 0"),
		syclAlgorithm.as("sycl::all_of_group(g, x != 0)"),
		glslVote.as("subgroupAll(x != 0)"),
	}},
	{Name: "non_uniform_all", Types: conditions, Traits: Divergent, Oracle: oracle.All, Values: predicates, Spellings: []Spelling{
		clVote.as("sub_group_non_uniform_all(x) != 0"),
		warpVote.as("__all_sync(mask, x) != 0"),
		tilePart.as("part.all(x) != 0"),
		syclPart.as("sycl::all_of_group(part, x != 0)"),
		glslVote.as("subgroupAll(x != 0)"),
	}},
	{Name: "work_group_all", Types: conditions, Traits: WorkGroup, Oracle: oracle.All, Values: predicates, Spellings: []Spelling{
		clWorkGroup.as("work_group_all(x) != 0"),
		warpBarrier.as("__syncthreads_and(x) != 0"),
		syclAlgorithm.as("sycl::all_of_group(g, x != 0)"),
	}},
	{Name: "any", Types: conditions, Oracle: oracle.Any, Values: predicates, Spellings: []Spelling{
		clCore.as("sub_group_any(x) != 0"),
		warpVote.as("__any_sync(mask, x) != 0"),
		tile.as("g.any(x) != 0"),
		syclAlgorithm.as("sycl::any_of_group(g, x != 0)"),
		glslVote.as("subgroupAny(x != 0)"),
	}},
	{Name: "non_uniform_any", Types: conditions, Traits: Divergent, Oracle: oracle.Any, Values: predicates, Spellings: []Spelling{
		clVote.as("sub_group_non_uniform_any(x) != 0"),
		warpVote.as("__any_sync(mask, x) != 0"),
		tilePart.as("part.any(x) != 0"),
		syclPart.as("sycl::any_of_group(part, x != 0)"),
		glslVote.as("subgroupAny(x != 0)"),
	}},
	{Name: "work_group_any", Types: conditions, Traits: WorkGroup, Oracle: oracle.Any, Values: predicates, Spellings: []Spelling{
		clWorkGroup.as("work_group_any(x) != 0"),
		warpBarrier.as("__syncthreads_or(x) != 0"),
		syclAlgorithm.as("sycl::any_of_group(g, x != 0)"),
	}},
	{Name: "none", Types: conditions, Oracle: oracle.None, Values: predicates, Spellings: []Spelling{
		syclAlgorithm.as("sycl::none_of_group(g, x != 0)"),
	}},
	{Name: "work_group_none", Types: conditions, Traits: WorkGroup, Oracle: oracle.None, Values: predicates, Spellings: []Spelling{
		syclAlgorithm.as("sycl::none_of_group(g, x != 0)"),
	}},
	{Name: "work_group_count", Types: conditions, Traits: WorkGroup, Oracle: oracle.Count, Values: predicates, Spellings: []Spelling{
		warpBarrier.as("__syncthreads_count(x)"),
	}},
	{Name: "elect", Types: conditions, Traits: Divergent, Oracle: oracle.Elect, Values: unused, Spellings: []Spelling{
		clVote.as("sub_group_elect() != 0"),
		tilePart.as("part.thread_rank() == 0"),
		syclPart.as("part.leader()"),
		glslBasic.as("subgroupElect()"),
	}},
	{Name: "all_equal", Types: number.All, Traits: Divergent | GivesWord, Oracle: oracle.AllEqual, Values: compared, Spellings: []Spelling{
		clVote.as("sub_group_non_uniform_all_equal(x) != 0"),
		warpMatch.as("int equal; __match_all_sync(mask, x, &equal); r = equal != 0;").of(wideIntegers...),
		tilePart.as("int equal; part.match_all(x, equal); r = equal != 0;").of(wideIntegers...),
		glslVote.as("subgroupAllEqual(x)"),
	}},
	{Name: "match_any", Types: matched, Traits: Divergent | GivesWord, Oracle: oracle.MatchAny, Values: compared, Spellings: []Spelling{
		warpMatch.as("__match_any_sync(mask, x)"),
		tileMatch.as("g.match_any(x)"),
	}},
	{Name: "match_all", Types: matched, Traits: Divergent | GivesWord, Oracle: oracle.MatchAll, Values: compared, Spellings: []Spelling{
		warpMatch.as("int equal; r = __match_all_sync(mask, x, &equal);"),
		tileMatch.as("int equal; r = g.match_all(x, equal);"),
	}},

	// Ballots and masks.
	{Name: "ballot", Types: conditions, Traits: Divergent | GivesBallot, Oracle: oracle.Ballot, Values: predicates, Spellings: []Spelling{
		clBallot.as("sub_group_ballot(x)"),
		warpVote.as("words(__ballot_sync(mask, x))"),
		tile.as("words(g.ballot(x))"),
		syclMask.as("words(sycl::ext::oneapi::group_ballot(g, x != 0))"),
		glslBallot.as("subgroupBallot(x != 0)"),
	}},
	{Name: "inverse_ballot", Types: words, Traits: Divergent | TakesBallot | SharedValue, Oracle: oracle.InverseBallot, Values: always(inputs.SharedBallots), Spellings: []Spelling{
		clBallot.as("sub_group_inverse_ballot(x) != 0"),
		glslBallot.as("subgroupInverseBallot(x)"),
	}},
	{Name: "ballot_bit_extract", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.BitExtract, Values: ballots, Args: inputs.Arguments, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_bit_extract(x, arg) != 0"),
		glslBallot.as("subgroupBallotBitExtract(x, arg)"),
	}},
	{Name: "ballot_bit_count", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.BitCount, Values: ballots, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_bit_count(x)"),
		glslBallot.as("subgroupBallotBitCount(x)"),
	}},
	{Name: "ballot_inclusive_scan", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.InclusiveBitCount, Values: ballots, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_inclusive_scan(x)"),
		glslBallot.as("subgroupBallotInclusiveBitCount(x)"),
	}},
	{Name: "ballot_exclusive_scan", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.ExclusiveBitCount, Values: ballots, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_exclusive_scan(x)"),
		glslBallot.as("subgroupBallotExclusiveBitCount(x)"),
	}},
	{Name: "ballot_find_lsb", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.LowestBit, Values: ballots, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_find_lsb(x)"),
		glslBallot.as("subgroupBallotFindLSB(x)"),
	}},
	{Name: "ballot_find_msb", Types: words, Traits: Divergent | TakesBallot, Oracle: oracle.HighestBit, Values: ballots, Spellings: []Spelling{
		clBallot.as("sub_group_ballot_find_msb(x)"),
		glslBallot.as("subgroupBallotFindMSB(x)"),
	}},
	{Name: "eq_mask", Types: words, Traits: Divergent | GivesBallot | LaneMask, Oracle: oracle.EqualMask, Values: unused, Spellings: []Spelling{
		clBallot.as("get_sub_group_eq_mask()"),
		warpRegister.as("words(REGISTER(lanemask_eq))"),
		glslBallot.as("gl_SubgroupEqMask"),
	}},
	{Name: "ge_mask", Types: words, Traits: Divergent | GivesBallot | LaneMask, Oracle: oracle.GreaterEqualMask, Values: unused, Spellings: []Spelling{
		clBallot.as("get_sub_group_ge_mask()"),
		warpRegister.as("words(REGISTER(lanemask_ge))"),
		glslBallot.as("gl_SubgroupGeMask"),
	}},
	{Name: "gt_mask", Types: words, Traits: Divergent | GivesBallot | LaneMask, Oracle: oracle.GreaterMask, Values: unused, Spellings: []Spelling{
		clBallot.as("get_sub_group_gt_mask()"),
		warpRegister.as("words(REGISTER(lanemask_gt))"),
		glslBallot.as("gl_SubgroupGtMask"),
	}},
	{Name: "le_mask", Types: words, Traits: Divergent | GivesBallot | LaneMask, Oracle: oracle.LessEqualMask, Values: unused, Spellings: []Spelling{
		clBallot.as("get_sub_group_le_mask()"),
		warpRegister.as("words(REGISTER(lanemask_le))"),
		glslBallot.as("gl_SubgroupLeMask"),
	}},
	{Name: "lt_mask", Types: words, Traits: Divergent | GivesBallot | LaneMask, Oracle: oracle.LessMask, Values: unused, Spellings: []Spelling{
		clBallot.as("get_sub_group_lt_mask()"),
		warpRegister.as("words(REGISTER(lanemask_lt))"),
		glslBallot.as("gl_SubgroupLtMask"),
	}},

	// Broadcasts.
	{Name: "broadcast", Types: number.All, Oracle: oracle.Shuffle, Values: moved, Args: inputs.SharedArguments, Spellings: []Spelling{
		clCore.as("sub_group_broadcast(x, arg)").vectors(everyVector),
		warpShuffle.as("__shfl_sync(mask, x, arg)"),
		tile.as("g.shfl(x, arg)"),
		syclFunction.as("sycl::group_broadcast(g, x, arg)").vectors(everyVector),
		glslBroadcast.as("subgroupBroadcast(x, arg)").vectors(glslVector),
	}},
	{Name: "non_uniform_broadcast", Types: number.All, Traits: Divergent, Oracle: oracle.Shuffle, Values: moved, Args: inputs.SharedArguments, Spellings: []Spelling{
		clBallot.as("sub_group_non_uniform_broadcast(x, arg)").vectors(everyVector),
		glslBroadcast.as("subgroupBroadcast(x, arg)"),
	}},
	{Name: "broadcast_first", Types: number.All, Traits: Divergent, Oracle: oracle.First, Values: moved, Spellings: []Spelling{
		clBallot.as("sub_group_broadcast_first(x)"),
		warpShuffle.as("__shfl_sync(mask, x, __ffs(mask) - 1)"),
		tilePart.as("part.shfl(x, 0)"),
		syclPart.as("sycl::group_broadcast(part, x)"),
		glslBallot.as("subgroupBroadcastFirst(x)").vectors(glslVector),
	}},
	{Name: "intel_broadcast", Types: narrow, Oracle: oracle.Shuffle, Values: moved, Args: inputs.SharedArguments, Spellings: []Spelling{
		intelNarrow.as("intel_sub_group_broadcast(x, arg)"),
	}},
	{Name: "work_group_broadcast", Types: number.All, Traits: WorkGroup, Oracle: oracle.Shuffle, Values: moved, Args: inputs.SharedArguments, Spellings: []Spelling{
		clHalfBroadcast.as("BY_LOCAL_ID(work_group_broadcast, x, arg)").of(number.Half),
		clWorkGroup.as("BY_LOCAL_ID(work_group_broadcast, x, arg)").of(wide...),
		syclFunction.as("sycl::group_broadcast(g, x, arg)").vectors(everyVector),
	}},

	// Shuffles.
	{Name: "shuffle", Types: number.All, Traits: Divergent, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clShuffle.as("sub_group_shuffle(x, arg)"),
		warpShuffle.as("__shfl_sync(mask, x, arg)"),
		tile.as("g.shfl(x, arg)"),
		syclAlgorithm.as("sycl::select_from_group(g, x, arg)").vectors(everyVector),
		glslShuffle.as("subgroupShuffle(x, arg)").vectors(glslVector),
	}},
	{Name: "shuffle_xor", Types: number.All, Traits: Divergent, Oracle: oracle.ShuffleXor, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clShuffle.as("sub_group_shuffle_xor(x, arg)"),
		warpShuffle.as("__shfl_xor_sync(mask, x, arg)"),
		tile.as("g.shfl_xor(x, arg)"),
		syclAlgorithm.as("sycl::permute_group_by_xor(g, x, arg)").vectors(everyVector).sharingArgument(),
		glslShuffle.as("subgroupShuffleXor(x, arg)").vectors(glslVector),
	}},
	{Name: "shuffle_up", Types: number.All, Traits: Divergent, Oracle: oracle.ShuffleUp, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clRelative.as("sub_group_shuffle_up(x, arg)"),
		warpShuffle.as("__shfl_up_sync(mask, x, arg)"),
		tile.as("g.shfl_up(x, arg)"),
		syclAlgorithm.as("sycl::shift_group_right(g, x, arg)").vectors(everyVector).sharingArgument(),
		glslRelative.as("subgroupShuffleUp(x, arg)").vectors(glslVector),
	}},
	{Name: "shuffle_down", Types: number.All, Traits: Divergent, Oracle: oracle.ShuffleDown, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		clRelative.as("sub_group_shuffle_down(x, arg)"),
		warpShuffle.as("__shfl_down_sync(mask, x, arg)"),
		tile.as("g.shfl_down(x, arg)"),
		syclAlgorithm.as("sycl::shift_group_left(g, x, arg)").vectors(everyVector).sharingArgument(),
		glslRelative.as("subgroupShuffleDown(x, arg)").vectors(glslVector),
	}},
	{Name: "clustered_shuffle", Types: number.All, Traits: Divergent | Clustered, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		warpShuffle.as("__shfl_sync(mask, x, arg, $n)"),
	}},
	{Name: "clustered_shuffle_xor", Types: number.All, Traits: Divergent | Clustered, Oracle: oracle.ShuffleXor, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		warpShuffle.as("__shfl_xor_sync(mask, x, arg, $n)"),
	}},
	{Name: "clustered_shuffle_up", Types: number.All, Traits: Divergent | Clustered, Oracle: oracle.ShuffleUp, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		warpShuffle.as("__shfl_up_sync(mask, x, arg, $n)"),
	}},
	{Name: "clustered_shuffle_down", Types: number.All, Traits: Divergent | Clustered, Oracle: oracle.ShuffleDown, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		warpShuffle.as("__shfl_down_sync(mask, x, arg, $n)"),
	}},
	{Name: "rotate", Types: number.All, Traits: Divergent | Wraps, Oracle: oracle.Rotate, Values: moved, Args: inputs.Rotations, Spellings: []Spelling{
		clRotate.as("sub_group_rotate(x, arg)"),
		glslRotate.as("subgroupRotate(x, arg)").vectors(glslVector),
	}},
	{Name: "clustered_rotate", Types: number.All, Traits: Divergent | Wraps | Clustered, Oracle: oracle.Rotate, Values: moved, Args: inputs.Rotations, Spellings: []Spelling{
		clRotate.as("sub_group_clustered_rotate(x, arg, $n)"),
		glslClusteredRotate.as("subgroupClusteredRotate(x, arg, $n)").vectors(glslVector),
	}},
	{Name: "intel_shuffle", Types: number.All, Traits: Divergent, Oracle: oracle.Shuffle, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		intelShuffle.as("intel_sub_group_shuffle(x, arg)").vectors(intelVector),
	}},
	{Name: "intel_shuffle_xor", Types: number.All, Traits: Divergent, Oracle: oracle.ShuffleXor, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		intelShuffle.as("intel_sub_group_shuffle_xor(x, arg)").vectors(intelVector),
	}},
	{Name: "intel_shuffle_up", Types: number.All, Traits: Divergent | Paired | Wraps, Oracle: oracle.WindowUp, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		intelShuffle.as("intel_sub_group_shuffle_up(x, y, arg)").vectors(intelVector),
	}},
	{Name: "intel_shuffle_down", Types: number.All, Traits: Divergent | Paired | Wraps, Oracle: oracle.WindowDown, Values: moved, Args: inputs.Arguments, Spellings: []Spelling{
		intelShuffle.as("intel_sub_group_shuffle_down(x, y, arg)").vectors(intelVector),
	}},

	// Quads, which are four consecutive lanes.
	{Name: "quad_broadcast", Types: number.All, Traits: Divergent, Oracle: oracle.QuadBroadcast, Values: moved, Args: inputs.SharedArguments, Spellings: []Spelling{
		glslQuadBroadcast.as("subgroupQuadBroadcast(x, arg & 3)").vectors(glslVector),
	}},
	{Name: "quad_swap_horizontal", Types: number.All, Traits: Divergent, Oracle: oracle.QuadSwap(1), Values: moved, Spellings: []Spelling{
		glslQuad.as("subgroupQuadSwapHorizontal(x)").vectors(glslVector),
	}},
	{Name: "quad_swap_vertical", Types: number.All, Traits: Divergent, Oracle: oracle.QuadSwap(2), Values: moved, Spellings: []Spelling{
		glslQuad.as("subgroupQuadSwapVertical(x)").vectors(glslVector),
	}},
	{Name: "quad_swap_diagonal", Types: number.All, Traits: Divergent, Oracle: oracle.QuadSwap(3), Values: moved, Spellings: []Spelling{
		glslQuad.as("subgroupQuadSwapDiagonal(x)").vectors(glslVector),
	}},
	{Name: "quad_all", Types: conditions, Traits: Divergent, Oracle: oracle.QuadAll, Values: predicates, Spellings: []Spelling{
		glslQuadVote.as("subgroupQuadAll(x != 0)"),
	}},
	{Name: "quad_any", Types: conditions, Traits: Divergent, Oracle: oracle.QuadAny, Values: predicates, Spellings: []Spelling{
		glslQuadVote.as("subgroupQuadAny(x != 0)"),
	}},

	// Reductions and scans.
	{Name: "reduce_$op", Traits: Synchronises, fold: oracle.Reduce, Spellings: []Spelling{
		clCore.as("sub_group_reduce_$op(x)").over(add, minimum, maximum),
		warpReduce.as("__reduce_$op_sync(mask, x)").over(add, minimum, maximum, and, or, xor).of(number.Int32, number.Uint32),
		tileFold.as("cg::reduce(g, x, $fn)"),
		syclAlgorithm.as("sycl::reduce_over_group(g, x, $fn)"),
		glslArithmetic.as("subgroup$fn(x)").over(add, minimum, maximum, and, or, xor),
	}},
	{Name: "non_uniform_reduce_$op", Traits: Divergent, fold: oracle.Reduce, Spellings: []Spelling{
		clNonUniform.as("sub_group_non_uniform_reduce_$op(x)"),
		warpReduce.as("__reduce_$op_sync(mask, x)").over(add, minimum, maximum, and, or, xor).of(number.Int32, number.Uint32),
		tilePart.as("cg::reduce(part, x, $fn)"),
		syclPart.as("sycl::reduce_over_group(part, x, $fn)"),
		glslArithmetic.as("subgroup$fn(x)").vectors(glslVector),
	}},
	{Name: "intel_reduce_$op", Types: narrow, fold: oracle.Reduce, Spellings: []Spelling{
		intelNarrow.as("intel_sub_group_reduce_$op(x)").over(add, minimum, maximum),
	}},
	{Name: "work_group_reduce_$op", Traits: WorkGroup | Synchronises, fold: oracle.Reduce, Spellings: []Spelling{
		clWorkGroup.as("work_group_reduce_$op(x)").over(add, minimum, maximum).of(wide...),
		clWorkGroupArithmetic.as("work_group_reduce_$op(x)").of(wide...),
		syclAlgorithm.as("sycl::reduce_over_group(g, x, $fn)"),
	}},
	{Name: "scan_inclusive_$op", fold: oracle.InclusiveScan, Spellings: []Spelling{
		clCore.as("sub_group_scan_inclusive_$op(x)").over(add, minimum, maximum),
		tileFold.as("cg::inclusive_scan(g, x, $fn)"),
		syclAlgorithm.as("sycl::inclusive_scan_over_group(g, x, $fn)"),
		glslArithmetic.as("subgroupInclusive$fn(x)").over(add, minimum, maximum),
	}},
	{Name: "non_uniform_scan_inclusive_$op", Traits: Divergent, fold: oracle.InclusiveScan, Spellings: []Spelling{
		clNonUniform.as("sub_group_non_uniform_scan_inclusive_$op(x)"),
		tilePart.as("cg::inclusive_scan(part, x, $fn)"),
		syclPart.as("sycl::inclusive_scan_over_group(part, x, $fn)"),
		glslArithmetic.as("subgroupInclusive$fn(x)").vectors(glslVector),
	}},
	{Name: "intel_scan_inclusive_$op", Types: narrow, fold: oracle.InclusiveScan, Spellings: []Spelling{
		intelNarrow.as("intel_sub_group_scan_inclusive_$op(x)").over(add, minimum, maximum),
	}},
	{Name: "work_group_scan_inclusive_$op", Traits: WorkGroup, fold: oracle.InclusiveScan, Spellings: []Spelling{
		clWorkGroup.as("work_group_scan_inclusive_$op(x)").over(add, minimum, maximum).of(wide...),
		clWorkGroupArithmetic.as("work_group_scan_inclusive_$op(x)").of(wide...),
		syclAlgorithm.as("sycl::inclusive_scan_over_group(g, x, $fn)"),
	}},
	{Name: "scan_exclusive_$op", Traits: StartsEmpty, fold: oracle.ExclusiveScan, Spellings: []Spelling{
		clCore.as("sub_group_scan_exclusive_$op(x)").over(add, minimum, maximum),
		tileFold.as("cg::exclusive_scan(g, x, $fn)"),
		syclAlgorithm.as("sycl::exclusive_scan_over_group(g, x, $fn)"),
		glslArithmetic.as("subgroupExclusive$fn(x)").over(add, minimum, maximum),
	}},
	{Name: "non_uniform_scan_exclusive_$op", Traits: Divergent | StartsEmpty, fold: oracle.ExclusiveScan, Spellings: []Spelling{
		clNonUniform.as("sub_group_non_uniform_scan_exclusive_$op(x)"),
		tilePart.as("cg::exclusive_scan(part, x, $fn)"),
		syclPart.as("sycl::exclusive_scan_over_group(part, x, $fn)"),
		glslArithmetic.as("subgroupExclusive$fn(x)").vectors(glslVector),
	}},
	{Name: "intel_scan_exclusive_$op", Types: narrow, fold: oracle.ExclusiveScan, Spellings: []Spelling{
		intelNarrow.as("intel_sub_group_scan_exclusive_$op(x)").over(add, minimum, maximum),
	}},
	{Name: "work_group_scan_exclusive_$op", Traits: WorkGroup, fold: oracle.ExclusiveScan, Spellings: []Spelling{
		clWorkGroup.as("work_group_scan_exclusive_$op(x)").over(add, minimum, maximum).of(wide...),
		clWorkGroupArithmetic.as("work_group_scan_exclusive_$op(x)").of(wide...),
		syclAlgorithm.as("sycl::exclusive_scan_over_group(g, x, $fn)"),
	}},
	{Name: "clustered_reduce_$op", Traits: Divergent | Clustered, fold: oracle.Reduce, Spellings: []Spelling{
		clClustered.as("sub_group_clustered_reduce_$op(x, $n)"),
		syclCluster.as("sycl::reduce_over_group(cluster<$n>(g), x, $fn)"),
		glslClustered.as("subgroupClustered$fn(x, $n)").vectors(glslVector),
	}},
}
