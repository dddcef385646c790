package program

import (
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

const globalVariables = "__opencl_c_program_scope_global_variables"

var variables = table{
	name: "variable", spec: "OpenCL C: Address Space Qualifiers, Usage for Declaration Scopes and Variable Types", requires: []string{hasCompiler},
	rows: []row{
		{name: "constant", body: onOpenCL(constantVariables)},
		withGlobals("initial-values", initialValues),
		withGlobals("kept-between-kernels", variablesAreKept),
		withGlobals("own-to-each-program", variablesOfTwoPrograms),
		withGlobals("from-binary", variablesFromBinary),
		withGlobals("linked", linkedVariables, hasLinker),
	},
}

func withGlobals(name string, write func(clCalls), requires ...string) row {
	return row{name: name, requires: append(requires, since20(globalVariables)), verifies: []string{globalVariables}, body: onOpenCL(write)}
}

func constantVariables(s clCalls) {
	s.expectAnswer("result", s.built(clSource("constants"), ""), -3, 6, 0, 'b', 70000, 9, 3, 5, 8, 0)
}

func (s clCalls) builtWithVariables() script.Operand {
	return s.built(clSource("variables"), newestLanguage(s.T.Info))
}

func initialValues(s clCalls) {
	program := s.builtWithVariables()
	s.expectOutput("given", s.Kernel(program, "given_values"), -3, 6, 70000, 9, 3, 0)
	s.expectOutput("zero", s.Kernel(program, "zero_values"), 0, 0, 1)
	s.expectOutput("pointers", s.Kernel(program, "pointers"), 7, 77)
	// A compiler may fold the other variables, but not the array that kernels index.
	size := s.Number(aboutBuild(program), "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", suites.Uint64)
	s.ExpectValue("total-size", "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", size, suites.Between(4*slotCount, 1<<32))
}

// slotCount is the length of the array slots in variables.cl.
const slotCount = 256

func variablesAreKept(s clCalls) {
	program := s.builtWithVariables()
	count := s.Kernel(program, "count")
	s.expectOutput("first-launch", count, 6, 101)
	s.expectOutput("second-launch", count, 7, 102)
	s.Release(count)
	s.expectOutput("new-kernel", s.Kernel(program, "count"), 8, 103)

	out := s.output(slotCount)
	s.Launch(s.Kernel(program, "fill_slots"), slotCount, 5)
	s.Launch(s.Kernel(program, "read_slots"), slotCount, out)
	s.expectInts("other-kernel", out, sequence(slotCount, func(i int) int { return 5*i + slotCount })...)
}

func variablesOfTwoPrograms(s clCalls) {
	first, second := s.Kernel(s.builtWithVariables(), "count"), s.Kernel(s.builtWithVariables(), "count")
	s.expectOutput("first", first, 6, 101)
	s.expectOutput("second", second, 6, 101)
	s.expectOutput("first-again", first, 7, 102)
}

// variablesFromBinary checks that a binary holds the initial values, and not those of the time when it was saved.
func variablesFromBinary(s clCalls) {
	original := s.builtWithVariables()
	s.expectOutput("original", s.Kernel(original, "count"), 6, 101)
	program := s.reload("loaded", original)
	s.build(program, newestLanguage(s.T.Info))
	s.expectOutput("result", s.Kernel(program, "count"), 6, 101)
}

func linkedVariables(s clCalls) {
	language := newestLanguage(s.T.Info)
	user := s.compiled("extern global int shared;\nstatic global int own = 10;\nint next(void);\n"+answering("++shared", "next()", "++own"), language)
	owner := s.compiled("global int shared = 1;\nstatic global int own = 100;\nint next(void) { return shared + ++own; }\n", language)
	program := s.link("", user, owner)
	s.expectAnswer("first-launch", program, 2, 103, 11)
	s.expectAnswer("second-launch", program, 3, 105, 12)
}
