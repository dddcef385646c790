package program

import (
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

var linking = table{
	name: "link", spec: separateCompilation, requires: []string{hasLinker},
	rows: []row{
		{name: "objects", body: onOpenCL(linkObjects)},
		{name: "object-reused", body: onOpenCL(reuseObject)},
		{name: "across-units", body: onOpenCL(callAcrossUnits)},
		{name: "static-names", body: onOpenCL(linkStaticNames)},
		{name: "library", body: onOpenCL(linkLibrary)},
		{name: "library-of-libraries", body: onOpenCL(linkNestedLibraries)},
		{name: "kernel-in-library", body: onOpenCL(linkKernelInLibrary)},
		{name: "options", body: onOpenCL(linkOptions)},
		{name: "undefined-function", body: onOpenCL(linkUndefined(caller))},
		{name: "undefined-variable", body: onOpenCL(linkUndefined("extern constant int missing;\n" + answering("missing")))},
		{name: "after-failure", body: onOpenCL(linkAfterFailure)},
		{name: "uncompiled-input", body: onOpenCL(linkUncompiled)},
		{name: "then-build", body: onOpenCL(buildLinkedProgram)},
		{name: "callback", body: onOpenCL(linkCallback(answering("1"), "CL_BUILD_SUCCESS", "CL_SUCCESS"))},
		{name: "callback-on-failure", body: onOpenCL(linkCallback(caller, "CL_BUILD_ERROR", "CL_SUCCESS", "CL_LINK_PROGRAM_FAILURE"))},
	},
}

// Linked, caller and callee answer 21.
var caller = "int scale(int);\n" + answering("scale(7)")

const callee = "int scale(int x) { return 3 * x; }\n"

func linkObjects(s clCalls) {
	first, second := s.compiled(caller, ""), s.compiled(callee+"kernel void second(global int *out) { *out = scale(2); }\n", "")
	// With no list, the link is for every device of the context.
	program := s.program("clLinkProgram", 0, nil, nil, 2, s.programs(first, second), nil, nil)
	s.expectBinaryType("input-binary-type", first, "CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT")
	s.Release(first)
	s.Release(second)
	s.expectBuildStatus("status", program, "CL_BUILD_SUCCESS")
	s.expectBinaryType("binary-type", program, "CL_PROGRAM_BINARY_TYPE_EXECUTABLE")
	s.ExpectHandle("context", aboutProgram(program), "CL_PROGRAM_CONTEXT", opencl.Context)
	s.ExpectHandle("devices", aboutProgram(program), "CL_PROGRAM_DEVICES", opencl.Device)
	s.ExpectNumber("kernel-count", aboutProgram(program), "CL_PROGRAM_NUM_KERNELS", suites.Uint64, 2)
	s.expectAnswer("result", program, 21)
	s.expectOutput("second-kernel", s.Kernel(program, "second"), 6)
}

func reuseObject(s clCalls) {
	object := s.compiled(caller, "")
	first := s.link("", object, s.compiled(callee, ""))
	second := s.link("", s.compiled("int scale(int x) { return -x; }\n", ""), object)
	s.expectAnswer("first", first, 21)
	s.expectAnswer("second", second, -7)
}

func callAcrossUnits(s clCalls) {
	program := s.link("", s.compiled(clSource("unit_caller"), ""), s.compiled(clSource("unit_callee"), "-cl-opt-disable"))
	s.expectOutput("values", s.Kernel(program, "values"), 11, 22, 33, 4, 30, -5)
	s.expectOutput("kernel-calls-kernel", s.Kernel(program, "outer"), 9)
	out := s.output(1)
	s.LaunchGroups(s.Kernel(program, "with_barrier"), 1, 1, out)
	s.expectInts("barrier", out, 100)
}

func linkStaticNames(s clCalls) {
	const private = "static constant int base = BASE;\nstatic int own(void) { return base + 1; }\n"
	first := s.compiled(private+"int other(void);\n"+answering("own()", "other()"), "-D BASE=10")
	second := s.compiled(private+"int other(void) { return own(); }\n", "-D BASE=20")
	s.expectAnswer("result", s.link("", first, second), 11, 21)
}

func linkLibrary(s clCalls) {
	library := s.link("-create-library", s.compiled(callee, ""))
	s.expectBuildStatus("status", library, "CL_BUILD_SUCCESS")
	s.expectBinaryType("binary-type", library, "CL_PROGRAM_BINARY_TYPE_LIBRARY")
	s.ExpectString("options", s.String(aboutBuild(library), "CL_PROGRAM_BUILD_OPTIONS"), "-create-library")
	s.expectAnswer("result", s.link("", s.compiled(caller, ""), library), 21)
}

// linkNestedLibraries has a library that leaves a function undefined, as one may.
func linkNestedLibraries(s clCalls) {
	inner := s.link("-create-library", s.compiled("int factor(void);\nint scale(int x) { return factor() * x; }\n", ""))
	outer := s.link("-create-library", inner, s.compiled("int factor(void) { return 3; }\n", ""))
	s.expectAnswer("result", s.link("", s.compiled(caller, ""), outer), 21)
}

func linkKernelInLibrary(s clCalls) {
	library := s.link("-create-library", s.compiled(caller, ""), s.compiled(callee, ""))
	s.expectNoKernel("kernel-of-library", library)
	s.expectAnswer("result", s.link("", library), 21)
}

func linkOptions(s clCalls) {
	object, library := s.compiled(caller, ""), s.link("-create-library -enable-link-options", s.compiled(callee, ""))
	options := []string{"-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations", "-cl-finite-math-only", "-cl-fast-relaxed-math"}
	if s.T.Info.Has("opencl-2.1") && s.T.Info.Has("sub-groups") {
		options = append(options, "-cl-no-subgroup-ifp")
	}
	for _, option := range options {
		s.link(option, object, library)
		s.ExpectStatus(option, "CL_SUCCESS")
	}
	s.expectAnswer("result", s.link("-cl-fast-relaxed-math -cl-denorms-are-zero", object, library), 21)
}

// linkUndefined is a link that can begin, and so must give a program, through which its log is read.
func linkUndefined(text string) func(clCalls) {
	return func(s clCalls) {
		program := s.link("", s.compiled(text, ""))
		s.ExpectStatus("error", "CL_LINK_PROGRAM_FAILURE")
		s.ExpectObject("program", "the result of a failed clLinkProgram, which holds the log", program)
		s.expectBuildStatus("status", program, "CL_BUILD_ERROR")
		s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG")
		s.expectNoKernel("kernel", program)
	}
}

func linkAfterFailure(s clCalls) {
	object := s.compiled(caller, "")
	s.link("", object)
	s.Status()
	s.expectBuildStatus("input-status", object, "CL_BUILD_SUCCESS")
	s.expectAnswer("result", s.link("", object, s.compiled(callee, "")), 21)
}

func linkUncompiled(s clCalls) {
	s.link("", s.compiled(caller, ""), s.source(callee))
	s.ExpectStatus("error", "CL_INVALID_OPERATION")
}

func buildLinkedProgram(s clCalls) {
	program := s.link("", s.compiled(answering("1"), ""))
	s.compile(program, "")
	s.ExpectStatus("compile", "CL_INVALID_OPERATION")
	s.build(program, "")
	s.ExpectStatus("build", "CL_INVALID_OPERATION")
	s.expectAnswer("result", program, 1)
}

func linkCallback(text, buildStatus string, statuses ...string) func(clCalls) {
	return func(s clCalls) {
		inputs, record := s.programs(s.compiled(text, "")), s.newCallbackRecord()
		program := s.program("clLinkProgram", 1, opencl.Device.Address(), script.Text(""), 1, inputs, opencl.OnProgram, record.pointer)
		s.ExpectStatus("error", statuses...)
		s.ExpectObject("program", "the result of clLinkProgram", program)
		s.expectCallback(record, program, buildStatus)
	}
}
