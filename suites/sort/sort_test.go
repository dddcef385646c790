package sort

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

var runtimeNames = []string{device.OpenCL, device.CUDA, device.SYCL}

func TestTheDefaultLevelHasEveryPairOfChoices(t *testing.T) {
	pairsOf := func(list []choice) map[[4]int]bool {
		pairs := map[[4]int]bool{}
		for _, c := range list {
			for a := range bySorter {
				for b := range a {
					pairs[[4]int{a, int(c[a]), b, int(c[b])}] = true
				}
			}
		}
		return pairs
	}
	for _, runtime := range runtimeNames {
		NewWithT(t).Expect(pairsOf(cover(runtime, suites.Premerge))).To(Equal(pairsOf(choices(runtime))), runtime)
	}
}

func TestIDsAreUniqueAndTheFullLevelHasThemAll(t *testing.T) {
	for _, runtime := range runtimeNames {
		target := &device.Info{Runtime: runtime, SubGroupSizes: []int{32}}
		full := map[string]bool{}
		for _, test := range tests(target, suites.Full) {
			if full[test.ID] {
				t.Errorf("%s lists %s twice", runtime, test.ID)
			}
			full[test.ID] = true
		}
		for _, test := range tests(target, suites.Premerge) {
			if !full[test.ID] {
				t.Errorf("the full level on %s lacks %s", runtime, test.ID)
			}
		}
	}
}

func TestADeviceWithOneSubGroupSizeRunsTheWholeCover(t *testing.T) {
	runnable := map[variant]bool{}
	own := variants(device.SYCL, suites.Premerge)
	for _, test := range ownTests(&device.Info{Runtime: device.SYCL, SubGroupSizes: []int{64}}, own) {
		if v := test.Data.(variant); v.size == 0 || v.size == 64 {
			runnable[v] = true
		}
	}
	NewWithT(t).Expect(runnable).To(HaveLen(len(own)))
}
