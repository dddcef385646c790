package supervise

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

// verdict is what one test came to.
type verdict struct {
	item   *lit.Item
	result reports.Result
	// death is set if the test is blamed for the death of a worker. It is part of result too.
	death *reports.Result
}

// outcome is how one worker ended.
type outcome struct {
	// finished holds the verdicts that have not been passed on early.
	finished []verdict
	// death is nil if the worker ended in order. InFlight is the test that was running then, if any.
	death    *reports.Result
	inFlight *lit.Item
	// program is the one that the worker was busy with then, and begun holds all that it had reached.
	program string
	begun   map[string]bool
	// blameless is set if the worker died before any test could have caused it.
	blameless bool
}

// narrowing gives each test of one batch its verdict, however often workers die.
//
// No death is ever dropped. It is either explained, by a test that dies in the same
// way in a smaller batch, or else it is added to the verdict of a test that took part.
type narrowing struct {
	// try runs some tests in a new worker, which may pass verdicts on early.
	try func(items []*lit.Item, early func(verdict)) outcome

	mutex sync.Mutex
	// failedBefore keeps the failures that were seen in a worker that later died.
	failedBefore map[*lit.Item]reports.Result
	// killsOthers says of a test whether its mere presence in a program kills the test in flight.
	killsOthers map[*lit.Item]bool
}

func newNarrowing(try func([]*lit.Item, func(verdict)) outcome) *narrowing {
	return &narrowing{try: try, failedBefore: map[*lit.Item]reports.Result{}, killsOthers: map[*lit.Item]bool{}}
}

// runBatch first gives each test that is known to kill its worker one of its own, which saves the others from running
// again. One that survives there joins the others after all, since it may die only in their company.
func (n *narrowing) runBatch(ctx context.Context, items []*lit.Item, report func(verdict)) {
	var mutex sync.Mutex
	died := map[*lit.Item]bool{}
	known := slices.DeleteFunc(slices.Clone(items), func(item *lit.Item) bool { return !item.KillsWorker || len(items) == 1 })
	forEach(ctx, known, func(item *lit.Item) {
		ended := n.try([]*lit.Item{item}, func(verdict) {})
		n.rememberFailures(ended.finished)
		if ended.death == nil {
			return
		}
		alone := verdict{item: item, result: *ended.death, death: ended.death}
		alone.result = n.withEarlierFailure(alone)
		report(alone)
		mutex.Lock()
		defer mutex.Unlock()
		died[item] = true
	})
	n.run(ctx, slices.DeleteFunc(slices.Clone(items), func(item *lit.Item) bool { return died[item] }), report)
}

// forEach uses as many idle slots as there are.
func forEach(ctx context.Context, items []*lit.Item, do func(*lit.Item)) {
	switch half := len(items) / 2; {
	case len(items) == 0 || ctx.Err() != nil:
	case half == 0:
		do(items[0])
	default:
		lit.Both(ctx, func() { forEach(ctx, items[:half], do) }, func() { forEach(ctx, items[half:], do) })
	}
}

func (n *narrowing) run(ctx context.Context, items []*lit.Item, report func(verdict)) {
	if len(items) == 0 || ctx.Err() != nil {
		return
	}
	reported := map[*lit.Item]bool{}
	settle := func(v verdict) {
		reported[v.item] = true
		v.result = n.withEarlierFailure(v)
		report(v)
	}
	remaining := func() []*lit.Item {
		return slices.DeleteFunc(slices.Clone(items), func(item *lit.Item) bool { return reported[item] })
	}
	ended := n.try(items, settle)
	if ended.death == nil {
		for _, v := range ended.finished {
			settle(v)
		}
		// A worker retires after a sticky error, and leaves the other tests to a new one.
		if len(reported) > 0 {
			n.run(ctx, remaining(), report)
		}
		return
	}
	n.rememberFailures(ended.finished)
	suspects, earlier, later := ended.divide(remaining())
	if wasAlone := len(items)-len(later) == 1; wasAlone || ended.blameless || n.diesWithNoTest(ended.death) {
		for _, item := range suspects {
			settle(verdict{item: item, result: *ended.death, death: ended.death})
		}
		n.run(ctx, later, report)
		return
	}
	others := func() { lit.Both(ctx, func() { n.run(ctx, later, report) }, func() { n.run(ctx, earlier, report) }) }
	lit.Both(ctx, func() { n.investigate(ctx, ended, suspects, len(items)-len(later), report) }, others)
}

