// Package assert checks device-side asserts: SYCL's and CUDA's assert, and OpenCL's cl_intel_devicelib_assert.
//
// Each test runs its kernels in a process of its own. A failed assert must print the file, line,
// function and expression, with the ids of a work-item that really failed, on standard error. On CUDA
// the launch and every later one must then return CUDA_ERROR_ASSERT; elsewhere the process must abort.
// Any other end is a failure. An assert that holds, or that NDEBUG removed, must leave no trace.
//
// Messages are read in the two forms that runtimes print: with global and local id, or with block and thread.
// Only CUDA specifies its form, so elsewhere a message of any other form passes if it has all the facts.
package assert

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// Suite is the assert suite.
var Suite = suites.Suite{Name: "assert", Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL}, Tests: tests, Faults: faults}

// contract is what a runtime's specification promises of a failed assert.
type contract struct {
	spec string
	// aborts is set where the process ends. Otherwise the launch returns assertError.
	aborts bool
	// anyForm is set where the form of the message is open, and eitherOrder where that of an id's dimensions is.
	anyForm, eitherOrder bool
	// premerge names the scenarios of the default level, where that does not have them all.
	premerge []string
}

var contracts = map[string]contract{
	device.OpenCL: {
		spec:   "DPC++ Device library extensions, cl_intel_devicelib_assert; DPC++ Assert feature, Implementation",
		aborts: true, anyForm: true,
	},
	device.CUDA: {spec: "CUDA C++ Programming Guide, Assertion", premerge: cudaPremerge},
	device.SYCL: {spec: "sycl_ext_oneapi_assert, Introduction", aborts: true, anyForm: true, eitherOrder: true},
}

const (
	// batchSize keeps several workers busy, since every test waits for a new process to start its driver.
	batchSize     = 3
	processCost   = time.Second
	slowBuildCost = 5 * time.Second
)

// cudaPremerge is the default level on CUDA, whose driver starts one process at a time, in about 0.4 s.
var cudaPremerge = []string{
	"passing", "one_kernel/1d", "one_of_several", "in_function", "message/line_directive",
	"simultaneous/all_fail", "device_usable_afterwards", "ndebug/in_caller",
}

func tests(target *device.Info, level suites.Level) (tests []*suites.Test) {
	batches, counts := map[program]*suites.Batch{}, map[program]int{}
	promised := contracts[target.Runtime]
	for _, s := range scenarios(level) {
		if level != suites.Full && promised.premerge != nil && !slices.Contains(promised.premerge, s.name) {
			continue
		}
		if counts[s.program]%batchSize == 0 {
			batches[s.program] = &suites.Batch{Name: s.name}
		}
		counts[s.program]++
		cost := processCost
		// Where builds are slow a worker compiles for its children, under the budget of a build. Other workers need not open the device.
		if runtimes.Traits(target.Runtime).SlowBuilds {
			batches[s.program].Source = func([]*suites.Test) device.Source { return s.program.source(target.Runtime) }
			if counts[s.program] == 1 {
				cost += slowBuildCost * time.Duration(len(s.program.parts()))
			}
		}
		requires := slices.Concat([]string{"device-assert"}, s.requires)
		if s.program.linked {
			requires = append(requires, "separate-compilation")
		}
		tests = append(tests, &suites.Test{
			ID:       "assert/" + s.name,
			Spec:     promised.spec,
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
	// A runtime that gives an error where it should abort is judged for that last, so that the rest is still checked.
	_, gaveError := errors.AsType[*device.APIError](exit.Err)
	endsLast := gaveError && contracts[t.Info.Runtime].aborts
	if !endsLast {
		expectEnd(t, exit)
	}
	t.Case("message", func() { expectMessage(t, exit, failures) })
	if s.reuse {
		expectSilence(t, t.Survive("reuse"))
	}
	if endsLast {
		t.Case("abort", func() { expectEnd(t, exit) })
	}
}

func expectMessage(t *suites.T, exit suites.Exit, failures []failure) {
	// The judge covers these too, but a reproducer can check only plain text.
	if len(failures) == 1 {
		for _, text := range []string{failures[0].file, strconv.Itoa(failures[0].line), failures[0].expression, failures[0].function} {
			t.ExpectOutput(exit, suites.Output{Stderr: true, Text: text, Least: 1, Most: math.MaxInt32})
		}
	}
	promised := contracts[t.Info.Runtime]
	o := oracle{failures: failures, eitherOrder: promised.eitherOrder, anyForm: promised.anyForm}
	problem := o.judge(exit.Stderr)
	t.Expect(problem == nil).To(BeTrueBecause("%v\nstandard error: %.1500s", problem, exit.Stderr))
}

// assertError is how CUDA reports a failed assert. The other runtimes abort.
const assertError = "CUDA_ERROR_ASSERT"

func expectEnd(t *suites.T, exit suites.Exit) {
	aborts := contracts[t.Info.Runtime].aborts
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
