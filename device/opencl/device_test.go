package opencl_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
)

const driverVariable = "CONFORMANCE_TEST_OPENCL_DRIVER"

// TestInstalledDrivers runs itself once for each driver, since drivers clash in one process.
func TestInstalledDrivers(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	if path := os.Getenv(driverVariable); path != "" {
		checkDriver(t, device.Driver{Path: path})
		return
	}
	ran := false
	for _, driver := range opencl.New().Drivers() {
		t.Run(filepath.Base(driver.Path), func(t *testing.T) {
			NewWithT(t).Expect(driver.Problem).To(BeEmpty())
			command := exec.Command(os.Args[0], "-test.run=^TestInstalledDrivers$", "-test.v")
			command.Env = append(command.Environ(), driverVariable+"="+driver.Path)
			output, err := command.CombinedOutput()
			if err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			ran = ran || bytes.Contains(output, []byte("--- PASS"))
		})
	}
	if !ran {
		missing(t, "no OpenCL device works")
	}
}

func missing(t *testing.T, reason string) {
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

const kernels = `
kernel void add(global uint *out, global uint *in, uint term, local uint *scratch) {
  size_t i = get_global_id(0) - get_global_offset(0);
  out[i] = in[i] + term + get_global_id(0);
  in[i] = 0;
}
kernel void file(global char *out) { for (int i = 0; i < sizeof __FILE__; i++) out[i] = __FILE__[i]; }
`

// fixture is an open device with the program of kernels.
type fixture struct {
	device.Device
	info    device.Info
	program device.Program
}

func checkDriver(t *testing.T, driver device.Driver) {
	g := NewWithT(t)
	infos, err := opencl.New().List(driver)
	if errors.Is(err, device.ErrAbsent) {
		t.Skip(err)
	}
	g.Expect(err).NotTo(HaveOccurred())
	f := fixture{info: infos[0]}
	f.info.Driver = driver
	g.Expect(f.info.Release).NotTo(BeEmpty())
	g.Expect(f.info.Capabilities).To(ContainElements("opencl-1.1", "opencl-c-1.1"))
	if f.info.Family == "clover" {
		t.Skip("Clover lists llvmpipe only as a side effect of the setting that rusticl needs")
	}
	f.Device, err = opencl.New().Open(f.info)
	g.Expect(err).NotTo(HaveOccurred())
	f.program, err = f.Build(device.Source{Files: []device.File{{Name: "a b.cl", Text: kernels}}})
	g.Expect(err).NotTo(HaveOccurred())
	for name, check := range map[string]func(*WithT){
		"launch": f.launches, "file name": f.namesFiles, "refusals": f.refuses, "link": f.links, "queries": f.answers,
	} {
		t.Run(name, func(t *testing.T) { check(NewWithT(t)) })
	}
	g.Expect(f.Close()).To(Succeed())
}

func words(values ...uint32) []byte {
	data, _ := binary.Append(nil, binary.NativeEndian, values)
	return data
}

func (f fixture) add(term uint32, origin int) device.Launch {
	return device.Launch{
		Program: f.program, Kernel: "add", Range: device.Range{Global: []int{2}, Offset: []int{100}},
		Args: []device.Arg{
			{Data: append(bytes.Repeat([]byte{7}, origin), words(9, 9, 9)...), Origin: origin},
			{Kind: device.ReadOnly, Data: words(10, 20)},
			{Kind: device.Scalar, Data: words(term)},
			{Kind: device.Local, Size: 16},
		},
	}
}

func (f fixture) launches(g *WithT) {
	var callers errgroup.Group
	// Oclgrind runs kernels on the caller's thread, one at a time.
	if f.info.Family == "oclgrind" {
		callers.SetLimit(1)
	}
	var launches []device.Launch
	for i, origin := range []int{0, 4, 256, 4100} {
		launch := f.add(uint32(i), origin)
		launches = append(launches, launch)
		callers.Go(func() error { return f.Launch(launch) })
	}
	g.Expect(callers.Wait()).To(Succeed())
	for i, launch := range launches {
		out := launch.Args[0]
		g.Expect(out.Data).To(Equal(slices.Concat(bytes.Repeat([]byte{7}, out.Origin), words(110+uint32(i), 121+uint32(i), 9))))
		g.Expect(launch.Args[1].Data).To(Equal(words(10, 20)))
	}
	if f.info.Has("cooperative-launch") {
		launch := f.add(0, 0)
		launch.Cooperative, launch.Range.Local = true, []int{2}
		g.Expect(f.Launch(launch)).To(Succeed())
		g.Expect(launch.Args[0].Data).To(Equal(words(110, 121, 9)))
	}
}

func (f fixture) namesFiles(g *WithT) {
	out := make([]byte, 256)
	g.Expect(f.Launch(device.Launch{Program: f.program, Kernel: "file", Range: device.Range{Global: []int{1}}, Args: []device.Arg{{Data: out}}})).To(Succeed())
	g.Expect(string(bytes.TrimRight(out, "\x00"))).To(HaveSuffix("a b.cl"))
}

func (f fixture) refuses(g *WithT) {
	_, err := f.Build(device.Source{Files: []device.File{{Name: "bad.cl", Text: "\nkernel void k() { undeclared = 1; }"}}})
	g.Expect(err).To(BeAssignableToTypeOf(&device.BuildError{}))
	g.Expect(err).To(MatchError(ContainSubstring("undeclared")))

	launch := f.add(0, 0)
	launch.Args = launch.Args[:1]
	g.Expect(f.Launch(launch)).To(MatchError(ContainSubstring("CL_INVALID_KERNEL_ARGS")))
	launch.Kernel = "absent"
	g.Expect(f.Launch(launch)).To(MatchError(ContainSubstring("CL_INVALID_KERNEL_NAME (-46): kernel absent")))
	launch.Program = nil
	g.Expect(f.Launch(launch)).To(MatchError(ContainSubstring("needs a program")))
	launch.Range.Local = []int{1, 1}
	g.Expect(f.Launch(launch)).To(MatchError(ContainSubstring("dimensions")))
	g.Expect(f.Query(device.Query{Name: "CL_DEVICE_COLOUR"})).Error().To(MatchError(ContainSubstring("no query")))
}

func (f fixture) links(g *WithT) {
	program, err := f.Build(device.Source{Flags: []string{"-DBOTH=1"}, Files: []device.File{
		{Name: "a.cl", Text: "uint other(void); kernel void k(global uint *out) { *out = other() + BOTH; }"},
		{Name: "b.cl", Text: "uint other(void) { return OWN + BOTH; }", Flags: []string{"-DOWN=40"}},
	}})
	g.Expect(err).NotTo(HaveOccurred())
	out := words(0)
	g.Expect(f.Launch(device.Launch{Program: program, Kernel: "k", Range: device.Range{Global: []int{1}}, Args: []device.Arg{{Data: out}}})).To(Succeed())
	g.Expect(out).To(Equal(words(42)))
}

func (f fixture) answers(g *WithT) {
	ask := func(name string) device.Answer {
		answer, err := f.Query(device.Query{Name: name, Program: f.program, Kernel: "add", Local: []int{1}, LocalBytes: 1024})
		g.Expect(err).NotTo(HaveOccurred())
		return answer
	}
	g.Expect(ask("CL_KERNEL_FUNCTION_NAME").Text).To(Equal("add"))
	g.Expect(ask("CL_KERNEL_NUM_ARGS").Values).To(Equal([]int64{4}))
	g.Expect(ask("CL_PROGRAM_BUILD_OPTIONS").Text).To(ContainSubstring("-cl-std=CL"))
	g.Expect(ask("CL_DEVICE_MAX_WORK_ITEM_SIZES").Values).To(HaveLen(3))
	g.Expect(ask(device.KernelGroupLimit).Values).To(ConsistOf(BeNumerically(">=", 1)))
	if f.info.Has("sub-groups") {
		g.Expect(ask(device.SubGroupCount).Values).To(Equal([]int64{1}))
	}
	if f.info.Has("cooperative-launch") {
		g.Expect(ask(device.CooperativeGroupLimit).Values).To(ConsistOf(BeNumerically(">=", 1)))
	}
}
