package harness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// Suite finds a suite by name.
func (p *Program) Suite(name string) (suites.Suite, error) {
	var names []string
	for _, suite := range p.Suites {
		if suite.Name == name {
			return suite, nil
		}
		names = append(names, suite.Name)
	}
	return suites.Suite{}, fmt.Errorf("there is no suite %q; the suites are %s", name, strings.Join(names, ", "))
}

// Items lists the tests of the named suites, or of all, on each device. Keep chooses among them.
func (h *Harness) Items(devices []device.Info, suiteNames []string, keep func(test, device string) bool) ([]*lit.Item, error) {
	var items []*lit.Item
	for i := range devices {
		for _, suite := range h.Suites {
			if len(suiteNames) > 0 && !slices.Contains(suiteNames, suite.Name) {
				continue
			}
			tests := suite.TestsOn(&devices[i], h.Level)
			listed, err := h.ItemsOf(&devices[i], suite.Name, tests, keep)
			if err != nil {
				return nil, err
			}
			if suite.Stateless && !runtimes.Traits(devices[i].Runtime).SlowBuilds && len(listed) > 0 {
				mergeBatches(listed, tests, mergedCostOn(&devices[i]))
			}
			items = append(items, listed...)
		}
	}
	return items, nil
}

// ItemsOf is like Items, for some tests of one suite on one device.
func (h *Harness) ItemsOf(info *device.Info, suite string, tests []*suites.Test, keep func(test, device string) bool) ([]*lit.Item, error) {
	if err := checkCatalogue(suite, tests); err != nil {
		return nil, err
	}
	features, executor := FeaturesOf(info), h.Supervisor().Executor(info)
	var refusal error
	if info.Driver.Bundle != "" && !info.Driver.FillsBundle {
		index := h.indexOf(info)
		executor, refusal = bundleExecutor{executor, index, tests}, index.checkTarget()
	}
	catalogue, claims := cmp.Or(h.Catalogue, requirements.Builtin()), newClaimFinder(info, features)
	var items []*lit.Item
	for _, test := range tests {
		if keep(test.ID, info.ID) && (h.LabelFilter == nil || h.LabelFilter(labelsOf(suite, test))) {
			item := newItem(catalogue, suite, test, info.ID)
			if h.ViaSPIRV && !features.Has(featurelist.ViaSPIRV) {
				item.Decided = &reports.Result{Code: reports.Unsupported, Unmet: featurelist.ViaSPIRV, Message: "the device takes no SPIR-V through this runtime"}
			}
			if refusal != nil {
				item.Broken = refusal.Error()
			}
			item.Features, item.Executor, item.Claims = features, executor, claims.of(test, item.Tags)
			items = append(items, item)
		}
	}
	return items, nil
}

// FeaturesOf gives what tags and expectations may ask of a device.
func FeaturesOf(info *device.Info, added ...string) *requirements.Features {
	return requirements.NewFeatures(slices.Concat(info.Features(), added, []string{featurelist.OfID(info.ID)})...)
}

func labelsOf(suite string, test *suites.Test) []string {
	labels := append([]string{suite}, test.Labels...)
	for key, value := range test.Params {
		labels = append(labels, key+":"+value)
	}
	return labels
}

func newItem(catalogue *requirements.Catalogue, suite string, test *suites.Test, deviceID string) *lit.Item {
	item := &lit.Item{Test: test.ID, Suite: suite, Device: deviceID, Spec: test.Spec, Params: test.Params, Cost: test.Cost, Broken: test.Broken}
	item.Program = test.ID
	if test.Batch != nil {
		item.Program, item.Exclusive = suite+" "+test.Batch.Name, test.Batch.Exclusive
	}
	item.Batch = deviceID + " " + item.Program
	var err error
	if item.Tags, err = catalogue.Tags(test.Requires, test.Unsupported, test.XFail); err != nil {
		item.Broken = cmp.Or(item.Broken, err.Error())
	}
	if test.Pending {
		item.Decided = &reports.Result{Code: reports.Unsupported, Unmet: "pending", Message: "the spec is pending"}
	}
	return item
}

// checkCatalogue refuses what would make two tests, or two batches, pass for one.
func checkCatalogue(suite string, tests []*suites.Test) error {
	ids := make(map[string]bool, len(tests))
	batches := map[string]*suites.Batch{}
	prefix := suite + "/"
	for _, test := range tests {
		switch {
		case !strings.HasPrefix(test.ID, prefix):
			return fmt.Errorf("the test id %q does not start with %q", test.ID, prefix)
		case ids[test.ID]:
			return fmt.Errorf("two tests have the id %q", test.ID)
		case test.Batch == nil:
		case batches[test.Batch.Name] == nil:
			batches[test.Batch.Name] = test.Batch
		case batches[test.Batch.Name] != test.Batch:
			return fmt.Errorf("two batches of the suite %s have the name %q", suite, test.Batch.Name)
		}
		ids[test.ID] = true
	}
	return nil
}
