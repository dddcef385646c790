package sort

import (
	"time"

	"github.com/conformance/conformance/device"
)

// library is what all the sorters of one runtime have in common. Ids depend on the order and length of its lists.
type library struct {
	requires []string
	// calling says how its kernels take their arguments and scratch memory.
	calling calling
	// leastRoom is the fewest keys that get local memory, where each amount of that takes a compilation.
	leastRoom int
	// sizes are the sub-group sizes that its kernels take in turn.
	sizes []int
	// digits are the numbers of bits that a radix sort may take in one pass.
	digits []int
	// placements are those that it has functions for, and radixPlacements those of its radix sorts.
	placements, radixPlacements []placement
	// blocks and radixBlocks are the shapes of work-groups, where a sorter has its shape compiled in.
	blocks, radixBlocks [][3]int

	// everyKey is set where kernels build so quickly that the default level has each sorter, scope and key together.
	everyKey bool
	// partialSubGroups is set where a short sub-group can sort, and oneRunOfBits where a radix sort takes no other mask.
	partialSubGroups, oneRunOfBits bool
	// limitOfEveryKernel tries the largest work-group on every kernel, and not on one for each sorter.
	limitOfEveryKernel bool

	// kernelsInProgram is how many kernels share a program, and kernelCost roughly what each takes to build.
	kernelsInProgram int
	kernelCost       time.Duration
	// subGroupsApart keeps sub-group sorts out of the programs that devices without sub-groups need.
	subGroupsApart bool
}

// calling is a convention of sort kernels.
type calling int

const (
	// askingForScratch sorters say on the host how much memory they need, and take any shape and length.
	askingForScratch calling = iota
	// withStaticScratch sorters have their shape and memory compiled in.
	withStaticScratch
	// withLocalArrays kernels are the suite's own, and get local memory for keys, values and counters.
	withLocalArrays
)

var (
	subGroupSizes  = []int{16, 32, 8, 4, 64}
	anyBlock       = [][3]int{{}}
	everyPlacement = []placement{toStriped, blocked, fromStriped, striped}
)

var libraries = map[string]*library{
	device.SYCL: {
		requires: []string{"group-sort"}, sizes: subGroupSizes, digits: []int{4, 2, 4},
		placements: everyPlacement, radixPlacements: everyPlacement, blocks: anyBlock, radixBlocks: anyBlock,
		partialSubGroups: true, limitOfEveryKernel: true,
		kernelsInProgram: 18, kernelCost: 3 * time.Second,
	},
	device.CUDA: {
		calling: withStaticScratch, requires: []string{"group-sort"}, sizes: []int{32, 16, 8, 4, 2, 32, 1}, digits: []int{4, 5, 3},
		placements: []placement{blocked}, radixPlacements: []placement{blocked, toStriped},
		// CUB merges only a power of two of threads.
		blocks:           [][3]int{{1024, 1, 1}, {8, 4, 2}, {32, 1, 1}, {2, 1, 1}, {16, 16, 1}},
		radixBlocks:      [][3]int{{1024, 1, 1}, {96, 1, 1}, {5, 3, 3}, {32, 1, 1}, {1, 1, 1}, {16, 16, 1}, {33, 1, 1}},
		oneRunOfBits:     true,
		kernelsInProgram: 12, kernelCost: 250 * time.Millisecond,
	},
	device.OpenCL: {
		// Every kernel takes its mask in 64 bits.
		calling: withLocalArrays, requires: []string{"!lacks-int64"}, sizes: subGroupSizes, digits: []int{4, 3, 2},
		placements: []placement{blocked}, radixPlacements: []placement{blocked}, blocks: anyBlock, radixBlocks: anyBlock,
		everyKey:         true,
		kernelsInProgram: 22, kernelCost: 300 * time.Millisecond, subGroupsApart: true,
	},
	device.Vulkan: {
		calling: withLocalArrays, leastRoom: 640, sizes: subGroupSizes, digits: []int{4, 3, 2},
		placements: []placement{blocked}, radixPlacements: []placement{blocked}, blocks: anyBlock, radixBlocks: anyBlock,
		kernelsInProgram: 22, kernelCost: 200 * time.Millisecond,
	},
}

func (s *sorter) library() *library { return libraries[s.runtime] }

func (s *sorter) placements() []placement {
	if s.radix {
		return s.library().radixPlacements
	}
	return s.library().placements
}

func (s *sorter) blocks() [][3]int {
	if s.radix {
		return s.library().radixBlocks
	}
	return s.library().blocks
}
