package interpret

import (
	"math"
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
)

// The statements in this file involve other work-items.

func (m *machine) splitsSubGroup(active itemSet) bool {
	for item := range m.everyone.without(active).each {
		if slices.ContainsFunc(m.subGroups[m.seats[item].SubGroup], active.has) {
			return true
		}
	}
	return false
}

// meet checks that whole groups have arrived, and lists the work-items of each by lane.
func (m *machine) meet(active itemSet, bySubGroup bool) (groups [][]int) {
	if !bySubGroup {
		if active != m.everyone {
			reject(Divergence, "only part of work-group %d arrives", m.id)
		}
		m.meetings++
		return [][]int{slices.Collect(active.each)}
	}
	if m.splitsSubGroup(active) {
		reject(Divergence, "only part of a sub-group of work-group %d arrives", m.id)
	}
	m.subGroupMeetings++
	for _, lanes := range m.subGroups {
		if active.has(lanes[0]) {
			groups = append(groups, lanes)
		}
	}
	return groups
}

func (m *machine) barrier(s *kg.Barrier, active itemSet) {
	for _, lanes := range m.meet(active, s.SubGroup) {
		if s.SubGroup {
			m.subGroupEpochs[m.seats[lanes[0]].SubGroup].advance(s)
		} else {
			m.epoch.advance(s)
		}
	}
}

func (m *machine) collective(s *kg.Collective, active itemSet) {
	result := m.private(s.Result)
	for _, lanes := range m.meet(active, !kg.SpansWorkGroup(s.Operation)) {
		group := m.operands(s, lanes)
		want := make([]number.Want, len(lanes))
		if slices.Contains(group.Active, true) {
			kg.Operation(s.Operation).Oracle(group, want)
		}
		for lane, item := range lanes {
			if !group.Active[lane] {
				want[lane] = number.Exactly(0)
			}
			if want[lane].Rule != number.RuleBits || want[lane].Mask != math.MaxUint64 {
				reject(Undefined, "%s in lane %d", s.Operation, lane)
			}
			m.item = item
			m.own(result).cell(s.Result.Type, 0).set(want[lane].Bits)
		}
	}
}

// operands evaluates what each lane passes to a collective operation.
func (m *machine) operands(s *kg.Collective, lanes []int) *oracle.Group {
	values := make([]uint64, len(lanes))
	group := &oracle.Group{
		Type: s.Value.Type.Number, In: [][]uint64{values}, Max: len(lanes),
		Args: make([]int, len(lanes)), Active: make([]bool, len(lanes)),
	}
	for lane, item := range lanes {
		m.item = item
		group.Active[lane] = s.Guard == nil || m.holds(s.Guard)
		if !group.Active[lane] {
			continue
		}
		values[lane] = m.scalar(s.Value)
		if s.Lane != nil {
			group.Args[lane] = int(min(m.scalar(s.Lane), kg.MaxGroupItems))
		}
	}
	if slices.Min(group.Args) != slices.Max(group.Args) && kg.SharesLane(s.Operation) {
		reject(Undefined, "the lanes pass different indices to %s", s.Operation)
	}
	return group
}

func (m *machine) atomic(s *kg.Atomic, active itemSet) {
	for m.item = range active.each {
		target, value := m.cellOf(s.Target, 0), m.scalar(s.Value)
		old := target.get()
		switch {
		case s.Op == kg.CompareExchange && old != m.scalar(s.Expected):
			value = old
		case s.Op != kg.CompareExchange && s.Op != kg.Set:
			value = integer(s.Op, target.number, old, value)
		}
		commutes := s.Op != kg.Set && s.Op != kg.CompareExchange
		if commutes && s.Result == nil {
			m.noteUpdate(target, s.Op)
		} else {
			// The order shows, so this must be as exclusive as a plain read and write.
			m.noteRead(target)
			m.noteWrite(target)
		}
		target.set(value)
		if s.Result != nil {
			m.own(m.private(s.Result)).cell(s.Result.Type, 0).set(old)
		}
	}
}
