package subgroup

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

const warpLanes = 32

// The fields that every kernel records for each work-item, in this order.
const (
	subGroupField = iota
	laneField
	sizeField
	maxSizeField
	layoutFields
	// Only the kernels named ids record these, and the last in OpenCL alone.
	countField         = layoutFields
	enqueuedCountField = layoutFields + 1
	idFields           = layoutFields + 2
)

var fieldNames = [idFields]string{
	"sub-group id", "sub-group local id", "sub-group size", "maximum sub-group size",
	"number of sub-groups", "enqueued number of sub-groups",
}

// layout is how a kernel said that it divides a range into sub-groups.
type layout struct {
	shape device.Range
	// groups lists the work-items of each work-group, in the order of their local ids.
	groups [][]int
	// local gives each work-item's position in its work-group.
	local []int
	rows  []row
	// max is the size of a whole sub-group, and longest that of the longest row.
	max, longest int

	ids    *suites.Buffer
	fields int
}

// row is a sub-group, or the work-group where a kernel is about those.
type row struct {
	group, id int
	// items gives each lane's linear index in the range.
	items []int
}

type layoutKey struct {
	program device.Program
	size    size
	shape   string
}

func workGroups(shape device.Range) (groups [][]int, local []int) {
	local = make([]int, shape.Items())
	for item := range local {
		group, stride, rest := 0, 1, item
		for d, global := range shape.Global {
			group += rest % global / shape.Local[d] * stride
			stride *= (global + shape.Local[d] - 1) / shape.Local[d]
			rest /= global
		}
		if groups == nil {
			groups = make([][]int, stride)
		}
		local[item] = len(groups[group])
		groups[group] = append(groups[group], item)
	}
	return groups, local
}

// readLayout asserts that recorded ids divide each work-group into sub-groups, whose lanes count
// from 0. Only then can an oracle rely on them. No oracle needs the size that a short sub-group gives
// for itself, so that is left to the tests named ids, and a wrong one keeps no operation from being tried.
func readLayout(t *suites.T, shape device.Range, ids *suites.Buffer, required size) *layout {
	l := &layout{shape: shape, ids: ids, fields: ids.Len() / shape.Items(), max: int(required)}
	l.groups, l.local = workGroups(shape)
	for group, items := range l.groups {
		l.expect(t, subGroupField, group, func(int) number.Want { return number.Between(0, float64(len(items)-1)) })
		members := make([]int, len(items))
		for _, item := range items {
			members[l.field(item, subGroupField)]++
		}
		l.allowGaps(t, group, members)
		membersOf := func(item int) int { return members[l.field(item, subGroupField)] }
		l.expect(t, laneField, group, func(item int) number.Want { return number.Between(0, float64(membersOf(item)-1)) })
		l.addRows(t, group, members)
	}
	if required == anySize {
		l.max = max(l.longest, l.field(0, maxSizeField))
	}
	for group := range l.groups {
		l.expectSizes(t, group)
		if len(l.groups[group]) == len(l.groups[0]) || required != anySize {
			l.expect(t, maxSizeField, group, func(int) number.Want { return exactly(l.max) })
		}
	}
	return l
}

// allowGaps skips the test if a sub-group legally leaves out a lane before its last, for which no oracle is prepared.
func (l *layout) allowGaps(t *suites.T, group int, members []int) {
	size := l.field(0, maxSizeField)
	if packsLanes(t.Info, l.shape, size) {
		return
	}
	taken, hasGap := map[[2]int]bool{}, false
	for _, item := range l.groups[group] {
		id, lane := l.field(item, subGroupField), l.field(item, laneField)
		if lane >= size || taken[[2]int{id, lane}] {
			return
		}
		taken[[2]int{id, lane}], hasGap = true, hasGap || lane >= members[id]
	}
	t.Precondition("consecutive-lanes", !hasGap, "a partial sub-group has inactive lanes between its active ones")
}

// expectSizes wants no sub-group to have more lanes than a whole one, and a whole one to know its size.
func (l *layout) expectSizes(t *suites.T, group int) {
	rows := l.subGroupsIn(group)
	l.expect(t, laneField, group, func(int) number.Want { return number.Between(0, float64(l.max-1)) })
	l.expect(t, sizeField, group, func(item int) number.Want {
		own := slices.IndexFunc(rows, func(r row) bool { return r.id == l.field(item, subGroupField) })
		return number.Between(float64(len(rows[own].items)), float64(l.max))
	})
}

func (l *layout) addRows(t *suites.T, group int, members []int) {
	lanes := make([][]int, len(members))
	for id, count := range members {
		if count > 0 {
			lanes[id] = slices.Repeat([]int{-1}, count)
			l.rows = append(l.rows, row{group, id, lanes[id]})
			l.longest = max(l.longest, count)
		}
	}
	for _, item := range l.groups[group] {
		lanes[l.field(item, subGroupField)][l.field(item, laneField)] = item
	}
	// A work-item that shares its id with another should have had one that nobody took.
	l.expect(t, laneField, group, func(item int) number.Want {
		row, lane := lanes[l.field(item, subGroupField)], l.field(item, laneField)
		if row[lane] != item {
			lane = slices.Index(row, -1)
		}
		return exactly(lane)
	})
}

func (l *layout) field(item, field int) int { return int(l.ids.At(item*l.fields + field)) }

// expect asserts on one field of every work-item in a work-group.
func (l *layout) expect(t *suites.T, field, group int, want func(item int) number.Want) {
	items := l.groups[group]
	lanes := suites.Lanes{
		Actual: l.ids, Want: make([]number.Want, len(items)), At: make([]int, len(items)),
		Where: func() string { return fmt.Sprintf("the %s in work-group %d", fieldNames[field], group) },
	}
	for i, item := range items {
		lanes.Want[i], lanes.At[i] = want(item), item*l.fields+field
	}
	t.Compare(lanes)
}

func exactly(n int) number.Want { return number.Exactly(uint64(n)) }

// fitting drops the shapes that the device or the kernel has no room for, and skips the test if none is left.
func fitting(t *suites.T, shapes []device.Range, limit int) []device.Range {
	shapes = slices.DeleteFunc(shapes, func(shape device.Range) bool {
		for d, local := range shape.Local {
			if local > t.Info.MaxGroupShape[d] {
				return true
			}
		}
		return shape.GroupItems() > limit
	})
	t.Precondition(device.KernelGroupLimit, len(shapes) > 0, fmt.Sprintf("a work-group of this kernel may have %d work-items", limit))
	return shapes
}
