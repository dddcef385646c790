package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/conformance/conformance/reports"
)

// journal keeps results as they arrive, for a run that is killed. Without a file it does nothing.
type journal struct {
	file *reports.Journal
	path string
	// standIn is set when the journal only stands in for the reports until they are written.
	standIn bool
}

// journalPath is the path that the user named, or else one beside the first report that is a file.
func (f *runFlags) journalPath() string {
	if f.journal != "" {
		return f.journal
	}
	for _, report := range f.outputs.Paths() {
		info, err := os.Lstat(report)
		if report != "-" && (err != nil || info.Mode().IsRegular()) {
			return report + ".journal"
		}
	}
	return ""
}

func (f *runFlags) openJournal(p *planned) (*journal, error) {
	j := &journal{path: f.journalPath(), standIn: f.journal == ""}
	if j.path == "" {
		return j, nil
	}
	// A journal holds all that a report does, so it is as private as the most private of them.
	permissions := fs.FileMode(0o666)
	if j.standIn {
		permissions = 0o600
	}
	for _, report := range f.outputs.Paths() {
		if info, err := os.Stat(report); err == nil && info.Mode().IsRegular() {
			permissions &= info.Mode().Perm() | 0o600
		}
	}
	var err error
	j.file, err = reports.CreateJournal(j.path, permissions, p.run, p.plan.Preview())
	return j, err
}

func (j *journal) add(result reports.Result) error {
	if j.file == nil {
		return nil
	}
	return j.file.Add(result)
}

// finish closes the journal, given how writing the reports went.
func (j *journal) finish(written error) error {
	if j.file == nil {
		return written
	}
	if written == nil && j.standIn {
		// It is removed while it is still locked, so that it cannot be another run's by then.
		removed := os.Remove(j.path)
		_ = j.file.Close() // The reports hold what it may have lost.
		return removed
	}
	closed := j.file.Close()
	if written != nil && closed == nil {
		return fmt.Errorf("%w; the results are in %s, which `conformance report` reads", written, j.path)
	}
	return errors.Join(written, closed)
}
