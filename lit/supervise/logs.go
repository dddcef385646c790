package supervise

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
)

// Logs keeps, in FOLDER/DEVICE/TEST, all that was printed and compiled for each test.
type Logs struct {
	Folder string

	mutex sync.Mutex
	// begun holds the files that this run has written. One from an earlier run is replaced.
	begun map[string]bool
	err   error
}

// Err is the first error in writing a log.
func (l *Logs) Err() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.err
}

// stretch is the part of a worker's life that belongs to one test, or that the tests of one program share.
type stretch struct {
	tests  []string
	shared bool
	// start is an offset in the worker's output. The stretch lasts until the next one starts.
	start   int64
	sources []device.Source
}

// keep files a worker's output under its tests.
func (l *Logs) keep(deviceID string, output *os.File, stretches []stretch) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.begun == nil {
		l.begun = map[string]bool{}
	}
	note := func(err error) {
		if l.err == nil {
			l.err = err
		}
	}
	part := func(i int) io.Reader {
		end := int64(math.MaxInt64)
		if i+1 < len(stretches) {
			end = stretches[i+1].start
		}
		return io.NewSectionReader(output, stretches[i].start, end-stretches[i].start)
	}

	for i, s := range stretches {
		folder := l.folderOf(deviceID, s.tests[0])
		if !s.shared {
			note(l.extend(filepath.Join(folder, "output.log"), part(i)))
			for name, content := range filesOf("own", s.sources) {
				note(replace(filepath.Join(folder, name), content))
			}
			continue
		}
		files := filesOf("batch", s.sources)
		files["build.log"] = part(i)
		for name, content := range files {
			note(replace(filepath.Join(folder, name), content))
			// A program has hundreds of tests, and one copy serves them all.
			for _, test := range s.tests[1:] {
				note(link(filepath.Join(folder, name), filepath.Join(l.folderOf(deviceID, test), name)))
			}
		}
	}
}

func (l *Logs) folderOf(deviceID, test string) string {
	parts := append([]string{deviceID}, strings.Split(test, "/")...)
	for i, part := range parts {
		// Without its dots, a part cannot lead out of the folder or meet the name of a log.
		parts[i] = strings.ReplaceAll(url.PathEscape(part), ".", "%2E")
		if host.Windows {
			parts[i] = strings.ReplaceAll(parts[i], ":", "%3A")
		}
	}
	return filepath.Join(l.Folder, filepath.Join(parts...))
}

func filesOf(prefix string, sources []device.Source) map[string]io.Reader {
	files := map[string]io.Reader{}
	for i, source := range sources {
		for n, file := range source.Files {
			files[fmt.Sprintf("%s-%d.%d-%s", prefix, i+1, n+1, filepath.Base(file.Name))] = strings.NewReader(file.Text)
		}
	}
	return files
}

// extend adds to the log of a test that runs more than once.
func (l *Logs) extend(path string, content io.Reader) error {
	if !l.begun[path] {
		l.begun[path] = true
		return replace(path, content)
	}
	return write(path, os.O_APPEND, content)
}

func replace(path string, content io.Reader) error {
	if err := makeRoom(path); err != nil {
		return err
	}
	return write(path, os.O_CREATE, content)
}

func link(existing, path string) error {
	if err := makeRoom(path); err != nil {
		return err
	}
	return os.Link(existing, path)
}

// makeRoom removes the file, since other tests' logs may be links to it.
func makeRoom(path string) error {
	_ = os.Remove(path)
	return os.MkdirAll(filepath.Dir(path), 0o750)
}

func write(path string, mode int, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|mode, 0o644) //nolint:gosec // CI uploads logs as another user
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
