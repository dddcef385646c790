package repro

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/suites"
)

// HookName is the name under which a program must register Hook.
const HookName = "repro"

// The files through which the supervisor, a worker and the worker's children talk.
const (
	planFile  = "plan"
	traceFile = "trace"
	bestFile  = "best"
)

// assignment is Hook's argument.
type assignment struct {
	Folder string
	// Until, if set, has the worker go on to shrink the failure itself, which spares each attempt a build.
	Until time.Time `json:",omitzero"`
	// Fatal lists plans that cost an earlier worker its life.
	Fatal []plan
}

// Hook is the harness.Hook that records a test in a worker.
func Hook(_ suites.Suite, argument json.RawMessage, session *suites.Session, child bool) error {
	var job assignment
	if err := json.Unmarshal(argument, &job); err != nil {
		return err
	}
	first, err := loadPlan(filepath.Join(job.Folder, planFile))
	if err != nil {
		return err
	}
	r := &recorder{child: child}
	if r.trace, err = os.OpenFile(filepath.Join(job.Folder, traceFile), os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return err
	}
	r.begin(first)
	open, finished := session.Open, session.Finished
	session.Witness = r
	session.Open = func() (_ device.Device, err error) {
		r.Device, err = open()
		return r, err
	}
	session.Finished = func(test *suites.Test, verdict trial.Verdict) {
		if !job.Until.IsZero() {
			verdict.Sticky = job.shrink(r, session, test)
		}
		finished(test, verdict)
	}
	return nil
}

// shrink leaves the best plan so far in a file. It reports whether it stopped because the device was lost.
func (job *assignment) shrink(r *recorder, session *suites.Session, test *suites.Test) (lost bool) {
	found := func() *finding {
		records, err := readTrace(filepath.Join(job.Folder, traceFile))
		if err != nil {
			return nil
		}
		return firstFailure(records, r.plan)
	}
	s := shrinker{best: found(), spent: func() bool { return lost || time.Now().After(job.Until) }}
	s.try = func(p plan) *finding {
		if slices.ContainsFunc(job.Fatal, func(fatal plan) bool { return reflect.DeepEqual(fatal, p) }) || prepare(job.Folder, p) != nil {
			return nil
		}
		r.begin(p)
		// Each attempt has the whole timeout.
		session.Started(test)
		lost = session.Try(test).Sticky
		return found()
	}
	s.improved = func(p plan) { _ = p.save(filepath.Join(job.Folder, bestFile)) } // Without it, the failure stays as it was.
	if s.best != nil {
		s.shrink()
	}
	return lost
}

// prepare sets a folder up for one attempt.
func prepare(folder string, p plan) error {
	return errors.Join(p.save(filepath.Join(folder, planFile)), os.WriteFile(filepath.Join(folder, traceFile), nil, 0o600))
}

func (p plan) save(path string) error {
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

func loadPlan(path string) (p plan, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return p, err
	}
	return p, json.Unmarshal(data, &p)
}
