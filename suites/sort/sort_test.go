package sort

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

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

func everyID() map[string]bool {
	ids := map[string]bool{}
	for _, runtime := range runtimeNames {
		for _, level := range []suites.Level{suites.Premerge, suites.Full} {
			for _, test := range tests(&device.Info{Runtime: runtime, SubGroupSizes: []int{32}}, level) {
				ids[fmt.Sprint(runtime, " ", level, " ", test.ID)] = true
			}
		}
	}
	return ids
}

func TestAppendingAddsIDsAndRemovesNone(t *testing.T) {
	oldSorters, oldKeys, oldValues := sorters, keyTypes, valueTypes
	t.Cleanup(func() { sorters, keyTypes, valueTypes = oldSorters, oldKeys, oldValues })
	addSorter := func(s sorter) func() {
		s.byWorkGroup, s.bySubGroup, s.pairs = "a section", "a section", true
		return func() { sorters = append(slices.Clip(sorters), &s) }
	}
	before := everyID()
	for step, add := range []func(){
		addSorter(sorter{name: "odd_even_kernel", runtime: device.OpenCL, ranged: true}),
		func() { valueTypes = append(slices.Clip(valueTypes), number.Double) },
		// There is no further type to append, so an old one stands in.
		func() { keyTypes = append(slices.Clip(keyTypes), number.Int16) },
		addSorter(sorter{name: "radix", runtime: device.OpenCL, ranged: true, radix: true}),
		addSorter(sorter{name: "bitonic", runtime: device.CUDA, arrays: true}),
	} {
		add()
		after := everyID()
		for id := range before {
			if !after[id] {
				t.Fatalf("step %d removes %s", step, id)
			}
		}
		NewWithT(t).Expect(len(after)).To(BeNumerically(">", len(before)), "step %d", step)
		before = after
	}
}
