package determinism

import (
	"flag"
	"os"
	"os/exec"
	"regexp"
	"testing"

	. "github.com/onsi/gomega"
)

var compiles = flag.Bool("compile", false, "compile the suites for arm64, and look for fused arithmetic")

var fusedAt = regexp.MustCompile(`(?m)^fmahash triggered (.*) \d+$`)

// fusions lists the places at which the compiler for arm64 fuses without being asked, in our packages that some need.
func fusions(g *WithT, packages ...string) (places []string) {
	command := exec.Command("go", append([]string{"build", "-gcflags=github.com/conformance/conformance/...=-d=fmahash=vy"}, packages...)...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	g.Expect(err).To(Succeed(), "%s", output)
	for _, match := range fusedAt.FindAllSubmatch(output, -1) {
		places = append(places, string(match[1]))
	}
	return places
}

func TestNothingIsFusedByAccident(t *testing.T) {
	if !*compiles {
		t.Skip("needs -compile, as make arm64 gives it")
	}
	g := NewWithT(t)
	g.Expect(fusions(g, "./testdata/fused")).To(HaveLen(1))
	g.Expect(fusions(g, "../../suites/...", "../...")).To(BeEmpty())
}
