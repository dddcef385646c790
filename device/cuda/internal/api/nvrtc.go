package api

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/bind"
)

// Program is an nvrtcProgram.
type Program uintptr

// NVRTC is the run-time compiler. A failure is a *device.APIError.
type NVRTC struct {
	Version        func(major, minor *int32) error                                                      `c:"nvrtcVersion"`
	GetArchCount   func(count *int32) error                                                             `c:"nvrtcGetNumSupportedArchs"`
	GetArchs       func(generations []int32) error                                                      `c:"nvrtcGetSupportedArchs"`
	GetErrorString func(code int32) string                                                              `c:"nvrtcGetErrorString"`
	CreateProgram  func(program *Program, text, name string, count int32, headers, names []*byte) error `c:"nvrtcCreateProgram"`
	DestroyProgram func(program *Program) error                                                         `c:"nvrtcDestroyProgram"`
	CompileProgram func(program Program, count int32, options []*byte) error                            `c:"nvrtcCompileProgram"`
	GetLogSize     func(program Program, size *uint) error                                              `c:"nvrtcGetProgramLogSize"`
	GetLog         func(program Program, log []byte) error                                              `c:"nvrtcGetProgramLog"`
	GetCUBINSize   func(program Program, size *uint) error                                              `c:"nvrtcGetCUBINSize"`
	GetCUBIN       func(program Program, image []byte) error                                            `c:"nvrtcGetCUBIN"`
}

// LoadNVRTC loads the compiler's library.
func LoadNVRTC(library string) (*NVRTC, error) {
	n := new(NVRTC)
	return n, bind.Load(library, n, func(call string, code int32) error {
		return &device.APIError{Call: call, Code: int(code), Name: n.GetErrorString(code)}
	})
}
