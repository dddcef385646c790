package selfcheck

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

func TestOnlyAHealthyTestThatBuildsAndFailsIsACatch(t *testing.T) {
	g := NewWithT(t)
	report := &Report{}
	var runnable []*lit.Item
	var results []reports.Result
	healthy := map[string]bool{}
	plant := func(name string, passesAlone bool, result reports.Result) {
		result.Test, result.Params = "suite/"+name+"/int32", map[string]string{faultParam: name}
		report.Faults = append(report.Faults, &Finding{Name: name})
		report.Applicable++
		runnable, results = append(runnable, &lit.Item{Test: result.Test}), append(results, result)
		healthy[result.Test] = passesAlone
	}
	plant("caught", true, reports.Result{Code: reports.Fail, Kind: reports.KindMismatch})
	plant("passed", true, reports.Result{Code: reports.Pass})
	plant("unbuilt", true, reports.Result{Code: reports.Fail, Kind: reports.KindBuild, Message: "error"})
	plant("compiler-crash", true, reports.Result{Code: reports.Fail, Kind: reports.KindCrash, Facts: reports.Facts{Phase: reports.PhaseBuild}})
	plant("never-ran", true, reports.Result{Code: reports.Fail, Kind: reports.KindCrash, Facts: reports.Facts{Phase: reports.PhaseOpen}})
	plant("slow", true, reports.Result{Code: reports.Timeout, Kind: reports.KindTimeout, Facts: reports.Facts{Phase: reports.PhaseRun}})
	plant("red-anyway", false, reports.Result{Code: reports.Fail, Kind: reports.KindMismatch})
	plant("panicked", true, reports.Result{Code: reports.Unresolved})
	plant("untried", true, reports.Result{Code: reports.Unsupported})
	report.tally(runnable, &evidence{results, healthy})

	g.Expect(report.Faults[0].NoticedBy).To(Equal([]string{"suite/caught/int32"}))
	g.Expect(report.NeverRed).To(And(HaveLen(8), Not(ContainElement("suite/caught"))))
	var text strings.Builder
	g.Expect(report.Write(&text, false)).To(Succeed())
	g.Expect(text.String()).To(And(ContainSubstring("SURVIVED  unbuilt did not build"), ContainSubstring("1 caught, 7 survived, of 8 faults")))
}
