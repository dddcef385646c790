package cli

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/repro"
	"github.com/conformance/conformance/internal/selfcheck"
	"github.com/conformance/conformance/suites"
)

func newProgram(all []suites.Suite) *harness.Program {
	return &harness.Program{
		Suites: all,
		Hooks:  map[string]harness.Hook{selfcheck.HookName: selfcheck.Plant, repro.HookName: repro.Hook},
		Runtimes: func(syclCompiler string) []device.Runtime {
			return []device.Runtime{opencl.New(), cuda.New(), sycl.New(syclCompiler)}
		},
	}
}
