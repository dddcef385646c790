package program

import (
	"fmt"
	"math"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

const compilerOptions = "OpenCL API: Compiler Options"

func buildOptions() table {
	rows := []row{
		{name: "D", body: onOpenCL(defineMacros)},
		{name: "I", body: onOpenCL(includePath)},
		{name: "w", body: inhibitWarnings},
		{name: "Werror", body: warningsAsErrors},
		{name: "cl-single-precision-constant", requires: []string{"aspect-fp64"}, body: onOpenCL(singlePrecisionConstants)},
		{name: "cl-fp32-correctly-rounded-divide-sqrt", requires: []string{"opencl-1.2"}, body: onOpenCL(correctRounding)},
		{name: "cl-uniform-work-group-size", requires: []string{"non-uniform-work-groups"}, body: onOpenCL(uniformGroups)},
		{name: "unknown", body: onOpenCL(unknownOptions)},
	}
	// These allow what they do not demand, so all that can be asked is that an exact computation stays right.
	for _, permission := range []struct{ option, requires string }{
		{"-cl-opt-disable", "opencl-1.0"},
		{"-cl-denorms-are-zero", "opencl-1.0"},
		{"-cl-mad-enable", "opencl-1.0"},
		{"-cl-no-signed-zeros", "opencl-1.0"},
		{"-cl-unsafe-math-optimizations", "opencl-1.0"},
		{"-cl-finite-math-only", "opencl-1.0"},
		{"-cl-fast-relaxed-math", "opencl-1.0"},
		{"-cl-kernel-arg-info", "opencl-1.2"},
		{"-g", "opencl-2.0"},
		{"-cl-no-subgroup-ifp", "opencl-2.1 && sub-groups"},
	} {
		rows = append(rows, row{name: permission.option[1:], requires: []string{permission.requires}, body: onOpenCL(acceptsOption(permission.option))})
	}
	return table{name: "option", spec: compilerOptions, requires: []string{hasCompiler}, rows: rows}
}

func acceptsOption(option string) func(clCalls) {
	return func(s clCalls) {
		program := s.built(clSource("options"), option)
		s.ExpectString("options", s.String(aboutBuild(program), "CL_PROGRAM_BUILD_OPTIONS"), option)
		relaxed := 0
		if option == "-cl-fast-relaxed-math" {
			relaxed = 1
		}
		values := s.Buffer(ints(3, 4, 5))
		s.Launch(s.Kernel(program, "exact"), 1, values)
		s.expectInts("result", values, 17, 12, relaxed)
	}
}

func defineMacros(s clCalls) {
	program := s.built(answering("BARE", "NUMBER", "SUM * 2", "EMPTY 4", "SAME", "LATER"),
		"-D BARE  -D NUMBER=-12 -D SUM=1+2 -D EMPTY= -D SAME=5==5 -D LATER=LAST -D LAST=6 ")
	s.expectAnswer("result", program, 1, -12, 5, 4, 1, 6)
}

// includePath builds one source twice, which catches a cache that does not look at the files that were included.
func includePath(s clCalls) {
	for i, name := range []string{"first", "second"} {
		program := s.source(includesValue + answering("VALUE"))
		path := s.IncludeOption("value.h", fmt.Sprintf("#define VALUE %d\n", i+1))
		s.Call("clBuildProgram", program, 1, opencl.Device.Address(), path, nil, nil)
		s.expectAnswer(name, program, i+1)
	}
}

const warningWord = "warned_on_purpose"

var warnedSource = "#warning " + warningWord + "\n" + answering("1")

// requireWarning skips a compiler that has nothing to say about warnedSource, since no warning is required.
func requireWarning(t *suites.T) {
	s := clCalls{clscript.New(t)}
	program := s.built(warnedSource, "")
	status := s.Status()
	log := s.String(aboutBuild(program), "CL_PROGRAM_BUILD_LOG")
	s.Run()
	t.Precondition("compiler-warns", status.At(0) == 0 && strings.Contains(log.String(), warningWord), "the compiler gives no warning for #warning")
}

func inhibitWarnings(t *suites.T) {
	requireWarning(t)
	onOpenCL(func(s clCalls) {
		s.ExpectNoWord("log", s.String(aboutBuild(s.built(warnedSource, "-w")), "CL_PROGRAM_BUILD_LOG"), warningWord)
	})(t)
}

func warningsAsErrors(t *suites.T) {
	requireWarning(t)
	onOpenCL(func(s clCalls) {
		program := s.built(warnedSource, "-Werror")
		s.ExpectStatus("error", "CL_BUILD_PROGRAM_FAILURE")
		s.expectBuildStatus("status", program, "CL_BUILD_ERROR")
	})(t)
}

func singlePrecisionConstants(s clCalls) {
	text := "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" + answering("(double)0.1 == (double)0.1f")
	s.expectAnswer("with", s.built(text, "-cl-single-precision-constant"), 1)
	s.expectAnswer("without", s.built(text, ""), 0)
}

// correctRounding checks that the option is taken only where it is claimed, and then that it holds.
func correctRounding(s clCalls) {
	program := s.built(clSource("options"), "-cl-fp32-correctly-rounded-divide-sqrt")
	if !s.T.Info.Has("correct-divide-sqrt") {
		s.ExpectStatus("unclaimed", "CL_BUILD_PROGRAM_FAILURE", "CL_INVALID_BUILD_OPTIONS")
		return
	}
	in, want := quotientsAndRoots(s.T)
	values, actual := s.Buffer(in), suites.Out(suites.Float, len(want))
	s.Launch(s.Kernel(program, "divide_and_root"), len(want)/2, values)
	s.Read(values, actual)
	s.Check("result", func() { s.T.Compare(suites.Lanes{Actual: actual, Want: want, Input: in}) })
}

func uniformGroups(s clCalls) {
	limit := s.T.Info.MaxGroupShape[0]
	s.T.Precondition(device.KernelGroupLimit, limit >= 2, "a work-group has one work-item at most")
	const text = "kernel void size(global int *out) { out[get_global_id(0)] = get_local_size(0); }\n"
	language, out := newestLanguage(s.T.Info), s.output(3)
	s.LaunchGroups(s.Kernel(s.built(text, language), "size"), 3, 2, out)
	s.expectInts("without", out, 2, 2, 1)
	s.LaunchGroups(s.Kernel(s.built(text, language+" -cl-uniform-work-group-size"), "size"), 3, 2, out)
	s.ExpectStatus("with", "CL_INVALID_WORK_GROUP_SIZE")
	s.LaunchGroups(s.Kernel(s.built(text, "-cl-std=CL1.2"), "size"), 3, 2, out)
	s.ExpectStatus("implied-by-CL1.2", "CL_INVALID_WORK_GROUP_SIZE")
}

func unknownOptions(s clCalls) {
	const unknown = "-cl-no-such-option"
	program := s.built(answering("1"), unknown)
	s.ExpectStatus("build", "CL_INVALID_BUILD_OPTIONS")
	s.expectNoKernel("kernel", program)
	if !s.T.Info.Has(hasLinker) {
		return
	}
	s.compiled(answering("1"), unknown)
	s.ExpectStatus("compile", "CL_INVALID_COMPILER_OPTIONS")
	object := s.compiled(answering("1"), "")
	s.link(unknown, object)
	s.ExpectStatus("link", "CL_INVALID_LINKER_OPTIONS")
	s.link("-enable-link-options", object)
	s.ExpectStatus("link-options-without-library", "CL_INVALID_LINKER_OPTIONS")
}

// quotientsAndRoots gives pairs of floats, and wants the quotient of each pair and the root of its second.
// A double has enough bits for the second rounding to change neither.
func quotientsAndRoots(t *suites.T) (*suites.Buffer, []suites.Want) {
	const pairs = 1024
	random := t.Rand("operands")
	var operands []uint64
	var want []suites.Want
	for range pairs {
		a, b := suites.Float.FromFloat(random.Float64()+1), suites.Float.FromFloat(random.Float64()+1)
		x, y := suites.Float.Float(a), suites.Float.Float(b)
		operands = append(operands, a, b)
		want = append(want, suites.Exactly(suites.Float.FromFloat(x/y)), suites.Exactly(suites.Float.FromFloat(math.Sqrt(y))))
	}
	return suites.In(suites.Float, operands), want
}
