package cli

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

func capabilitiesOf(run *reports.Run) requirements.Capabilities {
	capabilities := requirements.Capabilities{}
	for _, d := range run.Devices {
		// What stands for a driver that did not load has no features.
		if len(d.Features) > 0 {
			capabilities[d.ID] = requirements.CapabilitiesOf(d.Features)
		}
	}
	return capabilities
}

// observe undoes what expectations did to the results, and sets aside the failures that they cannot touch.
func observe(run *reports.Run) (observations []requirements.Observation, inexcusable []reports.Result) {
	features := newFeatureSets(run.Devices, false)
	for _, r := range run.Results {
		o := requirements.Observation{
			Test: r.Test, Device: features.of(&r), Message: r.Message, Cause: r.Cause,
			HasCases: len(r.Failures) > 0, HasAllFeatures: len(r.Features) > 0,
		}
		switch {
		case r.Code == reports.Unsupported, r.Code == reports.FlakyPass, r.Code == reports.XFail && r.Reason == reports.OwnXFailReason:
			continue
		case r.Test == reports.CapabilitiesCheck:
			// Recording the capabilities anew settles it.
			continue
		case r.Code == reports.Pass, r.Code == reports.XPass && r.Reason != "":
			o.Passed = true
		case r.Code == reports.Unresolved, r.Code == reports.XPass, reports.IsDriverCheck(r.Test):
			inexcusable = append(inexcusable, r)
			continue
		default:
			o.Failures = lit.FailuresOf(&r)
		}
		observations = append(observations, o)
	}
	return observations, inexcusable
}

// featureSets gives the features that held for stored results. Results with the same ones share a set.
type featureSets struct {
	ofDevice map[string][]string
	made     map[[2]string]*requirements.Features
}

// newFeatureSets gives each device its id as a feature, but without everyID not those that are copies of one another.
func newFeatureSets(devices []reports.Device, everyID bool) *featureSets {
	s := &featureSets{ofDevice: map[string][]string{}, made: map[[2]string]*requirements.Features{}}
	for _, d := range devices {
		s.ofDevice[d.ID] = d.Features
		// Only copies of one device on one driver may differ by chance. Any others are told apart, by their ids if need be.
		isOnlyCopy := !slices.ContainsFunc(devices, func(other reports.Device) bool {
			return other.ID != d.ID && other.Digest == d.Digest && other.Name == d.Name && slices.Equal(other.Features, d.Features)
		})
		if isOnlyCopy || everyID {
			s.ofDevice[d.ID] = append(slices.Clone(d.Features), featurelist.OfID(d.ID))
		}
	}
	return s
}

func (s *featureSets) of(result *reports.Result) *requirements.Features {
	key := [2]string{result.Device, strings.Join(result.Features, " ")}
	if s.made[key] == nil {
		s.made[key] = requirements.NewFeatures(slices.Concat(s.ofDevice[result.Device], result.Features)...)
	}
	return s.made[key]
}
