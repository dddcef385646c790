package program

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// SYCL's types are those of the host's C++, so its compiler can say where each number lies.
func TestLayoutsAgreeWithACompiler(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("g++ is needed")
	}
	var checks strings.Builder
	checks.WriteString("#include <cstddef>\n#include <cstdint>\n#define ALIGNED(n) alignas(n)\n")
	for _, row := range signatures(device.SYCL) {
		for _, parameter := range row.parameters {
			if parameter.definitions == nil {
				continue
			}
			fmt.Fprintf(&checks, "%s\nstatic_assert(sizeof(%s) == %d);\n", strings.Join(parameter.definitions, "\n"), parameter.name, parameter.size)
			for _, part := range parameter.leaves {
				fmt.Fprintf(&checks, "static_assert(offsetof(%s, %s) == %d);\n", parameter.name, part.path[1:], part.offset)
			}
		}
	}
	command := exec.Command("g++", "-std=c++17", "-fsyntax-only", "-xc++", "-")
	command.Stdin = strings.NewReader(checks.String())
	log, err := command.CombinedOutput()
	NewWithT(t).Expect(err).To(Succeed(), "%s", log)
}
