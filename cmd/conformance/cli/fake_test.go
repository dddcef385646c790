package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/suites"
)

// The fake runtime lets scripts misbehave in every way that a driver can.
//
// FAKE_DRIVERS lists drivers (default "alpha"). Alpha is a CPU with fp64 and size 8, and beta
// a GPU of the same name. Absent, broken, crashing and hanging do that when they are listed.
//
// FAKE_FAULTS lists [DRIVER:]KERNEL=FAULT. The kernels k0 to k7 are the tests fake/k0 to fake/k7,
// in two batches; the kernel "open" stands for opening the device, "query" for every question, and "late" for
// all launches after the fourth. See misbehave for the faults.
type fakeRuntime struct{ device.Runtime }

func fakeProgram() *harness.Program {
	program := newProgram([]suites.Suite{fakeSuite, oddSuite, manySuite, endlessSuite, specSuite})
	program.Runtimes = func(string) []device.Runtime { return []device.Runtime{fakeRuntime{opencl.New()}} }
	return program
}

func (fakeRuntime) Drivers() []device.Driver {
	names, set := os.LookupEnv("FAKE_DRIVERS")
	if !set {
		names = "alpha"
	}
	var drivers []device.Driver
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
		path, named := strings.CutPrefix(name, "named-")
		drivers = append(drivers, device.Driver{Runtime: device.OpenCL, Path: path, Named: named})
	}
	return drivers
}

func (fakeRuntime) List(driver device.Driver) ([]device.Info, error) {
	info := device.Info{
		Runtime: device.OpenCL, Backend: "opencl", Type: "cpu", Family: driver.Path, Release: "1.0", Version: "1.0", Name: "Same Name",
		MaxGroupSize: 64, MaxGroupShape: [3]int{64, 64, 64}, ComputeUnits: 1, GlobalMemory: 1 << 30, MaxAllocation: 1 << 20,
		Files: strings.Fields(os.Getenv("FAKE_FILES")),
	}
	switch driver.Path {
	case "absent":
		return nil, fmt.Errorf("no hardware: %w", device.ErrAbsent)
	case "broken":
		return nil, fmt.Errorf("undefined symbol \x1b[31m")
	case "crashing":
		misbehave("abort")
	case "hanging":
		misbehave("hang")
	case "limitless":
		info.MaxGroupSize = 0
	case "beta":
		info.Type = "gpu"
	default:
		info.Capabilities, info.SubGroupSizes = []string{"aspect-fp64"}, []int{8}
		if os.Getenv("FAKE_NO_DOUBLE") != "" {
			info.Capabilities = nil
		}
	}
	return []device.Info{info}, nil
}

func (fakeRuntime) Open(info device.Info) (device.Device, error) {
	d := &fakeDevice{family: info.Family}
	misbehave(d.fault("open"))
	if d.fault("open") == "atexit" {
		abortAtExit()
	}
	return d, nil
}

type fakeDevice struct {
	family                           string
	dead, crashAtClose, refusesClose bool
	launches                         int
}

func (d *fakeDevice) fault(kernel string) string {
	for entry := range strings.SplitSeq(os.Getenv("FAKE_FAULTS"), ",") {
		if name, fault, _ := strings.Cut(entry, "="); name == kernel || name == d.family+":"+kernel {
			return fault
		}
	}
	return ""
}

// strayVariable makes the test binary sleep, as a process that a driver left behind.
const strayVariable = "FAKE_STRAY"

// firstTime is true once in a script.
func firstTime(name string) bool {
	return os.Mkdir(filepath.Join(os.Getenv("WORK"), name), 0o700) == nil
}

func misbehave(fault string) {
	switch fault {
	case "segv":
		faultInC()
		time.Sleep(time.Hour)
	case "abort":
		fmt.Fprintln(os.Stderr, "last words")
		abortInC()
		time.Sleep(time.Hour)
	case "abort-once":
		if firstTime(fault) {
			misbehave("abort")
		}
	case "exit":
		os.Exit(0)
	case "hang":
		stray := exec.Command(os.Args[0])
		stray.Env = append(os.Environ(), strayVariable+"=1")
		_ = stray.Start()
		path := filepath.Join(os.Getenv("WORK"), "hung")
		_ = os.WriteFile(path+".new", fmt.Appendln(nil, os.Getpid(), stray.Process.Pid), 0o600)
		_ = os.Rename(path+".new", path)
		time.Sleep(time.Hour)
	case "flood":
		fmt.Print("HEAD \x1b\x00\xf0\x28\uffff]]>")
		_, _ = os.Stdout.Write(bytes.Repeat([]byte("é€"), 12<<20))
		fmt.Print("TAIL")
		misbehave("abort")
	}
}

func (d *fakeDevice) Build(source device.Source) (device.Program, error) {
	kernels := strings.Fields(source.Files[0].Text)
	if log := os.Getenv("FAKE_BUILD_LOG"); log != "" {
		file, _ := os.OpenFile(log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		fmt.Fprintln(file, kernels)
	}
	for _, kernel := range append([]string{"prelude"}, kernels...) {
		fault := d.fault(kernel)
		if fault == "reject" || fault == "reject-in-company" && len(kernels) > 1 {
			return nil, &device.BuildError{Log: "error: no"}
		}
		if fault == "unlinked" {
			return nil, &device.BuildError{Log: "cannot find symbol " + kernel}
		}
		if during, ok := strings.CutPrefix(fault, "build-"); ok {
			misbehave(during)
		}
	}
	return &kernels, nil
}

func (d *fakeDevice) Launch(launch device.Launch) error {
	fault := d.fault(launch.Kernel)
	if d.dead = d.dead || fault == "sticky"; d.dead || fault == "api" {
		return &device.APIError{Call: "launch", Code: -5, Name: "OUT_OF_RESOURCES", Sticky: d.dead}
	}
	// A driver that compiles at the first launch dies in another test than the guilty one.
	if slices.ContainsFunc(*launch.Program.(*[]string), func(kernel string) bool { return d.fault(kernel) == "poison" }) {
		misbehave("abort")
	}
	// A driver that leaks goes wrong only in company.
	d.launches++
	if d.launches > 4 {
		fault = cmp.Or(fault, d.fault("late"))
	}
	misbehave(fault)
	if fault == "atexit" {
		abortAtExit()
	}
	d.refusesClose = d.refusesClose || fault == "release"
	d.crashAtClose = d.crashAtClose || fault == "close"
	in, out := launch.Args[0], launch.Args[1]
	copy(out.Data[out.Origin:], in.Data)
	switch large := launch.Range.Items() > 4; {
	case fault == "wrong", fault == "wrong-large" && large, fault == "wrong-once" && firstTime(fault):
		out.Data[out.Origin+2*suites.Int32.Size()]++
	case fault == "overrun":
		out.Data[out.Origin+len(in.Data)]++
	}
	return nil
}

func (d *fakeDevice) Query(device.Query) (device.Answer, error) {
	if d.fault("query") == "zero" {
		return device.Answer{Values: []int64{0}}, nil
	}
	return device.Answer{Values: []int64{4}}, nil
}

func (*fakeDevice) Perform(device.Action) error { return nil }

func (d *fakeDevice) Close() error {
	if d.crashAtClose {
		misbehave("abort")
	}
	if d.refusesClose {
		return &device.APIError{Call: "release", Code: -34, Name: "INVALID_CONTEXT"}
	}
	return nil
}
