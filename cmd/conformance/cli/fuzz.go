package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/fuzz"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

const (
	defaultFuzzTime   = 10 * time.Minute
	defaultReduceTime = 10 * time.Minute
	// A first seed that is left to chance lies beyond those of every level.
	leastRandomSeed, randomSeeds = 1_000_000, 1_000_000_000
)

type fuzzFlags struct {
	deviceFlags
	campaign          fuzz.Campaign
	suite, findings   string
	filter, filterOut patterns
	expect            []string
	shard             shard
	maxTime           time.Duration
	noReduce          bool
	outputs           reports.Files
}

func newFuzzCommand(program *harness.Program) *cobra.Command {
	f := fuzzFlags{maxTime: defaultFuzzTime, campaign: fuzz.Campaign{ReduceTime: defaultReduceTime}}
	command := &cobra.Command{
		Use:   "fuzz",
		Short: "Run new generated programs until the time is up, and reduce those that fail",
		Long: `Run new generated programs on every selected device until the time is up. Each failure is
reduced to a few lines, and kept in a folder with its reproducer. A finding that the
folder already has is not reported again.

Exit status: 0 nothing new was found; 1 something was, or the run did not finish;
2 a wrong call, an absent device, or nothing to run.`,
		Example: "  conformance fuzz --device opencl:cpu --max-time 1h --findings findings",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command, program) },
	}
	f.register(command)
	flags := command.Flags()
	registerOutputs(flags, &f.outputs)
	flags.IntVarP(&f.options.Jobs, "jobs", "j", f.options.Jobs, "how many workers run at once")
	flags.Var((*duration)(&f.maxTime), "max-time", "stop after this long; 0 for never")
	flags.Uint64Var(&f.campaign.First, "seed", 0, "start near the program of this seed (default: a random one)")
	flags.StringVar(&f.suite, "suite", firstEndlessSuite(program), "the suite whose programs are run")
	flags.Var(&f.filter, "filter", "only programs whose id matches, as in /barriers/; if repeated, any of them")
	flags.Var(&f.filterOut, "filter-out", "leave out programs whose id matches; may be repeated")
	flags.Var(&f.shard, "shard", "only share I of N of the programs, counted from 1")
	flags.StringArrayVar(&f.expect, "expect", nil, "a file of known defects, whose failures are not reduced; may be repeated")
	flags.StringVar(&f.findings, "findings", "findings", "the folder that keeps findings from run to run")
	flags.Var((*duration)(&f.campaign.ReduceTime), "reduce-time", "limit for reducing one failure")
	flags.BoolVar(&f.noReduce, "no-reduce", false, "leave failures in the folder for a later run to reduce")
	return command
}

func firstEndlessSuite(program *harness.Program) string {
	for _, suite := range program.Suites {
		if suite.Numbered != nil {
			return suite.Name
		}
	}
	return ""
}

// configure fills in the campaign from the flags.
func (f *fuzzFlags) configure(command *cobra.Command, program *harness.Program) (err error) {
	c := &f.campaign
	if f.options.Jobs < 1 {
		return errors.New("-j must be at least 1")
	}
	if f.suite == "" {
		return errors.New("no suite of this program generates tests")
	}
	if c.Suite, err = program.Suite(f.suite); err != nil {
		return err
	}
	if c.Suite.Numbered == nil {
		return fmt.Errorf("the suite %s has a fixed list of tests; use conformance run", f.suite)
	}
	if c.Expectations, err = requirements.LoadExpectations(f.expect...); err != nil {
		return err
	}
	if !command.Flags().Changed("seed") {
		c.First = leastRandomSeed + rand.Uint64N(randomSeeds)
	}
	if f.noReduce {
		c.ReduceTime = 0
	}
	c.Shard, c.Shards = max(f.shard.index-1, 0), max(f.shard.count, 1)
	c.Keep = func(test string) bool { return f.filter.allow(test) && !f.filterOut.match(test) }
	if f.outputs.Takes(os.Stdout) {
		command.SetOut(command.ErrOrStderr())
	}
	c.Log = command.OutOrStdout()
	return f.outputs.Check(f.expect...)
}

func (f *fuzzFlags) run(command *cobra.Command, program *harness.Program) (err error) {
	c, started := &f.campaign, time.Now()
	if err := f.configure(command, program); err != nil {
		return err
	}
	if err := f.outputs.Invalidate("the run was killed before it wrote its reports", f.expect...); err != nil {
		return err
	}
	if c.Harness, err = harness.New(program, f.options); err != nil {
		return err
	}
	defer c.Harness.Close()
	inventory, err := f.detect(command.Context(), c.Harness)
	if err != nil {
		return err
	}
	if len(inventory.Failures) > 0 {
		return failure{fmt.Errorf("a driver failed to load: %q", inventory.Failures[0].Decided.Message)}
	}
	if c.Findings, err = fuzz.OpenFolder(f.findings); err != nil {
		return err
	}
	c.Devices, c.Commands = inventory.Devices, reproCommands(command, c.Harness, inventory)
	run := &reports.Run{
		Format: reports.Format, Tool: command.Root().Version, Started: started.UTC().Truncate(time.Second), Level: string(suites.Premerge),
		Devices: harness.Describe(c.Devices), Drivers: inventory.Problems, Expectations: c.Expectations.Digest(),
	}
	fmt.Fprintf(c.Log, "Fuzzing with --seed %d; findings go to %s\n", c.First, f.findings)

	ctx, cancel := context.WithDeadline(command.Context(), started.Add(f.maxTime))
	defer cancel()
	run.Results, err = c.Run(ctx)
	if stopped := cmp.Or(err, context.Cause(command.Context())); stopped != nil {
		run.Stopped = stopped.Error()
	}
	run.Seconds = time.Since(started).Round(time.Millisecond).Seconds()
	return f.report(run)
}

// reproCommands offers only repro for a failure, since no level of run has its test.
func reproCommands(command *cobra.Command, h *harness.Harness, inventory *harness.Inventory) func(*lit.Item) (rerun, repro string) {
	commands := rerunCommands(command, &planned{Harness: h, inventory: inventory})
	return func(item *lit.Item) (string, string) {
		_, repro := commands(item)
		return "", repro
	}
}

func (f *fuzzFlags) report(run *reports.Run) error {
	nothingRan := !slices.ContainsFunc(run.Results, func(r reports.Result) bool { return r.Code != reports.Unsupported })
	if nothingRan && run.Stopped == "" {
		return errors.New("nothing ran: no program suits the devices and the selection, or --max-time is too short for one")
	}
	run.Sort()
	fuzz.FindCauses(run)
	if err := errors.Join(f.outputs.Write(run), reports.WriteSummary(f.campaign.Log, run, f.outputs.JSONFile())); err != nil {
		return failure{err}
	}
	if run.Failed() {
		return errFailed
	}
	return nil
}
