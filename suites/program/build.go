package program

import (
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

var building = table{
	name: "build", spec: "OpenCL API: Building Program Executables, and Program Object Queries", requires: []string{hasCompiler},
	rows: []row{
		{name: "unbuilt", body: onOpenCL(unbuiltProgram)},
		{name: "success", body: onOpenCL(successfulBuild)},
		{name: "failure", body: onOpenCL(failedBuild)},
		{name: "undefined-function", body: onOpenCL(buildWithUndefinedFunction)},
		{name: "strings", body: onOpenCL(sourceInParts)},
		{name: "no-kernels", requires: []string{"opencl-1.2"}, body: onOpenCL(programWithoutKernels)},
		{name: "again", body: onOpenCL(rebuild)},
		{name: "after-failure", body: onOpenCL(buildAfterFailure)},
		{name: "kernel-attached", body: onOpenCL(buildWithKernelAttached)},
		{name: "same-kernel-name", body: onOpenCL(programsWithTheSameKernelName)},
		{name: "callback", body: onOpenCL(buildCallback)},
		{name: "callback-on-failure", body: onOpenCL(buildCallbackOnFailure)},
		{name: "unloaded-compiler", requires: []string{"opencl-1.2"}, body: onOpenCL(buildAfterUnloading)},
	},
}

func unbuiltProgram(s clCalls) {
	text := answering("1")
	program := s.source(text)
	s.expectBuildStatus("status", program, "CL_BUILD_NONE")
	s.expectBinaryType("binary-type", program, "CL_PROGRAM_BINARY_TYPE_NONE")
	s.ExpectString("log", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG"), "")
	s.ExpectString("options", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_OPTIONS"), "")
	s.ExpectString("source", s.String(aboutProgram(program), "CL_PROGRAM_SOURCE"), text)
	s.ExpectHandle("context", aboutProgram(program), "CL_PROGRAM_CONTEXT", opencl.Context)
	s.ExpectNumber("device-count", aboutProgram(program), "CL_PROGRAM_NUM_DEVICES", suites.Uint32, 1)
	s.ExpectHandle("devices", aboutProgram(program), "CL_PROGRAM_DEVICES", opencl.Device)
	s.expectNoKernel("kernel", program)
	s.Call("clCreateKernelsInProgram", program, 0, nil, s.Declare("count", "cl_uint").Address())
	s.ExpectStatus("all-kernels", "CL_INVALID_PROGRAM_EXECUTABLE")
	s.expectNoKernelQueries(program)
	s.ExpectNumber("binary-size", aboutProgram(program), "CL_PROGRAM_BINARY_SIZES", suites.Uint64, 0)
}

func (s clCalls) expectNoKernelQueries(program script.Operand) {
	if !s.T.Info.Has("opencl-1.2") {
		return
	}
	s.Number(aboutProgram(program), "CL_PROGRAM_NUM_KERNELS", suites.Uint64)
	s.ExpectStatus("kernel-count", "CL_INVALID_PROGRAM_EXECUTABLE")
	s.String(aboutProgram(program), "CL_PROGRAM_KERNEL_NAMES")
	s.ExpectStatus("kernel-names", "CL_INVALID_PROGRAM_EXECUTABLE")
}

func successfulBuild(s clCalls) {
	program := s.source("int helper(void) { return VALUE; }\n" + answering("helper()"))
	// With no list, the build is for every device of the program.
	s.Call("clBuildProgram", program, 0, nil, script.Text("-D VALUE=7"), nil, nil)
	s.expectBuildStatus("status", program, "CL_BUILD_SUCCESS")
	s.expectBinaryType("binary-type", program, "CL_PROGRAM_BINARY_TYPE_EXECUTABLE")
	s.ExpectString("options", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_OPTIONS"), "-D VALUE=7")
	if s.T.Info.Has("opencl-1.2") {
		s.ExpectNumber("kernel-count", aboutProgram(program), "CL_PROGRAM_NUM_KERNELS", suites.Uint64, 1)
		s.ExpectString("kernel-names", s.String(aboutProgram(program), "CL_PROGRAM_KERNEL_NAMES"), "answer")
	}
	s.expectAnswer("result", program, 7)
}

func failedBuild(s clCalls) {
	program := s.built(brokenSource+answering("1"), "-D UNUSED=1")
	s.ExpectStatus("error", "CL_BUILD_PROGRAM_FAILURE")
	s.expectBuildStatus("status", program, "CL_BUILD_ERROR")
	s.ExpectWord("log", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG"), errorWord)
	s.ExpectString("options", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_OPTIONS"), "-D UNUSED=1")
	s.expectBinaryType("binary-type", program, "CL_PROGRAM_BINARY_TYPE_NONE")
	s.expectNoKernel("kernel", program)
	s.expectNoKernelQueries(program)
}

func buildWithUndefinedFunction(s clCalls) {
	program := s.built("int missing(int);\n"+answering("missing(out[1])"), "")
	s.ExpectStatus("error", "CL_BUILD_PROGRAM_FAILURE")
	s.expectBuildStatus("status", program, "CL_BUILD_ERROR")
	s.expectNoKernel("kernel", program)
}

// sourceInParts splits a token between strings. A length cuts the second short, and a length of 0 stands for a whole string.
func sourceInParts(s clCalls) {
	parts := s.texts("parts", "kernel void ans", "wer(global int *out) { *out = 4### not source", "2; }")
	program := s.program("clCreateProgramWithSource", 3, parts, []int{0, len("wer(global int *out) { *out = 4"), 0})
	const whole = "kernel void answer(global int *out) { *out = 42; }"
	s.ExpectString("source", s.String(aboutProgram(program), "CL_PROGRAM_SOURCE"), whole)
	size := suites.Out(suites.Uint64, 1)
	s.Ask(aboutProgram(program), "CL_PROGRAM_SOURCE", 0, nil, s.Memory("size", "size_t", size))
	s.ExpectValue("source-size", "the size of CL_PROGRAM_SOURCE", size, suites.Exactly(uint64(len(whole)+1)))
	s.Call("clBuildProgram", program, 1, opencl.Device.Address(), nil, nil, nil)
	s.expectAnswer("result", program, 42)
}

func programWithoutKernels(s clCalls) {
	program := s.built("int helper(int x) { return x; }\n", "")
	s.ExpectNumber("kernel-count", aboutProgram(program), "CL_PROGRAM_NUM_KERNELS", suites.Uint64, 0)
	s.ExpectString("kernel-names", s.String(aboutProgram(program), "CL_PROGRAM_KERNEL_NAMES"), "")
	s.Kernel(program, "helper")
	s.ExpectStatus("function-as-kernel", "CL_INVALID_KERNEL_NAME")
}

func rebuild(s clCalls) {
	program := s.built("#ifdef EXTRA\nkernel void extra(global int *out) { *out = 0; }\n#endif\n"+answering("VALUE"), "-D VALUE=1 -D EXTRA")
	s.expectAnswer("first", program, 1)
	s.build(program, "-D VALUE=2")
	s.ExpectString("options", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_OPTIONS"), "-D VALUE=2")
	s.expectAnswer("second", program, 2)
	s.Kernel(program, "extra")
	s.ExpectStatus("kernel-of-first", "CL_INVALID_KERNEL_NAME")
}

// buildAfterFailure checks that the status and the log are those of the latest build.
func buildAfterFailure(s clCalls) {
	program := s.built("#ifdef BROKEN\n"+brokenSource+"#endif\n"+answering("5"), "-D BROKEN")
	s.ExpectStatus("first-error", "CL_BUILD_PROGRAM_FAILURE")
	s.build(program, "")
	s.expectBuildStatus("status", program, "CL_BUILD_SUCCESS")
	s.ExpectNoWord("log", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG"), errorWord)
	s.expectAnswer("result", program, 5)
	s.build(program, "-D BROKEN")
	s.ExpectStatus("second-error", "CL_BUILD_PROGRAM_FAILURE")
	s.expectBuildStatus("second-status", program, "CL_BUILD_ERROR")
	s.ExpectWord("second-log", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG"), errorWord)
}

func buildWithKernelAttached(s clCalls) {
	program := s.built(answering("VALUE"), "-D VALUE=1")
	kernel := s.Kernel(program, "answer")
	s.build(program, "-D VALUE=2")
	s.ExpectStatus("build", "CL_INVALID_OPERATION")
	if s.T.Info.Has(hasLinker) {
		s.compile(program, "-D VALUE=2")
		s.ExpectStatus("compile", "CL_INVALID_OPERATION")
	}
	s.expectOutput("old-kernel", kernel, 1)
	s.expectAnswer("new-kernel", program, 1)
}

// programsWithTheSameKernelName catches a cache whose key leaves out the source or the options.
func programsWithTheSameKernelName(s clCalls) {
	first := s.built(answering("VALUE"), "-D VALUE=1")
	otherOptions := s.built(answering("VALUE"), "-D VALUE=2")
	otherSource := s.built(answering("VALUE + 2"), "-D VALUE=1")
	s.expectAnswer("other-source", otherSource, 3)
	s.expectAnswer("other-options", otherOptions, 2)
	s.expectAnswer("first", first, 1)
}

func buildCallback(s clCalls) {
	program, record := s.source(answering("1")), s.newCallbackRecord()
	s.Call("clBuildProgram", program, 1, opencl.Device.Address(), nil, opencl.OnProgram, record.pointer)
	s.expectCallback(record, program, "CL_BUILD_SUCCESS")
	s.expectAnswer("result", program, 1)
}

func buildCallbackOnFailure(s clCalls) {
	program, record := s.source(brokenSource), s.newCallbackRecord()
	s.Call("clBuildProgram", program, 1, opencl.Device.Address(), nil, opencl.OnProgram, record.pointer)
	s.ExpectStatus("error", "CL_SUCCESS", "CL_BUILD_PROGRAM_FAILURE")
	s.expectCallback(record, program, "CL_BUILD_ERROR")
	s.ExpectWord("log", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG"), errorWord)
}

func buildAfterUnloading(s clCalls) {
	before := s.built(answering("1"), "")
	s.Call("clUnloadPlatformCompiler", opencl.Platform)
	s.expectAnswer("built-before", before, 1)
	s.expectAnswer("built-after", s.built(answering("42"), ""), 42)
}
