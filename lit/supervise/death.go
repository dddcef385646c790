package supervise

import (
	"fmt"
	"strings"
	"time"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
)

// during says, for a message, when a worker died.
var during = map[reports.Phase]string{
	reports.PhaseStart:   "before it began",
	reports.PhaseList:    "while listing the driver's devices",
	reports.PhaseOpen:    "while opening the device",
	reports.PhaseBuild:   "while building the test's program",
	reports.PhaseRun:     "while running the test",
	reports.PhaseBetween: "between tests",
	reports.PhaseExit:    "after the test",
}

// crash describes a worker that ended when it should not have.
func (w *worker) crash(phase reports.Phase) reports.Result {
	result := reports.Result{Code: reports.Fail, Kind: reports.KindCrash, Output: w.output.Take()}
	result.Phase, result.Signal = phase, host.SignalName(host.Killer(w.command.ProcessState))
	result.Frames = w.stack
	if caught, start := host.CaughtSignal(result.Output); caught != "" && result.Signal == "" {
		result.Signal = caught
		// The stacks of goroutines that follow say nothing about the driver.
		report, _, _ := strings.Cut(result.Output[start:], "\ngoroutine ")
		result.Output = result.Output[:start] + report
	}
	how := fmt.Sprintf("exited with status %d", w.command.ProcessState.ExitCode())
	if result.Signal != "" {
		how = "was killed by " + result.Signal
	}
	result.Message = fmt.Sprintf("the worker %s %s", how, during[phase])
	return result
}

// timeout describes a worker that was killed. Its CPU time tells a hang from a busy machine.
func (w *worker) timeout(phase reports.Phase, flag string, budget time.Duration) reports.Result {
	state := w.command.ProcessState
	return reports.Result{
		Code: reports.Timeout, Kind: reports.KindTimeout, Facts: reports.Facts{Phase: phase}, Output: w.output.Take(),
		Message: fmt.Sprintf("timed out %s after %v (%s); the worker used %.1f s of CPU in %.1f s",
			during[phase], budget, flag, (state.UserTime() + state.SystemTime()).Seconds(), time.Since(w.started).Seconds()),
	}
}
