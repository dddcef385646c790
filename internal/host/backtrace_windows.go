package host

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// exceptionPointers is EXCEPTION_POINTERS, whose record starts with the exception's code.
type exceptionPointers struct {
	code      *uint32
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

var crashFile atomic.Pointer[os.File]

// RecordCrashes makes this process write its native stack to a file when code other than Go's raises an
// exception that nothing handles. The process then dies of that exception. ReadBacktrace reads the file.
func RecordCrashes(path string) error {
	file, err := os.Create(path)
	crashFile.Store(file)
	return err
}

var onCrash = sync.OnceValue(func() uintptr {
	return NewCallback(func(exception *exceptionPointers) {
		status := *exception.code
		if file := crashFile.Swap(nil); file != nil {
			// The stack may be corrupt, and a fault in the walk must not hide the first one.
			time.AfterFunc(2*time.Second, func() { die(status) })
			printFrames(file, exception.registers)
		}
		die(status)
	})
})

// LoadUnwinder takes unhandled exceptions back. Call it after the driver is loaded, since a driver may ask for them too.
func LoadUnwinder() { _, _, _ = setExceptionFilter.Call(onCrash()) }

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
