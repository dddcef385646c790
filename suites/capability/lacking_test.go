package capability

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

func TestOnlyALogAboutTheMissingFeatureIsARefusal(t *testing.T) {
	for log, want := range map[string]bool{
		"error: use of type 'double' requires cl_khr_fp64 support": true,
		"Compilation failed": true,
		"error: expected ';' after expression\nkernel void lacking_fp64(": false,
		"fatal error: 'opencl-c.h' file not found":                        false,
	} {
		NewWithT(t).Expect(mayBeAbout(log, mentionsDouble)).To(Equal(want), log)
	}
}

func TestADeviceWithout64BitIntegersGetsNoKernelThatNeedsThem(t *testing.T) {
	wide := regexp.MustCompile(`\b([iu]64|u?long\d*)\b`)
	common := source(device.OpenCL).Files[0].Text
	for _, test := range Suite.Tests(&device.Info{Runtime: device.OpenCL}, suites.Full) {
		if slices.Contains(test.Requires, "!lacks-int64") || slices.Contains(test.Unsupported, "runtime-opencl") {
			continue
		}
		own := strings.TrimPrefix(source(device.OpenCL, test.Data.([]kernel)...).Files[0].Text, common)
		NewWithT(t).Expect(wide.FindString(own)).To(BeEmpty(), test.ID)
	}
}

func TestTheEmbeddedProfileAllowsLargerErrors(t *testing.T) {
	float := suites.Float.FromFloat
	for name, ulps := range map[string]uint64{"divide": 3, "sqrt": 4} {
		op := operations[slices.IndexFunc(operations, func(op operation) bool { return op.name == name })]
		accepts := func(off uint64, capabilities ...string) bool {
			target := &device.Info{Runtime: device.OpenCL, Capabilities: capabilities}
			want := computation{operation: op, in: suites.Float, out: suites.Float}.want([3]uint64{float(2.25), float(1.5)}, target, false)
			return want.Accepts(suites.Float, float(1.5)+off)
		}
		got := []bool{accepts(ulps), accepts(ulps, "embedded-profile"), accepts(ulps+1, "embedded-profile")}
		NewWithT(t).Expect(got).To(Equal([]bool{false, true, false}), name)
	}
}
