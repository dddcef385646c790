// Package fuzz runs the tests of a suite that has no end, and turns their failures into distinct findings.
//
// Each worker takes a turn on the device that has had the least time. It either reduces
// a failure that is waiting there, or runs the next batch of new tests.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// Campaign is one run of the fuzzer.
type Campaign struct {
	Harness *harness.Harness
	// Suite must have Numbered tests.
	Suite   suites.Suite
	Devices []device.Info
	// Keep chooses among the tests by id. Expectations may be nil.
	Keep         func(test string) bool
	Expectations *requirements.Expectations
	// First is the number of the first test. Shard, counted from 0, takes every Shards-th round from there.
	First         uint64
	Shard, Shards int
	Findings      *Folder
	// ReduceTime bounds the reduction of one failure. With 0, failures are left waiting in the folder.
	ReduceTime time.Duration
	// Commands gives those that repeat a failure, and that write its reproducer.
	Commands func(*lit.Item) (rerun, repro string)
	// Log gets the progress line, and each new finding.
	Log io.Writer

	mutex   sync.Mutex
	targets []*target
	results []reports.Result
	// fresh holds the findings that this campaign added to the folder.
	fresh    map[string]bool
	progress progress
}

// target is a device, with the work that waits for it.
type target struct {
	info *device.Info
	// rounds counts those that have been divided into batches.
	rounds   int
	batches  [][]*lit.Item
	failures []reports.Result
	// spent is the time that workers have had on it, and busy is the number that are on it now.
	spent time.Duration
	busy  int
	// searched is the part of spent that went on new tests.
	searched time.Duration
	// reduced counts the reductions of each sort of failure.
	reduced map[string]int
	// exhausted is set once the selection has no more tests for it, and retired once nothing more may run on it.
	exhausted, retired bool
}

// Run goes on until ctx ends, or no device is left. It returns the result of every test that ran.
func (c *Campaign) Run(ctx context.Context) ([]reports.Result, error) {
	c.fresh = map[string]bool{}
	for i := range c.Devices {
		waiting, err := c.Findings.waiting(c.Devices[i].ID)
		if err != nil {
			return nil, err
		}
		c.targets = append(c.targets, &target{info: &c.Devices[i], failures: waiting, reduced: map[string]int{}})
	}
	c.progress = newProgress(c.Log)
	workers, ctx := errgroup.WithContext(ctx)
	for range c.Harness.Jobs {
		workers.Go(func() error { return c.work(ctx) })
	}
	err := workers.Wait()
	for _, t := range c.targets {
		for _, failure := range t.failures {
			failure.Message += "\nIt has not been reduced, and waits in " + c.Findings.Path
			c.results = append(c.results, failure)
		}
	}
	c.progress.finish()
	return c.results, err
}

func (c *Campaign) work(ctx context.Context) error {
	for ctx.Err() == nil {
		t, turn, err := c.nextTurn()
		if t == nil {
			return err
		}
		started := time.Now()
		err = turn(ctx)
		c.mutex.Lock()
		t.spent, t.busy = t.spent+time.Since(started), t.busy-1
		c.mutex.Unlock()
		if err != nil {
			return err
		}
	}
	return nil
}

// nextTurn gives no target once none has work left.
func (c *Campaign) nextTurn() (*target, func(context.Context) error, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for {
		open := slices.DeleteFunc(slices.Clone(c.targets), func(t *target) bool { return t.retired || t.exhausted && !c.reduces(t) })
		if len(open) == 0 {
			return nil, nil, nil
		}
		t := slices.MinFunc(open, func(a, b *target) int { return cmp.Or(cmp.Compare(a.busy, b.busy), cmp.Compare(a.spent, b.spent)) })
		if c.reduces(t) && !t.isSearchDue() {
			failure := t.takeRarestFailure()
			t.busy++
			return t, func(ctx context.Context) error { return c.triage(ctx, t, failure) }, nil
		}
		if err := c.refill(t); err != nil {
			return nil, nil, err
		}
		if !t.exhausted {
			batch := t.batches[0]
			t.batches, t.busy = t.batches[1:], t.busy+1
			return t, func(ctx context.Context) error { return c.search(ctx, t, batch) }, nil
		}
	}
}

// One part in searchShare of a device's time goes on new tests. A common defect would otherwise take it all in reductions.
const searchShare = 4

// isSearchDue is false before the first search, so that failures which an earlier run left are reduced first.
func (t *target) isSearchDue() bool {
	return !t.exhausted && t.searched > 0 && t.spent > searchShare*t.searched
}

func (c *Campaign) reduces(t *target) bool { return len(t.failures) > 0 && c.ReduceTime > 0 }

const (
	// roundSize is the number of consecutive tests that are planned at once. A shard takes whole rounds.
	roundSize = 120
	// mostEmptyRounds is how far to look for a test that the device and the selection allow.
	mostEmptyRounds = 20
)

// refill plans rounds until the device has a batch to run, or there seems to be none.
func (c *Campaign) refill(t *target) error {
	for empty := 0; len(t.batches) == 0; empty++ {
		if empty == mostEmptyRounds {
			t.exhausted = true
			return nil
		}
		round := c.First/roundSize + uint64(t.rounds*c.Shards+c.Shard)
		t.rounds++
		items, err := c.itemsOf(t.info, round)
		if err != nil {
			return err
		}
		position := map[string]int{}
		for _, item := range items {
			if item.Broken == "" && item.Tags.Judge(item.Features).Skip {
				continue
			}
			if _, known := position[item.Batch]; !known {
				position[item.Batch], t.batches = len(t.batches), append(t.batches, nil)
			}
			t.batches[position[item.Batch]] = append(t.batches[position[item.Batch]], item)
		}
	}
	return nil
}

func (c *Campaign) itemsOf(info *device.Info, round uint64) ([]*lit.Item, error) {
	numbers := make([]uint64, roundSize)
	for i := range numbers {
		numbers[i] = round*roundSize + uint64(i)
	}
	return c.Harness.ItemsOf(info, c.Suite.Name, c.Suite.Numbered(info, numbers), func(test, _ string) bool { return c.Keep(test) })
}

// search runs a batch of new tests. A failure is put in the folder at once, so that a kill cannot lose it.
func (c *Campaign) search(ctx context.Context, t *target, batch []*lit.Item) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var saveErr error
	runner := lit.Runner{Jobs: 1, Commands: c.Commands, Report: func(result reports.Result) error {
		if result.Code == reports.Unresolved && ctx.Err() != nil {
			return nil
		}
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.progress.count(result)
		if result.Code != reports.Fail && result.Code != reports.Timeout {
			c.results = append(c.results, result)
			return nil
		}
		t.failures = append(t.failures, result)
		if result.Code == reports.Timeout && t.info.Type != "cpu" {
			// Other programs would hang it again, and it may be shared.
			t.retired = true
			abandon()
		}
		saveErr = errors.Join(saveErr, c.Findings.hold(result))
		return saveErr
	}}
	started := time.Now()
	// Its error is that the campaign's time is up, unless it is saveErr.
	_ = runner.Run(ctx, lit.NewPlan(batch, c.Expectations))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	t.searched += time.Since(started)
	return saveErr
}
