package reports

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestDiffListsOnlyBuildsThatAreMuchSlower(t *testing.T) {
	g := NewWithT(t)
	built := func(tests int, seconds float64) *Run {
		result := resultOf("s/t", "d", Pass)
		result.Build = &Build{Batch: "s b", Tests: tests, Seconds: seconds}
		return runOf(result)
	}
	g.Expect(diffText(g, built(5, 2), built(5, 9))).To(ContainSubstring("s b on d: 2.0 s, and now 9.0 s"))
	g.Expect(diffOf(built(5, 2), built(5, 9)).Failed()).To(BeFalse())
	for _, pair := range [][2]*Run{{built(5, 0.1), built(5, 0.9)}, {built(5, 10), built(5, 15)}, {built(1, 2), built(5, 9)}} {
		g.Expect(diffText(g, pair[0], pair[1])).NotTo(ContainSubstring("slower"))
	}
}
