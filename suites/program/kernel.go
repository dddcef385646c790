package program

import (
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

var kernelObjects = table{
	name: "kernel", spec: "OpenCL API: Kernel Objects", requires: []string{hasCompiler}, kernels: "objects",
	rows: []row{
		{name: "create", body: onOpenCL(createKernel)},
		{name: "null-name", body: onOpenCL(createKernelWithoutName)},
		{name: "create-all", body: onOpenCL(createAllKernels)},
		{name: "outlives-program", body: onOpenCL(kernelOutlivesProgram)},
		{name: "released-while-queued", body: onOpenCL(releaseQueuedKernel)},
		{name: "two-of-one-name", body: onOpenCL(kernelsOfOneName)},
		{name: "clone", requires: []string{"opencl-2.1"}, body: onOpenCL(cloneKernel)},
		{name: "clone-unset", requires: []string{"opencl-2.1"}, body: onOpenCL(cloneUnsetKernel)},
		{name: "suggested-local-size", requires: []string{"cl_khr_suggested_local_work_size"}, body: onOpenCL(suggestedLocalSize)},
		{name: "built-in", requires: []string{"opencl-1.2"}, body: onOpenCL(builtInKernel)},
		vectorLengthHint("0"), vectorLengthHint("1"), vectorLengthHint("4"), vectorLengthHint("8"), vectorLengthHint("16"),
	},
}

// The kernel store puts its second argument in its first.

func createKernel(s clCalls) {
	kernel := s.Kernel(script.Built, "store")
	s.ExpectHandle("program", aboutKernel(kernel), "CL_KERNEL_PROGRAM", script.Built)
	s.ExpectHandle("context", aboutKernel(kernel), "CL_KERNEL_CONTEXT", opencl.Context)
	for _, name := range []string{"stor", "store_", "Store", "helper"} {
		missing := s.Kernel(script.Built, name)
		s.ExpectStatus(name, "CL_INVALID_KERNEL_NAME")
		s.ExpectSame(name+"/no-kernel", "the kernel", missing, nil)
	}
}

func createKernelWithoutName(s clCalls) {
	s.Object("kernel", "cl_kernel", "clCreateKernel", script.Built, nil)
	s.ExpectStatus("error", "CL_INVALID_VALUE")
}

func createAllKernels(s clCalls) {
	program := s.built("int helper(void) { return 6; }\nkernel void one(global int *out) { *out = helper(); }\nkernel void two(global int *out) { *out = 6; }\n", "")
	count := suites.Out(suites.Uint32, 1)
	s.Call("clCreateKernelsInProgram", program, 0, nil, s.Memory("count", "cl_uint", count))
	s.ExpectValue("count", "the number of kernels", count, suites.Exactly(2))
	all := s.Array("kernels", "cl_kernel", clscript.HandleSize, nil, nil)
	s.Call("clCreateKernelsInProgram", program, 1, all, nil)
	s.ExpectStatus("too-few", "CL_INVALID_VALUE")
	s.Call("clCreateKernelsInProgram", program, 2, all, nil)
	for i, name := range []string{"first", "second"} {
		s.expectOutput(name, all.At(i), 6)
		s.Call("clReleaseKernel", all.At(i))
	}
	if s.T.Info.Has("opencl-1.2") {
		names := s.String(aboutProgram(program), "CL_PROGRAM_KERNEL_NAMES")
		for _, word := range []string{"one", ";", "two"} {
			s.ExpectWord("names", names, word)
		}
	}
}

func kernelOutlivesProgram(s clCalls) {
	program := s.built(answering("42"), "")
	kernel := s.Kernel(program, "answer")
	s.Call("clRetainProgram", program)
	s.Call("clReleaseProgram", program)
	s.Release(program)
	s.Call("clRetainKernel", kernel)
	s.Call("clReleaseKernel", kernel)
	s.expectOutput("result", kernel, 42)
}

// held runs some commands behind a user event, so that none can start before all are enqueued.
func (s clCalls) held(enqueue func()) {
	if !s.T.Info.Has("opencl-1.2") {
		enqueue()
		return
	}
	gate := s.Create("gate", "cl_event", "clCreateUserEvent", opencl.Context)
	s.Own(gate, "clReleaseEvent")
	s.Call("clEnqueueBarrierWithWaitList", opencl.Queue, 1, gate.Address(), nil)
	enqueue()
	s.Always("clSetUserEventStatus", gate, "CL_COMPLETE")
}

func releaseQueuedKernel(s clCalls) {
	program := s.built(answering("42"), "")
	kernel, out := s.Kernel(program, "answer"), s.output(1)
	s.held(func() {
		s.Launch(kernel, 1, out)
		s.Release(kernel)
		s.Release(program)
	})
	s.expectInts("result", out, 42)
}

func kernelsOfOneName(s clCalls) {
	first, second := s.Kernel(script.Built, "store"), s.Kernel(script.Built, "store")
	firstOut, secondOut := s.output(1), s.output(1)
	s.SetArg(first, 0, firstOut)
	s.SetArg(first, 1, 1)
	s.Launch(second, 1, secondOut, 2)
	s.Launch(first, 1)
	s.expectInts("first", firstOut, 1)
	s.expectInts("second", secondOut, 2)
}

func (s clCalls) clone(kernel script.Operand) script.Operand {
	return s.Object("clone", "cl_kernel", "clCloneKernel", kernel)
}

func cloneKernel(s clCalls) {
	original, out := s.Kernel(script.Built, "every_kind"), s.output(1)
	for index, argument := range []any{out, s.Buffer(ints(1000)), clscript.Local(4), ints(200, 30), 4} {
		s.SetArg(original, index, argument)
	}
	clone := s.clone(original)
	s.ExpectHandle("program", aboutKernel(clone), "CL_KERNEL_PROGRAM", script.Built)
	s.ExpectString("name", s.String(aboutKernel(clone), "CL_KERNEL_FUNCTION_NAME"), "every_kind")
	s.SetArg(original, 4, 5)
	s.Launch(clone, 1)
	s.expectInts("arguments-copied", out, 1234)
	s.SetArg(clone, 3, ints(600, 70))
	s.Launch(original, 1)
	s.expectInts("original-unchanged", out, 1235)
	s.Release(original)
	s.Launch(s.clone(clone), 1)
	s.expectInts("clone-of-clone", out, 1674)
}

func cloneUnsetKernel(s clCalls) {
	original, out := s.Kernel(script.Built, "store"), s.output(1)
	s.SetArg(original, 0, out)
	clone := s.clone(original)
	s.SetArg(original, 1, 1)
	s.Launch(clone, 1)
	s.ExpectStatus("unset", "CL_INVALID_KERNEL_ARGS")
	s.SetArg(clone, 1, 2)
	s.Launch(clone, 1)
	s.expectInts("result", out, 2)
}

// suggestedLocalSize checks that the suggestion is the size that a launch without one gets.
func suggestedLocalSize(s clCalls) {
	const items = 96
	kernel, out := s.Kernel(script.Built, "local_size"), s.output(1)
	s.SetArg(kernel, 0, out)
	suggested := suites.Out(suites.Uint64, 1)
	s.Call("clGetKernelSuggestedLocalWorkSizeKHR", opencl.Queue, kernel, 1, nil, []int{items}, s.Memory("suggested", "size_t", suggested))
	limit := s.T.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: "local_size"})
	s.ExpectValue("range", "the suggested size", suggested, suites.Between(1, float64(limit)))
	s.Launch(kernel, items)
	used := suites.Out(suites.Int32, 1)
	s.Read(out, used)
	s.Check("used", func() { compareInts(s.T, used, []int{int(suggested.At(0))}) })
}

