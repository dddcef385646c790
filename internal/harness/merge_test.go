package harness

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/suites"
)

func TestSmallBatchesAreMergedWhateverIsSelected(t *testing.T) {
	g := NewWithT(t)
	var tests []*suites.Test
	add := func(cost time.Duration, exclusive bool) {
		name := fmt.Sprint(len(tests))
		tests = append(tests, &suites.Test{ID: name, Cost: cost, Body: func(*suites.T) {}, Batch: &suites.Batch{Name: name, Exclusive: exclusive}})
	}
	add(2*time.Second, false)
	add(mergedCostOnCPU, false)
	add(time.Second, false)
	add(time.Second, true)
	batchesOf := func(selected ...*suites.Test) (names []string) {
		var items []*lit.Item
		for _, test := range selected {
			items = append(items, &lit.Item{Test: test.ID, Device: "d", Suite: "s", Batch: "own"})
		}
		mergeBatches(items, tests, mergedCostOnCPU)
		for _, item := range items {
			names = append(names, item.Batch)
		}
		return names
	}
	g.Expect(batchesOf(tests...)).To(Equal([]string{"d s 2", "d s 1", "d s 2", "own"}))
	g.Expect(batchesOf(tests[0])).To(Equal([]string{"d s 2"}))
}
