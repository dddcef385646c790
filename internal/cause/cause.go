// Package cause sorts failing tests into likely defects. It goes by how each test failed and, where
// that does not settle it, by what separates the failing tests from their passing neighbours.
package cause

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// Test is one test of one suite that ran on one device.
type Test struct {
	ID     string
	Params map[string]string
	// Symptom says how it failed, as in "a crash". It is empty for a pass.
	Symptom string
	// Telling is set if the symptom is so particular that all tests with it have one cause.
	Telling bool
	// Unlinked is set if its function is missing. Such tests are grouped by the Section that promises the function.
	Unlinked bool
	Section  string
	// Detail refines the symptom, as the error that a call gave does. It decides which operations are joined, and which types kept apart.
	Detail string
	// Cases are the sub-cases that failed.
	Cases []string
}

// Name gives, for each test, a phrase that is equal for tests with the same cause, and empty for a pass.
func Name(suite string, tests []Test) []string {
	names := make([]string, len(tests))
	places := make([]place, len(tests))
	passed := map[string]*operation{}
	failed := map[string]map[string]*operation{}
	unlinked := map[string][]int{}
	for i, test := range tests {
		places[i] = placeOf(test)
	}
	symptoms := refinedSymptoms(tests, places)
	for i, test := range tests {
		switch {
		case test.Symptom == "":
			record(passed, places[i], i, nil)
		case test.Unlinked:
			unlinked[test.Section] = append(unlinked[test.Section], i)
		case test.Telling:
			names[i] = symptoms[i]
		default:
			if failed[symptoms[i]] == nil {
				failed[symptoms[i]] = map[string]*operation{}
			}
			record(failed[symptoms[i]], places[i], i, test.Cases)
		}
	}
	for _, members := range unlinked {
		operations := set{}
		for _, i := range members {
			operations[places[i].operation] = true
		}
		name := fmt.Sprintf("%s: missing at link time: %s", suite, operations.list())
		for _, i := range members {
			names[i] = name
		}
	}
	for symptom, operations := range failed {
		for _, g := range (&search{failed: operations, passed: passed, places: places}).groups() {
			for _, i := range g.members {
				names[i] = fmt.Sprintf("%s: %s in %s", suite, symptom, g.extent)
			}
		}
	}
	return names
}

type set map[string]bool

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// namedInFull is the number of names that a phrase gives before it counts the others.
const namedInFull = 4

func (s set) list() string { return text.Some(s.sorted(), namedInFull) }

func (s set) key() string { return strings.Join(s.sorted(), ",") }
