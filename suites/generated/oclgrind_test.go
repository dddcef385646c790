package generated

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/suites"
)

var checkedPrograms = flag.Int("oclgrind-programs", 48, "the number of programs that run under Oclgrind's checks")

// unoptimised keeps a compiler from adding accesses of its own, or from removing those of the source.
type unoptimised struct{ device.Device }

func (d unoptimised) Build(source device.Source) (device.Program, error) {
	source.Unoptimised = true
	// Inlining can leave a marker in the code that Oclgrind does not know.
	source.Files[0].Text = strings.ReplaceAll(source.Files[0].Text, "__attribute__((always_inline))", "")
	return d.Device.Build(source)
}

// Oclgrind is a second opinion on the interpreter: it finds races, stray accesses and divergent barriers in the printed text.
func TestProgramsAreCleanUnderOclgrind(t *testing.T) {
	g, log := NewWithT(t), filepath.Join(t.TempDir(), "log")
	t.Setenv("OCLGRIND_DATA_RACES", "1")
	t.Setenv("OCLGRIND_UNIFORM_WRITES", "1")
	t.Setenv("OCLGRIND_LOG", log)
	info, opened := openOclgrind(t)
	session := &suites.Session{Info: info, Open: func() (device.Device, error) { return unoptimised{opened}, nil }}

	c := newCatalogue(info)
	for seed, checked := uint64(0), 0; checked < *checkedPrograms; seed++ {
		if !c.supports(generate.ForSeed(seed)) {
			continue
		}
		checked++
		test := c.test(seed)
		verdict := session.Try(test)
		g.Expect(os.ReadFile(log)).To(BeEmpty(), test.ID)
		g.Expect(verdict.Broken).To(BeEmpty(), test.ID)
		g.Expect(verdict.Failures).To(BeEmpty(), test.ID)
	}

	racy, err := opened.Build(device.Source{Files: []device.File{{Text: "kernel void race(global int *out) { *out = get_global_id(0); }"}}})
	g.Expect(err).NotTo(HaveOccurred())
	launch := device.Launch{Program: racy, Kernel: "race", Range: device.Range{Global: []int{2}}, Args: suites.Args(suites.Out(suites.Int32, 1))}
	g.Expect(opened.Launch(launch)).To(Succeed())
	g.Expect(os.ReadFile(log)).To(ContainSubstring("data race"), "the detector is not on")
	g.Expect(opened.Close()).To(Succeed())
}

func openOclgrind(t *testing.T) (*device.Info, device.Device) {
	g, runtime := NewWithT(t), opencl.New()
	drivers := runtime.Drivers()
	at := slices.IndexFunc(drivers, func(d device.Driver) bool { return strings.Contains(d.Path, "oclgrind") })
	if testing.Short() || at < 0 && os.Getenv("CI") != "true" {
		t.Skip("this needs Oclgrind among the OpenCL drivers, and no -short")
	}
	g.Expect(at).NotTo(Equal(-1), "Oclgrind is not among the OpenCL drivers")
	listed, err := runtime.List(drivers[at])
	g.Expect(err).NotTo(HaveOccurred())
	listed[0].Driver = drivers[at]
	opened, err := runtime.Open(listed[0])
	g.Expect(err).NotTo(HaveOccurred())
	return &listed[0], opened
}
