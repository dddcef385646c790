package cli

import (
	"errors"
	"slices"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

// rejudge applies other expectations to stored results, in place of those that the run had.
func rejudge(run *reports.Run, paths []string) error {
	// The files may name features that only a lit.yaml declares.
	catalogue := requirements.Builtin()
	if slices.ContainsFunc(run.Results, func(result reports.Result) bool {
		return len(result.Features) > 0 || result.Device == filetest.Host().ID
	}) {
		catalogue = catalogue.AllowUnknown()
	}
	expectations, err := catalogue.LoadExpectations(paths...)
	if err != nil {
		return err
	}
	if run.Shard != nil && run.Shard.Count > 1 {
		return errors.New("--expect needs a whole run; merge the shards first")
	}
	run.Results = slices.DeleteFunc(run.Results, func(result reports.Result) bool { return result.Test == reports.CapabilitiesCheck })
	features := newFeatureSets(run.Devices, true)
	for i := range run.Results {
		result := &run.Results[i]
		if !reports.IsDriverCheck(result.Test) {
			*result = lit.Rejudge(*result, expectations.For(result.Test, features.of(result)))
		}
	}
	loaded := slices.DeleteFunc(slices.Clone(run.Devices), func(d reports.Device) bool { return len(d.Features) == 0 })
	run.Results = append(run.Results, lit.NewPlan(featureGates(loaded, nil, expectations), nil).Preview()...)
	run.Expectations = expectations.Digest()
	run.Sort()
	run.FindCauses()
	return nil
}
