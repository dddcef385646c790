package repro

import (
	"cmp"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// plan says how a test is narrowed. The zero plan runs all of it.
type plan struct {
	Case string
	// Shape stands in for the shape whose String is Replaces.
	Replaces string
	Shape    *device.Range
	// Values has an entry for each of the free values, in the order in which the test offers them.
	Values []simplicity
	// Variant stands in for a test that is suites.Reducible.
	Variant *suites.Variant `json:",omitempty"`
}

// simplicity grows from a value that is left as it is to 0.
type simplicity uint8

const (
	arbitrary simplicity = iota
	one
	zero
)

// shrinker narrows a failure for as long as it fails in the same way.
type shrinker struct {
	best *finding
	// try runs a plan, and gives nil unless the test fails.
	try      func(plan) *finding
	spent    func() bool
	improved func(plan)
}

func (s *shrinker) shrink() {
	s.oneCase()
	s.fewestItems()
	s.simplestValues(zero)
	s.simplestValues(one)
}

func (s *shrinker) accepts(p plan) bool {
	if s.spent() {
		return false
	}
	found := s.try(p)
	if found == nil || found.signature() != s.best.signature() {
		return false
	}
	s.best = found
	if s.improved != nil {
		s.improved(p)
	}
	return true
}

func (s *shrinker) oneCase() {
	for _, name := range s.best.suspects {
		if name == s.best.plan.Case || s.accepts(plan{Case: name}) {
			return
		}
	}
}

func (s *shrinker) fewestItems() {
	choice := s.best.shape
	if choice == nil {
		return
	}
	for _, shape := range choice.Smaller {
		if s.accepts(plan{Case: s.best.plan.Case, Replaces: choice.Original.String(), Shape: &shape}) {
			return
		}
	}
}

// simplestValues tries all values at once, and then each half of a run that will not go, the longest runs first.
func (s *shrinker) simplestValues(level simplicity) {
	var all []int
	for i, reached := range s.best.values {
		if reached < level {
			all = append(all, i)
		}
	}
	count := len(s.best.values)
	for runs := [][]int{all}; len(runs) > 0 && len(all) > 0 && !s.spent(); runs = runs[1:] {
		run, p := runs[0], s.best.plan
		p.Values = make([]simplicity, count)
		copy(p.Values, s.best.plan.Values)
		for _, i := range run {
			p.Values[i] = level
		}
		if !s.accepts(p) && len(run) > 1 {
			runs = append(runs, run[:len(run)/2], run[len(run)/2:])
		}
	}
}

// smallerShapes lists the legal shapes below shape, the smallest first. Each is a line, or
// has the dimensions of shape, and ends in a short work-group only where shape does.
func smallerShapes(shape device.Range, legal func(device.Range) bool) []device.Range {
	var shapes []device.Range
	offer := func(global, local []int) {
		next := device.Range{Global: global, Local: local}
		if shape.Local == nil {
			next.Local = nil
		}
		if shape.Offset != nil {
			next.Offset = shape.Offset[:len(global)]
		}
		if compareShapes(next, shape) < 0 && next.GroupItems() <= shape.GroupItems() && legal(next) {
			shapes = append(shapes, next)
		}
	}
	widths := shape.Local
	if widths == nil {
		widths = shape.Global
	}
	for _, width := range sizesUpTo(widths[0]) {
		for _, rest := range [][]int{nil, slices.Repeat([]int{2}, len(widths)-1), widths[1:]} {
			local := append([]int{width}, rest...)
			offer(local, local)
			for d := range local {
				longer := slices.Clone(local)
				longer[d] *= 2
				offer(longer, local)
				if shape.Global[d]%widths[d] != 0 {
					longer = slices.Clone(local)
					longer[d]++
					offer(longer, local)
				}
			}
		}
	}
	slices.SortFunc(shapes, compareShapes)
	return slices.CompactFunc(shapes, func(a, b device.Range) bool { return a.String() == b.String() })
}

// sizesUpTo has every small size, and of larger ones those at which sub-groups begin and end.
func sizesUpTo(most int) []int {
	sizes := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, most}
	for power := 8; power < most; power *= 2 {
		sizes = append(sizes, power+power/2, 2*power-1, 2*power, 2*power+1)
	}
	return slices.DeleteFunc(sizes, func(size int) bool { return size > most })
}

// compareShapes prefers fewer work-items, then fewer dimensions, then fewer work-groups.
func compareShapes(a, b device.Range) int {
	return cmp.Or(
		cmp.Compare(a.Items(), b.Items()), cmp.Compare(len(a.Global), len(b.Global)), cmp.Compare(b.GroupItems(), a.GroupItems()),
		slices.Compare(b.Global, a.Global), slices.Compare(b.Local, a.Local))
}
