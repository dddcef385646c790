package reports

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
)

// Files names the reports to write. An empty path asks for none, and "-" is standard output.
type Files struct {
	JSON, JUnit, HTML string
}

type reportFile struct {
	format, path string
	write        func(io.Writer, *Run) error
}

func (f Files) wanted() []reportFile {
	var wanted []reportFile
	for _, file := range []reportFile{{"JSON", f.JSON, WriteJSON}, {"JUnit", f.JUnit, WriteJUnit}, {"HTML", f.HTML, WriteHTML}} {
		if file.path != "" {
			wanted = append(wanted, file)
		}
	}
	return wanted
}

func (f reportFile) blame(err error) error {
	if err == nil {
		return nil
	}
	// The path inside such an error is often that of a temporary file.
	if pathError, ok := errors.AsType[*os.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot write the %s report to %s: %w", f.format, text.OneLine(f.path), err)
}

// Check creates missing folders, and refuses a path that cannot be written, that two reports share,
// or that is one of the inputs. It leaves existing reports as they are.
func (f Files) Check(inputs ...string) error {
	// Every folder is made first, since one report's folder may be another's path.
	for _, file := range f.wanted() {
		if _, err := host.Locate(file.path); err != nil {
			return file.blame(err)
		}
	}
	taken := map[string]string{}
	for _, file := range f.wanted() {
		target, err := host.Locate(file.path)
		if err == nil {
			err = target.Probe()
		}
		if other, clash := taken[target.Path]; err == nil && clash && target.Path != os.DevNull {
			err = fmt.Errorf("the %s report goes there too", other)
		}
		if err == nil && slices.ContainsFunc(inputs, target.Replaces) {
			err = errors.New("it is an input")
		}
		if err != nil {
			return file.blame(err)
		}
		taken[target.Path] = file.format
	}
	return nil
}

// JSONFile is the path of the JSON report, unless that is no file that could be read again.
func (f Files) JSONFile() string {
	if info, err := os.Stat(f.JSON); err != nil || !info.Mode().IsRegular() || f.JSON == "-" {
		return ""
	}
	return f.JSON
}

// Paths lists the paths of the reports that are wanted.
func (f Files) Paths() []string {
	var paths []string
	for _, file := range f.wanted() {
		paths = append(paths, file.path)
	}
	return paths
}

// Includes reports whether a report goes to the same file as path.
func (f Files) Includes(path string) bool {
	other, err := host.Locate(path)
	return err == nil && other.Path != os.DevNull && slices.ContainsFunc(f.wanted(), func(file reportFile) bool {
		target, err := host.Locate(file.path)
		return err == nil && target.Path == other.Path
	})
}

// Takes reports whether a report goes to the stream, which is standard output or error.
func (f Files) Takes(stream *os.File) bool {
	return slices.ContainsFunc(f.wanted(), func(file reportFile) bool {
		target, err := host.Locate(file.path)
		return err == nil && target.Stream == stream
	})
}

// Write writes every report, even if one fails, and returns all the errors. A file is replaced
// whole or not at all; a device or pipe is written in place.
func (f Files) Write(run *Run) error {
	var errs []error
	for _, file := range f.wanted() {
		errs = append(errs, file.blame(host.WriteFile(file.path, func(w io.Writer) error { return file.write(w, run) })))
	}
	return errors.Join(errs...)
}
