package cooperative

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/reference"
	"github.com/conformance/conformance/suites"
)

// blocks lists work-group shapes by dimension: whole and partial sub-groups, odd extents, and extents of one.
var blocks = map[int][][]int{
	1: {{33}, {1}, {32}, {256}, {1024}},
	2: {{8, 8}, {5, 3}, {1, 7}, {32, 16}},
	3: {{3, 2, 5}, {4, 4, 4}, {1, 1, 9}, {8, 8, 8}},
}

// oneBlockEach has a shape of each dimension.
var oneBlockEach = [][]int{blocks[1][0], blocks[2][0], blocks[3][0]}

// leastLocalBytes holds one value of any type, since OpenCL takes no empty local argument.
const leastLocalBytes = 8

// plan is a kernel with a shape of work-group: all that its limit depends on.
type plan struct {
	kernel
	block      []int
	localBytes int
}

func (k kernel) with(block []int) plan {
	p := plan{kernel: k, block: block, localBytes: leastLocalBytes}
	if k.local {
		p.localBytes = max(p.localBytes, p.lanes()*k.Type.Size())
	}
	return p
}

func (p plan) lanes() int { return device.Range{Local: p.block}.GroupItems() }

func (p plan) query() device.Query {
	return device.Query{Name: device.CooperativeGroupLimit, Kernel: p.Name(), Local: p.block, LocalBytes: p.localBytes}
}

// limit is the most groups that can run at once. A kernel that can run at all can run as one group.
func (p plan) limit(t *suites.T) int {
	limit := t.Ask(p.query())
	if limit < 1 || limit > math.MaxInt32 {
		t.ExpectAnswer(p.query(), 1, math.MaxInt32)
	}
	return int(limit)
}

// grid spreads exactly that many groups over the block's dimensions, as evenly as their number divides.
func (p plan) grid(groups int) device.Range {
	shape := device.Range{Global: slices.Clone(p.block), Local: p.block}
	for d := len(p.block) - 1; d >= 0; d-- {
		extent := int(math.Ceil(reference.Rootn(float64(groups), float64(d+1)).Float()))
		for groups%extent != 0 {
			extent--
		}
		shape.Global[d] *= extent
		groups /= extent
	}
	return shape
}

// plans keeps those of shapes that the device and the kernel allow.
func (k kernel) plans(t *suites.T, shapes [][]int) []plan {
	most := int(t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: k.Name()}))
	var plans []plan
	for _, block := range shapes {
		p := k.with(block)
		fits := p.lanes() <= most && int64(p.localBytes) <= t.Info.LocalMemory
		for d, extent := range block {
			fits = fits && extent <= t.Info.MaxGroupShape[d]
		}
		if fits {
			plans = append(plans, p)
		}
	}
	t.Precondition(device.KernelGroupLimit, len(plans) > 0, fmt.Sprintf("a work-group may have %d work-items", most))
	return plans
}

func (p plan) String() string { return device.Range{Global: p.block}.String() }

// spread says over how many work-groups a test runs.
type spread int

const (
	oneGroup spread = iota
	// severalGroups needs a limit above one, or a pass would say nothing of synchronisation between groups.
	severalGroups
	// changingGroups is severalGroups with a number that changes from launch to launch on every device.
	changingGroups
	// anyGroups is for kernels that do not synchronise.
	anyGroups
)

// cpuGroups is the one number of groups that most tests use on a CPU. A driver is known to hang when the
// number changes, and when it nears the limit. Each has a test of its own, so that the others can be judged.
const cpuGroups = 6

// counts names the numbers of groups to try.
func (s spread) counts(info *device.Info, limit int) (names []string, counts []int) {
	if s == oneGroup || s == anyGroups {
		names, counts = append(names, "1"), append(counts, 1)
	}
	if s == oneGroup || limit == 1 {
		return names, counts
	}
	if info.Type != "cpu" || s != severalGroups {
		for few := 2; few <= min(3, limit-1); few++ {
			names, counts = append(names, strconv.Itoa(few)), append(counts, few)
		}
	}
	return append(names, "many"), append(counts, min(limit, manyGroups(info)))
}

// manyGroups puts more than one group on each compute unit of a GPU.
func manyGroups(info *device.Info) int {
	if info.Type == "cpu" {
		return cpuGroups
	}
	return 2*info.ComputeUnits + 2
}

func requireSeveralGroups(t *suites.T, plans []plan) {
	several := slices.ContainsFunc(plans, func(p plan) bool { return p.limit(t) > 1 })
	t.Precondition(device.CooperativeGroupLimit, several, "only one work-group can run at a time")
}

// eachGrid runs body in a sub-case for each shape of work-group and each number of them.
func (k kernel) eachGrid(t *suites.T, shapes [][]int, over spread, body func(plan, device.Range)) {
	plans := k.plans(t, shapes)
	if over == severalGroups || over == changingGroups {
		requireSeveralGroups(t, plans)
	}
	for _, p := range plans {
		t.Case(p.String(), func() {
			names, counts := over.counts(t.Info, p.limit(t))
			for i, groups := range counts {
				t.Case(names[i], func() {
					shape := t.Shape(p.grid(groups), func(smaller device.Range) bool { return k.allows(t, smaller, groups) })
					body(k.with(shape.Local), shape)
				})
			}
		})
	}
}

// allows reports whether a shape is a whole grid of up to most groups, within the limit for its own work-groups.
func (k kernel) allows(t *suites.T, shape device.Range, most int) bool {
	if shape.Offset != nil || len(shape.Local) != len(shape.Global) {
		return false
	}
	for d, extent := range shape.Local {
		if extent < 1 || shape.Global[d] < extent || shape.Global[d]%extent != 0 {
			return false
		}
	}
	return shape.Items()/shape.GroupItems() <= min(most, k.with(shape.Local).limit(t))
}
