package subgroup

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
)

// judge compares one layer of a finished launch with the oracle.
func (s *stack) judge(t *suites.T, layer int) {
	s.expectSameLayout(t, layer)
	t.Given(s.ids)
	if s.kernel.flow == uneven {
		s.expectRounds(t, layer)
	}
	index := 0
	lanes := suites.Lanes{Actual: s.out, Where: func() string { return s.describeRow(index) }}
	if s.operandWidth == s.resultWidth && s.op.Block == 0 {
		lanes.Input = s.in
	}
	untouched := number.Exactly(suites.Poison(s.result))
	for index = range s.layout.rows {
		s.gather(layer, index)
		g := &s.group
		for g.Component = range s.resultWidth {
			s.op.Oracle(g, s.want)
			for lane, active := range g.Active {
				s.at[lane] = s.resultAt(layer, index, lane, g.Component)
				if !active {
					s.want[lane] = untouched
				}
			}
			lanes.Want, lanes.At = s.want, s.at
			t.Compare(lanes)
		}
	}
}

func (s *stack) expectRounds(t *suites.T, layer int) {
	lanes := suites.Lanes{Actual: s.rounds, Where: func() string { return "the rounds of the loop" }}
	for item := layer * s.items; item < (layer+1)*s.items; item++ {
		lanes.Want, lanes.At = append(lanes.Want, number.Exactly(s.active[item])), append(lanes.At, item)
	}
	t.Compare(lanes)
}

// expectSameLayout asserts that the launch recorded the very ids that its inputs were laid out for.
func (s *stack) expectSameLayout(t *suites.T, layer int) {
	if s.kernel.flow == looped {
		layer = 0
	}
	known := s.layout.ids
	if bytes.HasPrefix(s.ids.Bytes()[layer*len(known.Bytes()):], known.Bytes()) {
		return
	}
	for field := range layoutFields {
		lanes := suites.Lanes{Actual: s.ids, Where: func() string {
			return "the " + fieldNames[field] + ", against an earlier work-group of this kernel and shape"
		}}
		for item := range s.items {
			lanes.Want = append(lanes.Want, exactly(s.layout.field(item, field)))
			lanes.At = append(lanes.At, (layer*s.items+item)*layoutFields+field)
		}
		t.Compare(lanes)
	}
}

// gather gives the oracle one row's inputs, by lane.
func (s *stack) gather(layer, index int) {
	g, items := &s.group, s.layout.rows[index].items
	g.Max = s.layout.max
	g.Args, g.Active = resized(g.Args, len(items)), resized(g.Active, len(items))
	s.want, s.at = resized(s.want, len(items)), resized(s.at, len(items))
	for lane, item := range items {
		g.Args[lane], g.Active[lane] = int(s.args[layer*s.items+item]), s.active[layer*s.items+item] != 0
	}
	g.In = slices.Grow(g.In[:0], s.parts)[:s.parts]
	for part := range g.In {
		values := resized(g.In[part], len(items))
		for lane := range values {
			values[lane] = s.values[s.operandAt(layer, index, lane, part)]
		}
		g.In[part] = values
	}
}

// describeRow places the row that gather read last, with the inputs that a picture of its lanes leaves out.
func (s *stack) describeRow(index int) string {
	g, r := &s.group, s.layout.rows[index]
	parts := []string{fmt.Sprint("work-group ", r.group)}
	note := func(applies bool, format string, values ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, values...))
		}
	}
	note(!s.kernel.workGroup, "sub-group %d of size %d", r.id, len(r.items))
	note(g.Cluster > 0, "clusters of %d", g.Cluster)
	note(s.resultWidth > 1, "component %d", g.Component)
	note(s.op.Args != nil, "arguments %v", collapsed(g.Args))
	var active []int
	for lane, on := range g.Active {
		if on {
			active = append(active, lane)
		}
	}
	note(len(active) < len(r.items), "active lanes %v", active)
	if s.op.Is(operations.TakesBallot) {
		note(true, "ballot words %#x", [][]uint64{collapsed(g.In[0]), collapsed(g.In[1]), collapsed(g.In[2]), collapsed(g.In[3])})
	}
	note(s.op.Is(operations.GivesBallot) && s.typ == number.Int32, "predicates %v", collapsed(g.In[0]))
	return strings.Join(parts, ", ")
}

// collapsed shows a value that all lanes share once.
func collapsed[E comparable](values []E) []E {
	if slices.ContainsFunc(values, func(value E) bool { return value != values[0] }) {
		return values
	}
	return values[:1]
}
