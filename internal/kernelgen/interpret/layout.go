package interpret

import (
	"cmp"
	"fmt"
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// Seat is a work-item's place among the sub-groups of its work-group.
type Seat struct{ SubGroup, Lane int }

// Layout has the seat of each work-item, by linear global id. The specifications leave it to the device.
type Layout []Seat

// Consecutive is the usual layout, in which consecutive work-items form sub-groups of one size.
func Consecutive(shape kg.Shape, size int) Layout {
	layout := make(Layout, shape.Items())
	for group := range shape.GroupCount() {
		for item := range shape.GroupItems() {
			layout[shape.GlobalIndex(group, item)] = Seat{item / size, item % size}
		}
	}
	return layout
}

// Check gives an error unless each work-group numbers its sub-groups, and each of those its lanes, from 0 with no gap or repeat.
func (l Layout) Check(shape kg.Shape) error {
	for group := range shape.GroupCount() {
		if _, err := subGroupsOf(l.seatsOf(shape, group)); err != nil {
			return fmt.Errorf("work-group %d: %w", group, err)
		}
	}
	return nil
}

func (l Layout) seatsOf(shape kg.Shape, group int) []Seat {
	seats := make([]Seat, shape.GroupItems())
	for item := range seats {
		seats[item] = l[shape.GlobalIndex(group, item)]
	}
	return seats
}

func subGroupsOf(seats []Seat) (subGroups [][]int, err error) {
	items := slices.Collect(firstItems(len(seats)).each)
	slices.SortStableFunc(items, func(a, b int) int {
		return cmp.Or(cmp.Compare(seats[a].SubGroup, seats[b].SubGroup), cmp.Compare(seats[a].Lane, seats[b].Lane))
	})
	for _, item := range items {
		seat, last := seats[item], len(subGroups)-1
		switch {
		case seat == Seat{last + 1, 0}:
			subGroups = append(subGroups, []int{item})
		case last >= 0 && seat == Seat{last, len(subGroups[last])}:
			subGroups[last] = append(subGroups[last], item)
		default:
			return nil, fmt.Errorf("work-item %d is lane %d of sub-group %d, which repeats an id or leaves one out",
				item, seat.Lane, seat.SubGroup)
		}
	}
	return subGroups, nil
}
