package cli

import (
	"fmt"
	"os"

	"github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// specSuite is an ordinary Ginkgo suite. It is empty unless FAKE_SPECS is set; the values focus, before and after add a mistake.
var specSuite = suites.Suite{Name: "specs", Tests: func(info *device.Info, level suites.Level) []*suites.Test {
	if os.Getenv("FAKE_SPECS") == "" {
		return nil
	}
	return suites.Ginkgo("specs").Tests(info, level)
}}

var _ = ginkgo.BeforeSuite(func() { Expect(os.Getenv("FAKE_SPECS")).NotTo(Equal("before")) })

var _ = ginkgo.AfterSuite(func() { Expect(os.Getenv("FAKE_SPECS")).NotTo(Equal("after")) })

var _ = ginkgo.Describe("copy", suites.Section("Fake 1.0, Copying"), func() {
	var t *suites.T
	ginkgo.BeforeEach(func() {
		t = suites.Current()
		t.UseProgram(device.Source{Files: []device.File{{Text: "k0 k1 k2"}}})
		ginkgo.DeferCleanup(func() { fmt.Fprintln(ginkgo.GinkgoWriter, "cleaned up") })
	})
	ginkgo.DescribeTable("table", ginkgo.Label("rows"), func(kernel string) {
		ginkgo.By("copying with " + kernel)
		checkCopy(t, kernel)
	},
		ginkgo.Entry("k0", "k0"), ginkgo.Entry("k1", "k1"), ginkgo.Entry("k2", "k2"),
		ginkgo.Entry("double", suites.Requires("fp64 && !gpu"), "k0"),
	)
	ginkgo.It("is plain Gomega", suites.ID("plain"), func() { Expect(t.Info.Type).To(Equal("cpu")) })
	ginkgo.It("skipped", func() { ginkgo.Skip("not today") })
	ginkgo.PIt("pending")
	if os.Getenv("FAKE_SPECS") == "focus" {
		ginkgo.FIt("focused", func() { Expect(t.Info).NotTo(BeNil()) })
	}
})

var _ = ginkgo.Describe("ordered", ginkgo.Ordered, func() {
	steps := 0
	ginkgo.It("first", func() {
		steps++
		checkCopy(withProgram(), "k3")
	})
	ginkgo.It("second", func() { Expect(steps).To(Equal(1)) })
})

var _ = ginkgo.Describe("odd", ginkgo.Label("odd"), func() {
	attempts := 0
	ginkgo.It("silent", func() {})
	ginkgo.It("panics", func() { panic("oops") })
	ginkgo.It("flaky", ginkgo.FlakeAttempts(2), func() {
		attempts++
		Expect(attempts).To(Equal(2))
	})
})

func withProgram() *suites.T {
	t := suites.Current()
	t.UseProgram(device.Source{Files: []device.File{{Text: "k3"}}})
	return t
}
