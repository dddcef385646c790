package supervise

import (
	"context"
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
	times := newBuildTimes(items)
	try := func(some []*lit.Item, early func(verdict)) outcome {
		a := &attempt{Supervisor: e.supervisor, info: e.info, early: early, times: times}
		return a.run(ctx, suite, some)
	}
	newNarrowing(try).runBatch(ctx, items, func(v verdict) {
		v.result.Build = times.carriedBy(v.item)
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
	// program is the one that the worker has turned to, and begun holds those that it has reached.
	program string
	begun   map[string]bool
	// finished are verdicts that wait for the worker's exit, since a death there may be the doing of any of their tests.
	finished []verdict
	inFlight *lit.Item
	since    time.Time
	// heard is set by the first event, and worked by the first build or test that got under way.
	heard, worked, opening, translating, retiring bool
	// builds counts those under way.
	builds       int
	buildStarted time.Time
	times        *buildTimes
	stretches    []stretch
	// closeFailure is the error with which the driver refused to release the device.
	closeFailure *reports.Result
}

func (a *attempt) run(ctx context.Context, suite string, items []*lit.Item) outcome {
	job := Job{Device: a.info, Suite: suite}
	a.waiting, a.begun = make(map[string]*lit.Item, len(items)), map[string]bool{}
	for _, item := range items {
		job.Tests = append(job.Tests, item.Test)
		a.waiting[item.Test] = item
	}
	// What a worker prints before it reaches a program belongs to all its tests.
	a.stretches = []stretch{{tests: job.Tests, shared: true}}
	var err error
	if a.worker, err = a.start(job, a.info.Driver, a.Launcher); err != nil {
		return outcome{blameless: true, death: &reports.Result{Code: reports.Unresolved, Message: "cannot start a worker: " + err.Error()}}
	}
	a.since = time.Now()
	timedOut := a.worker.watch(ctx, a.budget, a.handle, a.releaseBeforeHang)
	if a.worker.log != nil {
		a.Logs.keep(a.info.ID, a.worker.log, a.stretches)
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
	return outcome{
		finished: a.finished, death: &death, inFlight: a.inFlight, program: a.program, begun: a.begun,
		blameless: !a.heard || a.opening && !a.worked,
	}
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
			a.times.add(a, max(time.Since(a.buildStarted), time.Nanosecond))
		}
	case eventProgram:
		a.beginProgram(e)
	case eventStarted:
		a.inFlight, a.since = a.waiting[e.Test], time.Now()
		a.stretches = append(a.stretches, stretch{tests: []string{e.Test}, start: e.Printed})
	case eventFinished:
		a.finish(e)
	case eventRetiring:
		a.retiring = true
	case eventCloseFailed:
		a.closeFailure = e.Result
	}
}

func (a *attempt) beginProgram(e event) {
	item := a.waiting[e.Test]
	if item == nil {
		return
	}
	if len(a.begun) > 0 {
		a.stretches = append(a.stretches, stretch{shared: true, start: e.Printed})
	}
	a.program, a.begun[item.Program] = item.Program, true
	current := &a.stretches[len(a.stretches)-1]
	current.tests = nil
	for test, other := range a.waiting {
		if other.Program == a.program {
			current.tests = append(current.tests, test)
		}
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

// attachOutput gives what the worker printed to the first failure of each program.
func (a *attempt) attachOutput() {
	output, attached := a.worker.output.Take(), map[string]bool{}
	for i, v := range a.finished {
		if v.result.Code.Failing() && !attached[v.item.Program] {
			a.finished[i].result.Output += output
			attached[v.item.Program] = true
		}
	}
}
