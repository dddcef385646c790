package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

type runFlags struct {
	selection
	runner                      lit.Runner
	maxTime                     time.Duration
	launcher                    string
	outputs                     reports.Files
	journal                     string
	verbose, showAll, showTests bool
}

func newRunCommand(program *harness.Program) *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Run the built-in suites, or the file tests under PATH",
		Example: `  conformance run --backend cuda --junit results.xml
  conformance run --device opencl:cpu --filter 'reduce_add/int32' --expect known-defects.yaml`,
		RunE: func(command *cobra.Command, paths []string) error {
			if f.showTests {
				return f.list(command, program, paths)
			}
			return f.run(command, program, paths)
		},
	}
	f.register(command, program)
	f.registerWork(command)
	registerOutputs(command, &f.outputs)
	flags := command.Flags()
	flags.BoolVar(&f.runner.Isolate, "isolate", false, "one test, one program, one process")
	flags.IntVar(&f.runner.Retries, "retries", 0, "run an unexpected failure again, alone, up to this many times")
	flags.IntVar(&f.runner.MaxFailures, "max-failures", 0, "stop after this many failures")
	flags.Var((*duration)(&f.maxTime), "max-time", "stop after this long; what did not run is UNRESOLVED")
	flags.StringVar(&f.launcher, "launcher", "", "a command that wraps workers, as in 'valgrind --error-exitcode=1'")
	flags.BoolVar(&f.options.KeepDriverCaches, "keep-driver-caches", false, "let drivers use their own disk caches of kernels")
	flags.StringVar(&f.outputs.JUnit, "xunit-xml-output", "", "lit's spelling of --junit")
	flags.StringVar(&f.journal, "journal", "", "keep results in this file as they arrive (default: beside a report, until it is written)")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "show each failure in full as it arrives")
	flags.BoolVarP(&f.showAll, "show-all", "a", false, "show every result in full")
	flags.BoolVar(&f.showTests, "show-tests", false, "lit's spelling of the list command")
	return command
}

func (f *runFlags) check(paths []string) (err error) {
	if f.options.Jobs < 1 || f.runner.Retries < 0 || f.runner.MaxFailures < 0 {
		return errors.New("-j must be at least 1, and --retries and --max-failures at least 0")
	}
	if f.options.Launcher, err = shell.Fields(f.launcher, os.Getenv); err != nil {
		return fmt.Errorf("--launcher: %w", err)
	}
	if len(f.options.Launcher) == 0 {
		f.options.Launcher = nil
	} else if _, err := exec.LookPath(f.options.Launcher[0]); err != nil {
		return fmt.Errorf("--launcher: %w", err)
	}
	inputs := slices.Concat(f.expect, paths)
	if err := f.outputs.Check(inputs...); err != nil {
		return err
	}
	if err := (reports.Files{JSON: f.journal}).Check(inputs...); err != nil {
		return fmt.Errorf("cannot write the journal to %s: %w", f.journal, errors.Unwrap(err))
	}
	return nil
}

func (f *runFlags) run(command *cobra.Command, program *harness.Program, paths []string) error {
	started := time.Now()
	if err := f.check(paths); err != nil {
		return err
	}
	if f.outputs.Takes(os.Stdout) {
		command.SetOut(command.ErrOrStderr())
	}
	if f.maxTime > 0 {
		ctx, cancel := context.WithTimeoutCause(command.Context(), f.maxTime,
			failure{fmt.Errorf("the time limit of %v expired", f.maxTime)})
		defer cancel()
		command.SetContext(ctx)
	}
	p, err := f.plan(command, program, paths)
	if err != nil {
		return f.abandon(command.Context(), err)
	}
	defer p.Close()
	if p.nothingToRun != nil {
		return p.nothingToRun
	}
	p.run.Started = started.UTC().Truncate(time.Second)
	unused := make(chan []string, 1)
	go func() { unused <- p.unusedExpectations() }()

	journal, err := f.openJournal(p)
	if err != nil {
		return err
	}
	f.execute(command, p, journal)
	p.run.Warnings = append(p.run.Warnings, <-unused...)
	p.run.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	p.run.Sort()

	// Files come first, so that a console that has gone cannot cost them.
	err = journal.finish(f.outputs.Write(p.run))
	if err = errors.Join(err, reports.WriteSummary(command.OutOrStdout(), p.run)); err != nil {
		return failure{err}
	}
	if p.run.Failed() {
		return errFailed
	}
	return nil
}

// abandon leaves valid reports for a run that was stopped before it had a plan.
func (f *runFlags) abandon(ctx context.Context, err error) error {
	if ctx.Err() == nil {
		return err
	}
	return failure{errors.Join(err, f.outputs.Write(&reports.Run{Format: reports.Format, Stopped: err.Error()}))}
}

func (f *runFlags) execute(command *cobra.Command, p *planned, journal *journal) {
	verbosity := reports.Normal
	if f.showAll {
		verbosity = reports.All
	} else if f.verbose {
		verbosity = reports.Verbose
	}
	console := reports.NewConsole(command.OutOrStdout(), p.plan.Len(), verbosity)
	defer console.Close()
	p.run.Results = make([]reports.Result, 0, p.plan.Len())
	f.runner.Jobs = f.options.Jobs
	f.runner.Rerun = rerunCommand(command, p)
	f.runner.Report = func(result reports.Result) error {
		p.run.Results = append(p.run.Results, result)
		console.Result(result)
		return journal.add(result)
	}
	if err := f.runner.Run(command.Context(), p.plan); err != nil {
		p.run.Stopped = err.Error()
	}
}
