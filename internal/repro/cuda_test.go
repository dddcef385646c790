package repro

import (
	"os"
	"os/exec"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/suites"
)

// agreeable stands in for a GPU, so that a trace can be recorded without one.
type agreeable struct{ device.Device }

func (agreeable) Build(device.Source) (device.Program, error) { return new(int), nil }
func (agreeable) Launch(device.Launch) error                  { return nil }
func (agreeable) Query(device.Query) (device.Answer, error)   { return device.Answer{}, nil }
func (agreeable) Perform(device.Action) error                 { return nil }

func TestEveryCUDATemplateCompiles(t *testing.T) {
	if os.Getenv("CUDA_HOME") == "" && os.Getenv("CI") == "" {
		t.Skip("CUDA_HOME is not set")
	}
	g, folder := NewWithT(t), t.TempDir()
	trace, err := os.CreateTemp(folder, "trace")
	g.Expect(err).NotTo(HaveOccurred())
	r := &recorder{Device: agreeable{}, trace: trace}
	r.begin(plan{})
	built, _ := r.Build(device.Source{Files: []device.File{{Name: "a.cu"}, {Name: "b.cu", Flags: []string{"-DB"}}}, Unoptimised: true})
	args := suites.Args(suites.Out(suites.Half, 4), suites.Local(1<<16), suites.Scalar(suites.Double, 0))
	one := device.Launch{Program: built, Kernel: "k", Range: device.Range{Global: []int{4, 2}, Local: []int{2, 2}}, Args: args, Cooperative: true}
	g.Expect(r.Launch(one)).To(Succeed())
	for _, name := range []string{device.CooperativeGroupLimit, device.KernelGroupLimit, device.SubGroupSize, "CU_FUNC_ATTRIBUTE_NUM_REGS"} {
		g.Expect(r.Query(device.Query{Name: name, Program: built, Kernel: "k", Local: []int{2, 2}, LocalBytes: 8})).Error().NotTo(HaveOccurred())
	}
	both := []device.Launch{one, one}
	for _, action := range []device.Action{&cuda.Allocate{}, &cuda.Graph{Launches: both}, &cuda.Graph{Launches: both, Explicit: true, Cloned: true}} {
		g.Expect(r.Perform(action)).To(Succeed())
	}
	r.Failed(trial.Failure{Kind: "crash"})
	records, err := readTrace(trace.Name())
	g.Expect(err).NotTo(HaveOccurred())

	job := &Job{Harness: &harness.Harness{Options: harness.Options{Timeout: time.Second}}, Device: new(cuda.Nominal()), Test: &suites.Test{}}
	p, err := job.newProgram(firstFailure(records, plan{}), withHistory)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(p.Steps).To(HaveLen(9))
	g.Expect(p.writeProgram(folder)).To(Succeed())
	command := exec.Command("sh", buildFile)
	command.Dir = folder
	log, err := command.CombinedOutput()
	g.Expect(err).NotTo(HaveOccurred(), "%s", log)
}
