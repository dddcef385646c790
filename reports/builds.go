package reports

import (
	"cmp"
	"fmt"
	"slices"
)

// Build is the time that a driver spent compiling for one batch.
type Build struct {
	Batch string `json:"batch"`
	// Tests is the number of tests that shared the worker. Only batches with the same number are comparable.
	Tests   int     `json:"tests"`
	Seconds float64 `json:"seconds"`
}

// A build is much slower if it takes this many times as long, and this many seconds more.
const slowerFactor, slowerSeconds = 2, 1

type slowerBuild struct {
	device string
	before float64
	after  *Build
}

// BuildSeconds is the time of all builds together.
func (r *Run) BuildSeconds() (total float64) {
	for i := range r.Results {
		if build := r.Results[i].Build; build != nil {
			total += build.Seconds
		}
	}
	return total
}

// slowerBuilds lists the greatest losses first.
func slowerBuilds(before, after *Run) []slowerBuild {
	type key struct {
		device, batch string
		tests         int
	}
	earlier := map[key]float64{}
	for i := range before.Results {
		if result := &before.Results[i]; result.Build != nil {
			earlier[key{result.Device, result.Build.Batch, result.Build.Tests}] = result.Build.Seconds
		}
	}
	var slower []slowerBuild
	for i := range after.Results {
		result := &after.Results[i]
		if result.Build == nil {
			continue
		}
		was, paired := earlier[key{result.Device, result.Build.Batch, result.Build.Tests}]
		if paired && result.Build.Seconds > max(slowerFactor*was, was+slowerSeconds) {
			slower = append(slower, slowerBuild{result.Device, was, result.Build})
		}
	}
	slices.SortStableFunc(slower, func(a, b slowerBuild) int { return cmp.Compare(b.after.Seconds-b.before, a.after.Seconds-a.before) })
	return slower
}

func (s slowerBuild) describe(quote func(string) string) string {
	return fmt.Sprintf("%s on %s: %.1f s, and now %.1f s", quote(s.after.Batch), quote(s.device), s.before, s.after.Seconds)
}
