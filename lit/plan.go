// Package lit is the runner: it judges tags, shards, schedules batches, and turns
// what executors saw into verdicts. Package supervise executes Ginkgo specs in
// workers, and package filetest executes files with RUN lines.
package lit

import (
	"cmp"
	"slices"
	"time"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// unmetExpectation is the Unmet of a test that an expectation file skips.
const unmetExpectation = "expectation"

// Plan says, for each item, whether it runs and what is expected of it.
type Plan struct {
	entries []*entry
}

type entry struct {
	*Item
	// settled is the result of an item that does not run.
	settled  *reports.Result
	xfail    bool
	expected requirements.Expected
}

// NewPlan judges the items' tags. Expectations may be nil.
func NewPlan(items []*Item, expectations *requirements.Expectations) *Plan {
	plan := &Plan{entries: make([]*entry, len(items))}
	for i, item := range items {
		plan.entries[i] = newEntry(item, expectations)
	}
	return plan
}

func newEntry(item *Item, expectations *requirements.Expectations) *entry {
	e := &entry{Item: item, settled: item.Decided}
	if e.settled != nil {
		return e
	}
	e.expected = expectations.For(item.Test, item.Features)
	item.KillsWorker = e.expected.KillsWorker()
	if item.Broken != "" {
		e.settled = &reports.Result{Code: reports.Unresolved, Message: item.Broken}
		return e
	}
	judgement := item.Tags.Judge(item.Features)
	e.xfail = judgement.XFail
	if judgement.Skip {
		e.settled = &reports.Result{Code: reports.Unsupported, Unmet: judgement.Unmet, Message: judgement.Message}
	} else if skip := e.expected.Skip(); skip != nil {
		e.settled = skippedBy(skip)
	}
	return e
}

func skippedBy(skip *requirements.Entry) *reports.Result {
	return &reports.Result{
		Code: reports.Unsupported, Unmet: unmetExpectation, Message: "skipped by expectation: " + skip.Reason,
		Reason: skip.Reason, Tracker: skip.Tracker,
	}
}

// identify fills in what a result takes from its item.
func (e *entry) identify(result reports.Result) reports.Result {
	result.Test, result.Suite, result.Device, result.Params = e.Test, e.Suite, e.Device, e.Params
	result.Features = e.OwnFeatures
	return result
}

// Len is the number of results that the plan will have.
func (p *Plan) Len() int {
	count := 0
	for _, e := range p.entries {
		if !e.Companion {
			count++
		}
	}
	return count
}

// Preview has a result for each item but the companions. Those that would run have no Code.
func (p *Plan) Preview() []reports.Result {
	results := make([]reports.Result, 0, len(p.entries))
	for _, e := range p.entries {
		if !e.Companion {
			results = append(results, e.identify(*cmp.Or(e.settled, &reports.Result{})))
		}
	}
	return results
}

// AllSkipped reports whether the plan has nothing to run and nothing that fails.
func (p *Plan) AllSkipped() bool {
	return !slices.ContainsFunc(p.entries, func(e *entry) bool {
		return !e.Companion && (e.settled == nil || e.settled.Code != reports.Unsupported)
	})
}

type batch struct {
	name      string
	entries   []*entry
	devices   []string
	cost      time.Duration
	exclusive bool
}

// batches groups entries by key, the longest group first.
func batches(entries []*entry, key func(*entry) string) []*batch {
	var all []*batch
	named := map[string]*batch{}
	for _, e := range entries {
		name := key(e)
		b := named[name]
		if b == nil {
			b = &batch{name: name}
			named[name] = b
			all = append(all, b)
		}
		b.entries = append(b.entries, e)
		if !slices.Contains(b.devices, e.Device) {
			b.devices = append(b.devices, e.Device)
		}
		b.exclusive = b.exclusive || e.Exclusive
		if e.settled == nil {
			b.cost += max(e.Cost, time.Millisecond)
		}
	}
	slices.SortFunc(all, func(a, b *batch) int { return cmp.Or(cmp.Compare(b.cost, a.cost), cmp.Compare(a.name, b.name)) })
	return all
}

func byBatch(e *entry) string { return e.Batch }

func byItem(e *entry) string { return e.Device + "\x00" + e.Test }
