package harness

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestCPUDriversShareTheCores(t *testing.T) {
	g := NewWithT(t)
	t.Setenv("POCL_CPU_MAX_CU_COUNT", "")
	t.Setenv("LP_NUM_THREADS", "7")
	g.Expect(threadLimits(64, 8)).To(And(ContainElement("POCL_CPU_MAX_CU_COUNT=8"), Not(ContainElement(HavePrefix("LP_NUM_THREADS")))))
	g.Expect(threadLimits(64, 64)).To(ContainElement("POCL_CPU_MAX_CU_COUNT=2"))
	g.Expect(threadLimits(64, 1)).To(BeEmpty())
	g.Expect(threadLimits(2, 2)).To(BeEmpty())
}
