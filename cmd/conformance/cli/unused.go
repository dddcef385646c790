package cli

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit/filetest"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// unusedExpectations warns of the entries for this run's devices that match no test, whether selected or not.
func (p *planned) unusedExpectations() []string {
	if p.expectations == nil {
		return nil
	}
	var present []*requirements.Features
	for i := range p.inventory.Devices {
		present = append(present, harness.FeaturesOf(&p.inventory.Devices[i]))
	}
	if len(p.paths) == 0 {
		p.offerWholeCatalogue(present)
	} else {
		present = append(present, requirements.NewFeatures(filetest.Host().Features...))
	}
	var warnings []string
	for _, entry := range p.expectations.Unused(present) {
		warnings = append(warnings, entry.String()+" matches no test")
	}
	return warnings
}

// offerWholeCatalogue shows the expectations more and more of the tests that the selection left out.
func (p *planned) offerWholeCatalogue(present []*requirements.Features) {
	targets := append([]device.Info{}, p.inventory.Devices...)
	// An entry that names no device may be meant for a runtime that is not here.
	for _, runtime := range runtimes.Names() {
		targets = append(targets, device.Info{Runtime: runtime, SubGroupSizes: []int{1, 2, 4, 8, 16, 32, 64, 128}})
	}
	for _, info := range targets {
		features := harness.FeaturesOf(&info)
		for _, level := range []suites.Level{suites.Premerge, suites.Full} {
			for _, suite := range p.Suites {
				if len(p.expectations.Unused(present)) == 0 {
					return
				}
				for _, test := range suite.TestsOn(&info, level) {
					p.expectations.For(test.ID, features)
				}
			}
		}
	}
}
