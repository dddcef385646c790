package requirements

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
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
	// HasCases is set for a test that reports its failures by sub-case.
	HasCases bool
	// HasAllFeatures is set if Device has the features of the test's lit.yaml too.
	HasAllFeatures bool
	// Tests with one Cause share a new entry where they can. It, or else Message, starts off the entry's reason.
	Cause, Message string
}

// knowsFeaturesOf reports whether the observation can tell if an entry is for its device.
func (o Observation) knowsFeaturesOf(entry *Entry) bool {
	return o.HasAllFeatures || entry.device == nil || !slices.ContainsFunc(entry.device.Names(), func(name string) bool {
		return !Builtin().knows(name) && !strings.Contains(name, "{{")
	})
}

// Baseline is an expectation file that has been brought up to date.
type Baseline struct {
	Text    []byte
	Changed bool
	// Added counts the new entries. Narrowed and Dropped are entries of the old file.
	Added             int
	Narrowed, Dropped []*Entry
	// Lost holds the capabilities that the old file demanded and the new one does not.
	Lost Capabilities
}

// UpdateBaseline reads the expectation file at path, if there is one, and returns the text under
// which the observations pass. It writes nothing. Entries stop covering what has passed,
// new ones cover the other failures, and the rest of the text stays as it is. seen holds
// the capabilities of the devices. partial says that tests may be missing, so that a pattern with a star is never dropped.
func UpdateBaseline(path string, observations []Observation, seen Capabilities, partial bool) (*Baseline, error) {
	old, err := text.ReadFile(path, maxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	baseline, err := updateBaseline(path, old, observations, partial)
	if err != nil {
		return nil, err
	}
	if err := baseline.recordCapabilities(path, seen); err != nil {
		return nil, err
	}
	baseline.Changed = !bytes.Equal(old, baseline.Text)
	return baseline, nil
}

func (b *Baseline) recordCapabilities(path string, seen Capabilities) error {
	file, err := parseBaseline(path, b.Text)
	if err != nil {
		return err
	}
	b.Lost = Capabilities{}
	for id, features := range seen {
		if lost := slices.DeleteFunc(slices.Clone(file.capabilities[id]), NewFeatures(features...).Has); len(lost) > 0 {
			b.Lost[id] = lost
		}
	}
	updated, err := file.recordCapabilities(seen)
	if err != nil || updated == nil {
		return err
	}
	b.Text = updated
	_, err = parseBaseline(path+" (updated)", updated)
	return err
}

// parseBaseline takes any feature, since the file may name some that only a lit.yaml declares.
func parseBaseline(path string, content []byte) (*expectationFile, error) {
	return Builtin().AllowUnknown().parseExpectations(path, content)
}

func updateBaseline(path string, old []byte, observations []Observation, partial bool) (*Baseline, error) {
	if len(strings.TrimSpace(string(old))) == 0 {
		old = []byte("format: " + expectationFormat + "\nexpectations:\n")
	}
	file, err := parseBaseline(path, old)
	if err != nil {
		return nil, err
	}
	classes := classify(observations)
	result := &Baseline{Text: old}
	revisions := map[int][]revision{}
	for n, record := range trackRecords(file.entries, classes) {
		entry := file.entries[n]
		revised, changed := record.revise(entry, classes, partial)
		if changed && len(revised) == 0 {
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
		onPass, entry := expected.Judge(nil)
		wouldFail := expected.Skip() == nil && len(expected.Uncovered(o.Failures)) > 0
		wouldSurprise := o.Passed && onPass == UnexpectedPass && o.knowsFeaturesOf(entry)
		if wouldFail || wouldSurprise {
			return fmt.Errorf("%s differs between devices that no known feature tells apart; give it a flaky entry", o.Test)
		}
	}
	return nil
}
