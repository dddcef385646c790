// Package repro turns a failing test into a standalone program.
//
// A worker runs the test behind a recorder, which writes every call to a trace before making it. The test is run
// again under ever narrower plans for as long as it fails in the same way. The call that went wrong in the last
// trace is then written out through the templates, together with the rule that it broke, and built and run.
package repro

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// Job is the making of one reproducer.
type Job struct {
	Harness *harness.Harness
	Device  *device.Info
	Suite   string
	Test    *suites.Test
	// Case is the sub-case to look at. Without one, it is the first that fails.
	Case string
	// MaxTime bounds shrinking.
	MaxTime time.Duration
	// Output is the folder to write, and Log gets a line for each stage.
	Output string
	Log    io.Writer

	// earlier is the failure that a run met, if UseRun was called.
	earlier *reports.Result
}

// Failure is a test's failure, shrunk as far as time allowed.
type Failure struct {
	Kind reports.Kind
	// Variant is nil unless the test's kernel was shrunk too.
	Variant *suites.Variant

	original, shrunk *finding
}

// Run writes the folder. It gives an error if there is no reproducer, or if one was tried and did not show the defect.
func (j *Job) Run(ctx context.Context) error {
	failure, err := j.Shrink(ctx)
	if err != nil {
		return err
	}
	return j.Write(ctx, failure)
}

// Shrink is the first half of Run. It gives an error unless the test fails in a way that a program can check.
func (j *Job) Shrink(ctx context.Context) (*Failure, error) {
	original, result, err := j.attempt(ctx, plan{Case: j.Case}, assignment{})
	switch {
	case err != nil:
		return nil, err
	case result.Code == reports.Pass && j.Case == "":
		return nil, fmt.Errorf("%s passes on %s, so there is nothing to reproduce", j.Test.ID, j.Device.ID)
	case original == nil && j.Case != "":
		return nil, fmt.Errorf("%s has no sub-case %q that fails on %s: it is %s: %s", j.Test.ID, j.Case, j.Device.ID, result.Code, headline(result.Message))
	case original == nil:
		return nil, fmt.Errorf("%s is %s on %s, so there is nothing to reproduce: %s", j.Test.ID, result.Code, j.Device.ID, headline(result.Message))
	}
	fmt.Fprintf(j.Log, "Fails (%s): %s\n", original.Kind, headline(original.Message))
	if original.unsound != "" {
		return nil, fmt.Errorf("no reproducer can be written: %s", original.unsound)
	}
	shrunk, err := j.shrink(ctx, original)
	if err != nil {
		return nil, err
	}
	if headline(shrunk.Message) != headline(original.Message) {
		fmt.Fprintf(j.Log, "Shrunk to: %s\n", headline(shrunk.Message))
	}
	if shrunk.plan.Variant != nil {
		fmt.Fprintf(j.Log, "\n%s\n", shrunk.plan.Variant.Kernel)
	}
	return &Failure{Kind: reports.Kind(shrunk.Kind), Variant: shrunk.plan.Variant, original: original, shrunk: shrunk}, nil
}

// Write is the second half of Run.
func (j *Job) Write(ctx context.Context, failure *Failure) error {
	chosen, err := j.choose(ctx, failure.shrunk, failure.original)
	if err != nil {
		return err
	}
	difference := otherFailure(j.earlier, reports.Kind(failure.original.Kind), failure.original.Case)
	if difference != "" {
		chosen.Verdict += " " + difference
	}
	if err := j.write(chosen); err != nil {
		return err
	}
	if test := j.asKernelTest(failure.shrunk); test != "" {
		name := "test" + runtimes.Traits(j.Device.Runtime).FileEnding
		if err := os.WriteFile(filepath.Join(j.Output, name), []byte(test), 0o666); err != nil {
			return err
		}
	}
	fmt.Fprintf(j.Log, "Wrote %s\n%s\n", j.Output, chosen.Verdict)
	if chosen.refuted {
		return errors.New("the reproducer is not confirmed; its report has what it printed")
	}
	if difference != "" {
		return errors.New("the reproducer is for another failure than the run met")
	}
	return nil
}

// attempt runs the test in a new worker.
func (j *Job) attempt(ctx context.Context, p plan, task assignment) (*finding, reports.Result, error) {
	return j.attemptWith(ctx, HookName, p, task)
}

func (j *Job) attemptWith(ctx context.Context, hook string, p plan, task assignment) (found *finding, result reports.Result, err error) {
	h := j.Harness
	task.Folder, h.Hook = j.Harness.Folder, hook
	if h.HookArgument, err = json.Marshal(task); err != nil {
		return nil, result, err
	}
	if err := prepare(task.Folder, p); err != nil {
		return nil, result, err
	}
	item := &lit.Item{Test: j.Test.ID, Suite: j.Suite, Device: j.Device.ID}
	h.Supervisor().Executor(j.Device).Execute(ctx, []*lit.Item{item}, func(_ *lit.Item, r reports.Result) { result = r })
	if ctx.Err() != nil {
		return nil, result, context.Cause(ctx)
	}
	records, err := readTrace(filepath.Join(task.Folder, traceFile))
	return findingOf(records, p, result), result, err
}

// mayHang reports whether a hang costs nothing but time. A GPU may need a reset after one.
func (j *Job) mayHang() bool { return j.Device.Type == "cpu" }

func (j *Job) shrink(ctx context.Context, original *finding) (*finding, error) {
	if original.is(reports.KindTimeout) && !j.mayHang() {
		return original, nil
	}
	if _, reducible := j.Test.Data.(suites.Reducible); reducible {
		return j.reduce(ctx, original)
	}
	if original.irreducible() {
		return original, nil
	}
	deadline := time.Now().Add(j.MaxTime)
	// Only a row of a table can run again in the same worker.
	if !original.fatal && j.Test.Body != nil {
		return j.shrinkInWorker(ctx, original, deadline)
	}
	var err error
	hung := false
	s := shrinker{
		best:  original,
		spent: func() bool { return err != nil || hung || time.Now().After(deadline) },
		try: func(p plan) (found *finding) {
			var result reports.Result
			found, result, err = j.attempt(ctx, p, assignment{})
			hung = result.Code == reports.Timeout && !j.mayHang()
			return found
		},
	}
	s.shrink()
	return s.best, err
}

// shrinkInWorker starts again, without the plan to blame, whenever a worker dies.
func (j *Job) shrinkInWorker(ctx context.Context, original *finding, deadline time.Time) (*finding, error) {
	for task := (assignment{Until: deadline}); time.Now().Before(deadline); {
		last, result, err := j.attempt(ctx, original.plan, task)
		if err != nil {
			return nil, err
		}
		if last == nil || !last.fatal || result.Code == reports.Timeout && !j.mayHang() {
			break
		}
		fatal, err := loadPlan(filepath.Join(j.Harness.Folder, planFile))
		if err != nil {
			return nil, err
		}
		task.Fatal = append(task.Fatal, fatal)
		if len(task.Fatal) > mostDeaths {
			break
		}
	}
	best, err := loadPlan(filepath.Join(j.Harness.Folder, bestFile))
	if errors.Is(err, os.ErrNotExist) {
		return original, nil
	} else if err != nil {
		return nil, err
	}
	// What fails only after other attempts in the same process is of no use.
	found, _, err := j.attempt(ctx, best, assignment{})
	if found == nil || found.signature() != original.signature() {
		return original, err
	}
	return found, nil
}

// mostDeaths bounds the workers that shrinking one failure may cost, where the failure itself costs none.
const mostDeaths = 4
