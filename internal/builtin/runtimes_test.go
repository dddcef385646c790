package builtin

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// A new runtime then starts with no tests, and gains each suite once that has kernels for it.
func TestASuiteHasTestsOnlyWhereItHasKernels(t *testing.T) {
	g := NewWithT(t)
	for _, suite := range Suites {
		g.Expect(suite.Runtimes).NotTo(BeEmpty(), suite.Name)
		for _, runtime := range append(runtimes.Names(), "newcomer") {
			target := &device.Info{Runtime: runtime}
			listed := suite.TestsOn(target, suites.Premerge)
			if !slices.Contains(suite.Runtimes, runtime) {
				g.Expect(append(listed, suite.Find(target, suite.Name+"/0")...)).To(BeEmpty(), "%s on %s", suite.Name, runtime)
			}
		}
	}
	unnamed := suites.Suite{Tests: func(*device.Info, suites.Level) []*suites.Test { return make([]*suites.Test, 1) }}
	g.Expect(unnamed.TestsOn(&device.Info{Runtime: device.CUDA}, suites.Premerge)).To(HaveLen(1))
	g.Expect(unnamed.TestsOn(&device.Info{Runtime: device.Vulkan}, suites.Premerge)).To(BeEmpty(), "a kernel in C is no shader")
}

func TestEveryRuntimeAndBackendIsAFeature(t *testing.T) {
	g := NewWithT(t)
	g.Expect(featurelist.Backends).To(ConsistOf(runtimes.Backends()))
	for _, name := range runtimes.Names() {
		g.Expect(requirements.Builtin().Parse("runtime-" + name)).Error().To(Succeed())
	}
	for _, name := range runtimes.Backends() {
		g.Expect(requirements.Builtin().Parse(name)).Error().To(Succeed())
	}
}
