package reports

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

// hostile holds what drivers have really printed, and what would escape from XML, HTML or a terminal.
const hostile = "a\x1b[2Jb\x00c\xf0\x28d\uffffe]]>f</script><img src=x onerror=alert(1)>g\u202eh\u009bi\rj&k\"l"

// tamed is hostile as a reader should see it.
const tamed = `a\x1b[2Jb\x00c\xf0(d\uffffe]]>f</script><img src=x onerror=alert(1)>g\u202eh\u009bi\x0dj&k"l`

func resultOf(test, device string, code Code) Result {
	suite, _, _ := strings.Cut(test, "/")
	result := Result{Test: test, Suite: suite, Device: device, Code: code, Params: map[string]string{}}
	if result.misbehaved() {
		result.Kind = KindMismatch
	}
	return result
}

// runOf lists the devices that its results name. They all have one name.
func runOf(results ...Result) *Run {
	run := &Run{Format: Format, Results: results}
	seen := map[string]bool{}
	for _, result := range results {
		if !seen[result.Device] {
			seen[result.Device] = true
			run.Devices = append(run.Devices, Device{
				ID: result.Device, Runtime: "opencl", Backend: "opencl", Name: "Acme", Features: []string{"cpu"}, Driver: "acme", Version: "1.0",
			})
		}
	}
	run.Sort()
	return run
}

func everyCode() *Run {
	var results []Result
	for _, code := range codes {
		results = append(results, resultOf("s/"+string(code), "d", code))
	}
	return runOf(results...)
}

// runSaying has the text in every field that a driver, test or user can fill.
func runSaying(text string) *Run {
	failing := Result{
		Test: text, Suite: text, Device: text, Code: Fail, Kind: Kind(text), Message: text, Output: text,
		Params: map[string]string{"op": text, "type": text}, Reason: text + "?", Tracker: text, Spec: text, Rerun: text,
		Failures: []Failure{{Case: text, Kind: Kind(text), Message: text + "!", Lanes: []Lane{{0, text, text, text, true}}}},
	}
	skipped := resultOf("s/skipped", text, Unsupported)
	skipped.Unmet = text
	return &Run{
		Format: Format, Results: []Result{failing, skipped}, Tool: text, Level: text, Stopped: text, Warnings: []string{text},
		Devices: []Device{{
			ID: text, Runtime: text, Backend: text, Name: text, Features: []string{text}, Type: text, Vendor: text, Driver: text, Version: text,
			Libraries: []string{text}, Digest: text, Limits: map[string]int64{text: 1},
		}}, Drivers: []DriverProblem{{text, text, text}},
	}
}

// largeRun has count results on four devices. One in 20 fails with 16 lanes, and one in 5 is skipped.
func largeRun(count int) *Run {
	types := strings.Fields("int8 int16 int32 int64 uint8 uint16 uint32 uint64 float double")
	results := make([]Result, count)
	for i := range results {
		test := i / 4
		op, typ, size := fmt.Sprint("op", test/100), types[test%10], fmt.Sprint(test/10%10)
		result := resultOf(fmt.Sprintf("suite%d/%s/%s/sg%s", test/100%3, op, typ, size), fmt.Sprint("opencl-acme-cpu-", i%4), Pass)
		result.Params, result.Seconds = map[string]string{"op": op, "type": typ, "size": size}, 0.0123
		switch {
		case test%20 == 7:
			result.Code, result.Kind, result.Message = Fail, KindMismatch, fmt.Sprintf("lane 3: expected %d, actual 0", i+3)
			result.Spec, result.Rerun = "OpenCL C, Sub-Group Functions", "conformance run --filter "+result.Test
			failure := Failure{Case: "64/32/ramp", Kind: KindMismatch, Message: result.Message}
			for lane := range 16 {
				value := fmt.Sprint(i + lane)
				failure.Lanes = append(failure.Lanes, Lane{lane, fmt.Sprint(lane), value, value, false})
			}
			failure.Lanes[3].Actual, failure.Lanes[3].Wrong = "0", true
			result.Failures = []Failure{failure}
		case test%5 == 4:
			result.Code, result.Unmet, result.Message = Unsupported, "aspect-fp64", "needs aspect-fp64"
		}
		results[i] = result
	}
	return runOf(results...)
}

// shardsOf deals a run's results out in turn.
func shardsOf(run *Run, count int) []Part {
	parts := make([]Part, count)
	for i := range parts {
		shard := *run
		shard.Results, shard.Devices = nil, append([]Device{}, run.Devices...)
		shard.Shard = &Shard{Index: i + 1, Count: count, Plan: "plan", Total: len(run.Results)}
		parts[i] = Part{fmt.Sprintf("%d.json", i+1), &shard}
	}
	for i, result := range run.Results {
		shard := parts[i%count].Run
		shard.Results = append(shard.Results, result)
	}
	return parts
}

func render(g Gomega, write func(io.Writer, *Run) error, run *Run) string {
	var out strings.Builder
	g.Expect(write(&out, run)).To(Succeed())
	return out.String()
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	NewWithT(t).Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

func contentsOf(g Gomega, path string) string {
	data, err := os.ReadFile(path)
	g.Expect(err).NotTo(HaveOccurred())
	return string(data)
}

func writeSummary(w io.Writer, run *Run) error {
	run.FindCauses()
	return WriteSummary(w, run, "")
}

func builtProgram(t testing.TB) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "conformance")
	output, err := exec.Command("go", "build", "-o", program, "../cmd/conformance").CombinedOutput()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), "%s", output)
	return program
}
