package requirements

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func passed(test string, device *Features) Observation {
	return Observation{Test: test, Device: device, Passed: true}
}

func failed(test string, device *Features, kind string, cases ...string) Observation {
	o := Observation{Test: test, Device: device}
	if len(cases) == 0 {
		cases = []string{""}
	}
	for _, name := range cases {
		o.Failures = append(o.Failures, Failure{name, kind})
	}
	return o
}

func update(t *testing.T, old string, observations ...Observation) string {
	t.Helper()
	baseline, err := updateBaseline("known.yaml", []byte(old), observations, false)
	if err != nil {
		t.Fatalf("%v, updating\n%s", err, old)
	}
	return string(baseline.Text)
}

func driver(family, release string) *Features {
	return NewFeatures("cpu", "opencl", "runtime-opencl", "driver-"+family, "driver-"+family+"-"+release)
}

func TestNewBaselineIsCompactAndHasNoVersion(t *testing.T) {
	pocl := driver("pocl", "6")
	observations := []Observation{passed("s/add/half", pocl), failed("s/hang", pocl, "timeout")}
	for _, test := range strings.Fields("s/add/int8 s/add/int16 s/mul/int8 s/mul/int16") {
		o := failed(test, pocl, "mismatch", "12/12/a", "12/12/b")
		o.Message = "lane 3 is wrong\nmore"
		observations = append(observations, o)
	}
	want := header + `  - test: s/{add,mul}/{int8,int16}
    device: driver-pocl && runtime-opencl && cpu
    fails: [mismatch]
    cases: 12/12/{a,b}
    reason: Not yet explained. First seen as - lane 3 is wrong
  - test: s/hang
    device: driver-pocl && runtime-opencl && cpu
    fails: [timeout]
    reason: Not yet explained.
`
	if got := update(t, "", observations...); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAnEntryExcusesOnlyTheSubCasesThatWereSeen(t *testing.T) {
	pocl := driver("pocl", "6")
	early := failed("s/early", pocl, "mismatch")
	early.HasCases = true
	observations := []Observation{early}
	for n := range 100 {
		observations = append(observations, failed(fmt.Sprint("s/", n), pocl, "mismatch", fmt.Sprint("12/12/input", n)))
	}
	widened := header + "  - {test: s/7, fails: mismatch, cases: 12/12/*, reason: Not yet explained.}\n"
	for _, old := range []string{"", widened} {
		x, err := load(t, update(t, old, observations...))
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range observations {
			expected := x.For(o.Test, pocl)
			if len(expected.Uncovered(o.Failures)) > 0 || len(expected.Uncovered([]Failure{{"12/12/other", "mismatch"}})) == 0 {
				t.Fatalf("the entry for %s is not exact", o.Test)
			}
		}
	}
}

func TestCapabilitiesAreRecordedInAnyLayout(t *testing.T) {
	sizes := strings.Fields("sg-1 sg-2 sg-3 sg-4 sg-5 sg-6")
	for _, start := range []string{"", curated, strings.ReplaceAll(curated, "\n", "\r\n"), "format: 1", "expectations: []\nformat: 1\n", `{"format": 1}`} {
		path := filepath.Join(t.TempDir(), "known.yaml")
		text := []byte(start)
		record := func(seen Capabilities, observations ...Observation) *Baseline {
			g := NewWithT(t)
			g.Expect(os.WriteFile(path, text, 0o600)).To(Succeed())
			baseline, err := UpdateBaseline(path, observations, seen, true)
			g.Expect(err).To(Succeed())
			text = baseline.Text
			return baseline
		}
		g := NewWithT(t)
		record(Capabilities{"a": append([]string{"aspect-fp64"}, sizes...), "b": {"graph"}})
		g.Expect(record(Capabilities{"b": {"graph"}}).Changed).To(BeFalse())
		g.Expect(record(Capabilities{"a": sizes}, failed("z", driver("pocl", "7"), "build")).Lost).To(Equal(Capabilities{"a": {"aspect-fp64"}}))
		x, err := load(t, string(text))
		g.Expect(err).To(Succeed())
		g.Expect(x.Lost("a", NewFeatures(sizes[1:]...))).To(Equal([]string{"sg-1"}))
		g.Expect(x.Lost("b", NewFeatures())).To(Equal([]string{"graph"}))
		g.Expect(x.Lost("c", NewFeatures())).To(BeEmpty())
	}
}

const curated = `# Our defects.
format: 1

expectations:
  # Ballots.
  - test: a/*   # all of them
    device: driver-pocl
    fails: [build]
    reason: The function is missing.
    tracker: BUG-1

  # About b.
  - test: b/{1,2}
    fails: [mismatch]
    reason: Lanes are lost.

  -   test: c/*
      device: driver-pocl || driver-nvidia
      fails: [ api ]
      reason: >
        Two lines that
        stay two.
# The end.
`

func TestUpdateKeepsWhatPeopleWrote(t *testing.T) {
	pocl, intel := driver("pocl", "7"), driver("intel", "1")
	const key = "driver-pocl && runtime-opencl && cpu"
	for name, c := range map[string]struct {
		observations []Observation
		edits        []string
	}{
		"nothing is stale": {[]Observation{failed("a/1", pocl, "build"), passed("a/1", intel), passed("z", pocl)}, nil},
		"a star is narrowed": {
			[]Observation{failed("a/1", pocl, "build"), passed("a/2", pocl)},
			[]string{"a/*   # all of them\n", "a/* # all of them\n    except: a/2\n"},
		},
		"an absent test stays": {[]Observation{passed("b/1", pocl)}, []string{"b/{1,2}", "b/2"}},
		"an entry is dropped": {
			[]Observation{passed("b/1", pocl), passed("b/2", pocl)},
			[]string{"  - test: b/{1,2}\n    fails: [mismatch]\n    reason: Lanes are lost.\n", "  # (The entry that stood here was dropped: its tests pass.)\n"},
		},
		"one device is mended": {
			[]Observation{passed("b/1", pocl), passed("b/2", pocl), failed("b/1", intel, "mismatch"), failed("b/2", intel, "mismatch")},
			[]string{"b/{1,2}\n", "b/{1,2}\n    device: '!(" + key + ")'\n"},
		},
		"an absent device stays": {
			[]Observation{passed("c/1", pocl)},
			[]string{curated[strings.Index(curated, "  -   test"):strings.Index(curated, "# The end")], "  - test: c/*\n    device: (driver-pocl || driver-nvidia) && !(" + key +
				")\n    fails: [api]\n    reason: >\n      Two lines that stay two.\n\n"},
		},
	} {
		want := strings.NewReplacer(c.edits...).Replace(curated)
		if got := update(t, curated, c.observations...); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
		crlf := strings.NewReplacer("\n", "\r\n")
		if got := update(t, crlf.Replace(curated), c.observations...); got != crlf.Replace(want) {
			t.Errorf("%s, with CRLF: got\n%s", name, got)
		}
	}
}

func TestPartialResultsDropNoStar(t *testing.T) {
	baseline, err := updateBaseline("", []byte(curated), []Observation{passed("a/1", driver("pocl", "7"))}, true)
	if err != nil || len(baseline.Dropped) != 0 || !strings.Contains(string(baseline.Text), "except: a/1") {
		t.Errorf("got %+v, %v", baseline, err)
	}
}

func TestUpdatesAreGreenExactAndStable(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	devices := []*Features{driver("pocl", "6"), driver("pocl", "7"), driver("intel", "1"), driver("intel", "1"), NewFeatures("host")}
	starts := []string{"", curated, sample, "format: 1", "expectations: []\nformat: 1\n", `{"format": 1, "expectations": [{"test": "a/*", "fails": "api", "reason": "r"}]}`}
	for round := range 60 {
		text := starts[round%len(starts)]
		for range 3 {
			var observations []Observation
			for n := range 9 * len(devices) {
				test, device := fmt.Sprintf("%c/%d", 'a'+n%3, n/3%3), devices[n/9]
				switch r.IntN(4) {
				case 0:
					observations = append(observations, passed(test, device))
				case 1:
					observations = append(observations, failed(test, device, failureKinds[r.IntN(3)]))
				case 2:
					observations = append(observations, failed(test, device, "mismatch", fmt.Sprint("12/", r.IntN(2)), fmt.Sprint(r.IntN(2))))
				}
			}
			text = update(t, text, observations...)
			if again := update(t, text, observations...); again != text {
				t.Fatalf("a second update changed\n%s\ninto\n%s", text, again)
			}
			x, err := load(t, text)
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range observations {
				if got, _ := x.For(o.Test, o.Device).Judge(o.Failures); got != map[bool]Outcome{true: NotExpected, false: ExpectedFailure}[o.Passed] {
					t.Fatalf("%+v is judged %v under\n%s", o, got, text)
				}
			}
		}
	}
}
