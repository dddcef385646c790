package reports

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestSummaryEndsWithTheTotals(t *testing.T) {
	g := NewWithT(t)
	run := everyCode()
	run.Stopped, run.Warnings, run.Drivers = "interrupted", []string{"an entry is unused"}, []DriverProblem{{"cuda", "libcuda.so.1", "not\nfound"}}
	g.Expect(render(g, writeSummary, run)).To(And(
		ContainSubstring("an entry is unused"), ContainSubstring("cuda libcuda.so.1: not found\n"), MatchRegexp(`\ns +d( +1){8} +0.0\n`),
		HaveSuffix("fails: interrupted\n3 passed, 4 failed, 1 skipped\n")))
	g.Expect(render(g, writeSummary, &Run{})).To(Equal("0 passed, 0 failed, 0 skipped\n"))
}

func TestSummaryExplainsOneResultOfEachCause(t *testing.T) {
	g := NewWithT(t)
	text := render(g, writeSummary, largeRun(400))
	g.Expect(strings.Count(text, "and 4 more with this cause\n")).To(Equal(4), text)
	for _, part := range []string{"<- wrong", "spec: OpenCL C", "rerun: conformance run --filter suite0/op0/", "failed cases: 64/32/ramp"} {
		g.Expect(strings.Count(text, part)).To(Equal(4), part)
	}
}

func TestDifferentErrorsNeverShareACause(t *testing.T) {
	run := &Run{}
	for i, facts := range []Facts{
		{Signal: "SIGSEGV"}, {Signal: "SIGABRT"}, {Signal: "SIGSEGV", Phase: PhaseBuild},
		{Signal: "SIGSEGV", Frames: []string{"a.so(f)"}}, {Signal: "SIGSEGV", Frames: []string{"a.so(g)"}}, {Signal: "SIGSEGV"},
	} {
		run.Results = append(run.Results, Result{Test: fmt.Sprint("s/add/", i), Code: Fail, Kind: KindCrash, Facts: facts})
	}
	run.FindCauses()
	NewWithT(t).Expect(run.Findings(Code.Failing)).To(HaveLen(5))
}

func TestAFailureCountsAgainstTheClaimThatItConcerns(t *testing.T) {
	run := &Run{Devices: []Device{{ID: "d", Runtime: "opencl", Driver: "x", Features: strings.Fields("aspect-fp64 cl_ballot cl_other sg-8 cpu")}}}
	for _, op := range []string{"add", "ballot", "max"} {
		for typ, feature := range map[string]string{"int32": "sg-8", "double": "aspect-fp64"} {
			result := Result{Test: "s/" + op + "/" + typ, Device: "d", Code: Pass, Params: map[string]string{"op": op}, Requires: []string{"sg-8", feature}}
			if op == "ballot" {
				result.Code, result.Kind, result.Requires = XFail, KindBuild, append(result.Requires, "cl_ballot")
			}
			run.Results = append(run.Results, result)
		}
	}
	run.FindCauses()
	statuses := map[string]Status{}
	for _, claim := range run.Claims() {
		statuses[claim.Name] = claim.Status
	}
	NewWithT(t).Expect(statuses).To(Equal(map[string]Status{
		"aspect-fp64": Verified, "sg-8": Verified, "runtime-opencl": Verified, "cl_ballot": Broken, "cl_other": Untested,
	}))
}

func TestSummaryIsBoundedAndShowsTheRareFailure(t *testing.T) {
	g := NewWithT(t)
	run := largeRun(40000)
	crash := resultOf("z/crash", run.Devices[0].ID, Fail)
	crash.Kind, crash.Message = KindCrash, "the worker died"
	run.Results = append(run.Results, crash)
	text := render(g, writeSummary, run)
	g.Expect(text).To(And(ContainSubstring("the worker died"), ContainSubstring("cause: z: a crash")))
	g.Expect(strings.Count(text, "\n")).To(BeNumerically("<", 1500))
}