// builtInKernel makes the first kernel that the device lists. What it computes is the vendor's to say.
func builtInKernel(s clCalls) {
	listed, err := s.T.Device().Query(device.Query{Name: "CL_DEVICE_BUILT_IN_KERNELS"})
	s.T.Must(err)
	name, _, _ := strings.Cut(strings.TrimSpace(listed.Text), ";")
	s.T.Precondition("built-in-kernels", name != "", "the device lists no built-in kernel")
	program := s.program("clCreateProgramWithBuiltInKernels", 1, opencl.Device.Address(), script.Text(name))
	s.ExpectString("name", s.String(aboutKernel(s.Kernel(program, name)), "CL_KERNEL_FUNCTION_NAME"), name)
}

func vectorLengthHint(length string) row {
	const items = 37
	const text = "#pragma OPENCL EXTENSION cl_intel_vec_len_hint : enable\n" +
		"kernel __attribute__((intel_vec_len_hint(LENGTH))) void triple(global int *out) { out[get_global_id(0)] = 3 * get_global_id(0); }\n"
	return row{name: "vec_len_hint/" + length, requires: []string{"cl_intel_vec_len_hint"}, body: onOpenCL(func(s clCalls) {
		out := s.output(items)
		s.Launch(s.Kernel(s.built(text, "-D LENGTH="+length), "triple"), items, out)
		s.expectInts("result", out, sequence(items, func(i int) int { return 3 * i })...)
	})}
}
