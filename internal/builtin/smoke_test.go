package builtin

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// candidate is a test that a device runs.
type candidate struct {
	*suites.Test
	// defect is the reason of the entry by which it must fail, if there is one.
	defect string
}

func candidatesOf(g *WithT, suite suites.Suite, info *device.Info, known *requirements.Expectations) []candidate {
	features := requirements.NewFeatures(info.Features()...)
	var candidates []candidate
	for _, test := range suite.TestsOn(info, suites.Premerge) {
		tags, err := requirements.Builtin().Tags(test.Requires, test.Unsupported, nil)
		g.Expect(err).NotTo(HaveOccurred())
		expected := known.For(test.ID, features)
		if tags.Judge(features).Skip || expected.Skip() != nil {
			continue
		}
		c := candidate{Test: test}
		if outcome, entry := expected.Judge(nil); outcome == requirements.UnexpectedPass {
			c.defect = entry.Reason
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// need holds the tests of a runtime, any one of which shows a certain fault or defect.
type need struct {
	runtime string
	tests   []candidate
}

// needsOf has a need for each known defect of a device and, with forFaults, for each planted fault.
func needsOf(suite suites.Suite, info *device.Info, candidates []candidate, forFaults bool) (needs []need) {
	add := func(serves func(candidate) bool) {
		if serving := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !serves(c) }); len(serving) > 0 {
			needs = append(needs, need{info.Runtime, serving})
		}
	}
	for _, fault := range suite.Faults {
		if pattern := regexp.MustCompile(fault.Tests); forFaults && fault.IsFor(info) {
			add(func(c candidate) bool { return c.defect == "" && pattern.MatchString(c.ID) })
		}
	}
	covered := map[string]bool{"": true}
	for _, first := range candidates {
		if !covered[first.defect] {
			covered[first.defect] = true
			add(func(c candidate) bool { return c.defect == first.defect })
		}
	}
	return needs
}

// chooseSmoke meets the narrowest needs first, since their tests often meet wider ones. Most of
// the level's time goes on starting builds, so it prefers a test whose program is built anyway.
func chooseSmoke(needs []need) map[string]bool {
	slices.SortStableFunc(needs, func(a, b need) int { return len(a.tests) - len(b.tests) })
	chosen, built := map[string]bool{}, map[string]bool{}
	for _, n := range needs {
		programOf := func(c candidate) string {
			if c.Batch == nil {
				return n.runtime + " " + c.ID
			}
			suite, _, _ := strings.Cut(c.ID, "/")
			return n.runtime + " " + suite + " " + c.Batch.Name
		}
		if !slices.ContainsFunc(n.tests, func(c candidate) bool { return chosen[n.runtime+" "+c.ID] }) {
			best := n.tests[max(0, slices.IndexFunc(n.tests, func(c candidate) bool { return built[programOf(c)] }))]
			chosen[n.runtime+" "+best.ID], built[programOf(best)] = true, true
		}
	}
	return chosen
}

// The level smoke has, for each runtime, one test for each planted fault and each known defect of the devices in testdata/ids.
func TestSmokeListIsCurrent(t *testing.T) {
	g := NewWithT(t)
	known, err := requirements.LoadExpectations(defectsPath)
	g.Expect(err).NotTo(HaveOccurred())
	paths, err := filepath.Glob("testdata/ids/*-premerge.txt.gz")
	g.Expect(paths, err).NotTo(BeEmpty())
	var needs []need
	hasFaults := map[string]bool{}
	for _, path := range paths {
		description, _ := readIDs(g, path)
		var info device.Info
		g.Expect(json.Unmarshal([]byte(description), &info)).To(Succeed())
		for _, suite := range Suites {
			needs = append(needs, needsOf(suite, &info, candidatesOf(g, suite, &info, known), !hasFaults[info.Runtime])...)
		}
		hasFaults[info.Runtime] = true
	}
	// Those descriptions lack the features that later suites ask for.
	var current []device.Info
	text, err := os.ReadFile("../harness/testdata/claiming.json")
	g.Expect(text, err).NotTo(BeEmpty())
	g.Expect(json.Unmarshal(text, &current)).To(Succeed())
	intel := &current[slices.IndexFunc(current, func(info device.Info) bool { return info.Runtime == device.OpenCL && info.Family == "intel" })]
	for _, suite := range Suites {
		needs = append(needs, needsOf(suite, intel, candidatesOf(g, suite, intel, known), true)...)
	}
	list := strings.Join(slices.Sorted(maps.Keys(chooseSmoke(needs))), "\n") + "\n"
	if *update {
		g.Expect(os.WriteFile("smoke.txt", []byte(list), 0o644)).To(Succeed())
	} else if list != smokeList {
		t.Error("smoke.txt is out of date; run this test with -update")
	}
}