func TestSummaryCountsWhatRanOnNoDeviceOfAnyShard(t *testing.T) {
	g := NewWithT(t)
	skipped := func(test, device, unmet string) Result {
		result := resultOf(test, device, Unsupported)
		result.Unmet = unmet
		return result
	}
	merged, err := Merge(shardsOf(runOf(
		skipped("s/a", "d", "aspect-fp16"), skipped("s/a", "e", "aspect-fp16"),
		skipped("s/b", "d", "aspect-fp16"), skipped("s/b", "e", "sg-8"),
		skipped("s/c", "d", "gpu"), resultOf("s/c", "e", Pass)), 2))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(render(g, writeSummary, merged)).To(MatchRegexp(`^2 tests ran on no device.*\n +2  aspect-fp16\n +1  sg-8\n\n`))
}

func TestLaneTableCentresOnTheWrongLane(t *testing.T) {
	lanes := make([]Lane, 64)
	for i := range lanes {
		lanes[i] = Lane{Index: i, Expected: "1", Actual: "1", Wrong: i == 62}
	}
	NewWithT(t).Expect(laneTable(lanes)).To(MatchRegexp(`(?s)^ +lane +expected +actual\n +48 .* 62 +1 +1  <- wrong\n +63 .*48 lanes not shown`))
}

func TestDevicesCompressesLongRunsOfSizes(t *testing.T) {
	g := NewWithT(t)
	run := everyCode()
	features := []string{"sg-8192", "sg-08", "opencl"}
	for size := range 4095 {
		features = append(features, fmt.Sprint("sg-", size+1))
	}
	run.Devices[0].Features = features
	g.Expect(render(g, WriteDevices, run)).To(Equal("d: Acme\n  runtime opencl, backend opencl, driver acme 1.0\n    opencl sg-08 sg-1..sg-4095 sg-8192\n"))
	g.Expect(compactFeatures([]string{"sg-16", "sg-2", "sg-1", "sg-4"})).To(Equal([]string{"sg-1", "sg-2", "sg-4", "sg-16"}))
}

func consoleAt(verbosity Verbosity) func(io.Writer, *Run) error {
	return func(w io.Writer, run *Run) error {
		console := NewConsole(w, len(run.Results), verbosity)
		for _, result := range run.Results {
			console.Result(result)
		}
		console.Close()
		return nil
	}
}

func TestNoTextCanDriveATerminal(t *testing.T) {
	g := NewWithT(t)
	diff := func(w io.Writer, run *Run) error { return diffOf(everyCode(), run).WriteText(w) }
	for _, write := range []func(io.Writer, *Run) error{writeSummary, WriteDevices, consoleAt(Normal), consoleAt(All), diff} {
		text := render(g, write, runSaying(hostile))
		g.Expect(text).To(And(ContainSubstring(tamed), MatchRegexp(`^[ -~\n]*$`)))
	}
}

func TestConsoleVerbosity(t *testing.T) {
	g := NewWithT(t)
	run := runOf(resultOf("s/bad", "d", Fail), resultOf("s/good", "d", Pass))
	run.Results[0].Output, run.Results[1].Output = "::error::one\r\ntwo", "fine"
	const line, output = "FAIL (mismatch): s/bad on d (1 of 2)\n", "    | ::error::one\n    | two\n"
	g.Expect(render(g, consoleAt(Normal), run)).To(Equal(line))
	g.Expect(render(g, consoleAt(Verbose), run)).To(Equal(line + output))
	g.Expect(render(g, consoleAt(All), run)).To(Equal(line + output + "PASS: s/good on d (2 of 2)\n    | fine\n"))
}

func TestConsoleKeepsALogShort(t *testing.T) {
	var log strings.Builder
	console, clock := NewConsole(&log, 4600, Normal), time.Now()
	console.now = func() time.Time { return clock }
	for range 3600 {
		clock = clock.Add(time.Second)
		console.Result(resultOf("s/t", "d", Pass))
	}
	for range 1000 {
		console.Result(resultOf("s/t", "d", Unresolved))
	}
	g := NewWithT(t)
	g.Expect(strings.Count(log.String(), "done after")).To(BeNumerically("~", 62, 2))
	g.Expect(strings.Count(log.String(), "UNRESOLVED")).To(Equal(shownUnresolved))
}
