package suites

import (
	"errors"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/reports"
)

// detailedFailures bounds the sub-cases of one test that keep a message; only the first keeps its picture.
const detailedFailures = 3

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
	// Sticky is set when the process can no longer use the device.
	Sticky bool
	// WorstULP is the greatest error that the test measured, in units in the last place.
	WorstULP float64
}

// Failure is one failed sub-case.
type Failure struct {
	Case string
	Kind reports.Kind
	reports.Facts
	Message string
	Lanes   []reports.Lane
	// Claim is nil for an error or a Gomega assertion.
	Claim *Claim `json:"-"`
}

// Claim is a broken expectation in a form that a standalone reproducer can check.
type Claim struct {
	// Answer is set for a claim about the latest query. Otherwise the claim is about
	// the value at byte Offset of the argument whose memory is Data.
	Answer bool
	Data   []byte
	Offset int
	Type   Type
	Want   Want
}

func (v *Verdict) add(failure Failure) {
	if len(v.Failures) > 0 {
		failure.Lanes = nil
	}
	if len(v.Failures) >= detailedFailures {
		failure.Message = ""
	}
	v.Failures = append(v.Failures, failure)
}

func failureOf(err error) Failure {
	if _, ok := errors.AsType[*device.BuildError](err); ok {
		return Failure{Kind: reports.KindBuild, Facts: FactsOf(err), Message: err.Error()}
	}
	return Failure{Kind: reports.KindAPI, Facts: FactsOf(err), Message: err.Error()}
}
