package program

import (
	"fmt"

	"github.com/conformance/conformance/device/script"
)

var runtimeCompiling = table{
	name: "compile", spec: "NVRTC User Guide: Compilation, and Supported Compile Options",
	rows: []row{
		{name: "failure", body: onCUDA(failedCompilation)},
		{name: "unknown-option", body: onCUDA(unknownCompileOption)},
		{name: "headers", body: onCUDA(namedHeaders)},
		{name: "macros", body: onCUDA(optionsForMacros)},
		{name: "arithmetic-options", body: onCUDA(optionsForArithmetic(1, 2))},
		// One source for both options catches a cache whose key leaves them out.
		{name: "options-changed", body: onCUDA(optionsForArithmetic(3, 3))},
		{name: "lowered-name", body: onCUDA(loweredName)},
	},
}

func failedCompilation(s cuCalls) {
	program := s.source(brokenSource)
	s.compile(program, cubin)
	s.ExpectStatus("error", "NVRTC_ERROR_COMPILATION")
	// A log of one error is far shorter than the room for a string.
	log := s.NewString("the log")
	s.Call("nvrtcGetProgramLog", program, log.Operand)
	s.ExpectWord("log", log, errorWord)
	s.destroy(program)
}

func unknownCompileOption(s cuCalls) {
	program := s.source(cuAnswering(""))
	s.compile(program, cubin, "--no-such-option")
	s.ExpectStatus("error", "NVRTC_ERROR_INVALID_OPTION")
	s.destroy(program)
}

func namedHeaders(s cuCalls) {
	program := s.source("#include \"outer.h\"\n#include <folder/angled.h>\n"+cuAnswering("out[0] = OUTER; out[1] = twice(4);"),
		header{"unused.h", brokenSource},
		header{"inner.h", "#define INNER 10\n"},
		header{"outer.h", "#include \"inner.h\"\n#define OUTER (INNER + 1)\n"},
		header{"folder/angled.h", "__device__ int twice(int x) { return 2 * x; }\n"})
	s.compile(program, cubin)
	s.expectAnswer("result", s.load(s.code(program, cubin).data), 11, 8)
	s.destroy(program)
}

func optionsForMacros(s cuCalls) {
	text := "#ifndef GONE\n#define GONE 4\n#endif\n" + cuAnswering("out[0] = BARE; out[1] = SUM * 2; out[2] = GONE; out[3] = __cplusplus;")
	made := s.compiled(text, cubin, "-DBARE", "--define-macro=SUM=1+2", "-DGONE=9", "-UGONE", "--std=c++14")
	s.expectAnswer("result", s.load(made.data), 1, 5, 4, 201402)
}

// optionsForArithmetic checks the options that demand something: flushing denormals or not, and not fusing.
// The kernel for each option also stores a mark, by which its source may differ from the other's.
func optionsForArithmetic(keepingMark, flushingMark int) func(cuCalls) {
	const denormal, half, onePlus = 0x400, 0x3F000000, 0x3F800001
	// The square of onePlus is this, and 2^-46 more, which only a fused operation keeps.
	const minusRoundedSquare = -0x80000000 + 0x3F800002
	const text = "extern \"C\" __global__ void answer(float *v) { v[0] = v[0] * v[1]; v[1] = v[2] * v[2] + v[3]; v[2] = __int_as_float(%d); }\n"
	return func(s cuCalls) {
		for _, choice := range []struct {
			option        string
			product, mark int
		}{{"--ftz=false", denormal / 2, half + keepingMark}, {"--ftz=true", 0, half + flushingMark}} {
			made := s.compiled(fmt.Sprintf(text, choice.mark), cubin, choice.option, "--fmad=false")
			values := s.Buffer(ints(denormal, half, onePlus, minusRoundedSquare))
			s.Launch(s.Kernel(s.load(made.data), "answer"), 1, values)
			s.expectInts(choice.option, values, choice.product, 0, choice.mark)
		}
	}
}

func loweredName(s cuCalls) {
	program := s.source("namespace space { template <int N> __global__ void store(int *out) { *out = N; } }\n")
	expression := script.Text("space::store<42>")
	s.Call("nvrtcAddNameExpression", program, expression)
	s.compile(program, cubin)
	name := s.Declare("name", "const char *")
	s.Call("nvrtcGetLoweredName", program, expression, name.Address())
	s.expectOutput("result", s.Object("kernel", "CUfunction", "cuModuleGetFunction", s.load(s.code(program, cubin).data), name), 42)
	s.destroy(program)
}
