package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

type buildCommand struct {
	selection
	targets []string
	isolate bool
	outputs reports.Files
}

func newBuildCommand(program *harness.Program) *cobra.Command {
	var f buildCommand
	command := &cobra.Command{
		Use:   "build --bundle DIR [--target TARGET]...",
		Short: "Build the suites' SYCL programs here, for a machine that has no compiler",
		Long: `Build the selected tests' SYCL programs into a bundle, from which run --bundle takes them.

A target is the file that devices --json wrote on the machine that will run the tests, or a name:
sm_90, gfx942, intel_gpu and the like. Without a target, the bundle gets only what devices --bundle needs.
A test passes if its programs were built. One that fails to build fails from the bundle in the same way.`,
		Example: `  conformance build --bundle programs --target sm_90 --suite sort
  conformance run --bundle programs --runtime sycl --suite sort`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return f.build(command, program) },
	}
	f.register(command, program)
	f.registerWork(command)
	flags := command.Flags()
	registerOutputs(flags, &f.outputs)
	flags.StringArrayVar(&f.targets, "target", nil, "a file from devices --json, or a name such as sm_90; may be repeated")
	flags.BoolVar(&f.isolate, "isolate", false, "give each test a program of its own")
	flags.Lookup("bundle").Usage = "the folder to build into, which may hold earlier builds"
	for _, name := range append([]string{"via"}, fileFlagNames...) {
		flags.Lookup(name).Hidden = true
	}
	return command
}

func (f *buildCommand) check(command *cobra.Command, program *harness.Program) error {
	if f.options.Bundle == "" {
		return errors.New("name the folder to build into with --bundle")
	}
	if f.options.Jobs < 1 || f.options.ViaSPIRV {
		return errors.New("-j must be at least 1, and --via is for OpenCL")
	}
	needTarget := givenFlags(command, "suite", "test", "filter", "filter-out", "label-filter", "level", "rerun-failed", "shard", "json", "junit", "html")
	if len(f.targets) == 0 && needTarget != nil {
		return fmt.Errorf("%s needs a --target to build the tests for", needTarget[0])
	}
	inputs := slices.Concat(f.expect, f.targets, []string{f.rerunFailed})
	if err := cmp.Or(f.selection.check(command, program, nil), f.outputs.Check(inputs...)); err != nil {
		return err
	}
	return f.outputs.Invalidate("the build was killed before it wrote its reports", inputs...)
}

func (f *buildCommand) build(command *cobra.Command, program *harness.Program) (err error) {
	started := time.Now()
	if err := f.check(command, program); err != nil {
		return err
	}
	if f.outputs.Takes(os.Stdout) {
		command.SetOut(command.ErrOrStderr())
	}
	if f.options.Targets, err = program.StartBundle(f.options, f.targets); err != nil {
		return err
	}
	if len(f.targets) == 0 {
		fmt.Fprintln(command.OutOrStdout(), "The bundle has no tests yet. Where the devices are, conformance devices --bundle DIR --json FILE writes the --target.")
		return nil
	}
	p, err := f.plan(command, program, nil)
	if err != nil {
		return err
	}
	defer p.Close()
	if p.nothingToRun != nil {
		return p.nothingToRun
	}
	f.execute(command, p)
	p.run.Started, p.run.Seconds = started.UTC().Truncate(time.Second), time.Since(started).Round(time.Millisecond).Seconds()
	p.run.Sort()
	p.run.FindCauses()
	if err := errors.Join(f.outputs.Write(p.run), reports.WriteSummary(command.OutOrStdout(), p.run, f.outputs.JSONFile())); err != nil {
		return failure{err}
	}
	if p.run.Failed() {
		return errFailed
	}
	return nil
}

func (f *buildCommand) execute(command *cobra.Command, p *planned) {
	// Nothing was run, so these results must not pass for a run's: in a merge, as a baseline or as proof of claims.
	p.run.Options, p.run.Complete = append(p.run.Options, "build"), false
	for i := range p.run.Devices {
		p.run.Devices[i].Driver, p.run.Devices[i].Limits = "", nil
	}
	console := reports.NewConsole(command.OutOrStdout(), p.plan.Len(), reports.Normal)
	defer console.Close()
	runner := lit.Runner{Jobs: f.options.Jobs, Isolate: f.isolate, Repeat: 1, Report: func(result reports.Result) error {
		// What is expected of a test may well come only when it runs.
		if result.Code == reports.XPass {
			result.Code, result.Message, result.Reason, result.Tracker = reports.Pass, "", "", ""
		}
		p.run.Results = append(p.run.Results, result)
		console.Result(result)
		return nil
	}}
	if err := runner.Run(command.Context(), p.plan); err != nil {
		p.run.Stopped = err.Error()
	}
}
