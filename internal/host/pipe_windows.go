package host

import (
	"errors"
	"io"
	"os"
	"time"
)

// pollInterval is how late a reader may hear of what another process wrote.
const pollInterval = 5 * time.Millisecond

// followedFile is a file that is read as it grows. A named pipe of Windows would give each writer
// a stream of its own, and so lose the order between a worker's events and those of its children.
type followedFile struct{ reader, writer *os.File }

// NewPipe makes a pipe that has a path, and so survives a launcher that closes handles.
// What it returns can be read and written, and never reaches its end. Other processes open the path to append to it.
func NewPipe(path string) (io.ReadWriteCloser, error) {
	writer, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	reader, err := os.Open(path)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	return followedFile{reader, writer}, nil
}

func (f followedFile) Read(buffer []byte) (int, error) {
	for {
		if count, err := f.reader.Read(buffer); !errors.Is(err, io.EOF) {
			return count, err
		}
		time.Sleep(pollInterval)
	}
}

func (f followedFile) Write(data []byte) (int, error) { return f.writer.Write(data) }

func (f followedFile) Close() error { return errors.Join(f.reader.Close(), f.writer.Close()) }
