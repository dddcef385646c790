package program

import (
	"strings"

	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/cuscript"
)

var modules = table{
	name: "module", spec: "CUDA Driver API: Module Management, Library Management and Execution Control",
	rows: []row{
		{name: "cubin", body: onCUDA(loadCompiled(cubin))},
		{name: "ptx", body: onCUDA(loadCompiled(ptx))},
		{name: "ptx-unoptimised", body: onCUDA(loadUnoptimised)},
		{name: "ptx-invalid", body: onCUDA(loadInvalidPTX)},
		{name: "library", body: onCUDA(loadLibrary)},
		{name: "missing-names", body: onCUDA(missingNames)},
		{name: "variables", body: onCUDA(moduleVariables)},
		{name: "variables-of-two", body: onCUDA(variablesOfTwoModules)},
		{name: "parameter-buffer", body: onCUDA(parameterBuffer)},
	},
}

// writtenPTX is of an old version and target, which every later driver must compile for its own device.
const writtenPTX = `.version 6.0
.target sm_50
.address_size 64
.visible .entry answer(.param .u64 out) {
  .reg .u64 %place;
  .reg .u32 %value;
  ld.param.u64 %place, [out];
  cvta.to.global.u64 %place, %place;
  mov.u32 %value, %ntid.x;
  mad.lo.u32 %value, %value, 40, 2;
  st.global.u32 [%place], %value;
  ret;
}
`

// requireOwnPTX skips a driver that is older than NVRTC, which need not read its PTX.
func (s cuCalls) requireOwnPTX() {
	trial := cuCalls{cuscript.New(s.T)}
	versions := []*suites.Buffer{ints(0), ints(0), ints(0)}
	trial.Call("cuDriverGetVersion", trial.Memory("driver", "int", versions[0]))
	trial.Call("nvrtcVersion", trial.Memory("major_version", "int", versions[1]), trial.Memory("minor_version", "int", versions[2]))
	trial.Run()
	s.T.Precondition("driver-reads-ptx", versions[0].At(0) >= 1000*versions[1].At(0)+10*versions[2].At(0), "the driver is older than NVRTC")
}

func loadCompiled(kind codeKind) func(cuCalls) {
	return func(s cuCalls) {
		if kind == ptx {
			s.requireOwnPTX()
		}
		s.expectAnswer("result", s.load(s.compiled(cuAnswering("*out = 41 + blockDim.x;"), kind).data), 42)
	}
}

func loadUnoptimised(s cuCalls) {
	s.expectAnswer("default", s.load(script.Text(writtenPTX)), 42)
	names, values := s.Array("option_names", "CUjit_option", 4, "CU_JIT_OPTIMIZATION_LEVEL"), s.Array("option_values", "void *", 8, nil)
	s.expectAnswer("level-0", s.Object("module", "CUmodule", "cuModuleLoadDataEx", script.Text(writtenPTX), 1, names, values), 42)
}

func loadInvalidPTX(s cuCalls) {
	log, options := s.errorLog()
	broken := strings.Replace(writtenPTX, "mov.u32 %value", "mov.u32 "+errorWord, 1)
	s.Object("module", "CUmodule", "cuModuleLoadDataEx", append([]any{script.Text(broken)}, options...)...)
	s.ExpectStatus("error", "CUDA_ERROR_INVALID_PTX")
	s.ExpectWord("log", log, errorWord)
	s.expectAnswer("loaded-afterwards", s.load(script.Text(writtenPTX)), 42)
}

func loadLibrary(s cuCalls) {
	library := s.Object("library", "CUlibrary", "cuLibraryLoadData", s.compiled(cuAnswering("*out = 42;"), cubin).data, nil, nil, 0, nil, nil, 0)
	kernel := s.Object("library_kernel", "CUkernel", "cuLibraryGetKernel", library, script.Text("answer"))
	s.expectOutput("result", s.Object("kernel", "CUfunction", "cuKernelGetFunction", kernel), 42)
	s.Object("library_kernel", "CUkernel", "cuLibraryGetKernel", library, script.Text("answe"))
	s.ExpectStatus("missing-kernel", "CUDA_ERROR_NOT_FOUND")
}

func missingNames(s cuCalls) {
	module := s.load(script.Text(writtenPTX))
	s.Kernel(module, "answe")
	s.ExpectStatus("kernel", "CUDA_ERROR_NOT_FOUND")
	s.variable(module, "nothing", nil)
	s.ExpectStatus("variable", "CUDA_ERROR_NOT_FOUND")
}

// variable finds a variable, whose memory is the module's. Size points to room for its size, or is nil.
func (s cuCalls) variable(module script.Operand, name string, size any) script.Operand {
	address := s.Declare("variable", "CUdeviceptr")
	s.Call("cuModuleGetGlobal", address.Address(), size, module, script.Text(name))
	return address
}

func moduleVariables(s cuCalls) {
	module := s.load(s.compiled(cuSource("variables"), cubin).data)
	s.expectOutput("initial-values", s.Kernel(module, "given_values"), 6, 0, 70000, 7, 0, 20)
	count := s.Kernel(module, "count")
	s.expectOutput("first-launch", count, 6, 101)
	s.expectOutput("second-launch", count, 7, 102)

	size := suites.Out(suites.Uint64, 1)
	table := s.variable(module, "table", s.Memory("size", "size_t", size))
	s.ExpectValue("size", "the size of the variable", size, suites.Exactly(12))
	s.expectInts("read-by-host", s.variable(module, "counter", nil), 7)
	s.Write(table, ints(1, 2, 3))
	s.expectOutput("written-by-host", s.Kernel(module, "given_values"), 6, 0, 70000, 7, 0, 2)
}

func variablesOfTwoModules(s cuCalls) {
	image := s.compiled(cuSource("variables"), cubin).data
	first, second := s.Kernel(s.load(image), "count"), s.Kernel(s.load(image), "count")
	s.expectOutput("first", first, 6, 101)
	s.expectOutput("second", second, 6, 101)
	s.expectOutput("first-again", first, 7, 102)
}

// parameterBuffer passes all arguments as one block, which the caller lays out.
func parameterBuffer(s cuCalls) {
	const text = "extern \"C\" __global__ void answer(char small, int *out, long long wide) { *out = small + (wide >> 32); }\n"
	kernel, out := s.Kernel(s.load(s.compiled(text, cubin).data), "answer"), s.Buffer(ints(0))
	block := s.Array("block", "uint64_t", 8, 2, out, 40<<32)
	extra := s.Array("extra", "void *", 8, "CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT", block, "CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT", []int{24}, nil)
	s.Call("cuLaunchKernel", kernel, 1, 1, 1, 1, 1, 1, 0, cuda.Stream, nil, extra)
	s.expectInts("result", out, 42)
}
