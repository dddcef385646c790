package program

import (
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// invalidCall ends with a call whose arguments the specification answers with CL_INVALID_VALUE.
type invalidCall struct {
	name, requires string
	calls          func(s clCalls)
}

// unknownName is the value of no query.
const unknownName = 0x7FFF0000

var invalidCalls = []invalidCall{
	{"source/no-strings", hasCompiler, func(s clCalls) { s.program("clCreateProgramWithSource", 0, s.texts("source", "\n"), nil) }},
	{"source/null-strings", hasCompiler, func(s clCalls) { s.program("clCreateProgramWithSource", 1, nil, nil) }},
	{"source/null-entry", hasCompiler, func(s clCalls) {
		s.program("clCreateProgramWithSource", 2, s.Array("source", "const char *", 8, script.Text("\n"), nil), nil)
	}},

	{"binary/no-devices", hasCompiler, func(s clCalls) {
		s.program("clCreateProgramWithBinary", 0, nil, []int{1}, s.binaryList(script.Text("x")), nil)
	}},
	{"binary/null-lengths", hasCompiler, func(s clCalls) { s.loadBinary(nil, s.binaryList(script.Text("x"))) }},
	{"binary/zero-length", hasCompiler, func(s clCalls) { s.loadBinary([]int{0}, s.binaryList(script.Text("x"))) }},
	{"binary/null-binaries", hasCompiler, func(s clCalls) { s.loadBinary([]int{1}, nil) }},
	{"binary/null-entry", hasCompiler, func(s clCalls) { s.loadBinary([]int{1}, s.binaryList(nil)) }},

	{"built-in/unknown-kernel", "opencl-1.2", func(s clCalls) {
		s.program("clCreateProgramWithBuiltInKernels", 1, opencl.Device.Address(), script.Text("no_such_kernel"))
	}},

	{"build/count-without-devices", hasCompiler, func(s clCalls) { s.Call("clBuildProgram", s.source(callee), 1, nil, nil, nil, nil) }},
	{"build/devices-without-count", hasCompiler, func(s clCalls) {
		s.Call("clBuildProgram", s.source(callee), 0, opencl.Device.Address(), nil, nil, nil)
	}},
	{"build/data-without-callback", hasCompiler, func(s clCalls) { s.Call("clBuildProgram", s.source(callee), 0, nil, nil, nil, []int{0}) }},

	{"compile/count-without-devices", hasLinker, func(s clCalls) { s.Call("clCompileProgram", s.source(callee), 1, nil, nil, 0, nil, nil, nil, nil) }},
	{"compile/count-without-headers", hasLinker, func(s clCalls) { s.Call("clCompileProgram", s.source(callee), 0, nil, nil, 1, nil, nil, nil, nil) }},
	{"compile/headers-without-names", hasLinker, func(s clCalls) {
		s.Call("clCompileProgram", s.source(callee), 0, nil, nil, 1, s.programs(s.source("\n")), nil, nil, nil)
	}},
	{"compile/headers-without-count", hasLinker, func(s clCalls) {
		s.Call("clCompileProgram", s.source(callee), 0, nil, nil, 0, s.programs(s.source("\n")), s.texts("names", "a.h"), nil, nil)
	}},
	{"compile/data-without-callback", hasLinker, func(s clCalls) {
		s.Call("clCompileProgram", s.source(callee), 0, nil, nil, 0, nil, nil, nil, []int{0})
	}},

	{"link/no-inputs", hasLinker, func(s clCalls) { s.program("clLinkProgram", 0, nil, nil, 0, nil, nil, nil) }},
	{"link/count-without-inputs", hasLinker, func(s clCalls) { s.program("clLinkProgram", 0, nil, nil, 1, nil, nil, nil) }},
	{"link/count-without-devices", hasLinker, func(s clCalls) {
		s.program("clLinkProgram", 1, nil, nil, 1, s.programs(s.compiled(callee, "")), nil, nil)
	}},
	{"link/data-without-callback", hasLinker, func(s clCalls) {
		s.program("clLinkProgram", 0, nil, nil, 1, s.programs(s.compiled(callee, "")), nil, []int{0})
	}},

	{"query/unknown-name", hasCompiler, func(s clCalls) { s.askInto(aboutProgram, unknownName, 8) }},
	{"query/short-source", hasCompiler, func(s clCalls) { s.askInto(aboutProgram, "CL_PROGRAM_SOURCE", len(callee)) }},
	{"query/short-devices", hasCompiler, func(s clCalls) { s.askInto(aboutProgram, "CL_PROGRAM_DEVICES", 4) }},
	{"query/unknown-build-name", hasCompiler, func(s clCalls) { s.askInto(aboutBuild, unknownName, 8) }},
	{"query/short-status", hasCompiler, func(s clCalls) { s.askInto(aboutBuild, "CL_PROGRAM_BUILD_STATUS", 2) }},
}

// refusals has a test for each call, since a driver that does not check an argument may well crash on it.
func refusals() table {
	family := table{name: "invalid", spec: "OpenCL API: Program Objects"}
	for _, invalid := range invalidCalls {
		family.rows = append(family.rows, row{name: invalid.name, requires: []string{invalid.requires}, body: onOpenCL(func(s clCalls) {
			invalid.calls(s)
			last := s.Steps[len(s.Steps)-1]
			s.ExpectStatus("error", "CL_INVALID_VALUE")
			if last.Kind == script.Create {
				s.ExpectSame("no-program", "the program", script.Variable(last.Name), nil)
			}
		})})
	}
	return family
}

func (s clCalls) binaryList(binary any) script.Operand {
	return s.Array("binaries", "const unsigned char *", 8, binary)
}

func (s clCalls) loadBinary(lengths, binaries any) {
	s.program("clCreateProgramWithBinary", 1, opencl.Device.Address(), lengths, binaries, nil)
}

// askInto asks about a new program, with so many bytes of room between guard zones.
func (s clCalls) askInto(about func(script.Operand) clscript.Subject, name any, room int) {
	s.Ask(about(s.source(callee)), name, room, s.Memory("answer", "void", suites.Out(suites.Uint8, room)), nil)
}
