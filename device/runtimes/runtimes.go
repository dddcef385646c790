// Package runtimes is the one list of the runtimes that the program has.
package runtimes

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/internal/number"
)

// New makes every runtime, given the SYCL compiler that the user named. It loads nothing.
func New(syclCompiler string) []device.Runtime {
	return []device.Runtime{opencl.New(), cuda.New(), sycl.New(syclCompiler), vulkan.New()}
}

var all = New("")

// Names lists the legal values of --runtime.
func Names() []string {
	var names []string
	for _, runtime := range all {
		names = append(names, runtime.Traits().Name)
	}
	return names
}

// Backends lists the legal values of --backend.
func Backends() []string {
	var backends []string
	for _, runtime := range all {
		for _, backend := range runtime.Traits().Backends {
			if !slices.Contains(backends, backend) {
				backends = append(backends, backend)
			}
		}
	}
	return backends
}

// Traits describes a runtime. It panics on a name that no runtime has, since any default would be a guess.
func Traits(name string) *device.Traits {
	for _, runtime := range all {
		if traits := runtime.Traits(); traits.Name == name {
			return traits
		}
	}
	panic(fmt.Sprintf("there is no runtime %q", name))
}

// Spell is the name of a type in a runtime's kernel language.
func Spell(runtime string, typ number.Type) string {
	spelling, ok := Traits(runtime).Types[typ]
	if !ok {
		panic(fmt.Sprintf("the runtime %s has no type %s", runtime, typ))
	}
	return spelling
}
