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

// escaped forces an object onto the heap, so that its address shows where the heap is.
var escaped *int

// valgrindRequest does nothing in a process that valgrind does not run.
//
//go:noescape
func valgrindRequest(words *[6]uintptr)

// HideHeapFromValgrind turns off valgrind's checks of addresses in Go's heap. Valgrind marks the unused part of a
// stack as unaddressable. When Go reuses a goroutine's stack as heap, the mark stays, and a driver that reads there is blamed.
// Call restore before the process exits, or valgrind prints a warning.
func HideHeapFromValgrind() (restore func()) {
	escaped = new(int)
	start := uintptr(unsafe.Pointer(escaped))&^(arenaSize-1) - arenaSize
	valgrindRequest(&[6]uintptr{disableAddressErrors, start, heapSize})
	return func() { valgrindRequest(&[6]uintptr{enableAddressErrors, start, heapSize}) }
}
