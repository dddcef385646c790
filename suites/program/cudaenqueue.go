package program

import (
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

var cudaEnqueue = table{
	name: "enqueue", spec: "CUDA C++ Programming Guide: CUDA Dynamic Parallelism", requires: []string{hasLinker},
	rows: []row{
		launching("child", "launch_child", func(i int) int { return 7 * i }),
		launching("captured-values", "pass_values", func(i int) int { return 4321 + i }),
		launching("local-memory", "shared_memory", func(i int) int { return 3 * (i ^ 1) }),
		launching("after-parent", "after_parent", func(i int) int { return 2 * (i + 1) }),
		launching("events", "chain_events", func(i int) int { return 2 * 7 * i }),
		launching("nested", "nested", func(i int) int { return 2 * (i + 1) }),
	},
}

// launching runs one thread of a parent in enqueue.cu, which counts its calls that fail while its children store their results.
func launching(name, kernel string, want func(int) int) row {
	return row{name: name, body: onCUDA(func(s cuCalls) {
		library, err := cuda.DeviceRuntime(s.T.Info)
		s.T.Must(err)
		s.T.Precondition("device-runtime", library != "", "the toolkit lacks libcudadevrt.a")
		image, _ := s.link([]string{library}, s.compiled(cuSource("enqueue"), cubin, relocatable))
		out, failures := s.Buffer(suites.Out(suites.Int32, childItems)), s.Buffer(ints(0))
		s.Launch(s.Kernel(s.load(image), kernel), 1, out, failures)
		s.expectInts("statuses", failures, 0)
		s.expectInts("result", out, sequence(childItems, want)...)
	})}
}
