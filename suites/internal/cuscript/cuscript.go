// Package cuscript adds to a script the runs of CUDA calls that many tests need.
package cuscript

import (
	"fmt"

	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

// Script is a script for CUDA's driver API and NVRTC. It releases at its end every object that its methods made.
type Script struct{ *suites.Script }

// New starts a script.
func New(t *suites.T) Script { return Script{t.NewScript(cuda.Constants)} }

var releases = map[string]string{
	"CUmodule": "cuModuleUnload", "CUlibrary": "cuLibraryUnload", "CUdeviceptr": "cuMemFree",
	"CUarray": "cuArrayDestroy", "CUtexObject": "cuTexObjectDestroy", "CUsurfObject": "cuSurfObjectDestroy",
}

// Object calls a function that makes an object through its first parameter. Leave that argument out.
func (s Script) Object(name, cType, function string, operands ...any) script.Operand {
	object := s.Declare(name, cType)
	s.Call(function, append([]any{object.Address()}, operands...)...)
	if release, isOwned := releases[cType]; isOwned {
		s.Own(object, release)
	}
	return object
}

// Buffer makes device memory that starts as a copy of host memory.
func (s Script) Buffer(contents *suites.Buffer) script.Operand {
	buffer := s.Object("buffer", "CUdeviceptr", "cuMemAlloc", len(contents.Bytes()))
	s.Write(buffer, contents)
	return buffer
}

// Write copies host memory to the device.
func (s Script) Write(to script.Operand, contents *suites.Buffer) {
	s.Call("cuMemcpyHtoDAsync", to, s.Memory("contents", "void", contents), len(contents.Bytes()), cuda.Stream)
}

// Read copies device memory to the host, and waits for it.
func (s Script) Read(from script.Operand, to *suites.Buffer) {
	s.Call("cuMemcpyDtoHAsync", s.Memory("result", "void", to), from, len(to.Bytes()), cuda.Stream)
	s.Call("cuStreamSynchronize", cuda.Stream)
}

// Kernel finds a kernel in a module.
func (s Script) Kernel(module script.Operand, name string) script.Operand {
	return s.Object("kernel", "CUfunction", "cuModuleGetFunction", module, script.Text(name))
}

// Launch runs so many blocks of one thread. An argument is a variable or an int.
func (s Script) Launch(kernel script.Operand, blocks int, arguments ...any) {
	pointers := make([]any, len(arguments))
	for i, argument := range arguments {
		switch argument := argument.(type) {
		case script.Operand:
			pointers[i] = argument.Address()
		case int:
			pointers[i] = s.Array("value", "int", 4, argument)
		default:
			panic(fmt.Sprintf("a %T is no kernel argument", argument))
		}
	}
	s.Call("cuLaunchKernel", kernel, blocks, 1, 1, 1, 1, 1, 0, cuda.Stream, s.Array("parameters", "void *", 8, pointers...), nil)
}
