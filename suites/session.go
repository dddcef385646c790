package suites

import (
	"fmt"
	"io"
	"os/exec"
	"runtime/debug"
	"sync"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/formatter"

	"github.com/conformance/conformance/device"
)

// Session is what a worker lends to the tests of one batch. Specs never see it.
type Session struct {
	Info *device.Info
	// Open is called at most once, when the device is first needed.
	Open func() (device.Device, error)
	Seed uint64
	// Started and Finished bracket each test.
	Started  func(*Test)
	Finished func(*Test, Verdict)
	// Child makes the command for a process that will call ExecuteChild.
	Child func(test *Test, name string) *exec.Cmd
	// Shrinker is nil except while a failure is being shrunk.
	Shrinker Shrinker

	once   sync.Once
	opened device.Device
	err    error
}

// Shrinker narrows a test through T's Wants, Shape and Simplify.
type Shrinker interface {
	Wants(subCase string) bool
	Shape(shape device.Range, legal func(device.Range) bool) device.Range
	Simplify(typ Type, values []uint64)
}

func (s *Session) device() (device.Device, error) {
	s.once.Do(func() { s.opened, s.err = s.Open() })
	return s.opened, s.err
}

// Execute builds the program of tests, which share a batch, and runs them as Ginkgo specs.
// It stops early after a sticky error. Ginkgo allows one call in a process.
func (s *Session) Execute(tests []*Test) {
	builds := s.build(tests)
	retired := false
	// Ginkgo shuffles only top-level nodes, so one container keeps the catalogue's order.
	ginkgo.Describe(s.Info.ID, func() {
		for _, test := range tests {
			ginkgo.It(test.ID, func() {
				if retired {
					return
				}
				s.Started(test)
				verdict := s.judge(test, builds[test])
				retired = verdict.Sticky
				s.Finished(test, verdict)
				if len(verdict.Failures) > 0 {
					ginkgo.Fail(verdict.Failures[0].Message)
				}
			})
		}
	})
	// Standard output is kept for what the driver prints.
	formatter.ColorableStdOut = io.Discard
	ginkgo.RunSpecs(ignoreFailure{}, "conformance")
}

// ignoreFailure stands in for testing.T, since verdicts leave through Session.Finished.
type ignoreFailure struct{}

func (ignoreFailure) Fail() {}

// Try builds and runs one test outside Ginkgo, so that a worker can run it again and again.
func (s *Session) Try(test *Test) Verdict {
	return s.judge(test, s.build([]*Test{test})[test])
}

func (s *Session) judge(test *Test, built build) Verdict {
	if built.broken != "" {
		return Verdict{Broken: built.broken}
	}
	t := newT(s, test, built.program)
	t.guard(func() {
		t.Must(built.err)
		test.Body(t)
		if !t.asserted && len(t.verdict.Failures) == 0 {
			t.verdict.Broken = "the test asserted nothing"
		}
	})
	return t.verdict
}

// guard runs body to its end or its first failure outside a sub-case.
func (t *T) guard(body func()) {
	defer func() {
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
