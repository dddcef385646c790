package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

// outside is a copy of a suite in a module of its own, from which it can reach nothing that is internal.
type outside struct {
	*WithT
	folder string
}

func newOutside(t *testing.T, source string) outside {
	o := outside{NewWithT(t), t.TempDir()}
	root, err := filepath.Abs("../..")
	o.Expect(err).To(Succeed())
	o.Expect(os.CopyFS(o.folder, os.DirFS(source))).To(Succeed())
	o.succeed("mod", "init", "example.com/outside")
	o.succeed("work", "init", ".", root)
	return o
}

func (o outside) run(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = o.folder
	output, err := command.CombinedOutput()
	return string(output), err
}

func (o outside) succeed(args ...string) string {
	output, err := o.run(args...)
	o.Expect(err).To(Succeed(), "go %v: %s", args, output)
	return output
}

func TestEveryDocumentedNameBuildsInAnotherModule(t *testing.T) {
	for _, source := range []string{"../../examples/suite", "testdata/documented"} {
		newOutside(t, source).succeed("vet", ".")
	}
}

func TestTheGinkgoCommandRunsASuiteInAnotherModule(t *testing.T) {
	if testing.Short() || os.Getenv("OCL_ICD_FILENAMES") == "" {
		t.Skip("this needs an OpenCL driver in OCL_ICD_FILENAMES")
	}
	o := newOutside(t, "../../examples/ginkgo")
	ginkgo := []string{"run", "github.com/onsi/ginkgo/v2/ginkgo", "--label-filter", "quick", ".", "--", "--", "--device", "opencl:0"}
	o.Expect(o.succeed(ginkgo...)).To(ContainSubstring("1 passed, 0 failed"))

	kernel := filepath.Join(o.folder, "kernels/reverse.h")
	o.Expect(os.WriteFile(kernel, []byte("kernel void reverse(global uint *in, global uint *out, local uint *scratch) {}"), 0o600)).To(Succeed())
	output, err := o.run(ginkgo...)
	o.Expect(err).To(HaveOccurred())
	o.Expect(output).To(And(ContainSubstring("steps: reversing once"), MatchRegexp(`at: .*reverse_test.go:\d+`)))
}

func TestRunWithoutMainNamesTheCure(t *testing.T) {
	o := newOutside(t, t.TempDir())
	test := `package outside
import ("testing"; "github.com/conformance/conformance/cmd/conformance/clitest")
func TestSuite(t *testing.T) { clitest.Run(t) }`
	o.Expect(os.WriteFile(filepath.Join(o.folder, "a_test.go"), []byte(test), 0o600)).To(Succeed())
	output, err := o.run("test", "-short", ".")
	o.Expect(err).To(HaveOccurred())
	o.Expect(output).To(ContainSubstring("func TestMain"))
}
