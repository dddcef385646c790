package reports

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/conformance/conformance/internal/host"
)

// reportStarts are the first bytes of the JSON and the JUnit that Files.Write writes.
var reportStarts = [][]byte{
	[]byte(`{"format": 1,`),
	[]byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<testsuites name="conformance"`),
}

// IsReport reports whether the file at path is a report that this program wrote.
func IsReport(path string) bool {
	start := startOf(path)
	isPage := bytes.HasPrefix(start, []byte("<!doctype html>")) && bytes.Contains(start, []byte("<title>Conformance"))
	return isPage || slices.ContainsFunc(reportStarts, func(known []byte) bool { return bytes.HasPrefix(start, known) })
}

// IsJournal reports whether the file at path is a journal that this program wrote.
func IsJournal(path string) bool {
	return bytes.HasPrefix(startOf(path), []byte(`{"format":1,"planned":`))
}

// startOf gives the first bytes of a regular file, and nothing of any other.
func startOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<10))
	return start
}

// Invalidate replaces the reports of an earlier run with those of a run that stopped, so that they
// cannot pass for this run's. It leaves alone the inputs, and every file that is not a report.
func (f Files) Invalidate(why string, inputs ...string) error {
	for _, path := range []*string{&f.JSON, &f.JUnit, &f.HTML} {
		if !IsReport(*path) {
			*path = ""
			continue
		}
		target, err := host.Locate(*path)
		if err != nil || target.InPlace || slices.ContainsFunc(inputs, target.Replaces) {
			*path = ""
		}
	}
	return f.Write(&Run{Format: Format, Stopped: why})
}
