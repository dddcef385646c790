package requirements

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const header = "format: 1\nexpectations:\n"

const sample = header + `  - test: [a/*, "b/{x,y}"]
    except: a/spared
    device: driver-pocl && cpu
    fails: [mismatch]
    cases: ["12/*"]
    reason: &why lanes are lost
    tracker: BUG-1
  - {test: a/both, fails: build, reason: *why}
  - {test: garbage, flaky: true, reason: garbage}
  - {test: shaky, flaky: [crash], reason: shaky}
  - {test: hang, skip: true, reason: hangs}
  - {test: a/*, device: gpu, fails: [api], reason: elsewhere}
`

func load(t *testing.T, text string) (*Expectations, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "known.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadExpectations(path)
}

func TestOutcomes(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.TrimSpace(strings.ReplaceAll(sample, "\n", "\r\n")), "---\n" + sample + "---\n"} {
		x, err := load(t, text)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range []struct {
			test     string
			failures []Failure
			want     Outcome
		}{
			{"a/b/c", []Failure{{"12/12", "mismatch"}}, ExpectedFailure},
			{"b/y", nil, UnexpectedPass},
			{"b/z", nil, NotExpected},
			{"a/spared", nil, NotExpected},
			{"a/1", []Failure{{"12/12", "crash"}}, NotExpected},
			{"a/1", []Failure{{"12/12", "api"}}, NotExpected},
			{"a/1", []Failure{{"", "mismatch"}}, NotExpected},
			{"a/1", []Failure{{"12/12", "mismatch"}, {"16/16", "mismatch"}}, NotExpected},
			{"a/both", []Failure{{"12/12", "mismatch"}, {"", "build"}}, ExpectedFailure},
			{"garbage", nil, NotExpected},
			{"garbage", []Failure{{"any", "mismatch"}}, ExpectedFailure},
			{"garbage", []Failure{{"", "crash"}}, NotExpected},
			{"shaky", []Failure{{"", "crash"}}, ExpectedFailure},
			{"hang", []Failure{{"", "timeout"}}, NotExpected},
		} {
			if got, entry := x.For(c.test, laptop()).Judge(c.failures); got != c.want || (entry == nil) != (got == NotExpected) {
				t.Errorf("%+v: got %v, %v", c, got, entry)
			}
		}
		if _, entry := x.For("b/x", laptop()).Judge(nil); entry.Reason != "lanes are lost" || entry.Tracker != "BUG-1" {
			t.Errorf("got %v", entry)
		}
		if x.For("garbage", laptop()).FlakyFor() == "" || x.For("a/1", laptop()).FlakyFor() != "" {
			t.Error("the wrong test is flaky")
		}
		if x.For("hang", laptop()).Skip() == nil || x.For("a/1", laptop()).Skip() != nil {
			t.Error("the wrong test is skipped")
		}
	}
}

func TestUnused(t *testing.T) {
	x, err := load(t, header+`- {test: used, fails: api, reason: r}
- {test: typo, fails: api, reason: r}
- {test: elsewhere, device: cuda, fails: api, reason: its device is absent}
- {test: used, device: gpu, fails: api, reason: its device has no such test}
`)
	if err != nil {
		t.Fatal(err)
	}
	x.For("used", laptop())
	x.For("other", NewFeatures("gpu"))
	if unused := x.Unused([]*Features{laptop(), NewFeatures("gpu")}); len(unused) != 2 || unused[0].Line != 4 || unused[1].Line != 6 {
		t.Errorf("got %v", unused)
	}
	var none *Expectations
	if none.For("a", nil).Skip() != nil || none.Unused(nil) != nil {
		t.Error("nil expects something")
	}
}

