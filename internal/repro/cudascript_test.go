package repro

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/image"
	programsuite "github.com/conformance/conformance/suites/program"
)

var sampledScripts = regexp.MustCompile(`^(image/(linear/CL_RG/3d|surface/CL_R/2d)|program/(link/cubins|module/parameter-buffer|compile/lowered-name))$`)

// A device that does nothing fails every test, which gives a reproducer without a GPU.
func TestCUDAScriptsCompile(t *testing.T) {
	if os.Getenv("CUDA_HOME") == "" && os.Getenv("CI") == "" {
		t.Skip("CUDA_HOME is not set")
	}
	target := cuda.Nominal()
	for _, test := range slices.Concat(image.Suite.Tests(&target, suites.Premerge), programsuite.Suite.Tests(&target, suites.Premerge)) {
		if !sampledScripts.MatchString(test.ID) {
			continue
		}
		t.Run(test.ID, func(t *testing.T) {
			g, folder := NewWithT(t), t.TempDir()
			trace, err := os.CreateTemp(folder, "trace")
			g.Expect(err).NotTo(HaveOccurred())
			r := &recorder{Device: idle{}, trace: trace}
			r.begin(plan{})
			session := &suites.Session{Info: &target, Witness: r, Open: func() (device.Device, error) { return r, nil }}
			g.Expect(session.Try(test).Failures).NotTo(BeEmpty())
			records, err := readTrace(trace.Name())
			g.Expect(err).NotTo(HaveOccurred())

			job := &Job{Harness: &harness.Harness{Options: harness.Options{Timeout: time.Second}}, Device: &target, Test: test}
			p, err := job.newProgram(firstFailure(records, plan{}), withHistory)
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(p.writeProgram(folder)).To(Succeed())
			command := exec.Command("sh", buildFile)
			command.Dir = folder
			log, err := command.CombinedOutput()
			g.Expect(err).NotTo(HaveOccurred(), "%s", log)
		})
	}
}

// idle says that it has carried out a whole script.
type idle struct{ agreeable }

func (idle) Perform(action device.Action) error {
	calls := action.(*script.Script)
	calls.Done = len(calls.Steps)
	return nil
}
