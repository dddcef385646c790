package suites

import (
	"fmt"
	"os/exec"
	"runtime/debug"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/trial"
)

// Session is what a worker lends to the tests of one batch. Specs never see it.
type Session struct {
	Info *device.Info
	// Open is called at most once, when the device is first needed.
	Open func() (device.Device, error)
	Seed uint64
	// Started and Finished bracket each test.
	Started  func(*Test)
	Finished func(*Test, trial.Verdict)
	// Child makes the command for a process that will call ExecuteChild.
	Child func(test *Test, name string) *exec.Cmd
	// Witness is nil except while a failure is being shrunk.
	Witness trial.Witness
	// Case, unless it is empty, is the only sub-case that runs.
	Case string
	// Record, which may be nil, is told of the tests whose program is about to be built into a bundle.
	Record func(tests []*Test) error
	// Recorded is set where programs come from a bundle. It gives the groups that Record was told of for a batch, the smallest first.
	Recorded func(*Batch) ([][]*Test, error)

	once   sync.Once
	opened device.Device
	err    error
}

func (s *Session) device() (device.Device, error) {
	s.once.Do(func() { s.opened, s.err = s.Open() })
	return s.opened, s.err
}

// Try builds and runs one row of a table outside Ginkgo, so that a worker can run it again and again.
func (s *Session) Try(test *Test) trial.Verdict {
	if test.Body == nil {
		return trial.Verdict{Broken: "a Ginkgo spec needs a new worker for each run"}
	}
	built := s.build([]*Test{test})[test]
	if built.broken != "" {
		return trial.Verdict{Broken: built.broken}
	}
	t := newT(s, test, built.program)
	t.guard(func() {
		t.Must(built.err)
		test.Body(t)
	})
	return t.concluded(t.verdict)
}

// concluded refuses a pass that rests on no assertion.
func (t *T) concluded(verdict trial.Verdict) trial.Verdict {
	isPass := len(verdict.Failures) == 0 && verdict.Unmet == "" && verdict.Broken == ""
	if isPass && !t.asserted {
		verdict.Broken = "the test asserted nothing"
	}
	if isPass && t.session.Case != "" && !t.foundCase {
		verdict.Broken = fmt.Sprintf("the test has no sub-case %q", t.session.Case)
	}
	return verdict
}

// guard runs body to its end or its first failure outside a sub-case.
func (t *T) guard(body func()) {
	t.guards++
	defer func() {
		t.guards--
		switch stop := recover().(type) {
		case nil, stopCase, stopTest:
		default:
			t.verdict.Broken = describePanic(stop)
		}
	}()
	body()
}

func describePanic(value any) string {
	return fmt.Sprintf("the test panicked: %v\n%s", value, debug.Stack())
}
