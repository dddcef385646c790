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

// chooseSmoke adds a test for each known defect of a device and, with forFaults, for each planted fault.
func chooseSmoke(chosen map[string]bool, suite suites.Suite, info *device.Info, candidates []candidate, forFaults bool) {
	cover := func(serves func(candidate) bool) {
		serving := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !serves(c) })
		if len(serving) > 0 && !slices.ContainsFunc(serving, func(c candidate) bool { return chosen[info.Runtime+" "+c.ID] }) {
			chosen[info.Runtime+" "+serving[0].ID] = true
		}
	}
	for _, fault := range suite.Faults {
		if pattern := regexp.MustCompile(fault.Tests); forFaults && fault.IsFor(info) {
			cover(func(c candidate) bool { return c.defect == "" && pattern.MatchString(c.ID) })
		}
	}
	covered := map[string]bool{"": true}
	for _, first := range candidates {
		if !covered[first.defect] {
			covered[first.defect] = true
			cover(func(c candidate) bool { return c.defect == first.defect })
		}
	}
}

// The level smoke has, for each runtime, one test for each planted fault and each known defect of the devices in testdata/ids.
func TestSmokeListIsCurrent(t *testing.T) {
	g := NewWithT(t)
	known, err := requirements.LoadExpectations(defectsPath)
	g.Expect(err).NotTo(HaveOccurred())
	paths, err := filepath.Glob("testdata/ids/*-premerge.txt.gz")
	g.Expect(paths, err).NotTo(BeEmpty())
	chosen, hasFaults := map[string]bool{}, map[string]bool{}
	for _, path := range paths {
		description, _ := readIDs(g, path)
		var info device.Info
		g.Expect(json.Unmarshal([]byte(description), &info)).To(Succeed())
		for _, suite := range Suites {
			chooseSmoke(chosen, suite, &info, candidatesOf(g, suite, &info, known), !hasFaults[info.Runtime])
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
		chooseSmoke(chosen, suite, intel, candidatesOf(g, suite, intel, known), true)
	}
	list := strings.Join(slices.Sorted(maps.Keys(chosen)), "\n") + "\n"
	if *update {
		g.Expect(os.WriteFile("smoke.txt", []byte(list), 0o644)).To(Succeed())
	} else if list != smokeList {
		t.Error("smoke.txt is out of date; run this test with -update")
	}
}
