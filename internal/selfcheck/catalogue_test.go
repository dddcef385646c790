package selfcheck

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/internal/builtin"
	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/suites"
)

func testsOn(info *device.Info) []*suites.Test {
	var tests []*suites.Test
	for _, suite := range builtin.Suites {
		tests = append(tests, suite.TestsOn(info, suites.Premerge)...)
	}
	return tests
}

// A renamed test or a reworded kernel would otherwise make a fault fall out of the check unseen.
func TestEveryFaultStillFindsItsPlace(t *testing.T) {
	g := NewWithT(t)
	gpu, shading := cuda.Nominal(), vulkan.Nominal()
	// Some faults are kept off GPUs.
	shading.Type = "cpu"
	sizes := []int{4, 8, 16, 32, 64}
	targets := []*device.Info{
		{Runtime: device.OpenCL, Type: "cpu", SubGroupSizes: sizes}, {Runtime: device.SYCL, Type: "cpu", SubGroupSizes: sizes}, &gpu, &shading,
	}
	tests := map[*device.Info][]*suites.Test{}
	for _, info := range targets {
		tests[info] = testsOn(info)
	}
	names := map[string]bool{}
	for _, fault := range Catalogue(builtin.Suites) {
		g.Expect(names).NotTo(HaveKey(fault.Name))
		names[fault.Name] = true
		pattern := regexp.MustCompile(fault.Tests)
		placed := false
		for _, info := range targets {
			scope := slices.DeleteFunc(slices.Clone(tests[info]), func(test *suites.Test) bool {
				return !fault.IsFor(info) || !pattern.MatchString(test.ID) || !existsOn(info.Runtime, test)
			})
			placed = placed || len(scope) > 0
			changes := func(test *suites.Test) bool { return changesText(fault, info.Runtime, test) }
			if len(scope) > 0 && fault.Text != nil && !slices.ContainsFunc(scope, changes) {
				t.Errorf("%s changes no kernel on %s", fault.Name, info.Runtime)
			}
		}
		if !placed {
			t.Errorf("%s matches no test", fault.Name)
		}
	}
	g.Expect(len(names)).To(BeNumerically(">=", 60))
}

func existsOn(runtime string, test *suites.Test) bool {
	own := "runtime-" + runtime
	return !slices.Contains(test.Unsupported, own) &&
		!slices.ContainsFunc(test.Requires, func(tag string) bool { return strings.HasPrefix(tag, "runtime-") && !strings.Contains(tag, own) })
}

func changesText(fault *fault.Fault, runtime string, test *suites.Test) bool {
	// A test with no shared program builds its own, which only a run can see.
	if test.Batch == nil || test.Batch.Source == nil {
		return true
	}
	return slices.ContainsFunc(test.Batch.Source([]*suites.Test{test}).Files, func(file device.File) bool {
		return fault.Text(runtime, file.Text) != file.Text
	})
}
