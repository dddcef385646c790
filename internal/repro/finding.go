package repro

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/reports"
)

// finding is one failure of one attempt, with all that led to it.
type finding struct {
	failure
	plan plan
	// calls are those that the failure's process made before it.
	calls []*call
	// culprit is the call that went wrong. It is nil for a failure of the process as a whole.
	culprit *call
	// phase is what the worker was doing when it died.
	phase reports.Phase
	// fatal is set if the worker did not outlive the failure, or could no longer use the device.
	fatal bool
	// unsound says why no program can check the failure, if none can.
	unsound string

	// suspects are the sub-cases that the failure may lie in, the likeliest first.
	suspects []string
	shape    *shapeChoice
	values   []simplicity
}

func (f *finding) is(kind reports.Kind) bool { return f.Kind == string(kind) }

// irreducible reports whether no plan could change the call that went wrong.
func (f *finding) irreducible() bool {
	c := f.culprit
	return c != nil && (c.Build != nil || len(c.Launches) == 0 && f.shape == nil)
}

// signature is equal for failures of the same kind, in the same call and argument, with the same signal or error code.
func (f *finding) signature() string {
	parts := []any{f.Kind, f.Signal, f.unsound, f.Place.Arg}
	if f.Rule != nil {
		parts = append(parts, f.Rule.Relation.Text, f.Rule.Refusal)
	}
	if c := f.culprit; c != nil {
		parts = append(parts, c.Build != nil, c.Action)
		for _, l := range c.Launches {
			parts = append(parts, l.Kernel)
		}
		if c.Query != nil {
			parts = append(parts, c.Query.Name)
		}
		if c.Outcome != nil && c.Outcome.Refusal != nil {
			parts = append(parts, c.Outcome.Refusal.Code)
		}
	}
	return fmt.Sprintln(parts...)
}

// findingOf interprets an attempt. It gives nil unless the test failed.
func findingOf(records []record, p plan, result reports.Result) *finding {
	switch {
	case result.Code != reports.Fail && result.Code != reports.Timeout:
		return nil
	case len(result.Failures) > 0:
		if found := firstFailure(records, p); found != nil {
			return found
		}
	}
	f := newFinding(records, p, failure{Case: p.Case, Kind: string(result.Kind), Message: result.Message, Signal: result.Signal})
	f.fatal, f.phase = true, result.Phase
	f.blameUnfinished()
	f.Message += "\n" + result.Output
	// The sub-case that was offered last is running, unless several were packed into one launch.
	for _, r := range slices.Backward(records) {
		if r.Asked != "" && !slices.Contains(f.suspects, r.Asked) {
			f.suspects = append(f.suspects, r.Asked)
		}
	}
	if len(f.calls) == 0 {
		f.unsound = "the worker died before it made any call"
	}
	return f
}

// firstFailure prefers a failure that a program can check. It gives nil if the trace has none at all.
func firstFailure(records []record, p plan) (first *finding) {
	for i, r := range records {
		if r.Failure == nil {
			continue
		}
		f := newFinding(records[:i], p, *r.Failure)
		f.blame()
		if f.Case != "" {
			f.suspects = []string{f.Case}
		}
		if f.unsound == "" {
			return f
		}
		if first == nil {
			first = f
		}
	}
	return first
}

func newFinding(before []record, p plan, entry failure) *finding {
	f := &finding{failure: entry, plan: p}
	for _, r := range before {
		switch {
		case r.Call != nil:
			f.calls = append(f.calls, r.Call)
		case r.Shape != nil:
			f.shape = r.Shape
		case r.Values != nil:
			f.values = append(f.values[:min(len(f.values), r.Values.First)], r.Values.Levels...)
		}
	}
	return f
}

func (f *finding) latest(matches func(*call) bool) *call {
	for _, c := range slices.Backward(f.calls) {
		if matches(c) {
			return c
		}
	}
	return nil
}

// keepProcessOf drops the calls of other processes, which cannot have mattered to c.
func (f *finding) keepProcessOf(c *call) {
	if c == nil {
		f.unsound = "no call to the device led to it"
		return
	}
	f.calls = slices.DeleteFunc(f.calls, func(other *call) bool { return other.ID.Process != c.ID.Process })
}

func (f *finding) aboutChild() bool {
	return f.Rule != nil && (f.Rule.Output.Text != "" || f.Rule.Signal != 0)
}

// blame finds the call that went wrong, and keeps only the calls of its process.
func (f *finding) blame() {
	if f.is(reports.KindCrash) {
		f.blameUnfinished()
		return
	}
	if f.aboutChild() {
		f.keepProcessOf(f.latest(func(c *call) bool { return c.InChild }))
		return
	}
	f.culprit = f.latest(f.isAbout)
	if f.culprit == nil {
		f.unsound = "the test judges this in Go, by a rule that it does not state in a form that another program could check"
		return
	}
	f.keepProcessOf(f.culprit)
	f.fatal = f.culprit.Outcome != nil && f.culprit.Outcome.Refusal != nil && f.culprit.Outcome.Refusal.Sticky
}

// isAbout reports whether the failure may be a judgement of this call.
func (f *finding) isAbout(c *call) bool {
	isError := !f.is(reports.KindMismatch)
	namesItsCall := f.Place.Call != callID{}
	wantedRefusal := f.Rule != nil && f.Rule.Refusal != nil
	judgedAnswer := f.Rule != nil && f.Rule.Relation.Text == "" || f.Claim != nil && f.Claim.Answer
	switch {
	case isError:
		// A message that says more than the error did is a judgement of the test's own.
		return c.Outcome != nil && c.Outcome.Error == f.Message && c.Outcome.isDriversError()
	case namesItsCall:
		return c.ID == f.Place.Call
	case wantedRefusal:
		return true
	default:
		return judgedAnswer && c.Query != nil
	}
}

func (o *outcome) isDriversError() bool { return o.Refusal != nil || o.Rejected || o.Misshapen }

func (f *finding) blameUnfinished() {
	f.keepProcessOf(f.latest(func(*call) bool { return true }))
	f.culprit = f.latest(func(c *call) bool { return c.Outcome == nil })
}
