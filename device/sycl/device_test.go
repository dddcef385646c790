package sycl_test

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl"
)

var realRuntime = sycl.New(os.Getenv("CONFORMANCE_SYCL_COMPILER"))

var listed = sync.OnceValues(func() ([]device.Info, error) {
	driver := realRuntime.Drivers()[0]
	for _, pair := range driver.Env {
		name, value, _ := strings.Cut(pair, "=")
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	devices, err := realRuntime.List(driver)
	for i := range devices {
		devices[i].Driver, devices[i].Index = driver, i
	}
	return devices, err
})

func realDevices(t *testing.T) []device.Info {
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	devices, err := listed()
	if errors.Is(err, device.ErrAbsent) && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return devices
}

func openCPU(t *testing.T) device.Device {
	for _, info := range realDevices(t) {
		if info.Type == "cpu" && info.Backend == "opencl" {
			opened, err := realRuntime.Open(info)
			NewWithT(t).Expect(err).NotTo(HaveOccurred())
			return opened
		}
	}
	t.Fatal("the SYCL runtime has no OpenCL CPU device")
	return nil
}

func build(t *testing.T, d device.Device, source device.Source) device.Program {
	program, err := d.Build(source)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return program
}

func kernels(t *testing.T, d device.Device) device.Program {
	text, err := os.ReadFile("testdata/kernels.cpp")
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return build(t, d, device.Source{Files: []device.File{{Name: "kernels.cpp", Text: string(text)}}, Flags: []string{"-DBIAS=0"}})
}

func ints(kind device.ArgKind, values ...int32) device.Arg {
	data, _ := binary.Append(nil, binary.NativeEndian, values)
	return device.Arg{Kind: kind, Data: data}
}

func buffer(values ...int32) device.Arg { return ints(device.Buffer, values...) }

func line(items int) device.Range { return device.Range{Global: []int{items}, Local: []int{items}} }

func TestDevicesAgreeWithSyclLs(t *testing.T) {
	g, devices := NewWithT(t), realDevices(t)
	tools, err := sycl.ToolchainOf(&devices[0])
	g.Expect(err).NotTo(HaveOccurred())
	field := func(name string, environment ...string) (values []string) {
		command := exec.Command(filepath.Join(tools.Prefix, "bin", "sycl-ls"), "--verbose")
		command.Env = append(command.Environ(), environment...)
		output, err := command.Output()
		g.Expect(err).NotTo(HaveOccurred())
		for _, match := range regexp.MustCompile(`(?m)^ {8}`+name+` *: (.*)`).FindAllStringSubmatch(string(output), -1) {
			values = append(values, match[1])
		}
		return values
	}
	g.Expect(field("Name")).To(HaveLen(len(devices)))
	for _, info := range devices {
		selector := "ONEAPI_DEVICE_SELECTOR=" + sycl.Selector(&info, devices)
		g.Expect(field("Name", selector)).To(Equal([]string{info.Name}))
		g.Expect(field("Type", selector)).To(Equal([]string{info.Type}))
		g.Expect(info.Features()).To(ContainElement("arch-" + field("Architecture", selector)[0]))
		var aspects, sizes []string
		for _, capability := range info.Capabilities {
			if aspect, ok := strings.CutPrefix(capability, "aspect-"); ok {
				aspects = append(aspects, aspect)
			}
		}
		for _, size := range info.SubGroupSizes {
			sizes = append(sizes, strconv.Itoa(size))
		}
		g.Expect(aspects).To(ConsistOf(strings.Fields(field("Aspects", selector)[0])))
		g.Expect(sizes).To(Equal(strings.Fields(field("info::device::sub_group_sizes", selector)[0])))
		g.Expect(info.Capabilities).To(ContainElements("sycl_ext_oneapi_group_sort", "group-sort", "reqd-sub-group-size"))
	}
}

func TestLaunch(t *testing.T) {
	d := openCPU(t)
	program := kernels(t, d)
	guarded := buffer(-1, 0, 0, -1)
	guarded.Origin = 4
	for name, c := range map[string]struct {
		launch device.Launch
		result int
		want   device.Arg
	}{
		"origin and scalar": {device.Launch{Kernel: "scale", Range: line(2),
			Args: []device.Arg{ints(device.ReadOnly, 2, 3), guarded, ints(device.Scalar, 5)}}, 1, buffer(-1, 10, 15, -1)},
		"first dimension fastest, with an offset": {device.Launch{Kernel: "fastest_id",
			Range: device.Range{Global: []int{3, 2}, Local: []int{3, 1}, Offset: []int{10, 20}},
			Args:  []device.Arg{buffer(0, 0, 0, 0, 0, 0)}}, 0, buffer(10, 11, 12, 10, 11, 12)},
		"the runtime's local size": {device.Launch{Kernel: "fastest_id", Range: device.Range{Global: []int{3}},
			Args: []device.Arg{buffer(9, 9, 9)}}, 0, buffer(0, 1, 2)},
		"plain range": {device.Launch{Kernel: "plain", Range: device.Range{Global: []int{3, 2}},
			Args: []device.Arg{buffer(9, 9, 9, 9, 9, 9)}}, 0, buffer(0, 0, 0, 1, 1, 1)},
		"local memory": {device.Launch{Kernel: "reverse", Range: line(3),
			Args: []device.Arg{buffer(1, 2, 3), {Kind: device.Local, Size: 12}}}, 0, buffer(3, 2, 1)},
		"read-only":   {device.Launch{Kernel: "fastest_id", Range: line(2), Args: []device.Arg{ints(device.ReadOnly, 9, 9)}}, 0, buffer(9, 9)},
		"cooperative": {device.Launch{Kernel: "meet", Range: line(2), Cooperative: true, Args: []device.Arg{buffer(0, 0)}}, 0, buffer(7, 7)},
		"host entry":  {device.Launch{Kernel: "submit_meet", Range: line(2), Args: []device.Arg{buffer(0, 0, 0)}}, 0, buffer(7, 7, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			c.launch.Program = program
			g.Expect(d.Launch(c.launch)).To(Succeed())
			g.Expect(c.launch.Args[c.result].Data).To(Equal(c.want.Data))
		})
	}
}

func TestConcurrentLaunches(t *testing.T) {
	g, d := NewWithT(t), openCPU(t)
	program := kernels(t, d)
	var group errgroup.Group
	results := make([]device.Arg, 16)
	for i := range results {
		results[i] = buffer(0)
		args := []device.Arg{buffer(3), results[i], ints(device.Scalar, int32(i))}
		group.Go(func() error {
			return d.Launch(device.Launch{Program: program, Kernel: "scale", Range: line(1), Args: args})
		})
	}
	g.Expect(group.Wait()).To(Succeed())
	for i, result := range results {
		g.Expect(result).To(Equal(buffer(int32(3 * i))))
	}
}

func TestErrors(t *testing.T) {
	g, d := NewWithT(t), openCPU(t)
	program := kernels(t, d)
	launch := func(kernel string, shape device.Range, args ...device.Arg) error {
		return d.Launch(device.Launch{Program: program, Kernel: kernel, Range: shape, Args: args})
	}
	g.Expect(launch("impossible", line(3), buffer(0))).To(HaveField("Name", "kernel_not_supported"))
	g.Expect(launch("fastest_id", line(1<<20), buffer(make([]int32, 1<<20)...))).To(HaveField("Name", "nd_range"))
	g.Expect(launch("fail_later", device.Range{})).To(And(HaveField("Name", "accessor"), HaveField("Detail", "a \"late\"\nerror")))
	g.Expect(launch("missing", line(1))).To(MatchError(ContainSubstring("no KERNEL or HOST named missing")))
	g.Expect(launch("scale", line(1))).To(MatchError(ContainSubstring("takes 3 arguments, not 0")))
	g.Expect(launch("scale", line(1), buffer(0), buffer(0), ints(device.Scalar, 1, 2))).To(MatchError(ContainSubstring("kind or size")))
	g.Expect(launch("meet", line(1), buffer(0))).To(MatchError(ContainSubstring("cooperative")))
	g.Expect(launch("plain", device.Range{Global: []int{1, 1, 2}}, buffer(0, 0))).To(MatchError(ContainSubstring("more dimensions")))
	g.Expect(launch("fastest_id", line(1), buffer(0))).To(Succeed())
}

func TestQuery(t *testing.T) {
	g, d := NewWithT(t), openCPU(t)
	program := kernels(t, d)
	ask := func(name, kernel string, local ...int) (device.Answer, error) {
		return d.Query(device.Query{Name: name, Program: program, Kernel: kernel, Local: local})
	}
	is := func(value any) OmegaMatcher { return HaveField("Values", ConsistOf(BeEquivalentTo(value))) }
	positive := HaveField("Values", ConsistOf(BeNumerically(">", 0)))
	g.Expect(ask(device.CompileSubGroupSize, "reverse")).To(is(8))
	g.Expect(ask(device.SubGroupSize, "reverse", 32)).To(is(8))
	g.Expect(ask(device.SubGroupCount, "reverse", 32)).To(positive)
	g.Expect(ask(device.KernelGroupLimit, "reverse")).To(positive)
	g.Expect(ask(device.CooperativeGroupLimit, "meet", 8)).To(positive)
	g.Expect(ask("max_parameter_size", "")).To(positive)
	g.Expect(ask(device.KernelGroupLimit, "impossible")).Error().To(HaveField("Name", "kernel_not_supported"))
	g.Expect(ask("nonsense", "")).Error().To(MatchError(ContainSubstring("no such question")))
}

func TestAnotherProgramMayReuseAName(t *testing.T) {
	g, d := NewWithT(t), openCPU(t)
	first := kernels(t, d)
	second := build(t, d, device.Source{Unoptimised: true, Files: []device.File{
		{Name: "part.cpp", Flags: []string{"-DTERM=40"}, Text: `SYCL_EXTERNAL int other();
			KERNEL(fastest_id, sycl::nd_item<3>, int *out) { *out = TERM + other(); }`},
		{Name: "part.cpp", Flags: []string{"-DTERM=2"}, Text: `SYCL_EXTERNAL int other() { return TERM; }`},
	}})
	for program, want := range map[device.Program]int32{first: 0, second: 42} {
		out := buffer(-1)
		g.Expect(d.Launch(device.Launch{Program: program, Kernel: "fastest_id", Range: line(1), Args: []device.Arg{out}})).To(Succeed())
		g.Expect(out).To(Equal(buffer(want)))
	}
}
