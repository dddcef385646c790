package host

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// RestoreFatalSignals lets a driver that aborts or traps die of its own signal, as it would in
// a C program, where Go would print every goroutine and exit with status 2. SIGSEGV stays with
// Go, so that a nil pointer in a test is told apart from a crash in the driver.
func RestoreFatalSignals() {
	const signalSetBytes = 8
	// The kernel's struct sigaction, all zero, asks for the default action.
	var defaultAction [4]uint64
	for _, signal := range []unix.Signal{unix.SIGABRT, unix.SIGILL, unix.SIGTRAP, unix.SIGBUS, unix.SIGFPE} {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&defaultAction)), 0, signalSetBytes, 0, 0)
	}
}

// ForbidCoreFiles is for processes that are meant to die.
func ForbidCoreFiles() {
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
}

// SignalName gives SIGSEGV and the like, and nothing for 0.
func SignalName(signal syscall.Signal) string { return unix.SignalName(signal) }

// Interruptible returns a context that ends at the first SIGINT, SIGTERM or SIGHUP, and leaves a second
// one to kill the process. A signal that the caller had ignored, as nohup does, stays ignored.
func Interruptible(parent context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	received := make(chan os.Signal, 1)
	for _, stop := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(stop) {
			signal.Notify(received, stop)
		}
	}
	// A closed console, as in `run | head`, must not cost the reports.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		select {
		case first := <-received:
			cancel(fmt.Errorf("interrupted by %s", SignalName(first.(syscall.Signal))))
			// Tools such as timeout send one signal twice, to the process and to its group.
			time.Sleep(echoTime)
		case <-ctx.Done():
		}
		signal.Stop(received)
	}()
	return ctx
}

// echoTime is how long a second signal is taken for a copy of the first.
const echoTime = 500 * time.Millisecond
