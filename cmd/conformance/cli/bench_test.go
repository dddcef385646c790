//go:build linux

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/reports"
)

// Each benchmark here runs once, beside its baseline. docs/performance.md explains the figures.

const (
	intel = "opencl-intel-cpu-0"
	pocl  = "opencl-pocl-cpu-0"
)

// measurement is one call of the command.
type measurement struct {
	wall, cpu time.Duration
	// driver sums the readings of all workers.
	driver reading
}

func measure(b *testing.B, args ...string) measurement {
	b.Helper()
	log := filepath.Join(b.TempDir(), "meter")
	command := exec.Command("metered", args...)
	command.Env = append(os.Environ(), meterVariable+"="+log)
	started := time.Now()
	output, err := command.CombinedOutput()
	m := measurement{wall: time.Since(started)}
	if err != nil {
		if strings.Contains(string(output), "no device matches") {
			b.Skipf("%s", output)
		}
		b.Fatalf("%v\n%s", err, output[max(0, len(output)-4000):])
	}
	m.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	data, err := os.ReadFile(log)
	NewWithT(b).Expect(err).To(Succeed())
	for line := range strings.Lines(string(data)) {
		var r reading
		NewWithT(b).Expect(json.Unmarshal([]byte(line), &r)).To(Succeed())
		m.driver = reading{m.driver.CPU + r.CPU, m.driver.Wall + r.Wall, m.driver.BuildWall + r.BuildWall, m.driver.Values + r.Values}
	}
	return m
}

// measureRun also returns the results of the tests that ran.
func measureRun(b *testing.B, args ...string) (measurement, []reports.Result) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "results.json")
	m := measure(b, append([]string{"run", "--expect", "../../../ci/known-defects.yaml", "--json", path}, args...)...)
	NewWithT(b).Expect(m.driver.Wall).To(BeNumerically(">", 0), "the time that the workers measured")
	loaded, err := reports.Load(path)
	NewWithT(b).Expect(err).To(Succeed())
	return m, slices.DeleteFunc(loaded.Results, func(r reports.Result) bool { return r.Code == reports.Unsupported })
}

// floor is the time in builds alone, spread evenly over the cores.
func (m measurement) floor() float64 {
	return m.driver.BuildWall.Seconds() / float64(runtime.GOMAXPROCS(0))
}

// BenchmarkPlan plans, journals and reports tests of which all but one are skipped, so that no driver's time is in it.
// It comes first, since a child's peak memory starts at that of this process.
func BenchmarkPlan(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			folder := b.TempDir()
			command := exec.Command("conformance", "run", "--suite", "many", "--json", "r.json", "--junit", "r.xml", "--html", "r.html")
			command.Dir, command.Env = folder, append(os.Environ(), fmt.Sprint("FAKE_MANY=", count))
			NewWithT(b).Expect(command.Run()).To(Succeed())
			b.ReportMetric(float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)*1024/1e6, "peak-MB")
		})
	}
}

func BenchmarkSubGroups(b *testing.B) {
	onIntel, ran := measureRun(b, "--suite", "subgroup", "--device", intel)
	triples := map[[3]string]bool{}
	for _, result := range ran {
		triples[[3]string{result.Params["op"], result.Params["type"], result.Params["size"]}] = true
	}
	rate, baseline := float64(len(triples))/onIntel.wall.Seconds(), oneLineProgramEach(b)
	b.ReportMetric(float64(len(triples)), "triples")
	b.ReportMetric(onIntel.wall.Seconds(), "intel-s")
	b.ReportMetric(onIntel.floor(), "intel-floor-s")
	b.ReportMetric(baseline, "baseline-triples/s")
	b.ReportMetric(rate/baseline, "x-baseline")
	b.ReportMetric(100*(1-onIntel.driver.CPU.Seconds()/onIntel.cpu.Seconds()), "%-cpu-outside-driver")
}

// BenchmarkSuites gives the processor time of each part of the default level, and of the smoke level.
func BenchmarkSuites(b *testing.B) {
	for _, id := range []string{intel, pocl} {
		b.Run(id, func(b *testing.B) {
			var whole time.Duration
			for _, part := range [][2]string{
				{"subgroup", "subgroup"}, {"generated", "generated"}, {"seven", "math,integer,convert,atomic,image,memory,program"},
				{"five", "sort,assert,xpti,cooperative,capability"},
			} {
				m, _ := measureRun(b, "--suite", part[1], "--device", id)
				b.ReportMetric(m.cpu.Seconds(), part[0]+"-cpu-s")
				whole += m.cpu
			}
			smoke, _ := measureRun(b, "--level", "smoke", "--device", id)
			b.ReportMetric(smoke.cpu.Seconds()/whole.Seconds(), "smoke/default")
		})
	}
}

func intelDriver(b *testing.B) device.Driver {
	for _, driver := range opencl.New().Drivers() {
		if strings.Contains(driver.Path, "libintelocl") {
			return driver
		}
	}
	b.Skip("Intel's CPU driver is not installed")
	return device.Driver{}
}

// oneLineProgramEach is the rate at which this process builds a one-line program for each core reduction
// and scan. Leaving out their launches flatters the baseline.
func oneLineProgramEach(b *testing.B) float64 {
	g := NewWithT(b)
	driver := opencl.New()
	listed, err := driver.List(intelDriver(b))
	g.Expect(err).To(Succeed())
	info := listed[0]
	info.Driver = intelDriver(b)
	opened, err := driver.Open(info)
	g.Expect(err).To(Succeed())

	started, programs := time.Now(), 0
	for _, collective := range []string{"reduce", "scan_inclusive", "scan_exclusive"} {
		for _, operator := range []string{"add", "min", "max"} {
			for _, typ := range []string{"int", "uint", "long", "ulong", "float", "double"} {
				text := fmt.Sprintf("kernel void k(global %s *x) { x[get_global_id(0)] = sub_group_%s_%s(x[get_global_id(0)]); }", typ, collective, operator)
				g.Expect(opened.Build(device.Source{Files: []device.File{{Text: text}}})).Error().To(Succeed())
				programs++
			}
		}
	}
	return float64(programs) / time.Since(started).Seconds()
}

