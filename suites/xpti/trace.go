package xpti

import (
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

const tracedChild = "traced"

// traceTest is a test whose body runs under the runtime's tracer, with the program of kernels/script.
type traceTest struct {
	name string
	body func(*suites.T, device.Program)
	// only is the one runtime that has the facility, if the other lacks it.
	only string
}

var traceProperties = []traceTest{
	{name: "names", body: sees(alone(launchRanges), names)},
	{name: "ranges", body: sees(alone(launchRanges), shapes)},
	{name: "arguments", body: sees(alone(launchScalars), arguments)},
	{name: "pointers", body: sees(alone(launchPointers), arguments, allocations)},
	{name: "local_memory", body: sees(alone(launchWithLocalMemory), localMemory, arguments)},
	{name: "allocations", body: sees(alone(allocateSizes), allocations)},
	{name: "copies", body: sees(alone(copyAndFill), sizes, addresses, directions)},
	{name: "threads", body: sees(severalThreads, shapes, arguments, allocations, sizes, addresses)},
	{name: "pairs", body: checkPairs},
	{name: "ids", body: checkIDs},
	{name: "accessors", body: checkAccessors, only: device.SYCL},
	{name: "times", body: checkActivityTimes, only: device.CUDA},
}

var traceSpecs = map[string]string{
	device.SYCL: "SYCL Instrumentation: Documentation of SYCL tracepoints",
	device.CUDA: "CUPTI: CUPTI Callback API, CUPTI Activity API",
}

func traceTests(target *device.Info) []*suites.Test {
	batch := &suites.Batch{Name: "trace"}
	if target.Runtime == device.CUDA {
		batch.Source = func([]*suites.Test) device.Source { return scriptSource(device.CUDA) }
	}
	var tests []*suites.Test
	for _, p := range traceProperties {
		test := &suites.Test{
			ID: "xpti/trace/" + p.name, Spec: traceSpecs[device.SYCL], Requires: []string{"launch-trace"},
			Batch: batch, Cost: 100 * time.Millisecond, Body: func(t *suites.T) { p.body(t, t.Program()) },
		}
		if p.only != "" {
			test.Requires = append(test.Requires, "runtime-"+p.only)
		}
		if p.only == device.CUDA || p.only == "" && target.Runtime == device.CUDA {
			test.Spec = traceSpecs[device.CUDA]
		}
		if target.Runtime == device.SYCL {
			// The runtime looks for subscribers only once, as it starts.
			test.Cost, test.Body = 2*time.Second, underSubscriber
			test.Children = map[string]func(*suites.T) error{tracedChild: func(t *suites.T) error {
				err := subscribe(t.Info)
				if err == nil {
					p.body(t, t.Build(scriptSource(device.SYCL)))
				}
				return err
			}}
		}
		tests = append(tests, test)
	}
	return tests
}

func scriptSource(runtime string) device.Source {
	return kernels.Source(runtime, "script", map[string]any{
		"Kernels": scriptKernels, "Allocate": cuda.OpAllocate, "Release": cuda.OpRelease, "Copy": cuda.OpCopy, "Fill": cuda.OpFill,
	})
}

// play runs a workload under the tracer, and gives what was done and who saw it.
func play(t *suites.T, program device.Program, work workload) (done []fact, witnesses []witness) {
	scripts := work(t)
	if t.Info.Runtime == device.CUDA {
		witnesses = cuptiWitnesses(playOnCUDA(t, program, scripts))
	} else {
		playOnSYCL(t, program, scripts)
		witnesses = xptiWitnesses(notifications(t))
	}
	for _, s := range scripts {
		done = append(done, s.facts()...)
	}
	return done, witnesses
}

// sees checks some aspects of a workload, with each witness that gives them.
func sees(work workload, aspects ...*aspect) func(*suites.T, device.Program) {
	return func(t *suites.T, program device.Program) {
		done, witnesses := play(t, program, work)
		for _, w := range witnesses {
			for _, a := range aspects {
				if w.gives(a) {
					t.Case(w.name+"/"+a.name, func() { expectNo(t, a.disagreement(done, w.facts)) })
				}
			}
		}
	}
}

// expectNo fails with a complaint, unless there is none.
func expectNo(t *suites.T, complaint string) {
	t.Expect(complaint == "").To(BeTrueBecause("%s", complaint))
}

func checkPairs(t *suites.T, program device.Program) {
	_, witnesses := play(t, program, severalThreads)
	for _, w := range witnesses {
		if w.spans {
			t.Case(w.name, func() { expectNo(t, unpaired(w.marks)) })
		}
	}
}

func checkIDs(t *suites.T, program device.Program) {
	done, witnesses := play(t, program, severalThreads)
	for _, w := range witnesses {
		t.Case(w.name, func() {
			expectNo(t, shapes.disagreement(done, w.facts))
			expectNo(t, sharedID(w.facts))
		})
	}
	t.Case("correlation", func() { expectNo(t, identities.disagreement(witnesses[0].facts, witnesses[1].facts)) })
}
