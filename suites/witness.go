package suites

import (
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// Given marks buffers in which a kernel recorded what the specification leaves to the device, such
// as each work-item's sub-group, and from which the oracle works out what it wants. A reproducer
// gives no verdict on a device that records something else. Call it after those values are checked.
func (t *T) Given(buffers ...*Buffer) {
	if t.Shrinking() {
		for _, b := range buffers {
			t.session.Witness.Given(b.arg.Data)
		}
	}
}

// Shrinking reports whether the test is being run for a reproducer, which should hold nothing of the other tests in its batch.
func (t *T) Shrinking() bool { return t.session.Witness != nil }

func (t *T) require(holds bool, rule trial.Rule, message string) {
	t.asserted = true
	if holds {
		return
	}
	failure := trial.Failure{Kind: reports.KindMismatch, Message: message, Rule: &rule}
	if rule.Refusal != nil {
		failure.Check = reports.CheckRefusal
	}
	t.fail(failure)
}
