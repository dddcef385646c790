package repro

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// This file shrinks the kernel itself, for a test that is suites.Reducible.

// ReduceHookName is the name under which a program must register ReduceHook.
const ReduceHookName = "reduce"

const (
	progressFile = "progress"
	// candidateTimeout is enough for a CPU to run a small kernel. Some candidates hang a faulty driver, and each then costs this long.
	candidateTimeout = 5 * time.Second
)

// Variant implements suites.Varier.
func (r *recorder) Variant() []byte {
	if r.plan.Variant == nil {
		return nil
	}
	return r.plan.Variant.Data
}

var digits = regexp.MustCompile(`\d+`)

// symptom is equal for failures that a reduction may turn into each other. Unlike signature,
// it leaves out which argument was wrong, since a variant has other arguments.
func (f *finding) symptom() string {
	bare := *f
	bare.Place = place{}
	if f.is(reports.KindBuild) {
		return bare.signature() + digits.ReplaceAllString(compileError.FindString(f.Message), "")
	}
	return bare.signature()
}

// progress is the state of a reduction. It is kept in a file, since a candidate can kill the worker.
type progress struct {
	Symptom string
	// Kept holds the variants that failed, each smaller than the one before.
	Kept []suites.Variant
	// Tried holds a digest of every candidate that was started.
	Tried    []string
	Finished bool
}

func (p *progress) save(folder string) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, progressFile), data, 0o600)
}

func (p *progress) load(folder string) error {
	data, err := os.ReadFile(filepath.Join(folder, progressFile))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, p)
}

// best is the plan of the smallest variant so far.
func (p *progress) best() plan {
	if len(p.Kept) == 0 {
		return plan{}
	}
	return plan{Variant: &p.Kept[len(p.Kept)-1]}
}

// resume goes on from the smallest variant, and tries no candidate twice. Try gives nil unless a plan fails.
func (p *progress) resume(test suites.Reducible, folder string, try func(plan) *finding, spent func() bool) error {
	var from []byte
	if best := p.best().Variant; best != nil {
		from = best.Data
	}
	var saveErr error
	fails := func(candidate suites.Variant) bool {
		digest := fmt.Sprintf("%x", sha256.Sum256(candidate.Data))
		if slices.Contains(p.Tried, digest) {
			return false
		}
		p.Tried = append(p.Tried, digest)
		saveErr = p.save(folder)
		found := try(plan{Variant: &candidate})
		if found == nil || found.symptom() != p.Symptom {
			return false
		}
		p.Kept = append(p.Kept, candidate)
		return true
	}
	err := test.Reduce(from, fails, func() bool { return saveErr != nil || spent() })
	p.Finished = !spent()
	return errors.Join(err, saveErr, p.save(folder))
}

// ReduceHook is the harness.Hook of a worker that tries candidates itself, which spares each the start of a driver.
func ReduceHook(suite suites.Suite, argument json.RawMessage, session *suites.Session, child bool) error {
	var job assignment
	var state progress
	if err := json.Unmarshal(argument, &job); err != nil {
		return err
	}
	finished := session.Finished
	if err := errors.Join(state.load(job.Folder), Hook(suite, argument, session, child)); err != nil {
		return err
	}
	r := session.Shrinker.(*recorder)
	session.Finished = func(test *suites.Test, verdict suites.Verdict) {
		try := func(p plan) *finding {
			if prepare(job.Folder, p) != nil {
				return nil
			}
			r.begin(p)
			// Each attempt has the whole timeout.
			session.Started(test)
			verdict.Sticky = session.Try(test).Sticky
			records, _ := readTrace(filepath.Join(job.Folder, traceFile))
			return firstFailure(records, p)
		}
		spent := func() bool { return verdict.Sticky || time.Now().After(job.Until) }
		if err := state.resume(test.Data.(suites.Reducible), job.Folder, try, spent); err != nil {
			verdict.Broken = err.Error()
		}
		finished(test, verdict)
	}
	return nil
}

// reduce gives the failure of the smallest variant that it finds in time.
func (j *Job) reduce(ctx context.Context, test suites.Reducible, original *finding) (*finding, error) {
	state, usual := &progress{Symptom: original.symptom()}, j.Harness.Options
	if j.mayHang() && (usual.Timeout == 0 || usual.Timeout > candidateTimeout) {
		j.Harness.BuildTimeout, j.Harness.Timeout = j.Harness.Supervisor().BuildTimeout(j.Device.Runtime), candidateTimeout
	}
	var err error
	if deadline := time.Now().Add(j.MaxTime); original.fatal {
		err = j.reduceInNewWorkers(ctx, test, state, deadline)
	} else {
		err = j.reduceInOneWorker(ctx, state, deadline)
	}
	j.Harness.Options = usual
	if err != nil {
		return nil, err
	}
	if !state.Finished {
		fmt.Fprintf(j.Log, "The reduction was cut short after %d candidates\n", len(state.Tried))
	}
	// A variant may have failed by chance, through an earlier one in its process, or by being slow.
	for back := 1; back <= len(state.Kept); back *= 2 {
		found, _, err := j.attempt(ctx, plan{Variant: &state.Kept[len(state.Kept)-back]}, assignment{})
		if err != nil || found != nil && found.symptom() == state.Symptom {
			return found, err
		}
	}
	return original, nil
}

// reduceInNewWorkers is for a failure that costs the worker its life.
func (j *Job) reduceInNewWorkers(ctx context.Context, test suites.Reducible, state *progress, deadline time.Time) (err error) {
	hung := false
	try := func(p plan) (found *finding) {
		var result reports.Result
		found, result, err = j.attempt(ctx, p, assignment{})
		hung = result.Code == reports.Timeout && !j.mayHang()
		return found
	}
	resumeErr := state.resume(test, j.Harness.Folder, try, func() bool { return err != nil || hung || time.Now().After(deadline) })
	return errors.Join(err, resumeErr)
}

// reduceInOneWorker starts another only when a candidate has killed the last.
func (j *Job) reduceInOneWorker(ctx context.Context, state *progress, deadline time.Time) error {
	if err := state.save(j.Harness.Folder); err != nil {
		return err
	}
	for !state.Finished && time.Now().Before(deadline) {
		tried := len(state.Tried)
		_, result, err := j.attemptWith(ctx, ReduceHookName, state.best(), assignment{Until: deadline})
		if err = errors.Join(err, state.load(j.Harness.Folder)); err != nil {
			return err
		}
		if len(state.Tried) == tried || result.Code == reports.Timeout && !j.mayHang() {
			break
		}
	}
	return nil
}
