package sycl

import (
	"cmp"
	"fmt"
	"os/exec"

	"github.com/conformance/conformance/device"
)

// New is the SYCL runtime of a DPC++ compiler, given as a path or a name on PATH.
// With "", it is that of icpx, or else of a clang++ that has SYCL.
func New(compiler string) device.Runtime { return syclRuntime{named: compiler} }

type syclRuntime struct {
	named string
}

func load(driver device.Driver) (*compiler, *bridge, error) {
	if _, err := exec.LookPath(driver.Path); err != nil {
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
		return nil, fmt.Errorf("%w: the SYCL runtime finds no device", device.ErrAbsent)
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
		devices[index].Files = c.programs()
	}
	return devices, nil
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
