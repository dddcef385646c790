package host

import (
	"fmt"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// exceptionPointers is EXCEPTION_POINTERS.
type exceptionPointers struct {
	_         uintptr
	registers *registers
}

// registers is CONTEXT on x86-64.
type registers struct {
	_            [19]uintptr
	stackPointer uintptr
	_            [11]uintptr
	instruction  uintptr
	_            [122]uintptr
}

const mostFrames = 32

// The handler in backtrace_windows_amd64.s uses these.
var faultFilterAddress, onFault uintptr

// RecordCrashes makes this process write its native stack to a file when code other than Go's faults.
// It does so before any handler has had its turn, so the file holds the latest fault. ReadBacktrace reads it.
func RecordCrashes(path string) error {
	var writing sync.Mutex
	onFault = NewCallback(func(exception *exceptionPointers) {
		// The stack may be corrupt, and a fault in the walk must not start another.
		if !writing.TryLock() {
			return
		}
		defer writing.Unlock()
		if file, err := os.Create(path); err == nil {
			at := *exception.registers
			printFrames(file, &at)
			_ = file.Close()
		}
	})
	// It comes after Go's own handler, which turns a nil pointer in Go code into a panic.
	const last = 0
	if handle, _, err := addExceptionHandler.Call(last, faultFilterAddress); handle == 0 {
		return os.NewSyscallError("AddVectoredExceptionHandler", err)
	}
	return nil
}

// LoadUnwinder does now what the first backtrace would otherwise do with a heap that may be corrupt by then.
func LoadUnwinder() {
	for _, function := range []*windows.LazyProc{moduleOfAddress, lookUpFunction, unwindFrame, readMemory} {
		_ = function.Find()
	}
}

// printFrames unwinds at, and prints each frame as backtrace_symbols_fd does on Linux.
func printFrames(file *os.File, at *registers) {
	self, _ := os.Executable()
	var base, handlerData, frame uintptr
	for depth := range mostFrames {
		library := ""
		if module, _, _ := moduleOfAddress.Call(at.instruction, uintptr(unsafe.Pointer(&base))); module != 0 {
			library = pathOfModule(windows.Handle(module))
		}
		if library == "" {
			fmt.Fprintf(file, "[%#x]\n", at.instruction)
			return
		}
		fmt.Fprintf(file, "%s(+%#x)[%#x]\n", library, at.instruction-base, at.instruction)
		switch function, _, _ := lookUpFunction.Call(at.instruction, uintptr(unsafe.Pointer(&base)), 0); {
		case library == self, function == 0 && depth > 0:
			return
		case function == 0:
			// A function that calls no other has no table, and its return address is on top of the stack.
			_, _, _ = readMemory.Call(uintptr(unsafe.Pointer(&at.instruction)), at.stackPointer, unsafe.Sizeof(at.instruction))
			at.stackPointer += unsafe.Sizeof(at.instruction)
		default:
			_, _, _ = unwindFrame.Call(0, base, at.instruction, function, uintptr(unsafe.Pointer(at)),
				uintptr(unsafe.Pointer(&handlerData)), uintptr(unsafe.Pointer(&frame)), 0)
		}
	}
}