func TestBadFiles(t *testing.T) {
	entry := header + "- test: a\n  reason: r\n"
	bomb := header + "- {reason: r, fails: api, test: &a '" + strings.Repeat("{a,b}", 13) + "'}\n" + strings.Repeat("- {reason: r, fails: api, test: *a}\n", 1000)
	for _, c := range [][2]string{
		{"", ":1: the file is empty"},
		{"expectations: []", `:1: the file must say "format: 1"`},
		{"format: 2\nnew: x", `:1: the file has format "2"`},
		{"format: 1\n---\nformat: 1", "more than one YAML document"},
		{header + "  test: a", ":3: expectations must be a list"},
		{header + "\t- test: a", ":3: found character that cannot start any token (indent with spaces"},
		{header + "- {test: a, fails: api}", ":3: the entry has no reason"},
		{header + "- {test: '{a', fails: api, reason: r}", ":3: test: in \"{a\": a { is not closed"},
		{header + "- {test: {a,b}, fails: api, reason: r}", ":3: test must be text; quote"},
		{header + "- {test: '" + strings.Repeat("{a,b}", 30) + "', fails: api, reason: r}", "limit of 10000 alternatives"},
		{header + "- {test: '" + strings.Repeat("{a}", 40) + "', fails: api, reason: r}", "limit of 32 pairs"},
		{entry, ":3: the entry must have exactly one of"},
		{entry + "  fails: api\n  skip: true", "exactly one of"},
		{entry + "  fail: api", `:5: "fail" is not one of the keys`},
		{entry + "  fails: [mismach]", `did you mean "mismatch"?`},
		{entry + "  fails: true", `:5: "true" is not one of the kinds`},
		{entry + "  fails: []", ":5: fails is an empty list"},
		{entry + "  skip: false", `:5: write "skip: true"`},
		{entry + "  skip: true\n  cases: x", ":6: skip applies to whole tests"},
		{entry + "  fails: api\n  test: b", ":6: test is given twice"},
		{entry + "  fails: api\n  tracker: #12", ":6: the tracker is empty"},
		{entry + "  fails: api\n  device: level-zero", `:6: device: in "level-zero": unknown feature "level-zero"; did you mean "level_zero"?`},
		{entry + "  fails: api\n  device: !cpu", ":6: a value that starts with !"},
		{entry + "  fails: api\n  device: ! cpu", ":6: a value that starts with !"},
		{"\xff\xfe" + strings.Join(strings.Split(entry+"  fails: api\n  device: ! cpu", ""), "\x00") + "\x00", ":6: a value that starts with !"},
		{bomb, "beyond the limit of 32 MiB"},
		{strings.Repeat("#", maxFileBytes+1), "larger than the limit of 4 MiB"},
	} {
		if _, err := load(t, c[0]); err == nil || !strings.Contains(err.Error(), c[1]) || !strings.Contains(err.Error(), "known.yaml:") {
			t.Errorf("%.80q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func FuzzExpectationFile(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(curated))
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := Builtin().parseExpectations("fuzz.yaml", text); err != nil && !strings.HasPrefix(err.Error(), "fuzz.yaml:") {
			t.Fatalf("the error has no place: %v", err)
		}
		observations := []Observation{passed("a/1", laptop()), failed("c/1", laptop(), "build")}
		if first, err := updateBaseline("fuzz.yaml", text, observations, false); err == nil {
			if second := update(t, string(first.Text), observations...); second != string(first.Text) {
				t.Fatalf("a second update changed\n%s\ninto\n%s", first.Text, second)
			}
		}
	})
}

func BenchmarkFor(b *testing.B) {
	var text strings.Builder
	for n := range 5000 {
		fmt.Fprintf(&text, "- {test: 'subgroup/op%d/{int8,int16}/*', device: cpu, fails: api, reason: r}\n", n)
	}
	file, err := Builtin().parseExpectations("", []byte(header+text.String()))
	if err != nil {
		b.Fatal(err)
	}
	x, f := newExpectations(file.entries), laptop()
	for b.Loop() {
		x.For("subgroup/op2500/int16/sg8", f)
	}
}
