package sycl

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/conformance/conformance/device"
)

// New is the SYCL runtime of a DPC++ compiler, given as a path or a name on PATH.
// With "", it is that of icpx, or else of a clang++ that has SYCL.
func New(compiler string) device.Runtime { return syclRuntime{named: compiler} }

type syclRuntime struct {
	named string
}

func (r syclRuntime) Drivers() []device.Driver {
	driver := device.Driver{Runtime: device.SYCL, Path: cmp.Or(r.named, "icpx"), Named: r.named != ""}
	candidates := []string{"icpx", "clang++"}
	if driver.Named {
		candidates = []string{r.named}
	}
	for _, name := range candidates {
		tools, err := findToolchain(name)
		if err == nil {
			driver.Path, driver.Env = tools.Compiler, tools.environment()
			break
		}
		if driver.Named {
			driver.Problem = err.Error()
		}
	}
	return []device.Driver{driver}
}

// environment makes the OpenCL driver that came with the compiler visible, with no activation script.
// The drivers in OCL_ICD_FILENAMES are kept away from it, since drivers clash in one process;
// OCL_ICD_VENDORS is how a user puts others under SYCL.
func (t Toolchain) environment() []string {
	if os.Getenv("OCL_ICD_VENDORS") != "" {
		return nil
	}
	vendors := filepath.Join(t.Prefix, "etc", "OpenCL", "vendors")
	if entries, _ := os.ReadDir(vendors); len(entries) > 0 {
		return []string{"OCL_ICD_VENDORS=" + vendors, "OCL_ICD_FILENAMES="}
	}
	if own := filepath.Join(t.Lib(), "libintelocl.so"); exists(own) {
		return []string{"OCL_ICD_FILENAMES=" + own}
	}
	return nil
}

func load(driver device.Driver) (*compiler, *bridge, error) {
	if _, err := exec.LookPath(driver.Path); err != nil && !driver.Named {
		return nil, nil, fmt.Errorf("%w: neither icpx nor a clang++ with SYCL is on PATH", device.ErrAbsent)
	}
	tools, err := findToolchain(driver.Path)
	if err != nil {
		return nil, nil, err
	}
	c, err := newCompiler(tools)
	if err != nil {
		return nil, nil, err
	}
	b, err := loadBridge(c)
	return c, b, err
}

func (syclRuntime) List(driver device.Driver) ([]device.Info, error) {
	c, b, err := load(driver)
	if err != nil {
		return nil, err
	}
	count, err := b.decode("sycl::platform::get_platforms", b.count())
	if err != nil {
		return nil, err
	}
	if count.Values[0] == 0 {
		return nil, noDevice(driver)
	}
	extensions, err := c.extensions()
	if err != nil {
		return nil, err
	}
	devices := make([]device.Info, count.Values[0])
	for index := range devices {
		if devices[index], err = describe(&openDevice{compiler: c, bridge: b, index: index}, extensions); err != nil {
			return nil, err
		}
	}
	return devices, nil
}

// noDevice is a failure for a compiler that the user named, unless their selector left it nothing.
func noDevice(driver device.Driver) error {
	text := "the SYCL runtime finds no device"
	for _, name := range []string{selectorVariable, "OCL_ICD_VENDORS"} {
		if value := os.Getenv(name); value != "" {
			text += fmt.Sprintf(", with %s=%s", name, value)
		}
	}
	if driver.Named && os.Getenv(selectorVariable) == "" {
		return errors.New(text)
	}
	return fmt.Errorf("%w: %s", device.ErrAbsent, text)
}

func (syclRuntime) Open(info device.Info) (device.Device, error) {
	c, b, err := load(info.Driver)
	if err != nil {
		return nil, err
	}
	d := &openDevice{compiler: c, bridge: b, index: info.Index, target: TargetFlags(&info)}
	name, err := d.Query(device.Query{Name: "name"})
	if err != nil || name.Text != info.Name {
		return nil, fmt.Errorf("the SYCL runtime no longer lists %q as device %d: %w", info.Name, info.Index,
			cmp.Or(err, fmt.Errorf("that is now %q", name.Text)))
	}
	return d, nil
}
