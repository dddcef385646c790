package sort

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/ordering"
	"github.com/conformance/conformance/suites"
)

// slack is the number of elements after each segment, which no sort may touch.
const slack = 3

// job launches a kernel in one shape. Each group that sorts, a sub-group or a work-group, gets
// a segment of the buffers with a pattern of its own, and finds it by the ids that it sees.
type job struct {
	variant
	t        *suites.T
	local    []int
	order    ordering.Order
	patterns []ordering.Pattern
}

func newJob(t *suites.T, v variant, local []int) *job {
	j := &job{variant: v, t: t, local: local, order: v.order(), patterns: ordering.Patterns}
	limit := groupLimit(t, v)
	t.Precondition(device.KernelGroupLimit, j.groupItems() <= limit, fmt.Sprintf("the kernel takes at most %d work-items in a group", limit))
	return j
}

func (j *job) groupItems() int { return device.Range{Local: j.local}.GroupItems() }

// lanes is the number of work-items in a whole sorting group.
func (j *job) lanes() int {
	if j.size > 0 {
		return j.size
	}
	return j.groupItems()
}

// segmentsInGroup is the number of sorting groups in a work-group.
func (j *job) segmentsInGroup() int { return (j.groupItems()-1)/j.lanes() + 1 }

// segmented is the buffers of one launch.
type segmented struct {
	length, segments int
	// before and after hold the keys and the values.
	before, after [2]*suites.Buffer
	// lanes is the size of its group, as each segment's first work-item saw it.
	lanes *suites.Buffer
}

func (d *segmented) stride() int { return d.length + slack }

// sort runs the kernel on length keys of each pattern, with its scratch memory in each place that it can be.
func (j *job) sort(length int) {
	for _, memory := range j.scratches(length) {
		if memory.place == "" {
			j.sortWith(length, memory)
		} else {
			j.t.Case(memory.place, func() { j.sortWith(length, memory) })
		}
	}
}

func (j *job) sortWith(length int, memory scratch) {
	groups := (len(j.patterns)-1)/j.segmentsInGroup() + 1
	d := j.fill(length, groups*j.segmentsInGroup())
	shape := device.Range{Global: slices.Clone(j.local), Local: j.local}
	shape.Global[0] *= groups

	count := func(n int) *suites.Buffer { return suites.Scalar(suites.Uint32, uint64(n)) }
	args := []*suites.Buffer{d.after[0], d.after[1], d.lanes, count(d.segments), count(d.stride()), count(length), suites.Scalar(suites.Uint64, j.order.Mask)}
	zones := suites.Out(suites.Uint8, d.segments*memory.slice())
	switch j.sorter.library().calling {
	case withLocalArrays:
		room := max(max(1, length)*j.copies()*j.segmentsInGroup(), j.sorter.library().leastRoom)
		args = append(args, suites.Local(room*j.key.Size()), suites.Local(room*j.value.Size()), suites.Local(j.countBytes(j.lanes())))
	case withStaticScratch:
		args = append(args, zones, suites.Scalar(j.key, j.order.Last()))
	default:
		staged := int(flag(memory.local)) * j.segmentsInGroup() * memory.slice()
		args = append(args, zones, suites.Local(max(1, staged)), count(memory.before), count(memory.size), count(memory.slice()), count(staged))
	}
	j.t.Run(j.kernel(), shape, args...)

	j.t.Compare(suites.Lanes{Actual: d.lanes, Want: j.wantedLanes(d), Where: func() string { return "the size of each sorting group" }})
	for first, pattern := range j.patterns {
		j.t.Case(pattern.Name, func() {
			for segment := first; segment < d.segments; segment += len(j.patterns) {
				j.judge(d, segment)
			}
		})
	}
	if memory.slice() > 0 {
		j.t.Case("scratch", func() { memory.check(j.t, zones) })
	}
}

func (j *job) fill(length, segments int) *segmented {
	d := &segmented{length: length, segments: segments, lanes: suites.Out(suites.Uint32, segments)}
	source := ordering.Keys{Type: j.key, Order: j.order, Denormals: j.t.Info.Has(fmt.Sprint("denorm-fp", j.key.Bits())), Rand: j.t.Rand("keys")}
	var keys, values []uint64
	for segment := range segments {
		keys = append(keys, j.patterns[segment%len(j.patterns)].Make(source, length)...)
		keys = append(keys, slices.Repeat([]uint64{suites.Poison(j.key)}, slack)...)
	}
	j.t.Simplify(j.key, keys)
	for i := range keys {
		// An odd factor makes values differ for as long as their type allows, and in every byte.
		values = append(values, uint64(i)*0x9E3779B97F4A7C15&j.value.Mask()*uint64(flag(j.pairs)))
	}
	d.before = [2]*suites.Buffer{suites.InOut(j.key, keys), suites.InOut(j.value, values)}
	d.after = [2]*suites.Buffer{suites.InOut(j.key, keys), suites.InOut(j.value, values)}
	return d
}

// wantedLanes has every sorting group whole, but for the last of a work-group that they do not divide.
func (j *job) wantedLanes(d *segmented) []suites.Want {
	wants := make([]suites.Want, d.segments)
	for segment := range wants {
		wants[segment] = suites.Exactly(uint64(min(j.lanes(), j.groupItems()-segment%j.segmentsInGroup()*j.lanes())))
	}
	return wants
}

func (j *job) judge(d *segmented, segment int) {
	at := make([]int, d.stride())
	input, actual := make([]ordering.Item, len(at)), make([]ordering.Item, len(at))
	for i := range at {
		at[i] = segment*d.stride() + i
		input[i] = ordering.Item{Key: d.before[0].At(at[i]), Value: d.before[1].At(at[i])}
		actual[i] = ordering.Item{Key: d.after[0].At(at[i]), Value: d.after[1].At(at[i])}
	}
	length := d.length
	if !j.sorter.ranged {
		length = int(d.lanes.At(segment)) * j.items
	}
	var sorted []ordering.Item
	if j.sorter.stable {
		sorted = j.order.Stable(input[:length])
	} else {
		sorted = j.order.Nearest(input[:length], actual[:length])
	}
	var wants [2][]suites.Want
	for _, item := range append(sorted, input[length:]...) {
		wants[0], wants[1] = append(wants[0], suites.Exactly(item.Key)), append(wants[1], suites.Exactly(item.Value))
	}
	for i, part := range []string{"keys", "values"} {
		j.t.Compare(suites.Lanes{Actual: d.after[i], Input: d.before[i], Want: wants[i], At: at, Where: func() string {
			return fmt.Sprintf("the %d sorted %s of group %d", length, part, segment)
		}})
	}
}
