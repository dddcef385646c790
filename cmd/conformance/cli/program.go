package cli

import (
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/repro"
	"github.com/conformance/conformance/internal/selfcheck"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/kernelfile"
)

func newProgram(all []suites.Suite) *harness.Program {
	return &harness.Program{
		Suites:    all,
		Hooks:     map[string]harness.Hook{selfcheck.HookName: selfcheck.Plant, repro.HookName: repro.Hook, repro.ReduceHookName: repro.ReduceHook},
		Runtimes:  runtimes.New,
		FileSuite: kernelfile.Suite,
	}
}
