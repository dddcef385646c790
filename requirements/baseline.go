package requirements

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// Observation is what one test did on one device, whatever was expected of it. A test that did
// not run has none. One that both passed and failed is flaky.
type Observation struct {
	Test     string
	Device   *Features
	Passed   bool
	Failures []Failure
	// Message describes the failure, and starts off the reason of a new entry.
	Message string
}

// Baseline is an expectation file that has been brought up to date.
type Baseline struct {
	Text    []byte
	Changed bool
	// Added counts the new entries. Narrowed and Dropped are entries of the old file.
	Added             int
	Narrowed, Dropped []*Entry
}

// UpdateBaseline reads the expectation file at path, if there is one, and returns the text under
// which the observations pass. It writes nothing. Entries stop covering what has passed,
// new ones cover the other failures, and the rest of the text stays as it is. partial says that
// tests are known to be missing, as in one shard, so that a pattern with a star is never dropped.
func UpdateBaseline(path string, observations []Observation, partial bool) (*Baseline, error) {
	old, err := text.ReadFile(path, maxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	baseline, err := updateBaseline(path, old, observations, partial)
	if err != nil {
		return nil, err
	}
	baseline.Changed = !bytes.Equal(old, baseline.Text)
	return baseline, nil
}

func updateBaseline(path string, old []byte, observations []Observation, partial bool) (*Baseline, error) {
	if len(strings.TrimSpace(string(old))) == 0 {
		old = []byte("format: " + expectationFormat + "\nexpectations:\n")
	}
	// The file may name features that only some lit.yaml declares.
	file, err := Builtin().AllowUnknown().parseExpectations(path, old)
	if err != nil {
		return nil, err
	}
	classes := classify(observations)
	result := &Baseline{Text: old}
	revisions := map[int][]revision{}
	for n, record := range trackRecords(file.entries, classes) {
		entry := file.entries[n]
		if revised, changed := record.revise(entry, classes, partial); changed && len(revised) == 0 {
			revisions[n], result.Dropped = nil, append(result.Dropped, entry)
		} else if changed {
			revisions[n], result.Narrowed = revised, append(result.Narrowed, entry)
		}
	}
	if len(revisions) > 0 {
		if result.Text, file, err = file.rewrite(revisions, nil); err != nil {
			return nil, err
		}
	}
	if additions := newEntries(newExpectations(file.entries), classes); len(additions) > 0 {
		result.Added = len(additions)
		if result.Text, file, err = file.rewrite(nil, additions); err != nil {
			return nil, err
		}
	}
	return result, verify(newExpectations(file.entries), observations)
}

// verify guards against devices that differ only in features that a file cannot name.
func verify(x *Expectations, observations []Observation) error {
	for _, o := range observations {
		expected := x.For(o.Test, o.Device)
		if onPass, _ := expected.Judge(nil); o.Passed && onPass == UnexpectedPass || expected.Skip() == nil && len(expected.Uncovered(o.Failures)) > 0 {
			return fmt.Errorf("%s differs between devices that no known feature tells apart; give it a flaky entry", o.Test)
		}
	}
	return nil
}
