package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/repro"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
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
		Use:   "repro TEST --device ID",
		Short: "Shrink a failure, and write a standalone program and a bug report for it",
		Long: `Rerun a failing test alone, shrink it, and write a folder with one standalone source file,
its build line and a report. The program is then built and run, if the tools are there.

Exit status: 0 the folder is written; 1 the test passes, no program can check its failure,
the program did not show the defect, or it is not the one in --results;
2 a wrong call, or an absent test or device.`,
		Example: "  conformance repro subgroup/ids/uint32/sg8/partial --device opencl-pocl-cpu-0",
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return f.run(command, program, args[0]) },
	}
	f.register(command)
	flags := command.Flags()
	flags.StringVarP(&f.job.Output, "output", "o", "", "the folder to write, which must be new or empty (default repro-TEST-DEVICE)")
	flags.StringVar(&f.job.Case, "case", "", "the sub-case to reproduce (default: the first that fails)")
	flags.StringVar(&f.results, "results", "", "the JSON of the run that failed: take its level and seed, and fail on meeting another failure than it did")
	flags.Var((*level)(&f.options.Level), "level", "the level at which the test failed: premerge, full or exhaustive")
	flags.Uint64Var(&f.options.Seed, "seed", defaultSeed, "the seed with which the test failed")
	flags.Var((*duration)(&f.job.MaxTime), "max-time", "start no further attempt at shrinking after this long")
	complete(command, "level", string(suites.Premerge), string(suites.Full), string(suites.Exhaustive))
	return command
}

var notInFileName = regexp.MustCompile(`[^\w.]+`)

func (f *reproFlags) run(command *cobra.Command, program *harness.Program, test string) (err error) {
	job := &f.job
	job.Suite, _, _ = strings.Cut(test, "/")
	suite, err := program.Suite(job.Suite)
	if err != nil {
		return err
	}
	earlier, err := f.earlierRun(command)
	if err != nil {
		return err
	}
	if job.Harness, err = harness.New(program, f.options); err != nil {
		return err
	}
	defer job.Harness.Close()
	if job.Device, err = f.oneDevice(command, job.Harness); err != nil {
		return err
	}
	if job.Test, err = findTest(job.Harness, suite, job.Device, test); err != nil {
		return err
	}
	if earlier != nil {
		if err := job.UseRun(earlier); err != nil {
			return err
		}
	}
	if job.Output == "" {
		job.Output = notInFileName.ReplaceAllString("repro-"+test+"-"+job.Device.ID, "-")
	}
	if entries, err := os.ReadDir(job.Output); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; remove it, or name another folder with --output", job.Output)
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	job.Log = command.OutOrStdout()
	if err := job.Run(command.Context()); err != nil {
		return failure{err}
	}
	return nil
}

// earlierRun reads --results, and takes from it the level and seed that no flag gave. Without that flag it gives nil.
func (f *reproFlags) earlierRun(command *cobra.Command) (*reports.Run, error) {
	flags := command.Flags()
	if !flags.Changed("results") {
		return nil, nil
	}
	run, err := reports.Load(f.results)
	if err != nil {
		return nil, err
	}
	if !flags.Changed("seed") {
		f.options.Seed = run.Seed
	}
	if !flags.Changed("level") && run.Level != "" {
		return run, flags.Set("level", run.Level)
	}
	return run, nil
}

func (f *reproFlags) oneDevice(command *cobra.Command, h *harness.Harness) (*device.Info, error) {
	inventory, err := f.detect(command.Context(), h)
	if err != nil {
		return nil, err
	}
	if len(inventory.Devices) == 1 {
		return &inventory.Devices[0], nil
	}
	if len(inventory.Devices) == 0 {
		return nil, fmt.Errorf("no such device, and a driver failed to load: %q", inventory.Failures[0].Decided.Message)
	}
	var ids []string
	for _, d := range inventory.Devices {
		ids = append(ids, d.ID)
	}
	return nil, fmt.Errorf("name one device with --device: %s", strings.Join(ids, ", "))
}

// findTest goes on to the full level for a test that only it has, and refuses one that the device's features rule out.
func findTest(h *harness.Harness, suite suites.Suite, target *device.Info, id string) (*suites.Test, error) {
	named := func(test *suites.Test) bool { return test.ID == id }
	tests := suite.Find(target, id)
	if len(tests) == 0 {
		tests = suite.Tests(target, h.Level)
	}
	if !slices.ContainsFunc(tests, named) {
		h.Level = suites.Full
		tests = suite.Tests(target, h.Level)
	}
	at := slices.IndexFunc(tests, named)
	if at < 0 {
		hint, least := "", len(id)/2
		for _, test := range tests {
			if distance := levenshtein.ComputeDistance(id, test.ID); distance < least {
				hint, least = "; did you mean "+test.ID+"?", distance
			}
		}
		return nil, fmt.Errorf("there is no test %q for %s%s", id, target.ID, hint)
	}
	items, err := h.ItemsOf(target, suite.Name, tests, func(test, _ string) bool { return test == id })
	if err != nil {
		return nil, err
	}
	if plan := lit.NewPlan(items, nil); plan.AllSkipped() {
		return nil, whyNothingRuns(plan.Preview())
	}
	return tests[at], nil
}
