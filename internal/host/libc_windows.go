package host

import (
	"reflect"
	"slices"
	"syscall"

	"golang.org/x/sys/windows"
)

// libcs are the C libraries that a driver may share with others. Each has streams and signal handlers of its own.
var libcs = []*windows.LazyDLL{windows.NewLazySystemDLL("ucrtbase.dll"), windows.NewLazySystemDLL("msvcrt.dll")}

// callInEachLibc passes over a library that lacks the function.
func callInEachLibc(name string, arguments ...uintptr) {
	for _, libc := range libcs {
		if function := libc.NewProc(name); function.Find() == nil {
			_, _, _ = function.Call(arguments...)
		}
	}
}

// FlushOutput writes out what a driver left in C's buffers.
func FlushOutput() { callInEachLibc("fflush", 0) }

// Exit ends the process as a C program does, with the exit handlers and destructors of
// every library. Go's own exit skips some, and so would hide a driver that dies there.
func Exit(status int) {
	FlushOutput()
	callInEachLibc("exit", uintptr(status))
}

// ThreadID is the system's number for the calling thread.
func ThreadID() int { return int(windows.GetCurrentThreadId()) }

// NewCallback makes a C function of a Go function that returns nothing. It is never freed.
func NewCallback(function any) uintptr {
	// Go's runtime insists on a result here.
	body, zero := reflect.ValueOf(function), reflect.ValueOf(uintptr(0))
	signature := reflect.FuncOf(slices.Collect(body.Type().Ins()), []reflect.Type{zero.Type()}, false)
	return syscall.NewCallback(reflect.MakeFunc(signature, func(arguments []reflect.Value) []reflect.Value {
		body.Call(arguments)
		return []reflect.Value{zero}
	}).Interface())
}
