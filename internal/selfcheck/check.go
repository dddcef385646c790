// Package selfcheck proves that the tests can fail. It plants faults between the
// suites and a real device, and reports which tests notice each.
package selfcheck

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// Check plants faults on one device.
type Check struct {
	Harness *harness.Harness
	Device  *device.Info
	// Expectations keep faults out of the tests that are known to hang. They may be nil.
	Expectations *requirements.Expectations
	// Choose picks among the faults that apply to the device.
	Choose func(applicable []*fault.Fault) []*fault.Fault
	// Exhaustive plants a fault in all its tests, even once one has noticed it.
	Exhaustive bool
	// Progress is told of each result with a fault planted.
	Progress func(done, total int)
}

// faultParam marks each item with its fault, since one test may be run with several.
const faultParam = "fault"

// Run plants each chosen fault in its tests. A test notices a fault if it builds
// and fails with the fault, and passes without it.
func (c *Check) Run(ctx context.Context) (*Report, error) {
	runnable, err := c.runnable()
	if err != nil {
		return nil, err
	}
	scopes := map[*fault.Fault][]*lit.Item{}
	var applicable []*fault.Fault
	for _, fault := range Catalogue(c.Harness.Suites) {
		if scopes[fault] = scope(fault, c.Device, runnable); len(scopes[fault]) > 0 {
			applicable = append(applicable, fault)
		}
	}
	report := &Report{Device: c.Device.ID, Applicable: len(applicable)}
	var first, rest []*lit.Item
	for _, fault := range c.Choose(applicable) {
		report.Faults = append(report.Faults, &Finding{Name: fault.Name, Mistake: fault.Mistake})
		mutants := c.mutate(fault, scopes[fault])
		for _, mutant := range mutants {
			if c.Exhaustive || fault.OnePerFamily || mutant.Batch == mutants[0].Batch {
				first = append(first, mutant)
			} else {
				rest = append(rest, mutant)
			}
		}
	}
	seen := &evidence{healthy: map[string]bool{}}
	if err := c.try(ctx, first, runnable, seen); err != nil {
		return nil, err
	}
	// Each batch costs a build, so only the faults that have survived their first get the others.
	rest = slices.DeleteFunc(rest, func(mutant *lit.Item) bool { return seen.caught(mutant.Params[faultParam]) })
	if err := c.try(ctx, rest, runnable, seen); err != nil {
		return nil, err
	}
	report.tally(runnable, seen)
	return report, nil
}

// runnable lists the tests that the device runs and is expected to pass.
func (c *Check) runnable() ([]*lit.Item, error) {
	items, err := c.Harness.Items([]device.Info{*c.Device}, nil, func(string, string) bool { return true })
	return slices.DeleteFunc(items, func(item *lit.Item) bool {
		judgement, expected := item.Tags.Judge(item.Features), c.Expectations.For(item.Test, item.Features)
		outcome, _ := expected.Judge(nil)
		return judgement.Skip || judgement.XFail || expected.Skip() != nil || outcome == requirements.UnexpectedPass
	}), err
}

func scope(f *fault.Fault, info *device.Info, items []*lit.Item) []*lit.Item {
	if !f.IsFor(info) {
		return nil
	}
	var chosen []*lit.Item
	pattern, seen := regexp.MustCompile(f.Tests), map[string]bool{}
	for _, item := range items {
		if pattern.MatchString(item.Test) && (!f.OnePerFamily || !seen[family(item.Test)]) {
			chosen = append(chosen, item)
			seen[family(item.Test)] = true
		}
	}
	return chosen
}

// family is the first two parts of a test's id, as in subgroup/reduce_add.
func family(test string) string {
	parts := strings.SplitN(test, "/", 3)
	return strings.Join(parts[:min(2, len(parts))], "/")
}

func (c *Check) mutate(fault *fault.Fault, items []*lit.Item) []*lit.Item {
	planted := *c.Harness
	planted.Hook = HookName
	planted.HookArgument, _ = json.Marshal(fault.Name)
	executor := planted.Supervisor().Executor(c.Device)
	mutants := make([]*lit.Item, len(items))
	for i, item := range items {
		mutant := *item
		mutant.Executor, mutant.Batch = executor, fault.Name+" "+item.Program
		mutant.Params = map[string]string{faultParam: fault.Name}
		mutants[i] = &mutant
	}
	return mutants
}

func (c *Check) execute(ctx context.Context, items []*lit.Item, progress func(done, total int)) ([]reports.Result, error) {
	var results []reports.Result
	runner := lit.Runner{Jobs: c.Harness.Jobs, Report: func(result reports.Result) error {
		results = append(results, result)
		progress(len(results), len(items))
		return nil
	}}
	err := runner.Run(ctx, lit.NewPlan(items, nil))
	return results, err
}

// try runs the mutants, and then, with no fault, the tests that went red.
func (c *Check) try(ctx context.Context, mutants, runnable []*lit.Item, seen *evidence) error {
	results, err := c.execute(ctx, mutants, c.Progress)
	if err != nil {
		return err
	}
	seen.mutated = append(seen.mutated, results...)
	red := map[string]bool{}
	for _, result := range results {
		red[result.Test] = red[result.Test] || wentRed(result)
	}
	controls := slices.DeleteFunc(slices.Clone(runnable), func(item *lit.Item) bool { return !red[item.Test] || seen.healthy[item.Test] })
	results, err = c.execute(ctx, controls, func(int, int) {})
	for _, result := range results {
		seen.healthy[result.Test] = result.Code == reports.Pass
	}
	return err
}
