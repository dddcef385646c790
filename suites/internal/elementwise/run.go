package elementwise

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// GroupSize is the most work-items in a work-group.
const GroupSize = 32

// slowAlone lists the drivers that launch lone work-items only in dense tests: one
// compiles a kernel again for each size of work-group, and the other is an interpreter.
var slowAlone = []string{"pocl", "oclgrind"}

// grouping is a size of work-group, with what it adds to the names of sub-cases.
type grouping struct {
	size   int
	suffix string
}

// groupings gives lone work-items as well as groups, since a compiler that
// vectorises across work-items calls other library functions for each.
func (j *job) groupings() []grouping {
	size := GroupSize
	for size > max(1, j.plan.Target.MaxGroupSize) {
		size /= 2
	}
	groupings := []grouping{{size, ""}}
	isSlow := slices.Contains(slowAlone, j.plan.Target.Family) || dialects[j.plan.Target.Runtime].compilesEachShape
	if j.plan.Dense || !isSlow {
		groupings = append(groupings, grouping{1, "-alone"})
	}
	return groupings
}

// runner is a job while it runs.
type runner struct {
	*job
	t *suites.T
	// failed holds the sub-cases that later rounds need not judge again.
	failed map[string]bool
}

func (j *job) run(t *suites.T) {
	r := &runner{job: j, t: t, failed: map[string]bool{}}
	overloads := j.Overloads(j.plan)
	isFirstRound := true
	for sets := range j.Inputs(j.plan, t.Rand("inputs")) {
		formNumber := 0
		for _, overload := range overloads {
			wanted := slices.ContainsFunc(overload.Forms, func(form Form) bool { return t.Wants(form.Name) })
			if wanted && (isFirstRound || !overload.FirstRoundOnly) {
				for _, part := range j.launchable(&overload, sets) {
					r.runOverload(&overload, formNumber, part)
				}
			}
			formNumber += len(overload.Forms)
		}
		isFirstRound = false
	}
}

// groupLanes is the number of lanes that fills whole work-groups of every form.
func (o *Overload) groupLanes() (lanes int) {
	for _, form := range o.Forms {
		lanes = max(lanes, form.Stride*GroupSize)
	}
	return lanes
}

// launchable divides a round that might need too many work-groups. At worst, each lane takes one.
func (j *job) launchable(overload *Overload, sets []Set) (parts [][]Set) {
	most, unit := dialects[j.plan.Target.Runtime].mostGroups, overload.groupLanes()
	lanes := 0
	for _, set := range sets {
		lanes += (len(set.Lanes) + unit - 1) / unit * unit
	}
	if most == 0 || lanes <= most {
		return [][]Set{sets}
	}
	for _, set := range sets {
		for chunk := range slices.Chunk(set.Lanes, most/unit*unit) {
			parts = append(parts, []Set{{Name: set.Name, Lanes: chunk}})
		}
	}
	return parts
}

func (r *runner) runOverload(overload *Overload, firstNumber int, sets []Set) {
	unit := overload.groupLanes()
	// Each set is repeated until it fills whole work-groups of every form.
	var lanes []Operands
	starts := []int{0}
	for _, set := range sets {
		lanes = append(lanes, set.Lanes...)
		for i := 0; len(lanes)%unit != 0; i++ {
			lanes = append(lanes, set.Lanes[i%len(set.Lanes)])
		}
		starts = append(starts, len(lanes))
	}
	all := newTrial(overload, lanes)
	for n, form := range overload.Forms {
		r.t.Case(form.Name, func() {
			for _, grouping := range r.groupings() {
				shape := device.Range{Global: []int{len(lanes) / form.Stride}, Local: []int{grouping.size}}
				results := r.launch(all, form, firstNumber+n, shape)
				for i, set := range sets {
					r.judge(set.Name+grouping.suffix, results, starts[i], starts[i+1])
				}
			}
		})
	}
}

func (r *runner) launch(inputs *trial, form Form, formNumber int, shape device.Range) *outcome {
	o := &outcome{trial: inputs, form: form, formNumber: formNumber, shape: shape}
	for _, result := range form.Results {
		o.results = append(o.results, suites.Out(result.Type, len(inputs.lanes)))
	}
	choice := suites.Scalar(suites.Uint32, uint64(formNumber))
	r.t.Run(r.kernelName(formNumber), shape, slices.Concat(inputs.operands, o.results, []*suites.Buffer{choice})...)
	return o
}

// judge runs the sub-case that is about the lanes from start to end.
func (r *runner) judge(name string, o *outcome, start, end int) {
	path := o.form.Name + "/" + name
	if r.failed[path] {
		return
	}
	r.t.Case(name, func() {
		found := o.scan(start, end)
		r.t.NoteError(found.worst, found.limit)
		if found.wrong {
			r.failed[path] = true
			o, found = r.narrow(o, found)
		}
		o.compare(r.t, found)
	})
}

// narrow launches one work-group that starts with the wrong work-item, so that a reproducer
// has few inputs. If that group is right, the failure stays with the whole launch.
func (r *runner) narrow(whole *outcome, found finding) (*outcome, finding) {
	form := whole.form
	group := device.Range{Global: whole.shape.Local, Local: whole.shape.Local}
	first := found.lane - found.lane%form.Stride
	lanes := make([]Operands, group.Items()*form.Stride)
	for i := range lanes {
		lanes[i] = whole.lanes[(first+i)%len(whole.lanes)]
	}
	part := r.launch(newTrial(whole.overload, lanes), form, whole.formNumber, group)
	foundInPart := part.scan(0, len(lanes))
	if !foundInPart.wrong {
		return whole, found
	}
	shape, simpler := r.shrink(group, form, lanes)
	if slices.Equal(simpler, lanes) {
		return part, foundInPart
	}
	part = r.launch(newTrial(whole.overload, simpler), form, whole.formNumber, shape)
	return part, part.scan(0, len(simpler))
}

// shrink lets `conformance repro` take work-items away and simplify operands. In any other run it changes nothing.
func (r *runner) shrink(group device.Range, form Form, lanes []Operands) (device.Range, []Operands) {
	shape := r.t.Shape(group, func(smaller device.Range) bool { return smaller.Items() == smaller.GroupItems() })
	lanes = slices.Clone(lanes[:shape.Items()*form.Stride])
	for operand, value := range form.Operands {
		values := column(lanes, operand)
		r.t.Simplify(value.Type, values)
		for i := range lanes {
			lanes[i][operand] = values[i]
		}
	}
	return shape, lanes
}
