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
)

// planned is a selection worked out against the devices at hand. Close it when done.
type planned struct {
	*harness.Harness
	paths []string
	// inventory is empty where no test needed a device.
	inventory    *harness.Inventory
	expectations *requirements.Expectations
	// run has everything but results.
	run  *reports.Run
	plan *lit.Plan
	// nothingToRun says why, if no test would run before sharding.
	nothingToRun error
}

// plan reads every file that the call names, then detects devices and judges tags.
func (s *selection) plan(command *cobra.Command, program *harness.Program, paths []string) (_ *planned, err error) {
	if err := s.check(program, paths); err != nil {
		return nil, err
	}
	keep := func(test, _ string) bool { return s.matches(test) }
	var failed map[testOnDevice]bool
	if s.rerunFailed != "" {
		if failed, err = s.failedBefore(command); err != nil {
			return nil, err
		}
		keep = func(test, device string) bool {
			key := testOnDevice{test, device}
			wanted := failed[key]
			delete(failed, key)
			return wanted && s.matches(test)
		}
	}
	p := &planned{paths: paths, inventory: &harness.Inventory{}, run: &reports.Run{
		Format: reports.Format, Tool: command.Root().Version, Seed: s.options.Seed, Level: string(s.options.Level),
	}}
	if p.Harness, err = harness.New(program, s.options); err != nil {
		return nil, err
	}
	if err = s.fill(command, p, keep); err == nil {
		err = s.checkRerun(failed)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (s *selection) check(program *harness.Program, paths []string) error {
	if _, err := s.selector(); err != nil {
		return err
	}
	if len(paths) == 0 {
		for _, name := range s.suites {
			if _, err := program.Suite(name); err != nil {
				return err
			}
		}
	}
	return s.shard.check()
}

// checkRerun refuses to let a failure go green by its test or device having gone, unless the user narrowed the run.
func (s *selection) checkRerun(unplanned map[testOnDevice]bool) error {
	if len(s.suites)+len(s.runtimes)+len(s.backends)+len(s.devices) > 0 {
		return nil
	}
	for key := range unplanned {
		if !isDriverCheck(key.test) && s.matches(key.test) {
			return fmt.Errorf("%q failed on %q in %s, and cannot run here; name the PATH of a file test again, or leave the test out",
				key.test, key.device, s.rerunFailed)
		}
	}
	return nil
}

func (s *selection) fill(command *cobra.Command, p *planned, keep func(test, device string) bool) (err error) {
	source, err := s.source(command, p)
	if err != nil {
		return err
	}
	if len(s.expect) > 0 {
		if p.expectations, err = source.catalogue.LoadExpectations(s.expect...); err != nil {
			return err
		}
	}
	var required *requirements.Expr
	if s.requireFeatures != "" {
		if required, err = source.catalogue.Parse(s.requireFeatures); err != nil {
			return fmt.Errorf("--require-features: %w", err)
		}
	}
	if selector, _ := s.selector(); source.needsDevices || selector.Narrows() || required != nil {
		if p.inventory, err = s.detect(command.Context(), p.Harness); err != nil {
			return err
		}
	}
	p.run.Devices, p.run.Drivers = harness.Describe(p.inventory.Devices), p.inventory.Problems
	gates := slices.Concat(p.inventory.Failures, unmetRequirements(required, p.run.Devices))
	items, err := source.items(keep)
	if err != nil {
		return err
	}
	p.run.Devices = append(p.run.Devices, p.inventory.Unloaded...)
	p.plan = lit.NewPlan(append(items, gates...), p.expectations)
	if p.plan.AllSkipped() {
		p.nothingToRun = whyNothingRuns(p.plan.Preview())
	}
	if s.shard.count > 0 {
		p.run.Shard = p.plan.Shard(s.shard.index, s.shard.count)
		// One shard holds each such result, so that shards merge, but no shard may be green.
		if len(gates) > 0 {
			p.run.Stopped = gates[0].Decided.Message
		}
	}
	return nil
}

// testSource is where a run's tests come from: the built-in suites, or files.
type testSource struct {
	// catalogue has the features that expectations and --require-features may name.
	catalogue    *requirements.Catalogue
	needsDevices bool
	// items is called after detection, so it can read the inventory and add to the run's devices and warnings.
	items func(keep func(test, device string) bool) ([]*lit.Item, error)
}

func (s *selection) source(command *cobra.Command, p *planned) (*testSource, error) {
	if len(p.paths) > 0 {
		return s.fileSource(command, p)
	}
	return &testSource{
		catalogue: requirements.Builtin(), needsDevices: true,
		items: func(keep func(test, device string) bool) ([]*lit.Item, error) {
			return p.Items(p.inventory.Devices, s.suites, keep)
		},
	}, nil
}

const requiredFeaturesTest = reports.DriverSuite + "/require-features"

// isDriverCheck reports whether the test is one that has a result only when it fails.
func isDriverCheck(test string) bool {
	return test == reports.DriverSuite+"/load" || test == requiredFeaturesTest
}

func unmetRequirements(required *requirements.Expr, devices []reports.Device) []*lit.Item {
	if required == nil {
		return nil
	}
	var items []*lit.Item
	for _, d := range devices {
		if features := requirements.NewFeatures(d.Features...); !required.Holds(features) {
			_, message := required.Explain(features)
			items = append(items, &lit.Item{
				Test: requiredFeaturesTest, Suite: reports.DriverSuite, Device: d.ID, Batch: d.ID,
				Decided: &reports.Result{Code: reports.Fail, Kind: reports.KindMismatch, Message: "--require-features " + message},
			})
		}
	}
	return items
}

func whyNothingRuns(skipped []reports.Result) error {
	if len(skipped) == 0 {
		return errors.New("nothing to run: no test matches the selection")
	}
	first := skipped[0]
	return fmt.Errorf("nothing to run: all %d selected tests are unsupported, such as %q on %s: %q",
		len(skipped), first.Test, first.Device, first.Message)
}
