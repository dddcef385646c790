package reports

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"

	"github.com/conformance/conformance/internal/text"
)

// Stored files must open for ever, so the fixtures are never rewritten.
func TestFormat1StillLoads(t *testing.T) {
	g := NewWithT(t)
	const device, message = "opencl-acme-cpu-0", "lane 1: expected 3, actual 2"
	g.Expect(Load("testdata/format-1.json")).To(Equal(&Run{
		Format:  1,
		Devices: []Device{{ID: device, Runtime: "opencl", Backend: "opencl", Name: "Acme", Features: []string{"cpu", "opencl", "sg-8"}, Type: "cpu", Vendor: "Acme Ltd", Driver: "acme", Version: "1.2"}},
		Results: []Result{
			{Test: "subgroup/reduce_add/half/sg8", Suite: "subgroup", Device: device, Code: Unsupported, Message: "needs aspect-fp16", Params: map[string]string{}, Unmet: "aspect-fp16"},
			{
				Test: "subgroup/reduce_add/int32/sg8", Suite: "subgroup", Device: device, Code: XFail, Kind: KindMismatch, Message: message, Seconds: 0.25,
				Params:   map[string]string{"op": "reduce_add", "size": "8", "type": "int32"},
				Failures: []Failure{{Case: "16/8/ramp", Kind: KindMismatch, Message: message, Lanes: []Lane{{1, "2", "3", "2", true}}}},
				Output:   "a warning", Reason: "drops a lane", Tracker: "https://example.com/1", Flaky: true,
				Spec: "OpenCL C, Sub-Group Functions", Rerun: "conformance run --filter int32", Attempts: 2,
				Cause: "subgroup: wrong results in reduce_add",
			},
		},
		Drivers: []DriverProblem{{Runtime: "cuda", Path: "libcuda.so.1", Reason: "not found"}},
		Tool:    "1.0.0", Started: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), Seconds: 1.5, Seed: math.MaxUint64, Level: "premerge",
		Shard: &Shard{Index: 1, Count: 2, Plan: "abc", Total: 4}, Stopped: "interrupted", Warnings: []string{"an entry matches no test"},
	}))

	journal, err := Load("testdata/format-1.journal")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(journal.Results).To(HaveExactElements(HaveField("Code", Pass), And(HaveField("Code", Unresolved), HaveField("Params", HaveKeyWithValue("op", "b")))))
	g.Expect(journal.Stopped).To(ContainSubstring("1 of 2"))
}

func TestJSONKeepsEverything(t *testing.T) {
	g := NewWithT(t)
	run, err := Load("testdata/format-1.json")
	g.Expect(err).NotTo(HaveOccurred())
	// Load works out the causes that a file lacks.
	for i := range run.Results {
		run.Results[i].Cause = ""
	}
	g.Expect(render(g, WriteJSON, run)).To(MatchJSON(contentsOf(g, "testdata/format-1.json")))
}

func TestJSONHasNoNull(t *testing.T) {
	g := NewWithT(t)
	g.Expect(render(g, WriteJSON, &Run{})).To(MatchJSON(`{"format":1,"devices":[],"results":[]}`))
	run := &Run{Devices: []Device{{ID: "d"}}, Results: []Result{{Test: "t"}}, Seed: 3, Drivers: []DriverProblem{{"r", "p", "why"}}}
	g.Expect(render(g, WriteJSON, run)).To(And(ContainSubstring(`"features":[]`), ContainSubstring(`"params":{}`), Not(ContainSubstring("null"))))
	g.Expect(render(g, WriteDevicesJSON, run)).To(MatchJSON(
		`{"format":1,"devices":[{"id":"d","runtime":"","backend":"","name":"","features":[]}],"drivers":[{"runtime":"r","path":"p","reason":"why"}]}`))
}

