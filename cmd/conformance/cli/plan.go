package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// planned is a selection worked out against the devices at hand. Close it when done.
type planned struct {
	*harness.Harness
	paths []string
	// inputs are the files that the tests were read from.
	inputs []string
	// inventory is empty where no test needed a device.
	inventory    *harness.Inventory
	expectations *requirements.Expectations
	// earlier is nil except in a rerun.
	earlier *earlierRun
	// run has everything but results.
	run  *reports.Run
	plan *lit.Plan
	// gates are the checks of drivers that have failed.
	gates []*lit.Item
	// nothingToRun says why, if no test would run before sharding.
	nothingToRun error
}

// plan reads every file that the call names, then detects devices and judges tags.
func (s *selection) plan(command *cobra.Command, program *harness.Program, paths []string) (_ *planned, err error) {
	if err := s.check(command, program, paths); err != nil {
		return nil, err
	}
	p := &planned{paths: paths, inventory: &harness.Inventory{}}
	if s.rerunFailed != "" {
		if p.earlier, err = s.readEarlierRun(command); err != nil {
			return nil, err
		}
	}
	p.run = &reports.Run{
		Format: reports.Format, Tool: command.Root().Version, Seed: s.options.Seed, Level: string(s.options.Level),
		Options: givenFlags(command, verdictFlags...),
	}
	if p.Harness, err = harness.New(program, s.options); err != nil {
		return nil, err
	}
	if err := s.fill(command, p); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (s *selection) check(command *cobra.Command, program *harness.Program, paths []string) error {
	if _, err := s.selector(); err != nil {
		return err
	}
	if len(givenFlags(command, "shard")) > 0 && len(givenFlags(command, "run-shard", "num-shards")) > 0 {
		return errors.New("give either --shard, or --run-shard and --num-shards")
	}
	if len(paths) > 0 && s.options.LabelFilter != nil {
		return errors.New("--label-filter is for suites; file tests have no labels")
	}
	if len(s.tests) > 0 && len(s.suites) > 0 {
		return errors.New("give either --test or --suite")
	}
	if s.options.Case != "" && len(s.expect) > 0 {
		return errors.New("--expect judges whole tests, so it cannot go with --case")
	}
	if len(paths) == 0 {
		if ignored := givenFlags(command, fileFlagNames...); ignored != nil {
			return fmt.Errorf("%s is for file tests, and no PATH is given; --build-options passes options to the suites' builds", ignored[0])
		}
		for _, name := range s.suites {
			if _, err := program.Suite(name); err != nil {
				return err
			}
		}
	}
	return s.shard.check()
}

func (s *selection) fill(command *cobra.Command, p *planned) (err error) {
	source, err := s.source(command, p)
	if err != nil {
		return err
	}
	if len(s.expect) > 0 {
		if p.expectations, err = source.catalogue.LoadExpectations(s.expect...); err != nil {
			return err
		}
	}
	required := make([]*requirements.Expr, len(s.requireFeatures))
	for i, expression := range s.requireFeatures {
		if required[i], err = source.catalogue.Parse(expression); err != nil {
			return fmt.Errorf("--require-features: %w", err)
		}
	}
	if selector, _ := s.selector(); source.needsDevices || selector.Narrows() || len(required) > 0 {
		if p.inventory, err = s.detect(command.Context(), p.Harness); err != nil {
			return err
		}
	}
	p.run.Devices, p.run.Drivers = harness.Describe(p.inventory.Devices), p.inventory.Problems
	p.gates = slices.Concat(p.inventory.Failures, featureGates(p.run.Devices, required, p.expectations))
	items, err := s.items(source, p.earlier)
	if err != nil {
		return err
	}
	p.run.Devices = append(p.run.Devices, p.inventory.Unloaded...)
	p.run.Expectations, p.run.Complete = p.expectations.Digest(), source.complete && !s.narrowsTests()
	p.plan = lit.NewPlan(append(items, p.gates...), p.expectations)
	if p.plan.AllSkipped() {
		p.nothingToRun = whyNothingRuns(p.plan.Preview())
	}
	if p.plan.Len() == 0 && len(p.paths) == 0 {
		if level := s.levelWithMatches(p); level != "" {
			p.nothingToRun = fmt.Errorf("%w at the level %s, but some do at --level %s", p.nothingToRun, p.Level, level)
		}
	}
	if err := s.checkRerun(p); err != nil {
		return err
	}
	if s.shard.count > 0 {
		p.run.Shard = p.plan.Shard(s.shard.index, s.shard.count)
		// One shard holds each such result, so that shards merge, but no shard may be green.
		if len(p.gates) > 0 {
			p.run.Stopped = p.gates[0].Decided.Message
		}
	}
	return nil
}

func (s *selection) items(source *testSource, earlier *earlierRun) ([]*lit.Item, error) {
	if earlier == nil {
		return source.items(func(test, _ string) bool { return s.matches(test) })
	}
	items, err := source.items(func(test, device string) bool { return earlier.ran[testOnDevice{test, device}] && s.matches(test) })
	return earlier.choose(items), err
}

// checkRerun keeps a failure from going green because its test or its device has gone. If
// the user narrowed the rerun, what is left runs, but the run as a whole still fails.
func (s *selection) checkRerun(p *planned) error {
	if p.earlier == nil {
		return nil
	}
	leftOut := p.earlier.leftOut(p.plan.Preview(), p.earlier.failed)
	narrowed := len(s.suites)+len(s.runtimes)+len(s.backends)+len(s.devices)+len(s.tests)+len(s.filter)+len(s.filterOut) > 0
	if leftOut != "" && !narrowed && len(p.gates) == 0 {
		return fmt.Errorf("%s; a file test needs its PATH again", leftOut)
	}
	p.run.Stopped = leftOut
	return nil
}

// testSource is where a run's tests come from: the built-in suites, or files.
type testSource struct {
	// catalogue has the features that expectations and --require-features may name.
	catalogue    *requirements.Catalogue
	needsDevices bool
	// complete is set if the source offers every test of its suites.
	complete bool
	// items is called after detection, so it can read the inventory and add to the run's devices and warnings.
	items func(keep func(test, device string) bool) ([]*lit.Item, error)
}

func (s *selection) source(command *cobra.Command, p *planned) (*testSource, error) {
	if len(p.paths) > 0 {
		return s.fileSource(command, p)
	}
	return &testSource{
		catalogue: requirements.Builtin(), needsDevices: true, complete: p.Level == suites.Full,
		items: func(keep func(test, device string) bool) ([]*lit.Item, error) {
			if len(s.tests) > 0 {
				return s.namedItems(p, keep)
			}
			return p.Items(p.inventory.Devices, s.suitesToList(), keep)
		},
	}, nil
}

// unsupported is the error of a call whose tests no device can run.
type unsupported struct{ error }

func whyNothingRuns(skipped []reports.Result) error {
	if len(skipped) == 0 {
		return errors.New("nothing to run: no test matches the selection")
	}
	first := skipped[0]
	return unsupported{fmt.Errorf("nothing to run: all %d selected tests are unsupported, such as %q on %s: %q",
		len(skipped), first.Test, first.Device, first.Message)}
}
