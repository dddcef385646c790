package host

import (
	"os"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// The handler in backtrace_linux_amd64.s reads and writes these.
//
//nolint:unused // the linter does not read assembly
var (
	crashHandlerAddress uintptr
	// goHandler is the handler of SIGSEGV that turns a nil pointer in Go code into a panic.
	goHandler uintptr
	// These are the addresses of functions of the C library.
	backtraceFunction, printFramesFunction, sigactionFunction uintptr

	crashAction     sigaction
	crashDescriptor uintptr
	// crashSignal is the first fatal signal, and 0 until there is one.
	crashSignal uint32
	// The last of crashFrames stays 0, and ends the list.
	crashFrames [33]uintptr
)

// sigaction is the C library's struct of that name.
type sigaction struct {
	handler uintptr
	mask    [16]uint64
	flags   uint64
	_       uintptr
}

// RecordCrashes makes this process write its native stack to a file when code other than Go's gets a fatal
// signal. The process then dies of that signal. ReadBacktrace reads the file.
func RecordCrashes(path string) error {
	const withInfo, onOwnStack, mayNest = 0x4, 0x08000000, 0x40000000
	descriptor, err := unix.Open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_CLOEXEC, 0o600)
	if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	crashDescriptor = uintptr(descriptor)
	backtraceFunction, printFramesFunction, sigactionFunction = libc("backtrace")(), libc("backtrace_symbols_fd")(), libc("sigaction")()
	crashAction = sigaction{handler: crashHandlerAddress, flags: withInfo | onOwnStack | mayNest}
	crashAction.mask[0] = 1 << (unix.SIGALRM - 1)

	before := new(sigaction)
	purego.SyscallN(sigactionFunction, uintptr(unix.SIGSEGV), 0, uintptr(unsafe.Pointer(before)))
	goHandler = before.handler
	for _, signal := range append(fatalSignals, unix.SIGSEGV) {
		purego.SyscallN(sigactionFunction, uintptr(signal), uintptr(unsafe.Pointer(&crashAction)), 0)
	}
	return nil
}

// LoadUnwinder does now what the first backtrace would otherwise do with a heap that may be corrupt by then.
// Call it after the driver is loaded, since a driver may bring its own, newer unwinder.
func LoadUnwinder() {
	purego.SyscallN(libc("backtrace")(), uintptr(unsafe.Pointer(&crashFrames)), 0)
}
