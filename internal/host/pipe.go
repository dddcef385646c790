package host

import (
	"os"
	"syscall"
)

// NewPipe makes a named pipe, which survives a launcher that closes descriptors.
// The file that it returns can be read and written, and never reaches its end.
func NewPipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}
