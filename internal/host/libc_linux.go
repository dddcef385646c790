package host

import (
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

func libc(name string) func() uintptr {
	return sync.OnceValue(func() uintptr {
		address, err := purego.Dlsym(purego.RTLD_DEFAULT, name)
		if err != nil {
			panic(err)
		}
		return address
	})
}

var fflush, exit = libc("fflush"), libc("exit")

// FlushOutput writes out what a driver left in C's buffers.
func FlushOutput() { purego.SyscallN(fflush(), 0) }

// Exit ends the process as a C program does, with the exit handlers and destructors of
// every library. Go's own exit skips them, and so would hide a driver that dies there.
func Exit(status int) { purego.SyscallN(exit(), uintptr(status)) }

// ThreadID is the system's number for the calling thread.
func ThreadID() int { return syscall.Gettid() }

// NewCallback makes a C function of a Go function that returns nothing. It is never freed.
func NewCallback(function any) uintptr { return purego.NewCallback(function) }
