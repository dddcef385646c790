// Package trial holds what passes between a running test and the harness: its verdict, and what a reproducer needs.
package trial

import (
	"github.com/conformance/conformance/reports"
)

// DetailedFailures bounds the sub-cases of one test that keep a message; only the first keeps its picture.
const DetailedFailures = 3

// Verdict is how a test ended. The zero Verdict is a pass.
type Verdict struct {
	Failures []Failure
	// Unmet names a precondition that did not hold, and Detail says why.
	Unmet, Detail string
	// Broken is a mistake in the test itself: it panicked or asserted nothing.
	Broken string
	// Location, Steps and Output are what Ginkgo recorded: where the spec failed, its calls of By, and what it wrote to GinkgoWriter.
	Location, Output string
	Steps            []string
	// PassedAfter is the failure of an earlier attempt of a spec with FlakeAttempts.
	PassedAfter string
	// Counts says how often the test saw things that are neither right nor wrong.
	Counts map[string]int
	// Sticky is set when the process can no longer use the device.
	Sticky bool
	// Spoilt is set when the test can go on, but no other test should follow it in the process.
	Spoilt bool
	// WorstULP is the greatest error that the test measured, in units in the last place, and LimitULP is what was allowed there.
	WorstULP, LimitULP float64
}

// Failure is one failed sub-case.
type Failure struct {
	Case string
	Kind reports.Kind
	reports.Facts
	Message string
	Lanes   []reports.Lane
	// Claim or Rule is set where a reproducer can check the failure, apart from errors and crashes.
	Claim *Claim `json:"-"`
	Rule  *Rule  `json:"-"`
}

// Add records a failure.
func (v *Verdict) Add(failure Failure) {
	if len(v.Failures) > 0 {
		failure.Lanes = nil
	}
	if len(v.Failures) >= DetailedFailures {
		failure.Message = ""
	}
	v.Failures = append(v.Failures, failure)
}

// EndsWorker reports whether the tests after this one need a new process.
func (v *Verdict) EndsWorker() bool { return v.Sticky || v.Spoilt }
