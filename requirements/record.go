package requirements

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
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
	// cause is the suite where no cause is known.
	cause, kind string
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
		found = append(found, symptom{cmp.Or(o.Cause, suite), kind, joined, joined != "" || couldMoveToCases, o.Passed})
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

// member is a test of a new entry, with its sub-cases as a symptom has them.
type member struct {
	Observation
	cases string
}

func newEntries(x *Expectations, classes []*deviceClass) []addition {
	sightings := sight(x, classes)
	// A group is one entry. Its symptom has no cases, since each member has its own.
	type group struct {
		device string
		symptom
	}
	groups := map[group][]member{}
	for s := range sightings {
		device := s.class.broad
		if slices.ContainsFunc(classes, func(other *deviceClass) bool { return s.wouldExcuseMoreOn(other, sightings) }) {
			device = s.class.exact
		}
		g := group{device.String(), s.symptom}
		g.cases = ""
		groups[g] = append(groups[g], member{s.class.seen[s.test], s.cases})
	}
	for _, members := range groups {
		slices.SortFunc(members, func(a, b member) int {
			return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.Message, b.Message), cmp.Compare(a.cases, b.cases))
		})
	}
	inOrder := slices.SortedFunc(maps.Keys(groups), func(a, b group) int {
		return cmp.Or(cmp.Compare(a.device, b.device), cmp.Compare(groups[a][0].Test, groups[b][0].Test), cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	})
	var additions []addition
	for _, g := range inOrder {
		additions = append(additions, g.entry(g.device, groups[g]))
	}
	return additions
}

// wouldExcuseMoreOn reports whether an entry for the sighting's whole family of devices would be untrue of another class.
func (s sighting) wouldExcuseMoreOn(other *deviceClass, sightings map[sighting]bool) bool {
	return s.class.broad.Holds(other.features) && !sightings[sighting{other, s.test, s.symptom}]
}

func (s symptom) entry(device string, members []member) addition {
	var tests []string
	testsByCases := map[string][]string{}
	for _, m := range members {
		tests, testsByCases[m.cases] = append(tests, m.Test), append(testsByCases[m.cases], m.Test)
	}
	a := addition{Test: oneOrList(compact(tests)), Device: device, Fails: []string{s.kind}, Reason: reasonFor(members[0].Observation)}
	if s.flaky {
		a.Fails, a.Flaky = nil, a.Fails
	}
	if !s.itemised {
		return a
	}
	byTest := map[string]any{}
	for cases, tests := range testsByCases {
		a.Cases = oneOrList(compact(strings.Split(cases, star)))
		for _, pattern := range compact(tests) {
			byTest[pattern] = a.Cases
		}
	}
	if len(testsByCases) > 1 {
		a.Cases = byTest
	}
	return a
}

func reasonFor(o Observation) string {
	reason := recordedReason
	if o.Cause != "" {
		reason += " " + text.OneLine(o.Cause) + "."
	}
	if message := text.Headline(o.Message); message != "" {
		reason += fmt.Sprintf(" First seen as - %.160s", message)
	}
	return reason
}

func oneOrList(patterns []string) any {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return patterns
}
