package host

import "unsafe"

// Requests to valgrind, from its memcheck.h.
const (
	enableAddressErrors  = 'M'<<24 | 'C'<<16 + 13
	disableAddressErrors = 'M'<<24 | 'C'<<16 + 14
)

// Go's heap grows upwards in arenas, from a random place in the first.
const (
	arenaSize = 64 << 20
	heapSize  = 16 << 30
)

// escaped holds an object, which the compiler must therefore put on the heap.
var escaped *int

// valgrindRequest does nothing in a process that valgrind does not run.
//
//go:noescape
func valgrindRequest(words *[6]uintptr)

// HideHeapFromValgrind keeps valgrind from blaming a driver for touching Go's heap. Valgrind takes the part of a stack
// that is out of use for forbidden memory, and does not notice when Go makes heap of a goroutine's stack.
// Valgrind warns of a process that ends before it has called restore.
func HideHeapFromValgrind() (restore func()) {
	escaped = new(int)
	start := uintptr(unsafe.Pointer(escaped))&^(arenaSize-1) - arenaSize
	valgrindRequest(&[6]uintptr{disableAddressErrors, start, heapSize})
	return func() { valgrindRequest(&[6]uintptr{enableAddressErrors, start, heapSize}) }
}
