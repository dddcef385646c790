package host

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// LeaveKeyboardToChild keeps this process alive through Ctrl-C, which the user of a debugger presses to pause its program.
func LeaveKeyboardToChild() (restore func()) {
	// A child would inherit an ignored signal, but not a caught one.
	dropped := make(chan os.Signal, 1)
	signal.Notify(dropped, syscall.SIGINT, syscall.SIGQUIT)
	return func() { signal.Stop(dropped) }
}

// interrupts holds the signals that stop a run, apart from those that the caller had ignored, as nohup does.
var interrupts, ignored = func() (caught, ignored []os.Signal) {
	for _, stop := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(stop) {
			ignored = append(ignored, stop)
		} else {
			caught = append(caught, stop)
		}
	}
	return caught, ignored
}()

// listener is where interrupts go once Interruptible has been called.
var listener atomic.Pointer[chan os.Signal]

// Interruptible returns a context that ends at the first SIGINT, SIGTERM or SIGHUP. A second one kills the process.
// On Windows, Ctrl-C and Ctrl-Break arrive as SIGINT, and the closing of the console as SIGTERM.
func Interruptible(parent context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	received := make(chan os.Signal, 1)
	listener.Store(&received)
	RestoreInterrupts()
	// A closed console, as in `run | head`, must not cost the reports.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		cancel(fmt.Errorf("interrupted by %s", SignalName((<-received).(syscall.Signal))))
		// Tools such as timeout send one signal twice, to the process and to its group.
		time.Sleep(echoTime)
		listener.Store(nil)
		RestoreInterrupts()
	}()
	return ctx
}

// RestoreInterrupts takes the signals that stop a run back from a library that has started to catch them.
func RestoreInterrupts() {
	received := listener.Load()
	for _, stop := range interrupts {
		if received == nil {
			signal.Reset(stop)
		} else {
			signal.Notify(*received, stop)
		}
	}
	for _, stop := range ignored {
		signal.Ignore(stop)
	}
}

// echoTime is how long a second signal is taken for a copy of the first.
const echoTime = 500 * time.Millisecond
