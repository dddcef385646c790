package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/suites"
)

// chosenTest is a test on a device, for the commands that take a single id.
type chosenTest struct {
	*harness.Harness
	suite  suites.Suite
	device *device.Info
	test   *suites.Test
}

// findOne fails unless exactly one selected device can run the test. Close the result when done.
func (f *deviceFlags) findOne(command *cobra.Command, program *harness.Program, name string) (*chosenTest, error) {
	named, err := subjectOf(program, name)
	if err != nil {
		return nil, err
	}
	h, err := named.newHarness(program, f.options)
	if err != nil {
		return nil, err
	}
	found := &chosenTest{Harness: h, suite: named.suite}
	if found.device, err = f.oneDevice(command, h); err == nil {
		found.test, err = findRunnable(h, named.suite, found.device, named.id)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return found, nil
}

func suiteOf(program *harness.Program, id string) (suites.Suite, error) {
	name, _, _ := strings.Cut(id, "/")
	return program.Suite(name)
}

func (f *deviceFlags) oneDevice(command *cobra.Command, h *harness.Harness) (*device.Info, error) {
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

// findTest raises the harness's level to the lowest that has the test.
func findTest(h *harness.Harness, suite suites.Suite, target *device.Info, id string) (*suites.Test, error) {
	if numbered := suite.Find(target, id); len(numbered) > 0 {
		return numbered[0], nil
	}
	var others []string
	for _, level := range levelsFrom(h.Level) {
		others = nil
		for _, test := range suite.TestsOn(target, level) {
			if test.ID == id {
				h.Level = level
				return test, nil
			}
			others = append(others, test.ID)
		}
	}
	return nil, fmt.Errorf("there is no test %q for %s%s", id, target.ID, text.DidYouMean(text.Closest(id, others)))
}

func levelsFrom(level suites.Level) []suites.Level {
	return suites.Levels[slices.Index(suites.Levels, level):]
}

// findRunnable is like findTest, but refuses a test that the device's features rule out.
func findRunnable(h *harness.Harness, suite suites.Suite, target *device.Info, id string) (*suites.Test, error) {
	test, err := findTest(h, suite, target, id)
	if err != nil {
		return nil, err
	}
	items, err := h.ItemsOf(target, suite.Name, []*suites.Test{test}, func(_, _ string) bool { return true })
	if err != nil {
		return nil, err
	}
	if plan := lit.NewPlan(items, nil); plan.AllSkipped() {
		return nil, whyNothingRuns(plan.Preview())
	}
	return test, nil
}

// namedItems lists the tests of --test. Each must exist on at least one device.
func (s *selection) namedItems(p *planned, keep func(test, device string) bool) ([]*lit.Item, error) {
	// Finding a test may raise the level, which must be settled before any item is made.
	for _, id := range s.tests {
		if _, err := p.testOnEachDevice(id); err != nil {
			return nil, err
		}
	}
	p.run.Level = string(p.Level)
	var items []*lit.Item
	for _, id := range slices.Compact(slices.Sorted(slices.Values(s.tests))) {
		tests, err := p.testOnEachDevice(id)
		if err != nil {
			return nil, err
		}
		suite, _, _ := strings.Cut(id, "/")
		for target, test := range tests {
			listed, err := p.ItemsOf(target, suite, []*suites.Test{test}, keep)
			if err != nil {
				return nil, err
			}
			items = append(items, listed...)
		}
	}
	slices.SortStableFunc(items, func(a, b *lit.Item) int { return strings.Compare(a.Device, b.Device) })
	return items, nil
}

// testOnEachDevice leaves out the devices that have no such test, and fails if that is all of them.
func (p *planned) testOnEachDevice(id string) (map[*device.Info]*suites.Test, error) {
	suite, err := suiteOf(p.Program, id)
	if err != nil {
		return nil, err
	}
	tests := map[*device.Info]*suites.Test{}
	for i := range p.inventory.Devices {
		target := &p.inventory.Devices[i]
		var test *suites.Test
		if test, err = findTest(p.Harness, suite, target, id); err == nil {
			tests[target] = test
		}
	}
	if len(tests) == 0 {
		return nil, err
	}
	return tests, nil
}

// levelWithMatches names a higher level at which the selection is not empty, if there is one.
func (s *selection) levelWithMatches(p *planned) suites.Level {
	defer func(chosen suites.Level) { p.Level = chosen }(p.Level)
	for _, p.Level = range levelsFrom(p.Level)[1:] {
		if items, _ := p.Items(p.inventory.Devices, s.suites, func(test, _ string) bool { return s.matches(test) }); len(items) > 0 {
			return p.Level
		}
	}
	return ""
}
