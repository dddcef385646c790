package text

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads a file that a user saved: UTF-8, or what its byte order mark says. It returns
// UTF-8 without the mark, and refuses more than limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, tooLarge(path, limit)
	}
	// A pipe has no size, so the reader is bounded too.
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := content.ReadFrom(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), limit+1))
	if size > limit {
		return nil, tooLarge(path, limit)
	}
	return content.Bytes(), err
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
