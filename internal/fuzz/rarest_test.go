package fuzz

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/reports"
)

func TestRareFailuresAreReducedFirst(t *testing.T) {
	waiting := &target{reduced: map[string]int{}, failures: []reports.Result{
		{Test: "calls/1", Kind: reports.KindMismatch}, {Test: "calls/2", Kind: reports.KindMismatch},
		{Test: "atomics/3", Kind: reports.KindMismatch}, {Test: "calls/4", Kind: reports.KindCrash},
	}}
	var order []string
	for len(waiting.failures) > 0 {
		order = append(order, waiting.takeRarestFailure().Test)
	}
	NewWithT(t).Expect(order).To(Equal([]string{"calls/1", "calls/4", "atomics/3", "calls/2"}))
}
