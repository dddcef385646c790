package fuzz

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/repro"
	"github.com/conformance/conformance/reports"
)

// findingParam names, in a result, the finding that it reduced to.
const findingParam = "finding"

// FindCauses is like the run's own method, but tells reduced failures apart by their findings.
func FindCauses(run *reports.Run) {
	run.FindCauses()
	for i := range run.Results {
		result := &run.Results[i]
		result.Cause = cmp.Or(result.Params[findingParam], result.Cause)
	}
}

// triage reduces a failure, and files it under the finding that it comes to.
func (c *Campaign) triage(ctx context.Context, t *target, failure reports.Result) error {
	draft, err := c.Findings.draft()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	found, err := c.reduce(ctx, t, failure, draft)

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil || ctx.Err() != nil {
		t.failures = append(t.failures, failure)
		return err
	}
	isNew, err := c.Findings.file(found, draft, failure)
	if isNew {
		c.fresh[found.name()] = true
		c.progress.announce(found, c.Findings.pathOf(found))
	}
	failure.Params = map[string]string{findingParam: found.name()}
	if c.fresh[found.name()] {
		failure.Message += "\nThe finding is in " + c.Findings.pathOf(found)
	} else {
		failure.Code, failure.Reason = reports.XFail, "It reduces to the earlier finding "+c.Findings.pathOf(found)
	}
	c.results = append(c.results, failure)
	return err
}

// reduce also writes a reproducer into the draft, unless the folder has the finding already.
func (c *Campaign) reduce(ctx context.Context, t *target, failure reports.Result, draft string) (*finding, error) {
	found := &finding{Device: failure.Device, Kind: failure.Kind, Origin: originOf(failure), Test: failure.Test, Message: failure.Message}
	if c.Findings.has(found) {
		return found, nil
	}
	tests := c.Suite.Find(t.info, failure.Test)
	if len(tests) == 0 {
		found.Problem = "this release has no such test"
		return found, nil
	}
	// A job keeps its state in its harness, so each has its own.
	own, err := harness.New(c.Harness.Program, c.Harness.Options)
	if err != nil {
		return nil, err
	}
	defer own.Close()
	job := repro.Job{Harness: own, Device: t.info, Suite: c.Suite.Name, Test: tests[0], MaxTime: c.ReduceTime, Output: draft, Log: io.Discard}
	shrunk, problem := job.Shrink(ctx)
	if problem == nil && shrunk.Variant != nil {
		found.Kind, found.Outline, found.kernel = shrunk.Kind, shrunk.Variant.Outline, shrunk.Variant.Kernel
	}
	if problem == nil && !c.Findings.has(found) {
		problem = job.Write(ctx, shrunk)
	}
	if problem != nil && !errors.Is(problem, context.Cause(ctx)) {
		found.Problem = problem.Error()
	}
	return found, nil
}
