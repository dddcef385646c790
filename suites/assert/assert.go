// Package assert checks device-side asserts: SYCL's and CUDA's assert, and OpenCL's cl_intel_devicelib_assert.
//
// Each test runs its kernels in a process of its own. A failed assert must print the file, line,
// function and expression, with the ids of a work-item that really failed, on standard error. On CUDA
// the launch and every later one must then return CUDA_ERROR_ASSERT; elsewhere the process must abort.
// Any other end is a failure. An assert that holds, or that NDEBUG removed, must leave no trace.
//
// Messages are read in the two forms that runtimes print: with global and local id, or with block and thread.
package assert

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Suite is the assert suite.
var Suite = suites.Suite{Name: "assert", Tests: tests, Faults: faults}

var specs = map[string]string{
	device.OpenCL: "DPC++ Device library extensions, cl_intel_devicelib_assert; DPC++ Assert feature, Implementation",
	device.CUDA:   "CUDA C++ Programming Guide, Assertion",
	device.SYCL:   "sycl_ext_oneapi_assert, Introduction",
}

const (
	// batchSize keeps several workers busy, since every test waits for a new process to start its driver.
	batchSize     = 3
	processCost   = time.Second
	syclBuildCost = 5 * time.Second
)

// cudaPremerge is the default level on CUDA, whose driver starts one process at a time, in about 0.4 s.
var cudaPremerge = []string{
	"passing", "one_kernel/1d", "one_of_several", "in_function", "message/line_directive",
	"simultaneous/all_fail", "device_usable_afterwards", "ndebug/in_caller",
}

func tests(target *device.Info, level suites.Level) (tests []*suites.Test) {
	batches, counts := map[program]*suites.Batch{}, map[program]int{}
	for _, s := range scenarios(level) {
		if target.Runtime == device.CUDA && level != suites.Full && !slices.Contains(cudaPremerge, s.name) {
			continue
		}
		if counts[s.program]%batchSize == 0 {
			batches[s.program] = &suites.Batch{Name: s.name}
		}
		counts[s.program]++
		cost := processCost
		// A SYCL worker compiles for its children, under the budget of a build. Other workers need not open the device.
		if target.Runtime == device.SYCL {
			batches[s.program].Source = func([]*suites.Test) device.Source { return s.program.source(device.SYCL) }
			if counts[s.program] == 1 {
				cost += syclBuildCost * time.Duration(len(s.program.parts()))
			}
		}
		requires := slices.Concat([]string{"device-assert"}, s.requires)
		if s.program.linked {
			requires = append(requires, "separate-compilation")
		}
		tests = append(tests, &suites.Test{
			ID:       "assert/" + s.name,
			Spec:     specs[target.Runtime],
			Params:   map[string]string{"op": strings.Split(s.name, "/")[0]},
			Requires: requires,
			Batch:    batches[s.program],
			Cost:     cost,
			Body:     s.check,
			Children: map[string]func(*suites.T) error{"play": s.play, "reuse": s.harmless().play},
		})
	}
	return tests
}

func (s *scenario) check(t *suites.T) {
	failures := s.failures(t.Info.Runtime)
	if len(failures) == 0 {
		expectSilence(t, t.Survive("play"))
		return
	}
	exit := t.Spawn("play")
	expectEnd(t, exit)
	t.Case("message", func() { expectMessage(t, exit, failures) })
	if s.reuse {
		expectSilence(t, t.Survive("reuse"))
	}
}

func expectMessage(t *suites.T, exit suites.Exit, failures []failure) {
	// The judge covers these too, but a reproducer can check only plain text.
	if len(failures) == 1 {
		for _, text := range []string{fmt.Sprintf("%s:%d:", failures[0].file, failures[0].line), failures[0].expression, failures[0].function} {
			t.ExpectOutput(exit, suites.Output{Stderr: true, Text: text, Least: 1, Most: math.MaxInt32})
		}
	}
	o := oracle{failures: failures, eitherOrder: t.Info.Runtime == device.SYCL}
	problem := o.judge(exit.Stderr)
	t.Expect(problem == nil).To(BeTrueBecause("%v\nstandard error: %.1500s", problem, exit.Stderr))
}

// assertError is how CUDA reports a failed assert. The other runtimes abort.
const assertError = "CUDA_ERROR_ASSERT"

func expectEnd(t *suites.T, exit suites.Exit) {
	aborts := t.Info.Runtime != device.CUDA
	switch {
	case aborts && exit.Signal == syscall.SIGABRT && !exit.Returned:
	case !exit.Returned || exit.Code != 0:
		t.Crashed(exit)
	case aborts:
		t.Must(exit.Err)
		t.ExpectSignal(exit, syscall.SIGABRT)
	default:
		t.ExpectRefusal(exit.Err, assertError)
	}
}

func isAssertError(err error) bool {
	refusal, ok := errors.AsType[*device.APIError](err)
	return ok && refusal.Name == assertError
}

// expectSilence lets other output through, since a launcher or a driver may print a banner.
func expectSilence(t *suites.T, exit suites.Exit) {
	for _, text := range []string{"Assertion", "fails[i]", "local id: [", "thread: ["} {
		t.ExpectOutput(exit, suites.Output{Stderr: true, Text: text})
		t.ExpectOutput(exit, suites.Output{Text: text})
	}
}