// BenchmarkOneTest runs twice, since a run also waits for every other OpenCL driver to list its devices.
func BenchmarkOneTest(b *testing.B) {
	b.Run("all-drivers", oneTest)
	b.Run("one-driver", func(b *testing.B) {
		b.Setenv("OCL_ICD_FILENAMES", intelDriver(b).Path)
		b.Setenv("OCL_ICD_VENDORS", b.TempDir())
		oneTest(b)
	})
}

func oneTest(b *testing.B) {
	const rounds = 10
	var overhead, driver, listing time.Duration
	for range rounds {
		one := measure(b, "run", "--device", intel, "--filter", "^subgroup/reduce_add/int32/sg16$")
		overhead += one.wall - one.driver.Wall
		driver += one.driver.Wall
		listing += measure(b, "list", "--device", intel).wall - measure(b, "devices", "--device", intel).wall
	}
	b.ReportMetric(driver.Seconds()/rounds, "driver-s")
	b.ReportMetric(overhead.Seconds()/rounds, "run-extra-s")
	b.ReportMetric(listing.Seconds()/rounds, "list-extra-s")
}

func BenchmarkCUDA(b *testing.B) {
	m, ran := measureRun(b, "--runtime", "cuda")
	b.ReportMetric(float64(len(ran)), "tests")
	b.ReportMetric(m.wall.Seconds(), "s")
	b.ReportMetric(m.floor(), "floor-s")
}

func BenchmarkSYCL(b *testing.B) {
	compiler := os.Getenv("CONFORMANCE_SYCL_COMPILER")
	if compiler == "" {
		b.Skip("CONFORMANCE_SYCL_COMPILER is not set")
	}
	started := time.Now()
	output, err := exec.Command(compiler, "-fsycl", "testdata/single_kernel.cpp", "-o", filepath.Join(b.TempDir(), "single")).CombinedOutput()
	NewWithT(b).Expect(err).To(Succeed(), "%s", output)
	baseline := time.Since(started)

	b.Setenv("CONFORMANCE_CACHE", b.TempDir())
	calls := countCalls(b, compiler)
	cold, ran := measureRun(b, "--runtime", "sycl", "--device", "opencl:cpu")
	coldCalls := calls()
	warm, _ := measureRun(b, "--runtime", "sycl", "--device", "opencl:cpu")
	b.ReportMetric(float64(coldCalls), "cold-compiler-calls")
	NewWithT(b).Expect(calls()).To(Equal(coldCalls), "the second run called the compiler")
	b.ReportMetric(float64(len(ran)), "tests")
	b.ReportMetric(baseline.Seconds(), "baseline-s")
	b.ReportMetric(cold.wall.Seconds(), "cold-s")
	b.ReportMetric(cold.floor(), "cold-floor-s")
	b.ReportMetric(cold.wall.Seconds()/baseline.Seconds(), "x-baseline")
	b.ReportMetric(warm.wall.Seconds(), "second-s")
	b.ReportMetric(warm.floor(), "second-floor-s")
}

// countCalls puts a script that logs its compilations in the place of the SYCL compiler.
func countCalls(b *testing.B, compiler string) (calls func() int) {
	wrapper := filepath.Join(b.TempDir(), "icpx")
	b.Setenv("CONFORMANCE_SYCL_COMPILER", wrapper)
	b.Setenv("REAL_COMPILER", compiler)
	script := "#!/bin/sh\ncase \"$*\" in *'-###'* | *-print-* | *--version*) ;; *) echo >>\"$0.log\" ;; esac\nexec \"$REAL_COMPILER\" \"$@\"\n"
	NewWithT(b).Expect(os.WriteFile(wrapper, []byte(script), 0o700)).To(Succeed())
	return func() int {
		log, err := os.ReadFile(wrapper + ".log")
		NewWithT(b).Expect(err).To(Succeed())
		return len(log)
	}
}

func BenchmarkFileTests(b *testing.B) {
	const files, rounds = 2000, 5
	g, folder := NewWithT(b), b.TempDir()
	g.Expect(os.WriteFile(filepath.Join(folder, "lit.yaml"), []byte("name: bench\nsuffixes: [.test]\n"), 0o600)).To(Succeed())
	for i := range files {
		text := fmt.Sprintf("// RUN: echo line %d | FileCheck %%s\n// CHECK: line %d\n", i, i)
		g.Expect(os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".test")), []byte(text), 0o600)).To(Succeed())
	}
	loops := fmt.Sprintf(`loop() { for ((i = $1; i < %d; i += 2)); do echo line $i | FileCheck $i.test || exit; done; }
		loop 0 & loop 1 && wait $!`, files)
	var ours, shell time.Duration
	for range rounds {
		ours += measure(b, "run", "-j", "2", folder).wall
		command := exec.Command("bash", "-c", loops)
		command.Dir = folder
		started := time.Now()
		g.Expect(command.Run()).To(Succeed())
		shell += time.Since(started)
	}
	b.ReportMetric(shell.Seconds()/rounds, "shell-s")
	b.ReportMetric(ours.Seconds()/shell.Seconds(), "x-shell")
}
