package text

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open opens a file that a user saved: UTF-8, or what its byte order mark says. Reading
// gives UTF-8 without the mark, and fails beyond limit bytes.
func Open(path string, limit int64) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = fmt.Errorf("%s is a directory", path)
	case info.Size() > limit:
		err = tooLarge(path, limit)
	default:
		return &boundedText{file: file, text: transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit: limit}, nil
	}
	_ = file.Close()
	return nil, err
}

// boundedText counts what is read, since a pipe has no size.
type boundedText struct {
	file        *os.File
	text        io.Reader
	read, limit int64
}

func (b *boundedText) Read(into []byte) (int, error) {
	n, err := b.text.Read(into)
	if b.read += int64(n); b.read > b.limit {
		return 0, tooLarge(b.file.Name(), b.limit)
	}
	return n, err
}

func (b *boundedText) Close() error { return b.file.Close() }

// ReadFile reads all of what Open gives.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := Open(path, limit)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return content, nil
}

// ReadRegularFile is ReadFile for a file that a search found. It refuses a pipe or a device, which might never end.
func ReadRegularFile(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	return ReadFile(path, limit)
}

func tooLarge(path string, limit int64) error {
	if limit < 1<<20 {
		return fmt.Errorf("%s: the file is larger than the limit of %d KiB", path, limit>>10)
	}
	return fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, limit>>20)
}
