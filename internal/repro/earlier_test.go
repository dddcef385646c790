package repro

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/reports"
)

func TestAnotherFailureThanTheRunsIsNamed(t *testing.T) {
	g := gomega.NewWithT(t)
	wrongMask := &reports.Result{
		Kind: reports.KindMismatch, Message: "a wrong mask",
		Failures: []reports.Failure{{Kind: reports.KindMismatch, Case: "128/64/any"}},
	}
	g.Expect(otherFailure(wrongMask, reports.KindMismatch, "128/64/any")).To(gomega.BeEmpty())
	g.Expect(otherFailure(wrongMask, reports.KindMismatch, "64/64/any")).To(gomega.ContainSubstring("a wrong mask"))
	g.Expect(otherFailure(wrongMask, reports.KindCrash, "")).To(gomega.ContainSubstring("(mismatch): a wrong mask"))
	g.Expect(otherFailure(&reports.Result{Kind: reports.KindCrash}, reports.KindCrash, "128/64")).To(gomega.BeEmpty())
	g.Expect(otherFailure(nil, reports.KindCrash, "")).To(gomega.BeEmpty())
}
