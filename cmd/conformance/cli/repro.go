package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/repro"
	"github.com/conformance/conformance/reports"
)

const defaultShrinkTime = 2 * time.Minute

type reproFlags struct {
	deviceFlags
	job     repro.Job
	results string
}

func newReproCommand(program *harness.Program) *cobra.Command {
	f := reproFlags{job: repro.Job{MaxTime: defaultShrinkTime}}
	command := &cobra.Command{
		Use:   "repro {TEST --device ID | KERNEL-FILE --device ID | RESULTS.json}",
		Short: "Shrink a failure, and write a standalone program and a bug report for it",
		Long: `Rerun a failing test alone, shrink it, and write a folder with one standalone source file,
its build line and a report. The program is then built and run, if the tools are there.
Given a result file, do so for the simplest failure of each cause.

Exit status: 0 the folder is written; 1 the test passes, no program can check its failure,
the program did not show the defect, or it is not the one in --results;
2 a wrong call, or an absent test or device.`,
		Example: "  conformance repro subgroup/ids/uint32/sg8/partial --device opencl-pocl-cpu-0",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.run(command, program, args[0]) },
	}
	f.register(command)
	f.registerBuilds(command)
	f.registerInputs(command)
	flags := command.Flags()
	flags.StringVarP(&f.job.Output, "output", "o", "", "the folder to write, which must be new or empty (default repro-TEST-DEVICE); for a result file, the folder of those")
	flags.StringVar(&f.job.Case, "case", "", "the sub-case to reproduce (default: the first that fails)")
	flags.StringVar(&f.results, "results", "", "the JSON of the run that failed: take its level and seed, and fail on meeting another failure than it did")
	flags.Var((*duration)(&f.job.MaxTime), "max-time", "start no further attempt at shrinking after this long")
	return command
}

var notInFileName = regexp.MustCompile(`[^\w.]+`)

func folderName(test, deviceID string) string {
	return notInFileName.ReplaceAllString("repro-"+test+"-"+deviceID, "-")
}

func (f *reproFlags) run(command *cobra.Command, program *harness.Program, name string) error {
	// No test's id has this ending.
	if strings.HasSuffix(name, ".json") {
		return f.eachCause(command, program, name)
	}
	var earlier *reports.Run
	if f.results != "" {
		var err error
		if earlier, err = loadWithSettings(command, f.results); err != nil {
			return err
		}
	}
	found, err := f.findOne(command, program, name)
	if err != nil {
		return err
	}
	defer found.Close()
	return f.write(command, found, earlier, cmp.Or(f.job.Output, folderName(found.test.ID, found.device.ID)))
}

func (f *reproFlags) write(command *cobra.Command, found *chosenTest, earlier *reports.Run, folder string) error {
	job := f.job
	job.Harness, job.Device, job.Suite, job.Test = found.Harness, found.device, found.suite.Name, found.test
	job.Output, job.Log = folder, command.OutOrStdout()
	if earlier != nil {
		if err := job.UseRun(earlier); err != nil {
			return err
		}
	}
	if entries, err := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; remove it, or name another folder with --output", folder)
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := job.Run(command.Context()); err != nil {
		return failure{err}
	}
	return nil
}

// loadWithSettings reads a run, and takes from it the settings that no flag gave.
func loadWithSettings(command *cobra.Command, path string) (*reports.Run, error) {
	run, err := reports.Load(path)
	if err != nil || run.Level == "" {
		return run, err
	}
	open := slices.DeleteFunc([]string{"level", "seed", "build-options", "via"}, command.Flags().Changed)
	for _, setting := range append([]string{"--level=" + run.Level, fmt.Sprint("--seed=", run.Seed)}, run.Options...) {
		name, value, _ := strings.Cut(strings.TrimPrefix(setting, "--"), "=")
		if !slices.Contains(open, name) {
			continue
		}
		if err := command.Flags().Set(name, value); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return run, nil
}