// divide separates the tests of the program in which a worker died from those of the programs before and after it.
// The earlier ones must run again too, since their worker did not show that it can release them and exit.
func (o outcome) divide(items []*lit.Item) (suspects, earlier, later []*lit.Item) {
	for _, item := range items {
		switch {
		case item.Program == o.program:
			suspects = append(suspects, item)
		case o.begun[item.Program]:
			earlier = append(earlier, item)
		default:
			later = append(later, item)
		}
	}
	if len(suspects) == 0 || o.blameless || o.death.Phase == reports.PhaseExit {
		return items, nil, nil
	}
	return suspects, earlier, later
}

func (n *narrowing) rememberFailures(finished []verdict) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, v := range finished {
		if _, known := n.failedBefore[v.item]; !known && v.result.Code.Failing() {
			n.failedBefore[v.item] = v.result
		}
	}
}

// withEarlierFailure keeps a failure from being lost because its test had to run again.
func (n *narrowing) withEarlierFailure(v verdict) reports.Result {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	earlier, failed := n.failedBefore[v.item]
	if !failed {
		return v.result
	}
	return earlier.And(v.result)
}

// diesWithNoTest spares a driver that dies at every exit a search through the whole batch.
func (n *narrowing) diesWithNoTest(death *reports.Result) bool {
	return death.Phase == reports.PhaseExit && sameDeath(death, n.try(nil, nil).death)
}

func sameDeath(a, b *reports.Result) bool {
	return a != nil && b != nil && a.Kind == b.Kind && a.Phase == b.Phase && a.Signal == b.Signal
}

// investigate runs the test that was in flight alone, those that had finished before it together, and the others in two halves.
func (n *narrowing) investigate(ctx context.Context, ended outcome, items []*lit.Item, batchSize int, report func(verdict)) {
	suspect := ended.inFlight
	var mutex sync.Mutex
	var culprits []*lit.Item
	// One verdict is held back, to carry the death if nothing explains it.
	var held *verdict
	observe := func(v verdict) {
		mutex.Lock()
		defer mutex.Unlock()
		switch {
		case sameDeath(ended.death, v.death):
			culprits = append(culprits, v.item)
			report(v)
		case v.item == suspect, suspect == nil && held == nil:
			held = &v
		case suspect == nil && held.result.Code != reports.Pass && v.result.Code == reports.Pass:
			// No expectation can hide a death that is put on a test that passes.
			report(*held)
			held = &v
		default:
			report(v)
		}
	}
	finished, others := ended.aroundSuspect(items)
	part := func(items ...*lit.Item) func() { return func() { n.run(ctx, items, observe) } }
	half := len(others) / 2
	halves := func() { lit.Both(ctx, part(others[:half]...), part(others[half:]...)) }
	if suspect == nil {
		halves()
	} else {
		lit.Both(ctx, part(suspect), func() { lit.Both(ctx, halves, part(finished...)) })
	}

	if held == nil || ctx.Err() != nil {
		return
	}
	if !n.explains(culprits, ended) {
		death := *ended.death
		death.Message += fmt.Sprintf(", in a batch of %d tests; it did not happen again when the batch was split", batchSize)
		held.result, held.death = death.And(held.result), &death
	}
	report(*held)
}

// aroundSuspect gives the tests that finished before the one in flight, and the others. With none in flight, all are others.
func (o outcome) aroundSuspect(items []*lit.Item) (finished, others []*lit.Item) {
	hasFinished := map[*lit.Item]bool{}
	for _, v := range o.finished {
		hasFinished[v.item] = true
	}
	for _, item := range items {
		switch {
		case item == o.inFlight:
		case o.inFlight != nil && hasFinished[item]:
			finished = append(finished, item)
		default:
			others = append(others, item)
		}
	}
	return finished, others
}

// explains reports whether one of the culprits, which die in the same way, is the cause of this death too.
func (n *narrowing) explains(culprits []*lit.Item, ended outcome) bool {
	if ended.inFlight == nil {
		return len(culprits) > 0
	}
	// A driver that compiles at the first launch dies in whichever test of the program comes first.
	return slices.ContainsFunc(culprits, func(culprit *lit.Item) bool {
		n.mutex.Lock()
		kills, known := n.killsOthers[culprit]
		n.mutex.Unlock()
		if known {
			return kills
		}
		pair := n.try([]*lit.Item{ended.inFlight, culprit}, func(verdict) {})
		kills = pair.inFlight == ended.inFlight && sameDeath(ended.death, pair.death)
		n.mutex.Lock()
		defer n.mutex.Unlock()
		n.killsOthers[culprit] = kills
		return kills
	})
}
