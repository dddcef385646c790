package host

import (
	"regexp"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// fatalSignals are those of a crash, apart from SIGSEGV.
var fatalSignals = []unix.Signal{unix.SIGABRT, unix.SIGILL, unix.SIGTRAP, unix.SIGBUS, unix.SIGFPE}

// RestoreFatalSignals lets a driver that aborts or traps die of its own signal, as it would in
// a C program, where Go would print every goroutine and exit with status 2. SIGSEGV stays with
// Go, so that a nil pointer in a test is told apart from a crash in the driver.
func RestoreFatalSignals() {
	const signalSetBytes = 8
	// The kernel's struct sigaction, all zero, asks for the default action.
	var defaultAction [4]uint64
	for _, signal := range fatalSignals {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&defaultAction)), 0, signalSetBytes, 0, 0)
	}
}

// ForbidCoreFiles is for processes that are meant to die.
func ForbidCoreFiles() {
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
}

// SignalName gives SIGSEGV and the like, and nothing for 0.
func SignalName(signal syscall.Signal) string { return unix.SignalName(signal) }

// caughtSignal matches how Go reports a fault in a driver, before it exits with status 2.
var caughtSignal = regexp.MustCompile(`(?m)^(?:\[signal )?(SIG[A-Z]+): `)

// CaughtSignal finds, in a process's output, where Go's runtime reports a fault. Without one, the name is empty.
func CaughtSignal(output string) (name string, start int) {
	if match := caughtSignal.FindStringSubmatchIndex(output); match != nil {
		return output[match[2]:match[3]], match[0]
	}
	return "", 0
}
