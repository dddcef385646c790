package supervise

import (
	"os"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
)

// Foreground runs one test with this process's terminal and no time limit. It reports a
// result each time that the test ends, since the user of a debugger may run it again and again.
func (s *Supervisor) Foreground(info *device.Info, suite, test string, report func(reports.Result)) (*os.ProcessState, error) {
	w, pipe, err := s.prepare(Job{Device: info, Suite: suite, Tests: []string{test}, Foreground: true}, info.Driver, s.Launcher)
	if err != nil {
		return nil, err
	}
	w.command.Stdin, w.command.Stdout, w.command.Stderr = os.Stdin, os.Stdout, os.Stderr
	defer host.LeaveKeyboardToChild()()
	if err := w.command.Start(); err != nil {
		_ = pipe.Close()
		return nil, err
	}
	go w.relay(pipe)
	for e := range w.events {
		if e.Result != nil {
			report(*e.Result)
		}
	}
	return w.command.ProcessState, nil
}
