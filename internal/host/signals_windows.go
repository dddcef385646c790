package host

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// Exit statuses with a meaning.
const (
	// statusAborted is what the C library's abort ends a process with, by way of __fastfail.
	statusAborted = uint32(windows.STATUS_STACK_BUFFER_OVERRUN)
	// statusKilled is ours, for a process that Group.Kill ended.
	statusKilled = 0xE0000009
	// statusUncaught is the code of Microsoft's C++ exceptions, and statusUncaughtInGCC that of GCC's.
	statusUncaught, statusUncaughtInGCC = 0xE06D7363, 0x20474343
)

// signalOf gives an exception the name that the same fault has on Linux, so that one list of known defects serves
// both systems. Any other exception stands for itself. An ordinary exit status gives 0.
func signalOf(status uint32) syscall.Signal {
	switch code := windows.NTStatus(status); {
	case code == windows.STATUS_ACCESS_VIOLATION, code == windows.STATUS_STACK_OVERFLOW, code == windows.STATUS_GUARD_PAGE_VIOLATION:
		return syscall.SIGSEGV
	case code == windows.STATUS_IN_PAGE_ERROR, code == windows.STATUS_DATATYPE_MISALIGNMENT:
		return syscall.SIGBUS
	case code == windows.STATUS_ILLEGAL_INSTRUCTION, code == windows.STATUS_PRIVILEGED_INSTRUCTION:
		return syscall.SIGILL
	case code >= windows.STATUS_FLOAT_DENORMAL_OPERAND && code <= windows.STATUS_INTEGER_OVERFLOW:
		return syscall.SIGFPE
	case code == windows.STATUS_BREAKPOINT:
		return syscall.SIGTRAP
	case code == windows.STATUS_HEAP_CORRUPTION, code == windows.STATUS_FATAL_APP_EXIT,
		status == statusAborted, status == statusUncaught, status == statusUncaughtInGCC:
		return syscall.SIGABRT
	case code == windows.STATUS_CONTROL_C_EXIT:
		return syscall.SIGINT
	case status == statusKilled:
		return syscall.SIGKILL
	case status>>28 == 0xC:
		return syscall.Signal(status)
	default:
		return 0
	}
}

var signalNames = map[syscall.Signal]string{
	0: "", syscall.SIGHUP: "SIGHUP", syscall.SIGINT: "SIGINT", syscall.SIGILL: "SIGILL", syscall.SIGTRAP: "SIGTRAP", syscall.SIGABRT: "SIGABRT",
	syscall.SIGBUS: "SIGBUS", syscall.SIGFPE: "SIGFPE", syscall.SIGKILL: "SIGKILL", syscall.SIGSEGV: "SIGSEGV", syscall.SIGTERM: "SIGTERM",
}

// SignalName gives SIGSEGV and the like, the code of an exception that has no such name, and nothing for 0.
func SignalName(signal syscall.Signal) string {
	if name, known := signalNames[signal]; known {
		return name
	}
	return fmt.Sprintf("0x%08X", uint32(signal))
}

// caughtException matches how Go reports a fault in a driver, before it exits with status 2.
var caughtException = regexp.MustCompile(`(?m)^(?:Exception|\[signal) 0x([0-9a-f]{8}) `)

// CaughtSignal finds, in a process's output, where Go's runtime reports a fault. Without one, the name is empty.
func CaughtSignal(output string) (name string, start int) {
	match := caughtException.FindStringSubmatchIndex(output)
	if match == nil {
		return "", 0
	}
	code, _ := strconv.ParseUint(output[match[2]:match[3]], 16, 32)
	return SignalName(cmp.Or(signalOf(uint32(code)), syscall.Signal(code))), match[0]
}

// onAbort ends the process at once, so that no library gets to run its destructors.
var onAbort = sync.OnceValue(func() uintptr {
	die := func() { _ = windows.TerminateProcess(windows.CurrentProcess(), statusAborted) }
	return NewCallback(func(int32) {
		// The message of an assert may be in a buffer, whose lock another thread may hold.
		time.AfterFunc(time.Second, die)
		FlushOutput()
		die()
	})
})

// RestoreFatalSignals makes a failed assert print to standard error instead of waiting in
// a dialog box, and abort end the process with a status that no exit is mistaken for.
func RestoreFatalSignals() {
	const toStandardError, abortSignal, abortMessage = 1, 22, 1
	callInEachLibc("_set_error_mode", toStandardError)
	callInEachLibc("_set_abort_behavior", 0, abortMessage)
	callInEachLibc("signal", abortSignal, onAbort())
}

// ForbidCoreFiles is for processes that are meant to die. It keeps Windows Error Reporting away from them.
func ForbidCoreFiles() {
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX | windows.SEM_NOOPENFILEERRORBOX)
}
