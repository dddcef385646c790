package reports

import (
	"io"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func diffText(g Gomega, before, after *Run) string {
	return render(g, func(w io.Writer, _ *Run) error { return diffOf(before, after).WriteText(w) }, nil)
}

func diffMarkdown(g Gomega, before, after *Run) string {
	return render(g, func(w io.Writer, _ *Run) error { return diffOf(before, after).WriteMarkdown(w) }, nil)
}

func TestDiffJudgesEveryPairOfCodes(t *testing.T) {
	order := []Code{Pass, FlakyPass, XPass, XFail, Fail, Timeout, Unresolved, Unsupported, "absent"}
	// A row is the older code and a column the newer. Capitals fail the comparison.
	table := []string{
		".uxRRRSSS",
		"..xRRRSSS",
		".u.RRRSSS",
		"fuf.xRSSS",
		"fuf..RSSS",
		"fufRR.SSS",
		"ssssNN...",
		"ssssNNN..",
		"ssssNNN..",
	}
	letters := map[byte]category{
		'.': unchanged, 'R': regressed, 'N': newlyFailing, 'S': stoppedRunning, 'f': fixed, 'u': unsteady, 'x': reclassified, 's': startedRunning,
	}
	with := func(code Code) *Run {
		results := []Result{resultOf("s/other", "d", Pass), resultOf("s/t", "d", code)}
		switch code {
		case Timeout:
			results[1].Kind = KindTimeout
		case "absent":
			results = results[:1]
		}
		return runOf(results...)
	}
	g := NewWithT(t)
	for row, before := range order {
		for column, after := range order {
			letter, diff, got := table[row][column], diffOf(with(before), with(after)), unchanged
			for kind, changes := range diff.changes {
				if len(changes) > 0 {
					got = category(kind)
				}
			}
			g.Expect(got).To(Equal(letters[letter]), "%s -> %s", before, after)
			g.Expect(diff.Failed()).To(Equal('A' <= letter && letter <= 'Z'), "%s -> %s", before, after)
		}
	}
}

func TestDiffLooksInsideFailures(t *testing.T) {
	g := NewWithT(t)
	failing := func(kind Kind, cases ...string) *Run {
		result := resultOf("s/t", "d", XFail)
		result.Kind = kind
		for _, name := range cases {
			result.Failures = append(result.Failures, Failure{Case: name, Kind: kind})
		}
		return runOf(result)
	}
	before := failing(KindMismatch, "a", "b")
	g.Expect(diffText(g, before, failing(KindMismatch, "b", "a"))).To(Equal("0 regressed, 0 stopped running, 0 fixed, 0 started running, 1 still failing\n"))
	g.Expect(diffText(g, before, failing(KindMismatch, "a", "c"))).To(MatchRegexp(`(?s)^Regressions.*now fails c \(mismatch\)`))
	g.Expect(diffText(g, before, failing(KindCrash, "a"))).To(MatchRegexp(`(?s)^Regressions.*XFAIL \(mismatch\) -> XFAIL \(crash\)`))
	g.Expect(diffText(g, before, failing(KindMismatch, "a"))).To(MatchRegexp(`(?s)^Partly fixed.*no longer fails b`))
}

func TestDiffForgivesOnlyWhatAFlakyEntryCovers(t *testing.T) {
	g := NewWithT(t)
	flaky := func(code Code) *Run {
		run := runOf(resultOf("s/t", "d", code))
		run.Results[0].Flaky = true
		return run
	}
	g.Expect(diffOf(flaky(Pass), flaky(XFail)).Failed()).To(BeFalse())
	g.Expect(diffOf(flaky(Pass), flaky(Fail)).Failed()).To(BeTrue())
	g.Expect(diffOf(runOf(resultOf("s/t", "d", Pass)), flaky(XFail)).Failed()).To(BeTrue())
}

func TestDiffLetsOnlyTheDriverChecksVanish(t *testing.T) {
	kept := resultOf("s/t", "d", Pass)
	for test, lost := range map[string]bool{"driver/load": false, "driver/require-features": false, "driver/a.cpp": true} {
		gone := resultOf(test, "d", Fail)
		gone.Suite = DriverSuite
		NewWithT(t).Expect(diffOf(runOf(kept, gone), runOf(kept)).Failed()).To(Equal(lost), test)
	}
}

func TestDiffTellsOfDevicesAndSettings(t *testing.T) {
	g := NewWithT(t)
	before, after := everyCode(), everyCode()
	after.Seed, after.Devices[0].Version, after.Devices[0].Features = 2, "2.0", []string{"gpu"}
	after.Devices = append(after.Devices, Device{ID: "e", Name: "Extra"})
	g.Expect(diffText(g, before, after)).To(And(
		ContainSubstring(`the seed was "0" and is "2"`),
		ContainSubstring("  d\n    driver: acme 1.0 -> acme 2.0\n    lost: cpu\n    gained: gpu\n  e is new: Extra\n")))
	g.Expect(diffOf(before, after).Failed()).To(BeFalse())
	g.Expect(diffText(g, after, before)).To(ContainSubstring("e vanished"))
	g.Expect(diffOf(after, before).Failed()).To(BeTrue())
	after.Stopped = "interrupted"
	g.Expect(diffOf(before, after).Failed()).To(BeTrue())
}

func TestMarkdownKeepsTextAsTextAndFitsAComment(t *testing.T) {
	g := NewWithT(t)
	after := runOf(resultOf("s/``<b>@team\n# t`", "d", Fail))
	g.Expect(diffMarkdown(g, everyCode(), after)).To(ContainSubstring("- ``` s/``<b>@team\\n# t` ``` on `d`: absent -> `FAIL (mismatch)`\n"))
	text := diffMarkdown(g, largeRun(20000), everyCode())
	g.Expect(len(text)).To(BeNumerically("<", 65536))
	g.Expect(text).To(And(HavePrefix("## Conformance: regressions"), MatchRegexp(`and \d+ more`)))
	g.Expect(strings.Count(text, "<details")).To(Equal(strings.Count(text, "</details>")))
}

func diffOf(before, after *Run) *Difference { return Diff(NewOlder(before), after) }
