package program

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/cuscript"
)

// cuCalls is a script with the steps that tests of CUDA's programs share.
type cuCalls struct{ cuscript.Script }

// onCUDA makes a test's body from a function that writes its script.
func onCUDA(write func(cuCalls)) func(*suites.T) {
	return func(t *suites.T) {
		s := cuCalls{cuscript.New(t)}
		write(s)
		s.Run()
	}
}

// cuAnswering is the source of a kernel named answer, with a body that stores to out.
func cuAnswering(body string) string {
	return "extern \"C\" __global__ void answer(int *out) { " + body + " }\n"
}

// cuSource is the text of one of the suite's CUDA files.
func cuSource(name string) string { return kernels.File(device.CUDA, name, nil).Text }

// codeKind is what NVRTC makes, as it is spelt in the names of its functions.
type codeKind string

const (
	ptx   codeKind = "PTX"
	cubin codeKind = "CUBIN"
)

// code is compiled code in host memory, with its size.
type code struct {
	kind       codeKind
	data, size any
}

func (s cuCalls) source(text string, headers ...header) script.Operand {
	var texts, names []any
	for _, h := range headers {
		texts, names = append(texts, script.Text(h.text)), append(names, script.Text(h.name))
	}
	var textList, nameList any
	if len(headers) > 0 {
		textList, nameList = s.Array("headers", "const char *", 8, texts...), s.Array("names", "const char *", 8, names...)
	}
	return s.Object("program", "nvrtcProgram", "nvrtcCreateProgram", script.Text(text), script.Text("source.cu"), len(headers), textList, nameList)
}

func (s cuCalls) compile(program script.Operand, kind codeKind, options ...string) {
	operands := []any{map[codeKind]script.Operand{ptx: cuda.VirtualTarget, cubin: cuda.RealTarget}[kind]}
	for _, option := range options {
		operands = append(operands, script.Text(option))
	}
	s.Call("nvrtcCompileProgram", program, len(operands), s.Array("options", "const char *", 8, operands...))
}

// code takes the result of a compilation.
func (s cuCalls) code(program script.Operand, kind codeKind) code {
	size := s.Declare("size", "size_t")
	s.Call("nvrtcGet"+string(kind)+"Size", program, size.Address())
	data := s.Allocate("compiled", "char", size)
	s.Call("nvrtcGet"+string(kind), program, data)
	return code{kind, data, size}
}

func (s cuCalls) compiled(text string, kind codeKind, options ...string) code {
	program := s.source(text)
	s.compile(program, kind, options...)
	made := s.code(program, kind)
	s.destroy(program)
	return made
}

func (s cuCalls) destroy(program script.Operand) { s.Call("nvrtcDestroyProgram", program.Address()) }

func (s cuCalls) load(image any) script.Operand {
	return s.Object("module", "CUmodule", "cuModuleLoadData", image)
}

func (s cuCalls) expectInts(subCase string, memory script.Operand, values ...int) {
	actual := suites.Out(suites.Int32, len(values))
	s.Read(memory, actual)
	s.Check(subCase, func() { compareInts(s.T, actual, values) })
}

// expectOutput runs one thread of a kernel whose only argument is for its results.
func (s cuCalls) expectOutput(subCase string, kernel script.Operand, values ...int) {
	out := s.Buffer(suites.Out(suites.Int32, len(values)))
	s.Launch(kernel, 1, out)
	s.expectInts(subCase, out, values...)
}

func (s cuCalls) expectAnswer(subCase string, module script.Operand, values ...int) {
	s.expectOutput(subCase, s.Kernel(module, "answer"), values...)
}

// errorLog gives the count, names and values of the options by which the driver's compiler and linker write their errors.
func (s cuCalls) errorLog() (log suites.StringResult, options []any) {
	log = s.NewString("the error log")
	names := s.Array("option_names", "CUjit_option", 4, "CU_JIT_ERROR_LOG_BUFFER", "CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES")
	return log, []any{2, names, s.Array("option_values", "void *", 8, log.Operand, suites.StringRoom-1)}
}
