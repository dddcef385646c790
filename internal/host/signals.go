package host

import (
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
