package lit

import (
	"context"
	"time"

	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// Item is one test on one device: the unit that is planned and gets a result.
type Item struct {
	Test, Suite, Device string
	Spec                string
	Params              map[string]string
	// Tags are judged against Features, as are the device expressions of expectations.
	Tags     requirements.Tags
	Features *requirements.Features
	// Broken says why the test cannot be planned, and makes it UNRESOLVED.
	Broken string
	// Decided is a failure known before the run, such as a driver that did not load. No expectation excuses it.
	Decided *reports.Result
	// Items with the same Batch go to one call of Executor and stay in one shard.
	Batch    string
	Executor Executor
	// Program is equal for the items of a batch that are built together.
	Program string
	// Exclusive batches run while nothing else does.
	Exclusive bool
	// Cost is a rough share of the batch's time, so that long batches start first.
	Cost time.Duration
	// Retries is the test's own allowance, used when it exceeds the run's.
	Retries int
	// Independent is set where the other items of the batch share no process with this one.
	Independent bool
	// KillsWorker is set by the plan where the test is expected to crash or hang. It may change the order of work, but no verdict.
	KillsWorker bool
	// Companion marks a test that runs only to give the others of its batch their usual company.
	// It has no result unless it fails.
	Companion bool
	// OwnFeatures are those of Features that the device does not have, such as a lit.yaml adds.
	OwnFeatures []string
	// Claims are the features and limits of the device that the test relies on.
	Claims []string
	// File is the path of a kernel test.
	File string
	// Digest changes with the test's text, where that is not part of the program.
	Digest string
}

// DriverCheck is the item of a check of a driver as a whole, such as reports.LoadCheck, that has failed.
func DriverCheck(test, device string, failure *reports.Result) *Item {
	return &Item{Test: test, Suite: reports.DriverSuite, Device: device, Batch: device, Decided: failure}
}

// Executor runs the items of one batch, or some of them.
type Executor interface {
	// Execute calls report once for each item that reaches a verdict, with Code (PASS, FAIL, TIMEOUT,
	// UNSUPPORTED or UNRESOLVED), Kind, Message, Seconds, Facts, Failures, Output and Unmet. The runner adds
	// the rest, and applies XFAIL and expectations. When ctx ends, Execute kills what it started and returns.
	Execute(ctx context.Context, items []*Item, report func(*Item, reports.Result))
}
