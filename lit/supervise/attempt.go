package supervise

import (
	"context"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

const (
	timeoutFlag      = "--timeout"
	buildTimeoutFlag = "--build-timeout"
)

// These are in the message of a crash or timeout that happened before the test could run.
const (
	BeforeBeginning = "before it began"
	WhileOpening    = "while opening the device"
	WhileBuilding   = "while building the test's program"
)

type verdict struct {
	item   *lit.Item
	result reports.Result
}

// attempt is one worker's go at some tests.
type attempt struct {
	*Supervisor
	info   *device.Info
	worker *worker
	report func(*lit.Item, reports.Result)

	waiting map[string]*lit.Item
	// held are verdicts that wait for the worker's exit, since a death there may be the doing of
	// any of their tests. They wait until the next tick at most, except under a launcher,
	// which reports what it found by its exit status.
	held     []verdict
	inFlight *lit.Item
	since    time.Time
	// heard is set by the first event, and worked by the first build or test that got under way.
	heard, worked, opening, retiring bool
	builds                           int
}

// run returns nil if the worker ended in order, or if ctx ended.
func (a *attempt) run(ctx context.Context, items []*lit.Item) (death *reports.Result) {
	job := Job{Device: a.info, Suite: items[0].Suite}
	a.waiting = make(map[string]*lit.Item, len(items))
	for _, item := range items {
		job.Tests = append(job.Tests, item.Test)
		a.waiting[item.Test] = item
	}
	var err error
	if a.worker, err = a.start(job, a.info.Driver, a.Launcher); err != nil {
		return &reports.Result{Code: reports.Unresolved, Message: "cannot start a worker: " + err.Error()}
	}
	a.since = time.Now()
	timedOut := a.worker.watch(ctx, a.budget, a.handle, a.releaseEarly)
	a.releaseEarly()

	var result reports.Result
	switch clean := a.worker.command.ProcessState.Success() && (len(a.waiting) == 0 || a.retiring); {
	case clean:
		a.release(a.worker.output.Take())
		return nil
	case ctx.Err() != nil:
		return nil
	case timedOut && a.compiling():
		result = a.worker.timeout(a.phase(), buildTimeoutFlag, a.budget())
	case timedOut:
		result = a.worker.timeout(a.phase(), timeoutFlag, a.budget())
	default:
		result = a.worker.crash(a.phase())
	}
	result.Seconds = time.Since(a.since).Seconds()
	return &result
}

func (a *attempt) compiling() bool {
	// Opening a SYCL device may build its probe, and a launcher may be slow to start.
	return a.builds > 0 || a.opening && a.info.Runtime == device.SYCL || !a.heard && a.Launcher != nil
}

func (a *attempt) budget() time.Duration {
	if a.compiling() {
		return a.BuildTimeout(a.info.Runtime)
	}
	return a.Timeout
}

func (a *attempt) phase() string {
	switch {
	case !a.heard:
		return BeforeBeginning
	case a.opening:
		return WhileOpening
	case a.builds > 0:
		return WhileBuilding
	case a.inFlight != nil:
		return "while running the test"
	case len(a.waiting) == 0 || a.retiring:
		return "after the test"
	default:
		return "between tests"
	}
}

// blameless reports that the worker died before any test could have caused it.
func (a *attempt) blameless() bool { return !a.heard || a.opening && !a.worked }

func (a *attempt) handle(e event) {
	a.heard = true
	switch e.Kind {
	case eventOpening, eventOpened:
		a.opening = e.Kind == eventOpening
	case eventBuilding:
		a.builds++
		a.worked = true
	case eventBuilt:
		a.builds--
	case eventStarted:
		a.inFlight, a.since = a.waiting[e.Test], time.Now()
	case eventFinished:
		a.finish(e)
	case eventRetiring:
		a.retiring = true
	}
}

func (a *attempt) finish(e event) {
	item := a.waiting[e.Test]
	if item == nil || e.Result == nil {
		return
	}
	delete(a.waiting, e.Test)
	// A child of the test may have died in the middle of either.
	a.builds, a.opening = 0, false
	a.inFlight, a.worked = nil, true
	a.held = append(a.held, verdict{item, *e.Result})
}

func (a *attempt) releaseEarly() {
	if a.Launcher == nil && len(a.waiting) > 0 && !a.retiring {
		a.release("")
	}
}

// release reports the held verdicts, the first failing one with output.
func (a *attempt) release(output string) {
	for _, v := range a.held {
		if v.result.Code.Failing() {
			v.result.Output, output = output, ""
		}
		a.report(v.item, v.result)
	}
	a.held = nil
}
