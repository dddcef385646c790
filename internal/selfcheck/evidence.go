package selfcheck

import (
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

// evidence is the results with faults planted, and the tests that pass without.
type evidence struct {
	mutated []reports.Result
	healthy map[string]bool
}

func (e *evidence) noticed(result reports.Result) bool {
	return wentRed(result) && e.healthy[result.Test]
}

func (e *evidence) caught(fault string) bool {
	return slices.ContainsFunc(e.mutated, func(result reports.Result) bool { return result.Params[faultParam] == fault && e.noticed(result) })
}

// wentRed reports a failure of the test itself. A timeout is none, since a busy machine can cause one.
func wentRed(result reports.Result) bool {
	neverRan := result.Phase == reports.PhaseStart || result.Phase == reports.PhaseOpen
	return result.Code == reports.Fail && !neverRan && !didNotBuild(result)
}

func didNotBuild(result reports.Result) bool {
	return result.Kind == reports.KindBuild || result.Phase == reports.PhaseBuild
}

func (r *Report) tally(runnable []*lit.Item, seen *evidence) {
	untouched := map[string]bool{}
	for _, item := range runnable {
		untouched[family(item.Test)] = true
	}
	r.Families = len(untouched)
	slices.SortFunc(seen.mutated, func(a, b reports.Result) int { return strings.Compare(a.Test, b.Test) })
	for _, result := range seen.mutated {
		finding := r.Faults[slices.IndexFunc(r.Faults, func(f *Finding) bool { return f.Name == result.Params[faultParam] })]
		if result.Code != reports.Unsupported {
			finding.Planted++
		}
		switch {
		case didNotBuild(result):
			finding.BuildLog = result.Message
		case seen.noticed(result):
			finding.NoticedBy = append(finding.NoticedBy, result.Test)
			delete(untouched, family(result.Test))
		}
	}
	// A fault whose tests all lack a precondition was never tried.
	chosen := len(r.Faults)
	r.Faults = slices.DeleteFunc(r.Faults, func(f *Finding) bool { return f.Planted == 0 })
	r.Applicable -= chosen - len(r.Faults)
	r.NeverRed = slices.Sorted(maps.Keys(untouched))
}
