package fuzz

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/reports"
)

// Folder keeps findings from one campaign to the next. Every change to it is
// a rename or an appended line, so a kill leaves it whole and shards can share it.
type Folder struct{ Path string }

const (
	// waitingFolder has a file for each failure that has not been reduced yet.
	waitingFolder = "waiting"

	// The files of a finding, besides those of its reproducer.
	findingFile = "finding.json"
	kernelFile  = "kernel.txt"
	testsFile   = "tests.txt"
)

// finding is what one or more failures reduce to.
type finding struct {
	Device string       `json:"device"`
	Kind   reports.Kind `json:"kind"`
	// Origin is the function that the driver lacks, or those in which it crashed.
	Origin string `json:"origin,omitempty"`
	// Outline sums up the reduced kernel.
	Outline string `json:"outline"`
	// Test and Message are those of the first failure that came to it.
	Test    string `json:"test"`
	Message string `json:"message"`
	// Problem says why there is no confirmed reproducer.
	Problem string `json:"problem,omitempty"`

	// kernel is empty if the failure could not be reduced.
	kernel string
}

// framesOfOrigin is the number of frames of a crash that tell it from another.
const framesOfOrigin = 3

// originOf is where in the driver a failure arose, if the failure says.
func originOf(failure reports.Result) string {
	return cmp.Or(failure.Symbol, strings.Join(failure.Frames[:min(len(failure.Frames), framesOfOrigin)], " < "))
}

// name is the same for failures of one kind, on one device, that have one origin or else reduce to one outline.
func (f *finding) name() string {
	identity := f.Test
	if f.Origin != "" || f.kernel != "" {
		identity = cmp.Or(f.Origin, f.Outline)
	}
	return fmt.Sprintf("%s-%s-%s", f.Device, f.Kind, digest(identity))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:4])
}

// OpenFolder makes the folder if need be.
func OpenFolder(path string) (*Folder, error) {
	return &Folder{path}, os.MkdirAll(filepath.Join(path, waitingFolder), 0o777)
}

func (f *Folder) pathOf(found *finding) string { return filepath.Join(f.Path, found.name()) }

func (f *Folder) has(found *finding) bool {
	_, err := os.Stat(f.pathOf(found))
	return err == nil
}

func (f *Folder) waitingPath(failure reports.Result) string {
	return filepath.Join(f.Path, waitingFolder, failure.Device+"-"+strings.ReplaceAll(failure.Test, "/", "-")+".json")
}

func writeJSON(path string, value any) error {
	return host.WriteFile(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(value)
	})
}

// hold keeps a failure until it is filed.
func (f *Folder) hold(failure reports.Result) error {
	return writeJSON(f.waitingPath(failure), failure)
}

// waiting reads the failures that earlier campaigns left for a device.
func (f *Folder) waiting(deviceID string) (failures []reports.Result, err error) {
	entries, err := os.ReadDir(filepath.Join(f.Path, waitingFolder))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		path := filepath.Join(f.Path, waitingFolder, entry.Name())
		if filepath.Ext(path) != ".json" {
			continue
		}
		var failure reports.Result
		data, err := os.ReadFile(path)
		if errors.Is(err, os.ErrNotExist) {
			// Another shard has just filed it.
			continue
		}
		if err = errors.Join(err, json.Unmarshal(data, &failure)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if failure.Device == deviceID {
			failures = append(failures, failure)
		}
	}
	return failures, nil
}

// draft makes an empty folder, which file can turn into a finding.
func (f *Folder) draft() (string, error) {
	path, err := os.MkdirTemp(filepath.Join(f.Path, waitingFolder), "draft")
	if err != nil {
		return "", err
	}
	return path, os.Chmod(path, 0o755)
}

// file lists a failure under its finding, and makes that of the draft if it is new.
func (f *Folder) file(found *finding, draft string, failure reports.Result) (isNew bool, err error) {
	if err := writeJSON(filepath.Join(draft, findingFile), found); err != nil {
		return false, err
	}
	if found.kernel != "" {
		if err := os.WriteFile(filepath.Join(draft, kernelFile), []byte(found.kernel), 0o666); err != nil {
			return false, err
		}
	}
	renameErr := os.Rename(draft, f.pathOf(found))
	if !f.has(found) {
		return false, renameErr
	}
	list, err := os.OpenFile(filepath.Join(f.pathOf(found), testsFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return false, err
	}
	_, err = fmt.Fprintln(list, failure.Test)
	return renameErr == nil, errors.Join(err, list.Close(), os.RemoveAll(f.waitingPath(failure)))
}
