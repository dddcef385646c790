// Package subgroup checks sub-groups and work-group collectives on each runtime: ids and
// the host's queries about them, barriers, votes, ballots, broadcasts, shuffles, reductions, scans
// and block transfers, for each scalar type and sub-group size.
//
// # Ids
//
// A test is subgroup/OPERATION/TYPE/SIZE, where SIZE is sgN for a required size and sgany for none.
// On CUDA, sgany is the warp with its intrinsics, and sgN a cooperative-groups tile. What may break
// a driver wholesale is a test of its own, with one more segment:
//
//	partial      the last sub-group is short, or the work-group is smaller than a sub-group
//	divergent    only some lanes make the call
//	branch       only some sub-groups make the call
//	loop         the call is repeated in a loop
//	uneven-loop  lanes leave a loop at different times, after they all made the call (CPU devices)
//	constant     the index or distance is a literal
//	remainder    the last work-group is smaller than the others
//	only-call    the kernel makes no other sub-group call, not even to ask for its ids
//	only-call-in-function  the same, with the call in a function that is not inlined (OpenCL)
//
// The default level has every operation, scalar type and size, or on SYCL every pair of them. It tries
// branch, loop, constant and remainder on one type, and where they need another kernel at two sizes. It tries
// only-call on one type with no required size, and where builds are slow leaves that to level full.
// Where a device has a single size, as many of Vulkan's do, requiring it is tried on one type.
// Level full adds vectors, as in int32x4, and these:
//
//	seed2          other inputs
//	O0             built with no optimisation
//	every-cluster  every cluster size, where the default level tries one for each type and all for int32
//
// A sub-case is SHAPE/PATTERN, as in 128/64/odd-lane-3, with the cluster size or literal between them
// where there is one. The patterns of a shape share a launch, each with work-groups of its own.
//
// # Kernels
//
// A kernel holds the calls of many tests, and a launch selects one. In OpenCL C each call has a function, whose text
// is the same whichever tests are built with it. packing.go has the rules for which calls share a kernel.
//
// Mostly a kernel switches to the chosen call. For Intel's CPU compiler it makes a chain of all calls, and keeps one
// result; where lanes may skip the chain, that is a function which is not inlined, so that it is compiled once and not
// for whole and partial sub-groups apart. The kernels of such a program also share one function for
// get_sub_group_id, which the tests named ids check inlined.
//
// # Adding an operation
//
// Add a row to the table in internal/operations. It names an oracle from internal/oracle, patterns from
// internal/inputs, and a spelling for each facility that has the operation. A facility, in
// facilities.go there, holds the tags and the section of the specification.
//
// # Not covered
//
// Pipes, device-side enqueue, and block transfers on images or local memory.
package subgroup

import (
	"embed"
	"slices"
	"strconv"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Suite is the sub-group suite.
var Suite = suites.Suite{Name: "subgroup", Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL, device.Vulkan}, Tests: tests, Faults: faults, Stateless: true}

//go:embed kernels
var files embed.FS

var kernels = suites.NewKernels(files)

func tests(target *device.Info, level suites.Level) []*suites.Test {
	sizes := sizesOf(target)
	return append(idTests(target, sizes), collectiveTests(target, level, sizes)...)
}

// size is a required sub-group size.
type size int

const (
	anySize size = 0
	// ballotLanes is the largest sub-group that a ballot can describe.
	ballotLanes = 128
	// fewSizes is the longest list of sizes that is tested whole.
	fewSizes = 8
)

var usualSizes = []size{4, 8, 16, 32, 64}

func (s size) String() string {
	if s == anySize {
		return "sgany"
	}
	return "sg" + strconv.Itoa(int(s))
}

// width is a number of work-items that whole sub-groups fill.
func (s size) width() int {
	if s == anySize {
		return 64
	}
	return int(s)
}

func (s size) requires() []string {
	if s == anySize {
		return nil
	}
	return []string{"reqd-sub-group-size", "sg-" + strconv.Itoa(int(s))}
}

func (s size) listedBy(target *device.Info) bool {
	return s == anySize || slices.Contains(target.SubGroupSizes, int(s))
}

// sizesOf gives no required size, the usual ones, and the others that the device lists. From a long
// list it takes three others: the least, the greatest that a ballot can describe, and one between.
func sizesOf(target *device.Info) []size {
	few := len(target.SubGroupSizes) <= fewSizes
	var others []size
	for _, listed := range target.SubGroupSizes {
		if listed > 0 && (few || listed <= ballotLanes) && !slices.Contains(usualSizes, size(listed)) {
			others = append(others, size(listed))
		}
	}
	slices.Sort(others)
	others = slices.Compact(others)
	if !few && len(others) > 3 {
		others = []size{others[0], others[1+len(others)/16], others[len(others)-1]}
	}
	return slices.Sorted(slices.Values(slices.Concat([]size{anySize}, usualSizes, others)))
}