func TestLoadReadsFilesAsUsersSaveThem(t *testing.T) {
	for _, fixture := range []string{"testdata/format-1.json", "testdata/format-1.journal"} {
		g := NewWithT(t)
		clean := contentsOf(g, fixture)
		want, err := Load(fixture)
		g.Expect(err).NotTo(HaveOccurred())
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		g.Expect(err).NotTo(HaveOccurred())
		for name, text := range map[string]string{
			"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
			"BOM":             "\ufeff" + clean,
			"UTF-16":          utf16,
			"blank lines":     "\n\t" + strings.ReplaceAll(clean, "\n", "\n\n\t"),
			"no last newline": strings.TrimSpace(clean),
			"a later key":     strings.Replace(clean, "{", `{"later":[{"a":1}],`, 1),
		} {
			g.Expect(Load(saved(t, "r", text))).To(Equal(want), "%s with %s", fixture, name)
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	const (
		start   = "{\"format\":1,\n\"devices\":[{\"id\":\"d\"}],\n"
		passing = `{"test":"t","device":"d","result":"PASS"}`
		journal = `{"format":1,"planned":[{"test":"t","device":"d"}],"devices":[{"id":"d"}],"results":[]}` + "\n"
	)
	with := func(second string) string { return start + "\"results\":[" + passing + ",\n" + second + "]}" }
	for text, want := range map[string]string{
		"":                              ":1: not a file of results",
		"<testsuites/>":                 ":1: not a file of results",
		"[]":                            ":1: not a file of results",
		"null":                          ":1: not a file of results",
		"{}":                            `:1: not a file of results: it has no "format"`,
		"{\n\"format\":2}":              ":2: the format is 2, and this release reads format 1",
		`{"format":"1"}`:                `:1: the format is "1"`,
		start + `"drivers":[]}`:         ":1: it lists devices but has no",
		start + `"results":[]}`:         ":3: the run has no results",
		start + `"results":null}`:       `:3: "results" must be a list`,
		start + `"devices":[]}`:         `:3: the key "devices" appears twice`,
		start + `"seed":-1}`:            `:3: "seed" cannot be a JSON number -1`,
		start + `"results":[{"te`:       ":3: the file ends too soon",
		start + `"results":[` + passing: ":3: the file ends too soon",
		start + `"results":[],"shard":{"index":3,"count":2}}`:                        ":3: there is no shard 3 of 2",
		start + `"x":` + strings.Repeat("[", 20000):                                  "exceeded max depth",
		`{"format":1,"devices":[{"id":"d"},{"id":"d"}],"results":[` + passing + `]}`: `:1: the device id "d"`,
		with(passing):                      ":4: t on d has a second result",
		with(`null`):                       `:4: a result has no "test"`,
		with(`7`):                          ":4: a JSON number does not belong here",
		with("{\n\n\"test\" 1}"):           ":6: invalid character",
		with(`{"test":"u","seconds":"1"}`): `:4: "seconds" cannot be a JSON string`,
		with(`{"test":"u","device":"d","result":"pass"}`):              `:4: u on d has the unknown result "pass"`,
		with(`{"test":"u","device":"d"}`):                              `:4: u on d has the unknown result ""`,
		with(`{"test":"u","device":"e","result":"PASS"}`):              `:4: u on e: "devices" does not list`,
		with(strings.Replace(passing, `"t"`, `"u"`, 1)) + "\n" + start: ":5: text follows the end",
		journal + "{\"te\n" + passing:                                  ":2: ",
		with(strings.Repeat("\n", 70000) + "7"):                        ":70004: a JSON number does not belong here",
		start + `"results":[` + passing + "\n" + passing + "]}":        ":4: expected comma",
		with(strings.Replace(passing, `"t"`, `"u"`, 1)) + "\n\n\"":     ":6: text follows the end",
		journal + passing + "\n" + passing:                             ":3: t on d has a second result",
	} {
		path := saved(t, "r.json", text)
		_, err := Load(path)
		NewWithT(t).Expect(err).To(MatchError(And(HavePrefix(path), ContainSubstring(want))), "%.200s", text)
	}
}

func TestLoadRefusesTooMuch(t *testing.T) {
	g := NewWithT(t)
	path := saved(t, "sparse.json", "")
	g.Expect(os.Truncate(path, MaxFileSize+1)).To(Succeed())
	g.Expect(Load(path)).Error().To(MatchError(ContainSubstring("limit of 1024 MiB")))
	g.Expect(text.ReadFile("/dev/zero", 1<<20)).Error().To(MatchError(ContainSubstring("limit of 1 MiB")))
}

func TestNoPartOfAFileIsGreen(t *testing.T) {
	g := NewWithT(t)
	whole := strings.TrimSpace(render(g, WriteJSON, runOf(resultOf("s/a", "d", Pass), resultOf("s/b", "d", Pass))))
	for end := range len(whole) {
		g.Expect(parse("cut", strings.NewReader(whole[:end]), 0)).Error().To(HaveOccurred(), whole[:end])
	}
}

func TestJournalCutAnywhereKeepsWhatArrived(t *testing.T) {
	g := NewWithT(t)
	run := runOf(resultOf("s/é", "d", Pass), resultOf("s/b", "d", Pass), resultOf("s/c", "e", Pass))
	path := filepath.Join(t.TempDir(), "new", "journal")
	journal, err := CreateJournal(path, 0o600, &Run{Devices: run.Devices}, run.Results)
	g.Expect(err).NotTo(HaveOccurred())
	var adders sync.WaitGroup
	for _, result := range run.Results {
		adders.Go(func() { g.Expect(journal.Add(result)).To(Succeed()) })
	}
	adders.Wait()

	// The journal is still open, as when its writer is killed.
	g.Expect(Load(path)).To(Equal(run))
	whole := contentsOf(g, path)
	for end := strings.Index(whole, "\n"); end < len(whole); end++ {
		arrived := strings.Count(whole[:end+1], "\n") - 1
		cut, err := parse("cut", strings.NewReader(whole[:end]), 0)
		g.Expect(err).NotTo(HaveOccurred())
		counts := tallyOf(cut.Results)
		g.Expect([]int{counts[Pass], counts[Unresolved]}).To(Equal([]int{arrived, 3 - arrived}))
		g.Expect(cut.Stopped != "").To(Equal(arrived < 3))
	}
	g.Expect(journal.Close()).To(Succeed())
}

func TestJournalOnAFullDisk(t *testing.T) {
	g := NewWithT(t)
	g.Expect(CreateJournal("/dev/full", 0o600, everyCode(), nil)).Error().To(MatchError(ContainSubstring("no space left")))
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	g.Expect(err).NotTo(HaveOccurred())
	journal := &Journal{file: full}
	g.Expect(journal.Add(Result{})).To(MatchError(ContainSubstring("no space left")))
	g.Expect(journal.Close()).To(MatchError(ContainSubstring("no space left")))
}

// FuzzLoad checks that whatever loads can be written in every format, and read again.
func FuzzLoad(f *testing.F) {
	for _, fixture := range []string{"testdata/format-1.json", "testdata/format-1.journal"} {
		f.Add([]byte(contentsOf(NewWithT(f), fixture)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := parse("fuzz", bytes.NewReader(data), 0)
		if err != nil {
			return
		}
		g := NewWithT(t)
		written := []byte(render(g, WriteJSON, run))
		g.Expect(json.Valid(written)).To(BeTrue())
		again, err := parse("again", bytes.NewReader(written), 0)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(again.Failed()).To(Equal(run.Failed()))
		g.Expect(diffOf(run, again).Failed()).To(Equal(run.Stopped != ""))
		junitOf(g, run)
		render(g, WriteHTML, run)
		render(g, writeSummary, run)
	})
}
