package host

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"unsafe"
)

// Library is a shared library that this process has loaded.
type Library uintptr

// ErrNoLibrary marks a library that is itself missing, as opposed to one that it needs.
var ErrNoLibrary = errors.New("no such library")

// IsBareName reports whether a library is named without a folder, so that the system looks for it.
func IsBareName(library string) bool { return !strings.Contains(filepath.ToSlash(library), "/") }

// GoString copies a C string. A nil one is empty.
func GoString(text *byte) string {
	length := 0
	for text != nil && *(*byte)(unsafe.Add(unsafe.Pointer(text), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(text, length))
}

// GoStringIn copies the C string at the start of a buffer.
func GoStringIn(buffer []byte) string {
	text, _, _ := bytes.Cut(buffer, []byte{0})
	return string(text)
}
