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
	candidateTimeout = 10 * time.Second
)

// Variant implements trial.Witness.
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
	// Tried holds a digest of every candidate that was started, and Running the one that has no verdict yet.
	Tried    []string
	Running  *suites.Variant
	Finished bool
}

func (p *progress) save(folder string) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, progressFile), data, 0o600)
}

func loadProgress(folder string) (p progress, err error) {
	data, err := os.ReadFile(filepath.Join(folder, progressFile))
	if err != nil {
		return p, err
	}
	return p, json.Unmarshal(data, &p)
}

// conclude records what came of the running candidate, and reports whether it failed in the same way.
func (p *progress) conclude(found *finding) bool {
	same := found != nil && found.symptom() == p.Symptom
	if same {
		p.Kept = append(p.Kept, *p.Running)
	}
	p.Running = nil
	return same
}

// resume goes on from the smallest variant, and tries no candidate twice. Try gives nil unless a plan fails.
func (p *progress) resume(test suites.Reducible, folder string, try func(plan) *finding, spent func() bool) error {
	var from []byte
	if len(p.Kept) > 0 {
		from = p.Kept[len(p.Kept)-1].Data
	}
	var saveErr error
	fails := func(candidate suites.Variant) bool {
		digest := fmt.Sprintf("%x", sha256.Sum256(candidate.Data))
		if slices.Contains(p.Tried, digest) {
			return false
		}
		p.Tried, p.Running = append(p.Tried, digest), &candidate
		saveErr = p.save(folder)
		return p.conclude(try(plan{Variant: &candidate}))
	}
	err := test.Reduce(from, fails, func() bool { return saveErr != nil || spent() })
	p.Finished = !spent()
	return errors.Join(err, saveErr, p.save(folder))
}

// ReduceHook is the harness.Hook of a worker that tries candidates in place of its test.
// That spares each the start of a driver, which costs more than compiling a small kernel.
func ReduceHook(suite suites.Suite, argument json.RawMessage, session *suites.Session, child bool) error {
	var job assignment
	if err := json.Unmarshal(argument, &job); err != nil {
		return err
	}
	state, err := loadProgress(job.Folder)
	if err != nil {
		return err
	}
	if err := Hook(suite, argument, session, child); err != nil {
		return err
	}
	r, started := session.Witness.(*recorder), session.Started
	session.Started = func(test *suites.Test) {
		lost := false
		try := func(p plan) *finding {
			if prepare(job.Folder, p) != nil {
				return nil
			}
			r.begin(p)
			// Each attempt has the whole timeout.
			started(test)
			lost = session.Try(test).Sticky
			records, _ := readTrace(filepath.Join(job.Folder, traceFile))
			return firstFailure(records, p)
		}
		spent := func() bool { return lost || time.Now().After(job.Until) }
		if err := state.resume(test.Data.(suites.Reducible), job.Folder, try, spent); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
		// All that the supervisor needs is in the file, and the test itself could hang.
		os.Exit(0)
	}
	return nil
}

// reduce gives the failure of the smallest variant that it finds in time.
func (j *Job) reduce(ctx context.Context, original *finding) (*finding, error) {
	usual := j.Harness.Options
	if j.mayHang() && (usual.Timeout == 0 || usual.Timeout > candidateTimeout) {
		j.Harness.BuildTimeout, j.Harness.Timeout = j.Harness.Supervisor().BuildTimeout(j.Device.Runtime), candidateTimeout
	}
	state, err := j.tryCandidates(ctx, progress{Symptom: original.symptom()})
	j.Harness.Options = usual
	if err != nil {
		return nil, err
	}
	if state.Finished {
		fmt.Fprintf(j.Log, "Tried %d smaller kernels\n", len(state.Tried))
	} else {
		fmt.Fprintf(j.Log, "Tried %d smaller kernels, and stopped before the last\n", len(state.Tried))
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

// tryCandidates starts a worker, and another each time that a candidate kills one or costs it the device.
func (j *Job) tryCandidates(ctx context.Context, state progress) (progress, error) {
	for deadline := time.Now().Add(j.MaxTime); !state.Finished && time.Now().Before(deadline); {
		if err := state.save(j.Harness.Folder); err != nil {
			return state, err
		}
		tried := len(state.Tried)
		death, result, err := j.attemptWith(ctx, ReduceHookName, plan{}, assignment{Until: deadline})
		if err != nil {
			return state, err
		}
		if state, err = loadProgress(j.Harness.Folder); err != nil {
			return state, err
		}
		if state.Running != nil {
			state.conclude(death)
		}
		if len(state.Tried) == tried || result.Code == reports.Timeout && !j.mayHang() {
			break
		}
	}
	return state, nil
}
