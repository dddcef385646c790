package suites

import (
	"syscall"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/relation"
	"github.com/conformance/conformance/reports"
)

// Witness is a Shrinker that also hears what a reproducer must check, at the moment when it happens.
type Witness interface {
	Shrinker
	// Failed is called for every failure, in a test's child processes too.
	Failed(Failure)
	// Broke comes just before Failed when the failure is a broken Rule.
	Broke(Rule)
	// Given passes on the memory of a buffer that T.Given marked.
	Given(data []byte)
}

// Rule is a broken expectation that is not about one number, which would be a Claim. One kind is set.
type Rule struct {
	// Refusal holds the names of the errors that the latest request may end with.
	Refusal []string
	// Pattern is what the text of the latest answer must match.
	Pattern string
	// Each is what every number of the latest answer must be.
	Each Want
	// Relation must hold between the fields of Action.
	Relation relation.Written
	Action   device.Action
	// Output is what the latest child must print, and Signal what must kill it.
	Output Output
	Signal syscall.Signal
}

// Given marks buffers in which a kernel recorded what the specification leaves to the device, such
// as each work-item's sub-group, and from which the oracle works out what it wants. A reproducer
// gives no verdict on a device that records something else. Call it after those values are checked.
func (t *T) Given(buffers ...*Buffer) {
	if witness, ok := t.session.Shrinker.(Witness); ok {
		for _, b := range buffers {
			witness.Given(b.arg.Data)
		}
	}
}

func (t *T) witness(failure Failure) {
	if witness, ok := t.session.Shrinker.(Witness); ok {
		witness.Failed(failure)
	}
}

func (t *T) require(holds bool, rule Rule, message string) {
	t.asserted = true
	if holds {
		return
	}
	if witness, ok := t.session.Shrinker.(Witness); ok {
		witness.Broke(rule)
	}
	failure := Failure{Kind: reports.KindMismatch, Message: message}
	if rule.Refusal != nil {
		failure.Check = reports.CheckRefusal
	}
	t.fail(failure)
}
