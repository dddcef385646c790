package lit

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/conformance/conformance/reports"
)

// Runner runs a plan.
type Runner struct {
	// Jobs is the number of batches that run at once, and JobsPerDevice, unless it is 0, the number on one device.
	Jobs, JobsPerDevice int
	// Isolate makes every item a batch of its own.
	Isolate bool
	// Retries is how often a batch with an unexpected failure is run again.
	Retries int
	// RetryOn lists the kinds of failure that are retried. Nil stands for all.
	RetryOn []reports.Kind
	// Repeat is how often every batch runs. Above 1, nothing is retried.
	Repeat int
	// MaxFailures stops the run after so many failing results; 0 means never.
	MaxFailures int
	// CheckHealth is called after a crash or a timeout. If it fails, the device's other tests are UNRESOLVED. It may be nil.
	CheckHealth func(ctx context.Context, device string) error
	// Commands gives the commands that run one item again, and that write a reproducer for it. It may be nil.
	Commands func(*Item) (rerun, repro string)
	// Report gets each result, one call at a time. An error stops the run.
	Report func(reports.Result) error
}

// run is the state of one call of Runner.Run.
type run struct {
	*Runner
	stop   context.CancelCauseFunc
	health health

	mutex    sync.Mutex
	reported map[*entry]bool
	failures int
	err      error
}

// Run reports exactly one result for each item of the plan; those that get no
// verdict are UNRESOLVED. The error says why the run did not finish.
func (r *Runner) Run(ctx context.Context, plan *Plan) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	state := &run{
		Runner: r, stop: stop, reported: make(map[*entry]bool, len(plan.entries)),
		health: health{check: r.CheckHealth, lost: map[string]error{}},
	}
	var runnable []*entry
	for _, e := range plan.entries {
		if e.settled != nil {
			state.report(e, *e.settled)
		} else {
			runnable = append(runnable, e)
		}
	}
	state.schedule(ctx, runnable)

	cause := context.Cause(ctx)
	unfinished := slices.DeleteFunc(runnable, func(e *entry) bool { return state.reported[e] || e.Companion })
	for _, e := range unfinished {
		state.report(e, reports.Result{Code: reports.Unresolved, Message: state.whyUnresolved(e, cause)})
	}
	if state.err != nil || len(unfinished) == 0 {
		return state.err
	}
	return cause
}

func (r *run) whyUnresolved(e *entry, stopped error) string {
	if problem := r.health.problem(e.Device); problem != nil {
		return "did not run: " + problem.Error()
	}
	if stopped != nil {
		return "did not run: " + stopped.Error()
	}
	return "no verdict was reported"
}

func (r *run) schedule(ctx context.Context, runnable []*entry) {
	key := byBatch
	if r.Isolate {
		key = byItem
	}
	var shared, exclusive []*batch
	for _, b := range batches(runnable, key) {
		switch {
		case !slices.ContainsFunc(b.entries, func(e *entry) bool { return !e.Companion }):
		case b.exclusive:
			exclusive = append(exclusive, b)
		default:
			shared = append(shared, b)
		}
	}
	newSlots(r.Jobs, r.JobsPerDevice).runAll(ctx, shared, r.runBatch)
	newSlots(1, 0).runAll(ctx, exclusive, r.runBatch)
}

// execute hands entries to their executor, and judged results to each, one call at a time.
func (r *run) execute(ctx context.Context, entries []*entry, each func(*entry, reports.Result)) {
	var items []*Item
	entryOf := make(map[*Item]*entry, len(entries))
	for _, e := range entries {
		if r.health.problem(e.Device) == nil {
			items, entryOf[e.Item] = append(items, e.Item), e
		}
	}
	if len(items) == 0 || ctx.Err() != nil {
		return
	}
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var mutex sync.Mutex
	items[0].Executor.Execute(ctx, items, func(item *Item, result reports.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		if r.health.admit(ctx, item.Device, result) {
			each(entryOf[item], entryOf[item].judge(result))
		}
		if r.health.problem(item.Device) != nil && !item.Independent {
			abandon()
		}
	})
}

// report passes on an entry's first result.
func (r *run) report(e *entry, result reports.Result) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.reported[e] || e.Companion && !result.Code.Failing() {
		return
	}
	r.reported[e] = true
	result = e.identify(result)
	if e.settled == nil && result.Code != reports.Unsupported {
		result.Requires = e.Claims
	}
	if e.settled == nil && slices.Contains([]reports.Code{reports.Fail, reports.Timeout, reports.XPass, reports.XFail}, result.Code) {
		result.Spec, result.File = e.Spec, e.File
		if r.Commands != nil {
			result.Rerun, result.Repro = r.Commands(e.Item)
		}
	}
	if err := r.Report(result); err != nil && r.err == nil {
		r.err = err
		r.stop(err)
	}
	if result.Code.Failing() {
		r.failures++
		if r.failures == r.MaxFailures {
			r.stop(fmt.Errorf("the limit of failures (%d) was reached", r.MaxFailures))
		}
	}
}
