package supervise

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

const (
	timeoutFlag      = "--timeout"
	buildTimeoutFlag = "--build-timeout"
)

// Executor runs batches of built-in tests on one device.
func (s *Supervisor) Executor(info *device.Info) lit.Executor { return executor{s, info} }

type executor struct {
	supervisor *Supervisor
	info       *device.Info
}

func (e executor) Execute(ctx context.Context, items []*lit.Item, report func(*lit.Item, reports.Result)) {
	suite := items[0].Suite
	// Only the first attempt builds the whole batch, so its time is the one to compare between runs.
	var first atomic.Pointer[attempt]
	try := func(some []*lit.Item, early func(verdict)) outcome {
		a := &attempt{Supervisor: e.supervisor, info: e.info, early: early, stretches: []stretch{{}}}
		first.CompareAndSwap(nil, a)
		return a.run(ctx, suite, some)
	}
	newNarrowing(try).run(ctx, items, func(v verdict) {
		if spent := first.Load().buildTime; v.item == items[0] && spent > 0 {
			name := strings.TrimPrefix(v.item.Batch, v.item.Device+" ")
			v.result.Build = &reports.Build{Batch: name, Tests: len(items), Seconds: spent.Round(time.Millisecond).Seconds()}
		}
		report(v.item, v.result)
	})
}

// attempt is one worker's go at some tests.
type attempt struct {
	*Supervisor
	info   *device.Info
	worker *worker
	early  func(verdict)

	waiting map[string]*lit.Item
	// finished are verdicts that wait for the worker's exit, since a death there may be the doing of any of their tests.
	finished []verdict
	inFlight *lit.Item
	since    time.Time
	// heard is set by the first event, and worked by the first build or test that got under way.
	heard, worked, opening, translating, retiring bool
	// builds counts those under way.
	builds       int
	buildStarted time.Time
	buildTime    time.Duration
	stretches    []stretch
	// closeFailure is the error with which the driver refused to release the device.
	closeFailure *reports.Result
}

func (a *attempt) run(ctx context.Context, suite string, items []*lit.Item) outcome {
	job := Job{Device: a.info, Suite: suite}
	a.waiting = make(map[string]*lit.Item, len(items))
	for _, item := range items {
		job.Tests = append(job.Tests, item.Test)
		a.waiting[item.Test] = item
	}
	var err error
	if a.worker, err = a.start(job, a.info.Driver, a.Launcher); err != nil {
		return outcome{blameless: true, death: &reports.Result{Code: reports.Unresolved, Message: "cannot start a worker: " + err.Error()}}
	}
	a.since = time.Now()
	timedOut := a.worker.watch(ctx, a.budget, a.handle, a.releaseBeforeHang)
	if a.worker.log != nil {
		a.Logs.keep(a.info.ID, job.Tests, a.worker.log, a.stretches)
		_ = a.worker.log.Close()
	}

	var death reports.Result
	allDone := len(a.waiting) == 0 || a.retiring
	switch {
	case a.closeFailure != nil:
		death = *a.closeFailure
		death.Output = a.worker.output.Take()
	case a.worker.command.ProcessState.Success() && allDone, ctx.Err() != nil:
		a.attachOutput()
		return outcome{finished: a.finished}
	case a.translating:
		death = reports.Result{Code: reports.Unresolved, Message: "the offline compiler did not finish", Output: a.worker.output.Take()}
	case timedOut && a.compiling():
		death = a.worker.timeout(a.phase(), buildTimeoutFlag, a.budget())
	case timedOut:
		death = a.worker.timeout(a.phase(), timeoutFlag, a.budget())
	default:
		death = a.worker.crash(a.phase())
	}
	death.Seconds = time.Since(a.since).Seconds()
	return outcome{finished: a.finished, death: &death, inFlight: a.inFlight, blameless: !a.heard || a.opening && !a.worked}
}

func (a *attempt) compiling() bool {
	// Opening a device may build a probe, and a launcher may be slow to start.
	return a.builds > 0 || a.translating || a.opening && runtimes.Traits(a.info.Runtime).SlowBuilds || !a.heard && a.Launcher != nil
}

func (a *attempt) budget() time.Duration {
	if a.compiling() {
		return a.BuildTimeout(a.info.Runtime)
	}
	return a.Timeout
}

func (a *attempt) phase() reports.Phase {
	switch {
	case !a.heard:
		return reports.PhaseStart
	case a.opening:
		return reports.PhaseOpen
	case a.builds > 0:
		return reports.PhaseBuild
	case a.inFlight != nil:
		return reports.PhaseRun
	case len(a.waiting) == 0 || a.retiring:
		return reports.PhaseExit
	default:
		return reports.PhaseBetween
	}
}

func (a *attempt) handle(e event) {
	a.heard = true
	switch e.Kind {
	case eventOpening, eventOpened:
		a.opening = e.Kind == eventOpening
	case eventTranslating, eventTranslated:
		a.translating = e.Kind == eventTranslating
	case eventBuilding:
		a.beginBuild(e.Source)
	case eventBuilt:
		a.builds--
		if a.builds == 0 {
			// The clock of Windows may not tick during a short build.
			a.buildTime += max(time.Since(a.buildStarted), time.Nanosecond)
		}
	case eventStarted:
		a.inFlight, a.since = a.waiting[e.Test], time.Now()
		a.stretches = append(a.stretches, stretch{test: e.Test, start: e.Printed})
	case eventFinished:
		a.finish(e)
	case eventRetiring:
		a.retiring = true
	case eventCloseFailed:
		a.closeFailure = e.Result
	}
}

func (a *attempt) beginBuild(source *device.Source) {
	if a.builds == 0 {
		a.buildStarted = time.Now()
	}
	a.builds++
	a.worked = true
	if source != nil {
		current := &a.stretches[len(a.stretches)-1]
		current.sources = append(current.sources, *source)
	}
}

func (a *attempt) finish(e event) {
	item := a.waiting[e.Test]
	if item == nil || e.Result == nil {
		return
	}
	delete(a.waiting, e.Test)
	// A child of the test may have died in the middle of either.
	a.builds, a.opening, a.translating = 0, false, false
	a.inFlight, a.worked = nil, true
	a.finished = append(a.finished, verdict{item: item, result: *e.Result})
}

// likelyHang is how long a test runs before the verdicts of those before it stop waiting for it.
const likelyHang = 3 * time.Second

// releaseBeforeHang gets verdicts into the journal of a run that may be killed during a hang.
// Under a launcher they always wait, since it reports what it found by its exit status.
func (a *attempt) releaseBeforeHang() {
	if a.Launcher != nil || a.inFlight == nil || time.Since(a.since) < likelyHang {
		return
	}
	for _, v := range a.finished {
		a.early(v)
	}
	a.finished = nil
}

// attachOutput gives what the worker printed to its first failure.
func (a *attempt) attachOutput() {
	for i := range a.finished {
		if result := &a.finished[i].result; result.Code.Failing() {
			result.Output += a.worker.output.Take()
			return
		}
	}
}
