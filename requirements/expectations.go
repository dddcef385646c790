package requirements

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"gopkg.in/yaml.v3"
)

// Entry is one known defect in an expectation file.
type Entry struct {
	Reason, Tracker string
	File            string
	Line            int

	patterns             []string
	tests, except, cases []glob
	// casesByTest is set instead of cases where each test has sub-cases of its own.
	casesByTest *casesByTest
	device      *Expr // nil for every device
	effect      effect
	kinds       []string
	node        *yaml.Node

	// applied is set once the pattern matches a test on a device that the entry is for.
	applied atomic.Bool
}

// effect is the key that says what an entry expects.
type effect string

const (
	effectFails effect = "fails"
	effectFlaky effect = "flaky"
	effectSkip  effect = "skip"
)

// String gives the entry's place and its test patterns.
func (e *Entry) String() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, abridge(e.patterns)) }

func (e *Entry) isFor(f *Features) bool { return e.device == nil || e.device.Holds(f) }

// casesByTest holds lists of patterns on sub-cases, and an index that says which lists are for a test.
type casesByTest struct {
	lists [][]glob
	index *globIndex
}

// casesFor gives the patterns on the sub-cases in which a test may fail. Nil stands for all.
func (e *Entry) casesFor(test string) []glob {
	if e.casesByTest == nil {
		return e.cases
	}
	cases := []glob{}
	for _, n := range e.casesByTest.index.owners(test) {
		cases = append(cases, e.casesByTest.lists[n]...)
	}
	return cases
}

func (e *Entry) covers(test string, failure Failure) bool {
	cases := e.casesFor(test)
	return slices.Contains(e.kinds, failure.Kind) && (cases == nil || matchesAny(cases, failure.Case))
}

// Expectations are the entries of some expectation files. They are safe for concurrent use, and
// nil expects nothing.
type Expectations struct {
	entries      []*Entry
	index        *globIndex
	capabilities Capabilities
	// digest is that of the files.
	digest  string
	devices sync.Map // *Features → []bool: whether each entry is for the device
}

func newExpectations(entries []*Entry) *Expectations {
	var globs []indexedGlob
	for n, entry := range entries {
		for _, g := range entry.tests {
			globs = append(globs, indexedGlob{g, n})
		}
	}
	return &Expectations{entries: entries, index: newGlobIndex(globs)}
}

// Digest is equal for expectations that were read from the same texts.
func (x *Expectations) Digest() string {
	if x == nil {
		return ""
	}
	return x.digest
}

// For returns what is expected of a test on a device, and notes which entries were of use.
func (x *Expectations) For(test string, f *Features) Expected {
	if x == nil {
		return Expected{}
	}
	isFor := x.entriesFor(f)
	expected := Expected{test: test}
	for _, n := range x.index.owners(test) {
		entry := x.entries[n]
		if matchesAny(entry.except, test) {
			continue
		}
		if isFor[n] {
			entry.applied.Store(true)
			expected.entries = append(expected.entries, entry)
		}
	}
	return expected
}

func (x *Expectations) entriesFor(f *Features) []bool {
	if known, found := x.devices.Load(f); found {
		return known.([]bool)
	}
	isFor := make([]bool, len(x.entries))
	for n, entry := range x.entries {
		isFor[n] = entry.isFor(f)
	}
	x.devices.Store(f, isFor)
	return isFor
}

// Unused lists the entries that are for one of the devices, and have applied to none of the tests given
// to For. Nothing can be said of an entry for an absent device, whose tests may be others.
func (x *Expectations) Unused(devices []*Features) []*Entry {
	if x == nil {
		return nil
	}
	var unused []*Entry
	for n, entry := range x.entries {
		if !entry.applied.Load() && slices.ContainsFunc(devices, func(f *Features) bool { return x.entriesFor(f)[n] }) {
			unused = append(unused, entry)
		}
	}
	return unused
}

// Expected holds the entries that apply to one test on one device.
type Expected struct {
	test    string
	entries []*Entry
}

// Failure is one way in which a test failed. Case is empty outside any sub-case.
type Failure struct{ Case, Kind string }

var failureKinds = strings.Fields("mismatch build api crash timeout")

// Outcome is how a result compares with what was expected.
type Outcome int

const (
	// NotExpected leaves the result as it is, be it a pass or a failure.
	NotExpected Outcome = iota
	// ExpectedFailure means that entries cover every failure.
	ExpectedFailure
	// UnexpectedPass means that an entry demands a failure and there was none.
	UnexpectedPass
)

// Skip returns the entry that says not to run the test, or nil.
func (e Expected) Skip() *Entry {
	return e.find(func(entry *Entry) bool { return entry.effect == effectSkip })
}

// KillsWorker reports whether an entry demands that the test crash or hang.
func (e Expected) KillsWorker() bool {
	survives := func(kind string) bool { return kind != "crash" && kind != "timeout" }
	return e.find(func(entry *Entry) bool {
		return entry.effect == effectFails && len(entry.kinds) > 0 && !slices.ContainsFunc(entry.kinds, survives)
	}) != nil
}

// FlakyFor describes the failures that flaky entries let come and go. It is empty if there are none.
func (e Expected) FlakyFor() string {
	var allowed []string
	for _, entry := range e.entries {
		if entry.effect == effectFlaky {
			allowed = append(allowed, entry.allowance(e.test))
		}
	}
	slices.Sort(allowed)
	return strings.Join(slices.Compact(allowed), "; ")
}

// allowance spells the kinds and the sub-cases in which a test may fail.
func (e *Entry) allowance(test string) string {
	allowance := strings.Join(slices.Sorted(slices.Values(e.kinds)), ", ")
	if cases := e.casesFor(test); cases != nil {
		allowance += fmt.Sprint(" in ", cases)
	}
	return allowance
}

// IsFlaky reports whether a flaky entry covers the failure.
func (e Expected) IsFlaky(failure Failure) bool {
	return e.find(func(entry *Entry) bool { return entry.effect == effectFlaky && entry.covers(e.test, failure) }) != nil
}

func (e Expected) find(wanted func(*Entry) bool) *Entry {
	if n := slices.IndexFunc(e.entries, wanted); n >= 0 {
		return e.entries[n]
	}
	return nil
}

// Judge compares a test's failures, none if it passed, with the entries. It returns the entry
// behind the outcome, which is nil for NotExpected.
func (e Expected) Judge(failures []Failure) (Outcome, *Entry) {
	if len(failures) == 0 {
		if entry := e.find(func(entry *Entry) bool { return entry.effect == effectFails }); entry != nil {
			return UnexpectedPass, entry
		}
		return NotExpected, nil
	}
	if len(e.Uncovered(failures)) > 0 {
		return NotExpected, nil
	}
	return ExpectedFailure, e.covering(failures[0])
}

// Uncovered returns the failures that no entry expects, in kind and sub-case.
func (e Expected) Uncovered(failures []Failure) []Failure {
	return slices.DeleteFunc(slices.Clone(failures), func(failure Failure) bool { return e.covering(failure) != nil })
}

func (e Expected) covering(failure Failure) *Entry {
	return e.find(func(entry *Entry) bool { return entry.covers(e.test, failure) })
}
