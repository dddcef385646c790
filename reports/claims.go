package reports

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
)

// Status says whether a claim holds.
type Status string

// A claim is verified if tests that depend on it passed, and none failed because of it.
const (
	Verified Status = "verified"
	Broken   Status = "broken"
	Untested Status = "untested"
)

// Claim is one extension, feature, size or limit that a device advertises.
type Claim struct {
	Device string `json:"device"`
	// Name is spelt as the feature or the limit is. The runtime's own feature, such as runtime-opencl, stands for all that is not optional.
	Name   string `json:"claim"`
	Status Status `json:"status"`
	// Value is set for a limit.
	Value  int64    `json:"value,omitempty"`
	Passed int      `json:"passed,omitempty"`
	Failed int      `json:"failed,omitempty"`
	Causes []string `json:"causes,omitempty"`
}

// Claims judges what each device advertises, in the order of the devices and then of the names.
func (r *Run) Claims() []*Claim {
	results := map[string][]*Result{}
	for i := range r.Results {
		if result := &r.Results[i]; result.ran() && !IsDriverCheck(result.Test) {
			results[result.Device] = append(results[result.Device], result)
		}
	}
	var all []*Claim
	for _, d := range r.Devices {
		if d.Driver != "" || len(d.Limits) > 0 {
			all = append(all, claimsOf(d, results[d.ID])...)
		}
	}
	return all
}

func claimsOf(d Device, results []*Result) []*Claim {
	core := "runtime-" + d.Runtime
	claims := map[string]*Claim{core: {Device: d.ID, Name: core}}
	for _, feature := range d.Features {
		if featurelist.IsCapability(feature) {
			claims[feature] = &Claim{Device: d.ID, Name: feature}
		}
	}
	for limit, value := range d.Limits {
		claims[limit] = &Claim{Device: d.ID, Name: limit, Value: value}
	}
	ran := map[string]int{}
	for _, result := range results {
		for _, name := range append(result.claimsAmong(claims), core) {
			ran[name]++
			if result.behaved() {
				claims[name].Passed++
			}
		}
	}
	for _, failures := range byCauseAndOperation(results) {
		for _, name := range concerned(failures, claims, ran, core) {
			claim := claims[name]
			claim.Failed += len(failures.results)
			if cause := failures.results[0].Cause; !slices.Contains(claim.Causes, cause) {
				claim.Causes = append(claim.Causes, cause)
			}
		}
	}
	for _, claim := range claims {
		slices.Sort(claim.Causes)
		switch {
		case claim.Failed > 0:
			claim.Status = Broken
		case claim.Passed > 0:
			claim.Status = Verified
		default:
			claim.Status = Untested
		}
	}
	return slices.SortedFunc(maps.Values(claims), func(a, b *Claim) int { return compareClaims(a.Name, b.Name) })
}

// compareClaims puts the sub-group sizes last, in their order.
func compareClaims(a, b string) int {
	sizeA, _ := featurelist.Size(a)
	sizeB, _ := featurelist.Size(b)
	return cmp.Or(cmp.Compare(sizeA, sizeB), cmp.Compare(a, b))
}

func (r *Result) claimsAmong(claims map[string]*Claim) []string {
	return slices.DeleteFunc(slices.Clone(r.Requires), func(name string) bool { return claims[name] == nil || strings.HasPrefix(name, "runtime-") })
}

// failureGroup is the failures of one operation with one cause. Spread counts, over the whole cause, the failures that need each feature.
type failureGroup struct {
	results []*Result
	spread  map[string]int
}

func byCauseAndOperation(results []*Result) map[[2]string]*failureGroup {
	groups := map[[2]string]*failureGroup{}
	spreads := map[string]map[string]int{}
	for _, result := range results {
		if !result.misbehaved() {
			continue
		}
		if spreads[result.Cause] == nil {
			spreads[result.Cause] = map[string]int{}
		}
		for _, name := range result.Requires {
			spreads[result.Cause][name]++
		}
		key := [2]string{result.Cause, cmp.Or(result.Params["op"], result.Test)}
		if groups[key] == nil {
			groups[key] = &failureGroup{spread: spreads[result.Cause]}
		}
		groups[key].results = append(groups[key].results, result)
	}
	return groups
}

// concerned picks the claims that some failures count against. Of the features that all of them need,
// those are the ones whose tests this cause fails most often: an extension, rather than a type that it was tried on.
func concerned(failures *failureGroup, claims map[string]*Claim, ran map[string]int, core string) []string {
	needed := failures.results[0].claimsAmong(claims)
	for _, result := range failures.results[1:] {
		needed = slices.DeleteFunc(needed, func(name string) bool { return !slices.Contains(result.Requires, name) })
	}
	if len(needed) == 0 {
		return eitherOf(failures, claims, core)
	}
	share := func(name string) float64 { return float64(failures.spread[name]) / float64(ran[name]) }
	greatest := share(slices.MaxFunc(needed, func(a, b string) int { return cmp.Compare(share(a), share(b)) }))
	// Two names for one capability have the same share.
	return slices.DeleteFunc(needed, func(name string) bool { return share(name) < greatest })
}

// eitherOf serves failures with no feature in common. If one of them needs nothing optional, the core is at fault.
func eitherOf(failures *failureGroup, claims map[string]*Claim, core string) []string {
	names := map[string]bool{}
	for _, result := range failures.results {
		own := result.claimsAmong(claims)
		if len(own) == 0 {
			return []string{core}
		}
		for _, name := range own {
			names[name] = true
		}
	}
	return slices.Collect(maps.Keys(names))
}
