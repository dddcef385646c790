package cli

import (
	"fmt"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// featureGates has a failing item for each device that lacks what --require-features or a baseline demands.
func featureGates(devices []reports.Device, required []*requirements.Expr, expectations *requirements.Expectations) []*lit.Item {
	var gates []*lit.Item
	fail := func(check, device, message string) {
		gates = append(gates, lit.DriverCheck(check, device, &reports.Result{Code: reports.Fail, Kind: reports.KindMismatch, Message: message}))
	}
	for _, d := range devices {
		features := requirements.NewFeatures(d.Features...)
		var unmet []string
		for _, expr := range required {
			if !expr.Holds(features) {
				_, message := expr.Explain(features)
				unmet = append(unmet, "--require-features "+message)
			}
		}
		if unmet != nil {
			fail(reports.RequiredFeaturesCheck, d.ID, strings.Join(unmet, "\n"))
		}
		if lost := expectations.Lost(d.ID, features); len(lost) > 0 {
			fail(reports.CapabilitiesCheck, d.ID, fmt.Sprintf(
				"the device has lost %s, which it had when the baseline was recorded; if that is intended, run `conformance baseline` on these results",
				strings.Join(featurelist.Compact(lost), ", ")))
		}
	}
	return gates
}
