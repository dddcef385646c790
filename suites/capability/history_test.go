package capability

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/suites"
)

func TestAHistoryNeedsAnOrderThatExplainsIt(t *testing.T) {
	g := NewWithT(t)
	judge := func(last uint64, accesses ...access) error { return history{1, last, accesses}.judge(suites.Uint32) }
	g.Expect(judge(3, access{0, 2, 3}, access{1, 2, 2}, access{2, 1, 2})).To(Succeed())
	g.Expect(judge(1, access{0, 2, 1}, access{1, 1, 2})).To(Succeed())
	g.Expect(judge(3, access{0, 1, 2}, access{1, 1, 3})).To(MatchError(ContainSubstring("more often")), "a lost update")
	g.Expect(judge(3, access{0, 1, 2})).To(MatchError(ContainSubstring("no order")), "a wrong last value")
	g.Expect(judge(2, access{0, 1, 2}, access{1, 9, 9})).To(MatchError(ContainSubstring("never held")), "a wrong read that changes nothing")
	g.Expect(judge(2, access{0, 1, 2}, access{1, 8, 9}, access{2, 9, 8})).To(MatchError(ContainSubstring("never held")), "two that read each other")
}
