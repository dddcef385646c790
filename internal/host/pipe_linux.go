package host

import (
	"io"
	"os"
	"syscall"
)

// NewPipe makes a named pipe, which survives a launcher that closes descriptors.
// What it returns can be read and written, and never reaches its end. Other processes open the path to append to it.
func NewPipe(path string) (io.ReadWriteCloser, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}
