package assert

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/suites"
)

func TestEveryFailureIsAtAnAssertOfTheKernels(t *testing.T) {
	g := NewWithT(t)
	for _, runtime := range []string{device.OpenCL, device.CUDA, device.SYCL} {
		for _, s := range scenarios(suites.Full) {
			failures := s.failures(runtime)
			g.Expect(len(failures) == 0).To(Equal(s.name == "passing" || s.name == "ndebug/silent"), s.name)
			for _, site := range (&oracle{failures: failures}).sites() {
				g.Expect(site.expression).NotTo(BeEmpty(), s.name)
			}
		}
	}
}

func TestCUDAPremergeNamesScenarios(t *testing.T) {
	NewWithT(t).Expect(tests(&device.Info{Runtime: device.CUDA}, suites.Premerge)).To(HaveLen(len(cudaPremerge)))
}

func TestKernelsCompileForCUDA(t *testing.T) {
	target := cuda.Nominal()
	for _, p := range []program{{}, {linked: true}, {unoptimised: true}, {linked: true, unoptimised: true}} {
		err := cuda.Compile(p.source(device.CUDA), &target)
		if errors.Is(err, device.ErrAbsent) && os.Getenv("CI") != "true" {
			t.Skip(err)
		}
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
	}
}

// Shell scripts stand in for the child, to end in every way that a driver might.
func TestOnlyThePromisedEndPasses(t *testing.T) {
	const report, abort = `printf %s "$MESSAGE" >&2; `, "ulimit -c 0; kill -ABRT $$"
	returns := func(name string) string {
		if name == "" {
			return `echo {} >"$CONFORMANCE_CHILD_REPLY"`
		}
		return fmt.Sprintf(`echo '{"API":{"Name":%q}}' >"$CONFORMANCE_CHILD_REPLY"`, name)
	}
	cases := []struct{ runtime, scenario, script, kind string }{
		{device.OpenCL, "in_function", report + abort, ""},
		{device.OpenCL, "in_function", abort, "mismatch"},
		{device.OpenCL, "in_function", `printf %s "$MESSAGE"; ` + abort, "mismatch"},
		{device.OpenCL, "in_function", report + "kill -KILL $$", "crash"},
		{device.OpenCL, "in_function", report + "exit 134", "crash"},
		{device.OpenCL, "in_function", report + returns(""), "mismatch"},
		{device.OpenCL, "in_function", report + returns("CL_OUT_OF_RESOURCES"), "api"},
		{device.OpenCL, "device_usable_afterwards", report + abort, "crash"},
		{device.OpenCL, "passing", returns(""), ""},
		{device.OpenCL, "passing", report + returns(""), "mismatch"},
		{device.OpenCL, "passing", abort, "crash"},
		{device.CUDA, "in_function", report + returns("CUDA_ERROR_ASSERT"), ""},
		{device.CUDA, "in_function", returns("CUDA_ERROR_ASSERT"), "mismatch"},
		{device.CUDA, "in_function", report + returns("CUDA_ERROR_LAUNCH_FAILED"), "mismatch"},
		{device.CUDA, "in_function", report + abort, "crash"},
	}
	var all []*suites.Test
	for i, c := range cases {
		s := scenarioNamed(c.scenario)
		all = append(all, &suites.Test{ID: fmt.Sprint(i), Data: i, Body: func(t *suites.T) {
			t.Info.Runtime = c.runtime
			s.check(t)
		}})
	}
	verdicts := make([]*trial.Verdict, len(cases))
	session := suites.Session{
		Info:     &device.Info{},
		Started:  func(*suites.Test) {},
		Finished: func(test *suites.Test, verdict trial.Verdict) { verdicts[test.Data.(int)] = &verdict },
		Child: func(test *suites.Test, _ string) *exec.Cmd {
			c := cases[test.Data.(int)]
			s := scenarioNamed(strings.Replace(c.scenario, "passing", "in_function", 1))
			command := exec.Command("sh", "-c", c.script)
			command.Env = append(os.Environ(), "MESSAGE="+printed(s.failures(c.runtime)[0]))
			return command
		},
	}
	NewWithT(t).Expect(session.Execute(all)).To(Succeed())
	for i, c := range cases {
		want := Equal(&trial.Verdict{})
		if c.kind != "" {
			want = HaveField("Failures", ConsistOf(HaveField("Kind", BeEquivalentTo(c.kind))))
		}
		NewWithT(t).Expect(verdicts[i]).To(want, "%v", c)
	}
}
