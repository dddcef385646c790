package program

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

//go:embed modules
var moduleFiles embed.FS

const ilExtension = "cl_khr_il_program"

func intermediate() table {
	specialising := []string{"opencl-2.2", "!lacks-int64"}
	rows := []row{
		{name: "query", body: onOpenCL(queryModule)},
		{name: "extension-function", requires: []string{ilExtension}, body: onOpenCL(loadThroughExtension)},
		{name: "invalid", body: onOpenCL(invalidModules)},
		{name: "binary", body: onOpenCL(reloadModule)},
		{name: "link", requires: []string{hasLinker}, body: onOpenCL(linkModules)},
		{name: "link-once", requires: []string{hasLinker, "cl_khr_spirv_linkonce_odr"}, body: onOpenCL(linkOnce)},
		{name: "capabilities", requires: []string{"cl_khr_spirv_queries"}, body: onOpenCL(listedCapabilities)},
		{name: "intel-shuffle", requires: []string{"cl_intel_spirv_subgroups"}, body: onOpenCL(intelShuffle)},
		{name: "constants/default", requires: []string{"!lacks-int64"}, body: onOpenCL(defaultConstants)},
		{name: "constants/set", requires: specialising, body: onOpenCL(setConstants)},
		{name: "constants/set-again", requires: specialising, body: onOpenCL(resetConstants)},
		{name: "constants/invalid", requires: specialising, body: onOpenCL(invalidConstants)},
	}
	for minor := range 7 {
		rows = append(rows, row{
			name: fmt.Sprint("version/1.", minor), requires: []string{fmt.Sprint("spirv-1.", minor)},
			body: onOpenCL(func(s clCalls) { s.expectSums(s.builtModule("loop", minor)) }),
		})
	}
	return table{
		name: "spirv", spec: "OpenCL API: Creating Program Objects, and Setting SPIR-V Specialization Constants; OpenCL SPIR-V Environment",
		requires: []string{hasCompiler, "spirv-1.0 || " + ilExtension}, rows: rows,
	}
}

// moduleBytes assembles one of the suite's modules for the device.
// Pairs gives values to those of the text's placeholders that do not depend on the device.
func (s clCalls) moduleBytes(name string, minor int, pairs ...string) *suites.Buffer {
	addressing := []string{"$BITS", "32", "$SIZE_CAPABILITY", "", "$SIZE_TYPE", "", "$NARROW %u32 %wide", "OpIAdd %u32 %wide %zero"}
	if s.T.Ask(device.Query{Name: "CL_DEVICE_ADDRESS_BITS"}) == 64 {
		addressing = []string{"$BITS", "64", "$SIZE_CAPABILITY", "OpCapability Int64", "$SIZE_TYPE", "%u64 = OpTypeInt 64 0", "$NARROW", "OpUConvert"}
	}
	text, err := moduleFiles.ReadFile("modules/" + name + ".spvasm")
	s.T.Must(err)
	module, err := assemble(strings.NewReplacer(append(pairs, addressing...)...).Replace(string(text)), minor)
	if err != nil {
		panic(err)
	}
	words := suites.In(suites.Uint32, make([]uint64, len(module)/4))
	copy(words.Bytes(), module)
	return words
}

func (s clCalls) loadIL(module, size any) script.Operand {
	if s.T.Info.Has("opencl-2.1") {
		return s.program("clCreateProgramWithIL", module, size)
	}
	return s.program("clCreateProgramWithILKHR", module, size)
}

func (s clCalls) module(name string, minor int, pairs ...string) script.Operand {
	words := s.moduleBytes(name, minor, pairs...)
	return s.loadIL(s.Memory("module", "void", words), len(words.Bytes()))
}

func (s clCalls) builtModule(name string, minor int) script.Operand {
	program := s.module(name, minor)
	s.build(program, "")
	return program
}

func (s clCalls) compiledModule(name string, pairs ...string) script.Operand {
	program := s.module(name, 0, pairs...)
	s.compile(program, "")
	return program
}

// expectSums runs the kernel of loop.spvasm.
func (s clCalls) expectSums(program script.Operand) {
	const items = 20
	out := s.output(items)
	s.Launch(s.Kernel(program, "sums"), items, out)
	s.expectInts("result", out, sequence(items, func(i int) int { return max(2, i*(i-1)/2) })...)
}

func queryModule(s clCalls) {
	words := s.moduleBytes("loop", 0)
	size := len(words.Bytes())
	program := s.loadIL(s.Memory("module", "void", words), size)
	s.expectBuildStatus("status", program, "CL_BUILD_NONE")
	s.expectNoKernel("kernel", program)
	// The options of the preprocessor are ignored.
	s.build(program, "-D UNUSED=1")
	s.ExpectNumber("argument-count", aboutKernel(s.Kernel(program, "sums")), "CL_KERNEL_NUM_ARGS", suites.Uint32, 1)

	given, givenSize := suites.Out(suites.Uint32, words.Len()), suites.Out(suites.Uint64, 1)
	s.Ask(aboutProgram(program), "CL_PROGRAM_IL", size, s.Memory("il", "void", given), s.Memory("size", "size_t", givenSize))
	s.ExpectValue("il-size", "the size of CL_PROGRAM_IL", givenSize, suites.Exactly(uint64(size)))
	s.Check("il", func() { compareInts(s.T, given, sequence(words.Len(), func(i int) int { return int(words.At(i)) })) })

	noSize := suites.Out(suites.Uint64, 1)
	s.Ask(aboutProgram(s.source(callee)), "CL_PROGRAM_IL", 0, nil, s.Memory("size", "size_t", noSize))
	s.ExpectValue("il-of-source", "the size of CL_PROGRAM_IL for a program from source", noSize, suites.Exactly(0))
}

