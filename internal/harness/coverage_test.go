package harness

import (
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/builtin"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// optionalClaims leaves out versions and sizes, which no single test stands for.
var optionalClaims = regexp.MustCompile(`^(cl_|__opencl_c_|sycl_ext_|aspect-)`)

// checkedClaims says, for each extension, optional feature and aspect of the devices, whether a test that one of them runs relies on it.
func checkedClaims(g *WithT, devices []device.Info) map[string]bool {
	checked := map[string]bool{}
	for _, info := range devices {
		features := requirements.NewFeatures(info.Features()...)
		finder, relied := newClaimFinder(&info, features), map[string]bool{}
		for _, suite := range builtin.Suites {
			for _, test := range suite.TestsOn(&info, suites.Premerge) {
				tags, err := requirements.Builtin().Tags(test.Requires, test.Unsupported, nil)
				g.Expect(err).To(Succeed())
				if !tags.Judge(features).Skip {
					for _, name := range finder.of(test, tags) {
						relied[name] = true
					}
				}
			}
		}
		for _, name := range info.Capabilities {
			// The aspects for the kind of device claim nothing that could fail.
			if optionalClaims.MatchString(name) && featurelist.IsCapability(name) && name != "aspect-"+info.Type {
				checked[name] = checked[name] || relied[name]
			}
		}
	}
	return checked
}

// testdata/claiming.json holds what the drivers in docs/runtimes.md list.
func TestEveryClaimIsCheckedOrExplained(t *testing.T) {
	g := NewWithT(t)
	var devices []device.Info
	text, err := os.ReadFile("testdata/claiming.json")
	g.Expect(text, err).NotTo(BeEmpty())
	g.Expect(json.Unmarshal(text, &devices)).To(Succeed())
	var entries []struct {
		Claims []string
		Reason string
	}
	text, err = os.ReadFile("../../ci/unchecked-claims.yaml")
	g.Expect(text, err).NotTo(BeEmpty())
	g.Expect(yaml.Unmarshal(text, &entries)).To(Succeed())
	var explained []string
	for _, entry := range entries {
		g.Expect(entry.Reason).NotTo(BeEmpty())
		explained = append(explained, entry.Claims...)
	}

	checked := checkedClaims(g, devices)
	unchecked := slices.DeleteFunc(slices.Sorted(maps.Keys(checked)), func(name string) bool { return checked[name] })
	t.Logf("%d of %d claims are checked; not %v", len(checked)-len(unchecked), len(checked), unchecked)
	g.Expect(unchecked).To(ConsistOf(explained))
}
