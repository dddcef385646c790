package cuda

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/script"
)

// The variables that a script has on CUDA.
var (
	Stream = script.Variable("stream")
	// RealTarget and VirtualTarget are NVRTC's options for the device's machine code and for its PTX.
	RealTarget    = script.Variable("real_target")
	VirtualTarget = script.Variable("virtual_target")
)

// Constants gives a script the names of the headers.
var Constants = api.Constants

// The structs that a script can make.
var (
	ArrayDescription    = api.ArrayDescription
	Copy3D              = api.Copy3D
	ResourceDescription = api.ResourceDescription
	TextureDescription  = api.TextureDescription
)

// DeviceRuntime is the path of libcudadevrt.a in the toolkit that compiles for a device, or "" if that has none.
func DeviceRuntime(info *device.Info) (string, error) {
	wanted, err := needsOf(info)
	if err != nil {
		return "", err
	}
	c, err := compilerFor(wanted)
	if err != nil {
		return "", err
	}
	return c.toolkit.DeviceRuntime(), nil
}

// runScript calls the functions of the driver and of NVRTC that api.Symbols lists.
func (g *gpu) runScript(s *script.Script) error {
	var module api.Module
	if s.Program != nil {
		built, isOwn := s.Program.(*program)
		if !isOwn {
			return errors.New("the program was not built by a CUDA device")
		}
		module = built.module
	}
	c, err := compilerFor(g.needs)
	if err != nil {
		return err
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	target := func(kind string) uintptr {
		option := fmt.Appendf(nil, "--gpu-architecture=%s_%d\x00", kind, g.needs.generation)
		pinner.Pin(&option[0])
		return uintptr(unsafe.Pointer(&option[0]))
	}
	return g.withQueue(func(q *queue) error {
		return s.Run(script.API{
			Variables: map[string]uintptr{
				Stream.Name: uintptr(q.stream), script.Built.Name: uintptr(module),
				RealTarget.Name: target("sm"), VirtualTarget.Name: target("compute"),
			},
			Invoke: func(function string, words []uintptr) (uintptr, error) {
				if isOfNVRTC(function) {
					return invoke(c.toolkit.NVRTC, function, words)
				}
				return invoke(g.library, function, words)
			},
			Failure: func(function string, status int32, _ bool) error {
				if isOfNVRTC(function) {
					return &device.APIError{Call: function, Code: int(status), Name: c.nvrtc.GetErrorString(status)}
				}
				return g.cu.Failure(function, status)
			},
			Drain: func() error { return g.cu.StreamSynchronize(q.stream) },
		})
	})
}

func isOfNVRTC(function string) bool { return strings.HasPrefix(function, "nvrtc") }

func invoke(library, function string, words []uintptr) (uintptr, error) {
	address, err := api.Find(library, function)
	if err != nil {
		return 0, err
	}
	result, _, _ := purego.SyscallN(address, words...)
	return result, nil
}
