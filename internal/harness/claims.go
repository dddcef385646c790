package harness

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// claimFinder lists what the tests on one device rely on. Tests with the same tags share a list.
type claimFinder struct {
	features *requirements.Features
	synonyms map[string][]string
	known    map[string][]string
}

func newClaimFinder(info *device.Info, features *requirements.Features) *claimFinder {
	return &claimFinder{features, runtimes.Traits(info.Runtime).Synonyms, map[string][]string{}}
}

func (c *claimFinder) of(test *suites.Test, tags requirements.Tags) []string {
	key := strings.Join(test.Requires, ",") + ";" + strings.Join(test.Verifies, ",")
	if names, found := c.known[key]; found {
		return names
	}
	names := slices.Concat(tags.Required(), test.Verifies)
	for _, name := range slices.Clone(names) {
		names = append(names, c.synonyms[name]...)
		for portable, native := range c.synonyms {
			if slices.Contains(native, name) {
				names = append(append(names, portable), native...)
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !slices.Contains(reports.LimitNames, name) && (!c.features.Has(name) || !featurelist.IsCapability(name))
	})
	slices.Sort(names)
	c.known[key] = slices.Compact(names)
	return c.known[key]
}
