package subgroup

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/operations"
)

// flow is the control flow round a call. The kernel templates know these names.
type flow string

const (
	straight flow = "straight"
	// guarded calls are made by the lanes whose entry in the buffer active is not zero.
	guarded flow = "guarded"
	// looped kernels take one pattern in each round.
	looped flow = "looped"
	// uneven kernels go round as often as active says, make the call in the first round, and count their rounds.
	uneven flow = "uneven"
)

// form is a way to try an operation, and a test of its own.
type form struct {
	// suffix ends the test's id.
	suffix string
	// flow is empty for the operation's usual kernel.
	flow     flow
	shapes   func(s size, op *operations.Operation) []device.Range
	requires []string
	// masks choose the active lanes. With none, all are active.
	masks []inputs.Pattern
	// applies may be nil, for a form that every operation has.
	applies func(s size, op *operations.Operation) bool
	// sampled forms are tried on one type at the default level, and at two sizes if they need their own kernel.
	sampled, fullOnly, unoptimised bool
	// onlyCall forms have a kernel with no other sub-group call, and find their own shape. See onlycall.go.
	onlyCall bool
}

var (
	plainForm   = &form{shapes: wholeShapes}
	partialForm = &form{suffix: "/partial", shapes: partialShapes, applies: func(s size, op *operations.Operation) bool {
		return s != 1 && op.Block == 0
	}}
	divergentForm = &form{suffix: "/divergent", shapes: firstShape, masks: inputs.SomeLanes, applies: func(s size, op *operations.Operation) bool {
		return s != 1 && op.Is(operations.Divergent)
	}}
	constantForm = &form{suffix: "/constant", flow: straight, shapes: firstShape, sampled: true, applies: func(_ size, op *operations.Operation) bool {
		return op.Args != nil && !op.Is(operations.Clustered|operations.LocalPartner|operations.GlobalPartner)
	}}
	everyClusterForm = &form{suffix: "/every-cluster", shapes: firstShape, fullOnly: true, applies: func(_ size, op *operations.Operation) bool {
		return op.Is(operations.Clustered)
	}}
	remainderForm = &form{suffix: "/remainder", shapes: remainderShapes, requires: []string{"non-uniform-work-groups"}, sampled: true}
	onlyCallForm  = &form{suffix: "/only-call", flow: straight, onlyCall: true}
	// How a compiler finds the functions that need sub-groups does not depend on the operator, so few are tried.
	inFunctionForm = &form{suffix: "/only-call-in-function", flow: straight, onlyCall: true, applies: func(_ size, op *operations.Operation) bool {
		return !op.Is(operations.Total) && isNarrow(anySize, op)
	}}

	forms = []*form{
		plainForm, partialForm, divergentForm, constantForm, everyClusterForm, onlyCallForm, inFunctionForm,
		{suffix: "/branch", flow: guarded, shapes: firstShape, masks: []inputs.Pattern{inputs.SomeRows}, sampled: true, applies: isNarrow},
		{suffix: "/loop", flow: looped, shapes: firstShape, sampled: true, applies: isNarrow},
		{
			// A driver that gets this wrong hangs, which no GPU should be put through.
			suffix: "/uneven-loop", flow: uneven, shapes: smallShapes, requires: []string{"cpu"}, sampled: true,
			applies: func(_ size, op *operations.Operation) bool { return op.Is(operations.Synchronises) },
		},
		remainderForm,
		{suffix: "/seed2", shapes: wholeShapes, fullOnly: true},
		{suffix: "/O0", shapes: firstShape, fullOnly: true, unoptimised: true},
	}
)

func (f *form) nameInBatch() string { return strings.ReplaceAll(f.suffix, "/", "-") }

// isNarrow leaves out the long block transfers, which are slow to compile and add nothing to control flow.
func isNarrow(_ size, op *operations.Operation) bool { return op.Block <= 2 }

