package supervise

import (
	"sync"
	"time"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

// buildTimes keeps how long the driver compiled for each program of a batch.
type buildTimes struct {
	mutex    sync.Mutex
	programs map[string]*buildTime
}

type buildTime struct {
	// carrier is the test whose result reports the time.
	carrier *lit.Item
	tests   int
	// Only the first worker to reach a program builds all of it, so its time is the one to compare between runs.
	worker *attempt
	spent  time.Duration
}

func newBuildTimes(items []*lit.Item) *buildTimes {
	b := &buildTimes{programs: map[string]*buildTime{}}
	for _, item := range items {
		if b.programs[item.Program] == nil {
			b.programs[item.Program] = &buildTime{carrier: item}
		}
		b.programs[item.Program].tests++
	}
	return b
}

func (b *buildTimes) add(worker *attempt, spent time.Duration) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if t := b.programs[worker.program]; t != nil && (t.worker == nil || t.worker == worker) {
		t.worker, t.spent = worker, t.spent+spent
	}
}

// carriedBy is nil for all but one test of each program.
func (b *buildTimes) carriedBy(item *lit.Item) *reports.Build {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	t := b.programs[item.Program]
	if t.carrier != item || t.spent == 0 {
		return nil
	}
	return &reports.Build{Batch: item.Program, Tests: t.tests, Seconds: t.spent.Round(time.Millisecond).Seconds()}
}
