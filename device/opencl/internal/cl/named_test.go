package cl

import (
	"fmt"
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device/script"
)

func TestNamesAgreeWithTheHeaders(t *testing.T) {
	if err := compile(""); err != nil && os.Getenv("CI") != "true" {
		t.Skip("gcc and the OpenCL headers are needed: ", err)
	}
	var checks strings.Builder
	equal := func(expression string, value any) {
		fmt.Fprintf(&checks, "_Static_assert((%s) == (%v), %[1]q);\n", expression, value)
	}
	for name, value := range Constants {
		equal(name, value)
	}
	for _, name := range dispatchOrder {
		equal("offsetof(cl_icd_dispatch, "+name+") / sizeof(void *)", Named(name).slot)
	}
	for _, layout := range []script.Layout{ImageFormat, ImageDescription} {
		equal("sizeof("+layout.Type+")", layout.Size)
		for _, member := range layout.Members {
			equal("offsetof("+layout.Type+", "+member.Name+")", member.Offset)
			equal("sizeof((("+layout.Type+" *)0)->"+member.Name+")", member.Size)
		}
	}
	NewWithT(t).Expect(compile(checks.String())).To(Succeed())
}