// flowOf lets one guarded kernel serve every form of an operation that lanes may skip.
func (f *form) flowOf(op *operations.Operation, s *operations.Spelling) flow {
	switch {
	case f.flow != "":
		return f.flow
	case op.Is(operations.Divergent) && !s.Converged:
		return guarded
	default:
		return straight
	}
}

func (f *form) ownKernel(op *operations.Operation) bool {
	return f.flow == looped || f == constantForm || f.flow == guarded && !op.Is(operations.Divergent)
}

// grid is a range of groups[d] work-groups in each dimension.
func grid(local []int, groups ...int) device.Range {
	global := slices.Clone(local)
	for d, count := range groups {
		global[d] *= count
	}
	return device.Range{Global: global, Local: local}
}

// firstShape has several sub-groups in a work-group, and more than one warp.
func firstShape(s size, _ *operations.Operation) []device.Range {
	w := s.width()
	return []device.Range{grid([]int{w * max(2, (63+w)/w)}, 2)}
}

// oneDimensional reports whether size matters too little to be tried in every dimension, which
// is slow where a driver compiles a kernel anew for each shape.
func oneDimensional(s size, op *operations.Operation) bool {
	return s != anySize && (op.Is(operations.WorkGroup) || !slices.Contains(usualSizes, s))
}

// wholeShapes have rows that whole sub-groups fill.
func wholeShapes(s size, op *operations.Operation) []device.Range {
	if oneDimensional(s, op) {
		return firstShape(s, op)
	}
	w := s.width()
	shapes := append(firstShape(s, op), grid([]int{w, 3}, 2), grid([]int{w, 2, 2}, 1, 2))
	if op.Is(operations.WorkGroup) && s == anySize {
		shapes = append(shapes, grid([]int{16}), grid([]int{512}, 2))
	}
	return shapes
}

// partialShapes end in a short sub-group, are smaller than one, or have rows that cut through sub-groups.
func partialShapes(s size, op *operations.Operation) []device.Range {
	if s == anySize {
		return []device.Range{grid([]int{77}, 2), grid([]int{3}, 2), grid([]int{1}, 2), grid([]int{11, 5}, 2)}
	}
	w := int(s)
	shapes := []device.Range{grid([]int{w + w/2}, 2), grid([]int{max(1, w/2-1)}, 2), grid([]int{w + 1, 3}, 2)}
	if oneDimensional(s, op) {
		return shapes[:1]
	}
	return shapes
}

func smallShapes(s size, _ *operations.Operation) []device.Range {
	if s == anySize {
		return []device.Range{grid([]int{4}), grid([]int{64}, 2)}
	}
	return []device.Range{grid([]int{int(s)}), grid([]int{2 * int(s)}, 2)}
}

// remainderShapes have a second dimension so that patterns can be stacked along it.
func remainderShapes(s size, _ *operations.Operation) []device.Range {
	w := s.width()
	return []device.Range{{Global: []int{5 * w, 1}, Local: []int{3 * w, 1}}}
}

// legalShrink accepts the shapes that are no larger than original and of its kind: whole sub-groups
// stay whole, and work-groups divide the range wherever they did.
func legalShrink(original device.Range, s size, runtime string) func(device.Range) bool {
	w := s.width()
	if s == anySize && languages[runtime].lanesFollowIDs {
		w = 1
	}
	return func(shape device.Range) bool {
		last := len(shape.Local) - 1
		if last < 0 || len(shape.Global) != last+1 || shape.Offset != nil || shape.GroupItems() > original.GroupItems() {
			return false
		}
		for d, local := range shape.Local {
			mayRemain := d < last && original.Global[0]%original.Local[0] != 0
			if local < 1 || shape.Global[d] < local || shape.Global[d]%local != 0 && !mayRemain {
				return false
			}
		}
		return original.Local[0]%w != 0 || shape.Local[0]%w == 0 && shape.Global[0]%w == 0
	}
}
