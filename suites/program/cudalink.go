package program

import (
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

var cudaLinking = table{
	name: "link", spec: "CUDA Driver API: Module Management, cuLinkCreate", requires: []string{hasLinker},
	rows: []row{
		{name: "cubins", body: onCUDA(linkCode(cubin))},
		{name: "cubin-and-ptx", body: onCUDA(linkCode(ptx))},
		{name: "undefined-function", body: onCUDA(linkUndefinedCode)},
	},
}

const relocatable = "--relocatable-device-code=true"

var cuCaller = "extern __device__ int shared_value;\n__device__ int scale(int);\nstatic __device__ int own = 1;\n" +
	cuAnswering("out[0] = scale(7); out[1] = shared_value; out[2] = ++own;")

const cuCallee = "__device__ int shared_value = 5;\nstatic __device__ int own = 2;\n__device__ int scale(int x) { return ++own * x; }\n"

// link ends with the call that completes the link. The image lives as long as the script.
// Libraries are the paths of static ones.
func (s cuCalls) link(libraries []string, inputs ...code) (image script.Operand, log suites.StringResult) {
	log, options := s.errorLog()
	linker := s.Declare("linker", "CUlinkState")
	s.Call("cuLinkCreate", append(options, linker.Address())...)
	s.Own(linker, "cuLinkDestroy")
	for _, input := range inputs {
		s.Call("cuLinkAddData", linker, "CU_JIT_INPUT_"+string(input.kind), input.data, input.size, script.Text("input"), 0, nil, nil)
	}
	for _, path := range libraries {
		s.Call("cuLinkAddFile", linker, "CU_JIT_INPUT_LIBRARY", script.Text(path), 0, nil, nil)
	}
	image = s.Declare("image", "void *")
	s.Call("cuLinkComplete", linker, image.Address(), s.Declare("size", "size_t").Address())
	return image, log
}

func linkCode(second codeKind) func(cuCalls) {
	return func(s cuCalls) {
		if second == ptx {
			s.requireOwnPTX()
		}
		image, _ := s.link(nil, s.compiled(cuCaller, cubin, relocatable), s.compiled(cuCallee, second, relocatable))
		s.expectAnswer("result", s.load(image), 21, 5, 2)
	}
}

// linkUndefinedCode accepts any error, since the API names none for this.
func linkUndefinedCode(s cuCalls) {
	_, log := s.link(nil, s.compiled(cuCaller, cubin, relocatable))
	s.ExpectValue("error", "the status of cuLinkComplete", s.Status(), suites.Between(1, 1<<31))
	s.ExpectWord("log", log, "scale")
}
