package xpti

import (
	"fmt"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

// The profiling times, in the order of opencl.EventState.Times.
const (
	queuedTime = iota
	submitTime
	startTime
	endTime
	completeTime
)

var timeNames = []string{"QUEUED", "SUBMIT", "START", "END", "COMPLETE"}

// stamp is a reading of the device's clock, with two of the host's that bracket it.
type stamp struct {
	name                          string
	nanoseconds, earliest, latest suites.Term
}

// stampOf describes one of a command's times.
func stampOf(c *opencl.Command, i int) stamp {
	earliest, latest := &c.Enqueuing, &c.Finished
	isNative := !c.Entered.IsZero()
	switch {
	case i == queuedTime:
		latest = &c.Enqueued
	case i == startTime && isNative:
		earliest, latest = &c.Releasing, &c.Entered
	case i > startTime && isNative:
		earliest = &c.Left
	case i >= startTime:
		earliest = &c.Releasing
	}
	return stamp{timeNames[i], suites.Field(&c.Final.Times[i].Nanoseconds), suites.Field(earliest), suites.Field(latest)}
}

// jitter covers a driver that derives some of its times from another clock.
const jitter = 2 * time.Millisecond

// expectElapsed asserts that the time from a to b, which is not before it, fits the host's brackets.
// The rates of the clocks may differ by an eighth, since the host's can be slewed by a tenth.
func expectElapsed(t *suites.T, action device.Action, a, b stamp, resolution time.Duration) {
	elapsed, slack := b.nanoseconds.Minus(a.nanoseconds), suites.Number(jitter+2*resolution)
	why := fmt.Sprintf("the nanoseconds from %s to %s must agree with the host's clock", a.name, b.name)
	t.ExpectFields(action, elapsed.AtLeast(b.earliest.Minus(a.latest).Scaled(7, 8).Minus(slack)), why)
	t.ExpectFields(action, elapsed.AtMost(b.latest.Minus(a.earliest).Scaled(9, 8).Plus(slack)), why)
}

func expectOwnClock(t *suites.T, c *opencl.Command, resolution time.Duration) {
	for later := range completeTime {
		for earlier := range later {
			expectElapsed(t, c, stampOf(c, earlier), stampOf(c, later), resolution)
		}
	}
}

// succession is two commands, one after the other, which must have been timed by one clock.
type succession struct{ First, Second opencl.Command }

func (s *succession) Describe() string { return s.First.Describe() + ", twice" }

// expectAnswers asserts the status with which clGetEventProfilingInfo answered, in the state Held or Final, for the first count times.
func expectAnswers(t *suites.T, c *opencl.Command, state *opencl.EventState, count int, status, whose string) {
	for i := range count {
		t.ExpectFields(c, suites.Field(&state.Times[i].Status).Is(suites.Constant(status)), "asking for CL_PROFILING_COMMAND_"+timeNames[i]+" of "+whose)
	}
}

func expectOrder(t *suites.T, c *opencl.Command, later int) {
	t.ExpectFields(c, stampOf(c, later).nanoseconds.AtLeast(stampOf(c, later-1).nanoseconds),
		timeNames[later]+" is not before "+timeNames[later-1])
}

func checkProfiling(t *suites.T, kind commandKind) {
	resolution := time.Duration(t.Ask(device.Query{Name: "CL_DEVICE_PROFILING_TIMER_RESOLUTION"}))
	// The first run has a driver compile or set up what it must, which would only widen the brackets.
	kind.run(t, opencl.Command{})
	held := kind.run(t, opencl.Command{Profiling: true, Hold: hold})
	first := kind.run(t, opencl.Command{Profiling: true})
	time.Sleep(hold)
	second := kind.run(t, opencl.Command{Profiling: true})

	if kind.name == "svm_free" && !t.Info.Has("opencl-3.0") && first.Final.Times[0].Status == notAvailable {
		expectAnswers(t, first, &first.Final, completeTime, notAvailable, "a command that need not have times before OpenCL 3.0")
		return
	}
	for _, c := range []*opencl.Command{held, first, second} {
		expectAnswers(t, c, &c.Final, completeTime, success, "a complete command")
	}
	t.Case("held", func() { expectOwnClock(t, held, resolution) })
	t.Case("free", func() { expectOwnClock(t, second, resolution) })
	t.Case("succession", func() {
		both := &succession{*first, *second}
		for i := range completeTime {
			expectElapsed(t, both, stampOf(&both.First, i), stampOf(&both.Second, i), resolution)
		}
	})
	t.Case("order", func() {
		for later := submitTime; later < completeTime; later++ {
			expectOrder(t, held, later)
			expectOrder(t, second, later)
		}
	})
	if len(held.Final.Times) > completeTime {
		t.Case("complete", func() {
			expectAnswers(t, held, &held.Final, completeTime+1, success, "a complete command")
			expectOrder(t, held, completeTime)
			expectElapsed(t, held, stampOf(held, endTime), stampOf(held, completeTime), resolution)
		})
	}
	if kind.isKernel() {
		t.Case("duration", func() {
			duration := stampOf(second, endTime).nanoseconds.Minus(stampOf(second, startTime).nanoseconds)
			t.ExpectFields(second, duration.Plus(suites.Number(resolution)).AtLeast(suites.Number(chainSteps/10)),
				fmt.Sprintf("the kernel makes %d dependent multiplications, and no processor makes ten in a nanosecond", chainSteps))
		})
	}
}

func checkProfilingRefused(t *suites.T, kind commandKind) {
	if kind.name == "user" {
		c := kind.run(t, opencl.Command{Profiling: true})
		expectAnswers(t, c, &c.Final, len(c.Final.Times), notAvailable, "a user event")
		return
	}
	t.Case("disabled", func() {
		c := kind.run(t, opencl.Command{})
		expectAnswers(t, c, &c.Final, len(c.Final.Times), notAvailable, "a command whose queue has no profiling")
	})
	t.Case("incomplete", func() {
		c := kind.run(t, opencl.Command{Profiling: true, Hold: time.Millisecond})
		expectAnswers(t, c, &c.Held, len(c.Held.Times), notAvailable, "a command that is not complete")
	})
}
