package repro_test

import (
	"fmt"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// probeSuite fails in every way on a correct driver, since its kernels hold planted
// faults. Each needs work-item 4 to read a value above 1, which gives shrinking a known end.
var probeSuite = suites.Suite{Name: "probe", Tests: func(target *device.Info, _ suites.Level) (tests []*suites.Test) {
	kernels := suites.NewKernels(os.DirFS("testdata"))
	add := func(name string, typ suites.Type, fault string, body func(*suites.T)) *suites.Test {
		source := kernels.Source(target.Runtime, "probe", map[string]string{"Type": runtimes.Spell(target.Runtime, typ), "Fault": fault})
		if name == "linked" {
			source.Files = append(source.Files, device.File{Name: "other", Text: "typedef int unused;"})
		}
		test := &suites.Test{
			ID: "probe/" + name, Spec: "The `probe` manual", Body: body,
			Batch:    &suites.Batch{Name: name, Source: func([]*suites.Test) device.Source { return source }},
			Children: map[string]func(*suites.T) error{"copy": asChild(copies(typ))},
		}
		tests = append(tests, test)
		return test
	}
	const crash = "*(volatile GLOBAL int *)(size_t)(8 * i) = 1;"
	ints := copies(suites.Int32)
	add("pass", suites.Int32, "", ints)
	add("mismatch", suites.Int32, "out[i] = -7;", ints)
	add("linked", suites.Int32, "out[i] = -7;", ints)
	add("float", suites.Float, "out[i] = -in[i];", copies(suites.Float))
	add("guard", suites.Int32, "out[-1] = 0;", ints)
	add("build", suites.Int32, "\n#if FAULTY\n#error planted\n#endif\n", ints)
	add("crash", suites.Int32, crash, ints).Requires = []string{"cpu"}
	add("hang", suites.Int32, "while (((volatile GLOBAL const int *)in)[i]) {}", ints).Requires = []string{"cpu"}
	add("child-crash", suites.Int32, crash, func(t *suites.T) { t.Survive("copy") }).Requires = []string{"cpu"}
	add("child-mismatch", suites.Int32, "out[i] = -7;", func(t *suites.T) { t.Survive("copy") })
	add("output", suites.Int32, `printf("odd \"text\" %d\n", i);`, func(t *suites.T) {
		t.ExpectOutput(t.Survive("copy"), suites.Output{Text: `odd "text" 4`})
	})
	add("gomega", suites.Int32, "", func(t *suites.T) { t.Expect(t.Info.MaxGroupSize).To(gomega.BeZero()) })

	// These ask for what no driver does, so there is nothing to mend.
	limit := device.Query{Name: device.KernelGroupLimit, Kernel: "copy"}
	add("answer", suites.Int32, "", func(t *suites.T) { t.ExpectAnswer(limit, -2, -1) })
	add("each", suites.Int32, "", func(t *suites.T) { t.ExpectEach(limit, -2, -1) })
	add("signal", suites.Int32, "", func(t *suites.T) { t.ExpectSignal(t.Spawn("copy"), syscall.SIGABRT) })
	add("api", suites.Int32, "", func(t *suites.T) { t.Must(tooWide(t)) })
	add("refusal", suites.Int32, "", func(t *suites.T) {
		t.ExpectRefusal(tooWide(t), map[string]string{"opencl": "CL_INVALID_EVENT", "cuda": "CUDA_ERROR_NOT_READY", "sycl": "event"}[target.Runtime])
	})
	add("text", suites.Int32, "", func(t *suites.T) {
		t.ExpectText(device.Query{Name: "CL_KERNEL_FUNCTION_NAME", Kernel: "copy"}, "^(paste|cut)$")
	})
	add("relation", suites.Int32, "", func(t *suites.T) {
		marker := &opencl.Command{Type: "CL_COMMAND_MARKER", Hold: time.Millisecond, Callbacks: []opencl.Callback{{Patience: time.Minute}}}
		t.Must(t.Device().Perform(marker))
		calls, success := suites.Length(&marker.Callbacks[0].Calls), suites.Constant("CL_SUCCESS")
		waited := suites.Field(&marker.Finished).Minus(suites.Field(&marker.Enqueued)).AtLeast(suites.Number(time.Millisecond))
		t.ExpectFields(marker, waited.And(suites.Field(&marker.Waited).Is(success)).And(calls.Is(suites.Number(1))), "this holds")
		t.ExpectFields(marker, suites.Field(&marker.Final.Times[0].Status).Is(success).Or(calls.IsNot(suites.Number(1))), "the queue has no profiling")
	})
	add("graph", suites.Int32, "out[i] = -7;", func(t *suites.T) {
		for _, explicit := range []bool{false, true} {
			t.Case(fmt.Sprint(explicit), func() { copyThroughGraph(t, explicit) })
		}
	})
	add("allocate", suites.Int32, "", func(t *suites.T) {
		onOpenCL, onCUDA := &opencl.Allocate{Memory: opencl.HostMemory, Bytes: 64}, &cuda.Allocate{Bytes: 64}
		action, address := device.Action(onOpenCL), &onOpenCL.Address
		if target.Runtime == device.CUDA {
			action, address = onCUDA, &onCUDA.Address
		}
		t.Must(t.Device().Perform(action))
		t.ExpectFields(action, suites.Field(address).Is(suites.Number(0)), "this does not hold")
	})
	return tests
}}

func copyThroughGraph(t *suites.T, explicit bool) {
	first, second, third := suites.In(suites.Int32, []uint64{0, 0, 0, 0, 9}), suites.Out(suites.Int32, 5), suites.Out(suites.Int32, 5)
	graph := &cuda.Graph{Explicit: explicit, Cloned: explicit, Runs: 2, Launches: []device.Launch{
		{Program: t.Program(), Kernel: "copy", Range: line(5, 5), Args: suites.Args(first, second)},
		{Program: t.Program(), Kernel: "copy", Range: line(5, 5), Args: suites.Args(second, third), Cooperative: true},
	}}
	t.Must(t.Device().Perform(graph))
	t.Compare(suites.Lanes{Actual: third, Want: []suites.Want{suites.Exactly(9)}, At: []int{4}})
}

func asChild(body func(*suites.T)) func(*suites.T) error {
	return func(t *suites.T) error {
		body(t)
		return nil
	}
}

func line(global, local int) device.Range {
	return device.Range{Global: []int{global}, Local: []int{local}}
}

func copies(typ suites.Type) func(*suites.T) {
	return func(t *suites.T) {
		for _, first := range []int64{-100, 10} {
			t.Case("from"+typ.Format(typ.FromInt(first)), func() {
				shape := t.Shape(line(24, 8), func(device.Range) bool { return true })
				copyFrom(t, typ, first, shape)
			})
		}
	}
}

func copyFrom(t *suites.T, typ suites.Type, first int64, shape device.Range) {
	var values []uint64
	for i := range int64(shape.Items()) {
		values = append(values, typ.FromInt(first+i))
	}
	t.Simplify(typ, values)
	out := suites.Out(typ, len(values))
	t.Run("copy", shape, suites.In(typ, values), out)
	var wants []suites.Want
	for _, value := range values {
		wants = append(wants, suites.Exactly(value))
	}
	t.Compare(suites.Lanes{Actual: out, Want: wants})
}

func tooWide(t *suites.T) error {
	width := 2 * t.Info.MaxGroupSize
	args := suites.Args(suites.In(suites.Int32, slices.Repeat([]uint64{0}, width)), suites.Out(suites.Int32, width))
	return t.Device().Launch(device.Launch{Program: t.Program(), Kernel: "copy", Range: line(width, width), Args: args})
}
