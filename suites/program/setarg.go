package program

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

var settingArguments = table{
	name: "set-argument", spec: "OpenCL API: Setting Kernel Arguments", requires: []string{hasCompiler}, kernels: "objects",
	rows: []row{
		{name: "captured-at-enqueue", body: onOpenCL(argumentsAreCaptured)},
		{name: "copied-when-set", body: onOpenCL(argumentsAreCopied)},
		{name: "kept-between-launches", body: onOpenCL(argumentsAreKept)},
		{name: "null-buffer", body: onOpenCL(nullBuffers)},
		{name: "same-buffer-twice", body: onOpenCL(aliasedBuffers)},
		{name: "local-resized", body: onOpenCL(resizeLocal)},
		{name: "local-aligned", body: onOpenCL(alignLocals)},
		{name: "unset", body: onOpenCL(unsetArguments)},
		{name: "wrong-index", body: onOpenCL(wrongIndex)},
		{name: "wrong-size", body: onOpenCL(wrongSizes)},
		{name: "empty-local", body: onOpenCL(emptyLocal)},
	},
}

func argumentsAreCaptured(s clCalls) {
	kernel, first, second := s.Kernel(script.Built, "store"), s.output(1), s.output(1)
	s.held(func() {
		s.Launch(kernel, 1, first, 1)
		s.Launch(kernel, 1, second, 2)
		s.SetArg(kernel, 1, 3)
	})
	s.expectInts("first", first, 1)
	s.expectInts("second", second, 2)
}

// argumentsAreCopied overwrites the host's value between setting it and the launch.
func argumentsAreCopied(s clCalls) {
	kernel, out := s.Kernel(script.Built, "bump"), s.output(1)
	value := s.Memory("value", "void", ints(10, 20))
	s.Call("clSetKernelArg", kernel, 1, 8, value)
	s.Enqueue("clEnqueueReadBuffer", s.Buffer(ints(-1, -1)), true, 0, 8, value)
	s.Launch(kernel, 1, out)
	s.expectInts("result", out, 31)
}

// argumentsAreKept launches twice a kernel that changes its copy of an argument.
func argumentsAreKept(s clCalls) {
	kernel, out := s.Kernel(script.Built, "bump"), s.output(1)
	s.Launch(kernel, 1, out, ints(10, 20))
	s.expectInts("first", out, 31)
	s.Launch(kernel, 1)
	s.expectInts("second", out, 31)
}

func nullBuffers(s clCalls) {
	kernel, buffer := s.Kernel(script.Built, "is_null"), s.Buffer(ints(0))
	setBoth := func(value any) {
		s.Call("clSetKernelArg", kernel, 1, clscript.HandleSize, value)
		s.Call("clSetKernelArg", kernel, 2, clscript.HandleSize, value)
	}
	setBoth(nil)
	s.expectOutput("null-value", kernel, 1, 1)
	setBoth(buffer.Address())
	s.expectOutput("buffer", kernel, 0, 0)
	setBoth(s.Declare("none", "cl_mem").Address())
	s.expectOutput("null-handle", kernel, 1, 1)
}

func aliasedBuffers(s clCalls) {
	out := s.output(2)
	s.Launch(s.Kernel(script.Built, "aliased"), 1, out, out)
	s.expectInts("result", out, 2, 2)
}

func resizeLocal(s clCalls) {
	kernel, out := s.Kernel(script.Built, "two_locals"), s.output(1)
	for _, step := range []struct {
		name  string
		count int
	}{{"small", 1}, {"larger", 100}, {"smaller", 7}} {
		s.Launch(kernel, 1, out, clscript.Local(4*step.count), clscript.Local(4*step.count), step.count)
		s.expectInts(step.name, out, 3*step.count)
	}
}

func alignLocals(s clCalls) {
	out := s.output(4)
	s.Launch(s.Kernel(script.Built, "local_alignment"), 1, out,
		clscript.Local(1), clscript.Local(64), clscript.Local(3), clscript.Local(16), clscript.Local(1), clscript.Local(2))
	s.expectInts("result", out, 0, 0, 0, 21)
}

func unsetArguments(s clCalls) {
	out := s.output(1)
	arguments := []any{out, s.Buffer(ints(1000)), clscript.Local(4), ints(200, 30), 4}
	for unset, name := range []string{"global", "constant", "local", "struct", "scalar"} {
		kernel := s.Kernel(script.Built, "every_kind")
		for index, argument := range arguments {
			if index != unset {
				s.SetArg(kernel, index, argument)
			}
		}
		s.Launch(kernel, 1)
		s.ExpectStatus(name, "CL_INVALID_KERNEL_ARGS")
	}
}

func wrongIndex(s clCalls) {
	kernel := s.Kernel(script.Built, "store")
	s.SetArg(kernel, 2, 0)
	s.ExpectStatus("one-past", "CL_INVALID_ARG_INDEX")
	s.SetArg(kernel, 1<<32-1, 0)
	s.ExpectStatus("highest", "CL_INVALID_ARG_INDEX")
}

// wrongSizes also checks that a refused call leaves the earlier value in place.
func wrongSizes(s clCalls) {
	kernel, out := s.Kernel(script.Built, "every_kind"), s.output(1)
	s.Launch(kernel, 1, out, s.Buffer(ints(1000)), clscript.Local(4), ints(200, 30), 4)
	zeros := s.Memory("zeros", "void", suites.In(suites.Uint64, make([]uint64, 4)))
	for _, wrong := range []struct {
		name        string
		index, size int
	}{
		{"short-buffer", 0, 2}, {"long-buffer", 0, 16}, {"short-struct", 3, 4}, {"long-struct", 3, 12},
		{"empty-scalar", 4, 0}, {"short-scalar", 4, 2}, {"long-scalar", 4, 8},
	} {
		s.Call("clSetKernelArg", kernel, wrong.index, wrong.size, zeros)
		s.ExpectStatus(wrong.name, "CL_INVALID_ARG_SIZE")
	}
	s.Launch(kernel, 1)
	s.expectInts("values-kept", out, 1234)
}

// emptyLocal follows the platform's version, by which a size of 0 is refused until OpenCL 3.1.
func emptyLocal(s clCalls) {
	want := "CL_INVALID_ARG_SIZE"
	if platformVersion(s.T) >= "OpenCL 3.1" {
		want = "CL_SUCCESS"
	}
	s.SetArg(s.Kernel(script.Built, "every_kind"), 2, clscript.Local(0))
	s.ExpectStatus("status", want)
}

func platformVersion(t *suites.T) string {
	answer, err := t.Device().Query(device.Query{Name: "CL_PLATFORM_VERSION"})
	t.Must(err)
	return answer.Text
}
