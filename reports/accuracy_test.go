package reports

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestDiffShowsAccuracyGettingWorseWithoutFailing(t *testing.T) {
	g := NewWithT(t)
	run := func(sin, cos float64) *Run {
		return &Run{Devices: []Device{{ID: "cpu"}}, Results: []Result{
			{Test: "math/sin/float", Device: "cpu", Code: Pass, WorstULP: sin},
			{Test: "math/cos/float", Device: "cpu", Code: Pass, WorstULP: cos},
		}}
	}
	difference := diffOf(run(0.8, 2), run(3.1, 1))
	var text strings.Builder
	g.Expect(difference.WriteText(&text)).To(Succeed())
	g.Expect(text.String()).To(And(ContainSubstring("math/sin/float"), ContainSubstring("from 0.80 to 3.10 ULP"), Not(ContainSubstring("math/cos"))))
	g.Expect(difference.Failed()).To(BeFalse())
}
