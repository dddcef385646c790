package reports

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestTwoPanicsAreToldApartByWhereTheyBegan(t *testing.T) {
	panicIn := func(test, function string) Result {
		result := resultOf(test, "d", Fail)
		result.Kind, result.Signal = KindCrash, "SIGABRT"
		result.Frames = []string{"cl.so(rust_panic+0x1)", "cl.so(+0x2)", "cl.so(core::panicking::panic+0x3)", "cl.so(" + function + "+0x4)"}
		return result
	}
	run := runOf(panicIn("s/a", "read_image"), panicIn("s/b", "link"))
	run.FindCauses()
	NewWithT(t).Expect(run.Results).To(HaveExactElements(
		HaveField("Cause", HaveSuffix("(SIGABRT) in cl.so(read_image)")), HaveField("Cause", HaveSuffix("(SIGABRT) in cl.so(link)")),
	))
}

func TestCrashesInOneFunctionAreToldApartByTheirCallers(t *testing.T) {
	crash := func(test, caller string) Result {
		result := resultOf(test, "d", Fail)
		result.Kind, result.Frames = KindCrash, []string{"llvm.so(fold+0x1)", "llvm.so(build+0x2)", caller}
		return result
	}
	g, run := NewWithT(t), runOf(crash("s/a", "cl.so(+0x10)"), crash("s/b", "cl.so(+0x10)"))
	run.FindCauses()
	g.Expect(run.Results).To(HaveEach(HaveField("Cause", HaveSuffix("llvm.so(build)"))))
	run.Results[1] = crash("s/b", "cl.so(+0x20)")
	run.FindCauses()
	g.Expect(run.Results).To(HaveExactElements(HaveField("Cause", HaveSuffix("< cl.so(+0x10)")), HaveField("Cause", HaveSuffix("< cl.so(+0x20)"))))
}
