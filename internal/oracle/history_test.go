package oracle

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/number"
)

func TestAHistoryNeedsAnOrderThatExplainsIt(t *testing.T) {
	g := gomega.NewWithT(t)
	judge := func(last uint64, accesses ...Access) error { return History{1, last, accesses}.Judge(number.Uint32) }
	g.Expect(judge(3, Access{0, 2, 3}, Access{1, 2, 2}, Access{2, 1, 2})).To(gomega.Succeed())
	g.Expect(judge(1, Access{0, 2, 1}, Access{1, 1, 2})).To(gomega.Succeed())
	g.Expect(judge(3, Access{0, 1, 2}, Access{1, 1, 3})).To(gomega.MatchError(gomega.ContainSubstring("more often")), "a lost update")
	g.Expect(judge(3, Access{0, 1, 2})).To(gomega.MatchError(gomega.ContainSubstring("no order")), "a wrong last value")
	g.Expect(judge(2, Access{0, 1, 2}, Access{1, 9, 9})).To(gomega.MatchError(gomega.ContainSubstring("never held")), "a wrong read that changes nothing")
	g.Expect(judge(2, Access{0, 1, 2}, Access{1, 8, 9}, Access{2, 9, 8})).To(gomega.MatchError(gomega.ContainSubstring("never held")), "two that read each other")
}
