package assert

import (
	"regexp"
	"slices"
	"strings"
)

var digitRun = regexp.MustCompile(`\d+`)

// reportsInAnyForm reports whether output holds all that sycl_ext_oneapi_assert promises of the message about
// some failure. That leaves the form open, so each id is looked for as three numbers in a row.
func (o *oracle) reportsInAnyForm(output string) bool {
	return slices.ContainsFunc(o.failures, func(f failure) bool {
		rest := output
		for _, text := range []string{f.expression, f.file, f.function} {
			if !strings.Contains(rest, text) {
				return false
			}
			// Digits in these texts are no ids.
			rest = strings.Replace(rest, text, " ", 1)
		}
		var numbers []int
		for _, digits := range digitRun.FindAllString(rest, -1) {
			numbers = append(numbers, number(digits))
		}
		holdsIDs := func(global, local id) bool { return holdsRuns(numbers, []int{f.line}, global[:], local[:]) }
		return holdsIDs(f.global, f.local) || o.eitherOrder && holdsIDs(reversed(f.global), reversed(f.local))
	})
}

// holdsRuns reports whether numbers has each of the runs, in any order, with no two of them overlapping.
func holdsRuns(numbers []int, runs ...[]int) bool {
	if len(runs) == 0 {
		return true
	}
	const taken = -1
	run := runs[0]
	for at := 0; at+len(run) <= len(numbers); at++ {
		if !slices.Equal(numbers[at:at+len(run)], run) {
			continue
		}
		if holdsRuns(slices.Concat(numbers[:at], []int{taken}, numbers[at+len(run):]), runs[1:]...) {
			return true
		}
	}
	return false
}
