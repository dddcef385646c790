package harness

import (
	"context"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/bundle"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// diesIn is an executor whose every test crashes in a phase.
type diesIn struct{ reports.Facts }

func (d diesIn) Execute(_ context.Context, items []*lit.Item, report func(*lit.Item, reports.Result)) {
	report(items[0], reports.Result{Code: reports.Fail, Kind: reports.KindCrash, Facts: d.Facts})
}

func TestNoTestIsBlamedForAProgramThatItShares(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("TMPDIR", t.TempDir())
	index := bundleIndex{bundle.Bundle(t.TempDir()), "target"}
	batch := &suites.Batch{Name: "batch", Source: func([]*suites.Test) device.Source { return device.Source{} }}
	tests := []*suites.Test{{ID: "s/a", Batch: batch}, {ID: "s/b", Batch: batch}}
	verdict := func(facts reports.Facts) (code reports.Code) {
		bundleExecutor{diesIn{facts}, index, tests}.Execute(t.Context(), []*lit.Item{{Suite: "s", Test: "s/a"}},
			func(_ *lit.Item, result reports.Result) { code = result.Code })
		return code
	}
	g.Expect(index.addGroup("s", tests)).To(Succeed())
	g.Expect(verdict(reports.Facts{Phase: reports.PhaseBuild})).To(Equal(reports.Unresolved))
	g.Expect(verdict(reports.Facts{Phase: reports.PhaseRun})).To(Equal(reports.Fail))
	g.Expect(index.addGroup("s", tests[:1])).To(Succeed())
	g.Expect(verdict(reports.Facts{Phase: reports.PhaseBuild})).To(Equal(reports.Fail))
}

func TestABundleNamesItsTargetsToAnother(t *testing.T) {
	g, folder := NewWithT(t), bundle.Bundle(t.TempDir())
	g.Expect(bundleIndex{folder, "sm_90"}.addTarget()).To(Succeed())
	g.Expect(bundleIndex{folder, "sm_90"}.checkTarget()).To(Succeed())
	g.Expect(bundleIndex{folder, "sm_80"}.checkTarget()).To(MatchError(ContainSubstring("built for sm_90, and the device needs sm_80")))
}