func loadThroughExtension(s clCalls) {
	words := s.moduleBytes("loop", 0)
	program := s.program("clCreateProgramWithILKHR", s.Memory("module", "void", words), len(words.Bytes()))
	s.build(program, "")
	s.expectSums(program)
}

func invalidModules(s clCalls) {
	module := s.Memory("module", "void", s.moduleBytes("loop", 0))
	s.loadIL(nil, 20)
	s.ExpectStatus("null", "CL_INVALID_VALUE")
	s.loadIL(module, 0)
	s.ExpectStatus("empty", "CL_INVALID_VALUE")
	const garbage = "These 32 bytes are not a module."
	s.loadIL(script.Text(garbage), len(garbage))
	s.ExpectStatus("garbage", "CL_INVALID_VALUE")
}

func reloadModule(s clCalls) {
	program := s.reload("loaded", s.builtModule("loop", 0))
	s.build(program, "")
	s.expectSums(program)
}

func linkModules(s clCalls) {
	exporter := s.compiledModule("callee", "$EXTENSION", "", "$LINKAGE", "Export")
	s.expectAnswer("result", s.link("", s.compiledModule("caller"), exporter), 21)
}

func linkOnce(s clCalls) {
	definition := func() script.Operand {
		return s.compiledModule("callee", "$EXTENSION", `OpExtension "SPV_KHR_linkonce_odr"`, "$LINKAGE", "LinkOnceODR")
	}
	s.expectAnswer("result", s.link("", s.compiledModule("caller"), definition(), definition()), 21)
}

func intelShuffle(s clCalls) {
	const items = 64
	out := s.output(items)
	s.Launch(s.Kernel(s.builtModule("shuffle", 0), "mirror"), items, out)
	s.expectInts("result", out, slices.Repeat([]int{7}, items)...)
}

// spirvCapabilities is CL_DEVICE_SPIRV_CAPABILITIES_KHR, which older headers lack.
const spirvCapabilities = 0x12BB

func listedCapabilities(s clCalls) {
	const room = 1024
	list := s.Memory("capabilities", "void", suites.In(suites.Uint32, make([]uint64, room)))
	s.Ask(clscript.About("clGetDeviceInfo", opencl.Device), spirvCapabilities, 4*room, list, nil)
	required := []string{"Addresses", "Kernel", "Linkage", "Int8", "Int16"}
	if s.T.Info.Has("aspect-fp64") {
		required = append(required, "Float64")
	}
	for _, name := range required {
		matches := suites.Out(suites.Int64, 1)
		s.Count(s.Memory("matches", "int64_t", matches), list, 4*room, s.Array("capability", "cl_uint", 4, int(enumerants[name])), 4, 4)
		s.ExpectValue(name, "how often the capability "+name+" is listed", matches, suites.Between(1, room))
	}
}

// constantsWith gives the results of constants.spvasm where only its 32-bit integer may have been set.
func constantsWith(word int) []int { return []int{11, 22, word, 44, 0x3F800000, 1, 0, word + 5, word} }

func (s clCalls) specialise(program script.Operand, id int, typ suites.Type, bits uint64) {
	s.Call("clSetProgramSpecializationConstant", program, id, typ.Size(), s.Memory("value", "void", suites.Scalar(typ, bits)))
}

func defaultConstants(s clCalls) {
	s.expectAnswer("result", s.builtModule("constants", 0), constantsWith(33)...)
}

func setConstants(s clCalls) {
	program := s.module("constants", 0)
	s.specialise(program, 1, suites.Uint8, 0xF1)
	s.specialise(program, 2, suites.Uint16, 0xF234)
	s.specialise(program, 3, suites.Uint32, 1)
	s.specialise(program, 3, suites.Uint32, 0x12345678)
	s.specialise(program, 4, suites.Uint64, 0x7654321000000001)
	s.specialise(program, 5, suites.Float, 0x40490FDB)
	s.specialise(program, 6, suites.Uint8, 0)
	// Any value but zero is true.
	s.specialise(program, 7, suites.Uint8, 2)
	s.build(program, "")
	s.expectAnswer("result", program, 0xF1, 0xF234, 0x12345678, 0x76543210, 0x40490FDB, 0, 1, 0x12345678+5, 0x12345678)
}

// resetConstants catches a cache whose key leaves out the constants.
func resetConstants(s clCalls) {
	program := s.module("constants", 0)
	for _, word := range []int{100, 200} {
		s.specialise(program, 3, suites.Uint32, uint64(word))
		s.build(program, "")
		s.expectAnswer(fmt.Sprint(word), program, constantsWith(word)...)
	}
	s.expectAnswer("other-program", s.builtModule("constants", 0), constantsWith(33)...)
}

func invalidConstants(s clCalls) {
	program := s.module("constants", 0)
	s.specialise(program, 99, suites.Uint32, 1)
	s.ExpectStatus("unknown-id", "CL_INVALID_SPEC_ID")
	s.specialise(program, 3, suites.Uint16, 1)
	s.ExpectStatus("wrong-size", "CL_INVALID_VALUE")
	s.Call("clSetProgramSpecializationConstant", program, 3, 4, nil)
	s.ExpectStatus("null-value", "CL_INVALID_VALUE")
	s.specialise(s.source(callee), 3, suites.Uint32, 1)
	s.ExpectStatus("program-from-source", "CL_INVALID_PROGRAM")
}
