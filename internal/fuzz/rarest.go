package fuzz

import (
	"fmt"
	"path"
	"slices"

	"github.com/conformance/conformance/reports"
)

// takeRarestFailure prefers the sort of failure that has been reduced least, since it is the likeliest to be a new defect.
func (t *target) takeRarestFailure() reports.Result {
	at := 0
	for i, failure := range t.failures {
		if t.familiarity(failure) < t.familiarity(t.failures[at]) {
			at = i
		}
	}
	failure := t.failures[at]
	t.failures = slices.Delete(t.failures, at, at+1)
	for _, sort := range sortsOf(failure) {
		t.reduced[sort]++
	}
	return failure
}

// sortsOf gives how a test failed, and that together with the test's family.
func sortsOf(failure reports.Result) [2]string {
	how := fmt.Sprint(failure.Kind, failure.Check, failure.Error, originOf(failure))
	return [2]string{how, how + path.Dir(failure.Test)}
}

func (t *target) familiarity(failure reports.Result) int {
	sorts := sortsOf(failure)
	return t.reduced[sorts[0]] + t.reduced[sorts[1]]
}
