package requirements

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// recordedReason starts the reason of an entry that nobody has explained yet.
const recordedReason = "Not yet explained."

// addition is a new entry, in the form in which it is written.
type addition struct {
	Test   any      `yaml:"test"`
	Device string   `yaml:"device"`
	Fails  []string `yaml:"fails,flow,omitempty"`
	Flaky  []string `yaml:"flaky,flow,omitempty"`
	Cases  any      `yaml:"cases,omitempty"`
	Reason string   `yaml:"reason"`
}

// symptom is how a test fails. Tests with the same one share an entry.
type symptom struct {
	suite, kind string
	// cases are sorted and joined by star. They count only if itemised is set.
	cases           string
	itemised, flaky bool
}

func symptoms(o Observation, uncovered []Failure) []symptom {
	suite, _, _ := strings.Cut(o.Test, "/")
	cases := map[string][]string{}
	for _, failure := range uncovered {
		cases[failure.Kind] = append(cases[failure.Kind], failure.Case)
	}
	var found []symptom
	for kind, names := range cases {
		slices.Sort(names)
		joined := strings.Join(slices.Compact(names), star)
		// A test that stops before its sub-cases must not be excused for failing in them later.
		couldMoveToCases := o.HasCases && (kind == "mismatch" || kind == "api")
		found = append(found, symptom{suite, kind, joined, joined != "" || couldMoveToCases, o.Passed})
	}
	return found
}

type sighting struct {
	class *deviceClass
	test  string
	symptom
}

func sight(x *Expectations, classes []*deviceClass) map[sighting]bool {
	sightings := map[sighting]bool{}
	for _, class := range classes {
		for test, o := range class.seen {
			expected := x.For(test, class.features)
			if expected.Skip() != nil {
				continue
			}
			for _, symptom := range symptoms(o, expected.Uncovered(o.Failures)) {
				sightings[sighting{class, test, symptom}] = true
			}
		}
	}
	return sightings
}

func newEntries(x *Expectations, classes []*deviceClass) []addition {
	sightings := sight(x, classes)
	type group struct {
		device string
		symptom
	}
	groups := map[group][]Observation{}
	for s := range sightings {
		device := s.class.broad
		if slices.ContainsFunc(classes, func(other *deviceClass) bool {
			return s.class.broad.Holds(other.features) && !sightings[sighting{other, s.test, s.symptom}]
		}) {
			device = s.class.exact
		}
		g := group{device.String(), s.symptom}
		groups[g] = append(groups[g], s.class.seen[s.test])
	}
	for _, members := range groups {
		slices.SortFunc(members, func(a, b Observation) int {
			return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.Message, b.Message))
		})
	}
	var additions []addition
	for _, g := range slices.SortedFunc(maps.Keys(groups), func(a, b group) int {
		return cmp.Or(cmp.Compare(a.device, b.device), cmp.Compare(groups[a][0].Test, groups[b][0].Test), cmp.Compare(a.kind, b.kind), cmp.Compare(a.cases, b.cases))
	}) {
		additions = append(additions, g.entry(g.device, groups[g]))
	}
	return additions
}

func (s symptom) entry(device string, members []Observation) addition {
	tests := make([]string, len(members))
	for n, o := range members {
		tests[n] = o.Test
	}
	// A line that ends in a colon only announces the next.
	message, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(strings.ToValidUTF8(members[0].Message, "?")), ":\n", ": "), "\n")
	a := addition{Test: oneOrList(compact(tests)), Device: device, Fails: []string{s.kind}, Reason: recordedReason}
	if message != "" {
		a.Reason += fmt.Sprintf(" First seen as - %.160s", message)
	}
	if s.flaky {
		a.Fails, a.Flaky = nil, a.Fails
	}
	if s.itemised {
		a.Cases = oneOrList(compact(strings.Split(s.cases, star)))
	}
	return a
}

func oneOrList(patterns []string) any {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return patterns
}
