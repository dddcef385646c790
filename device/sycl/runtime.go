package sycl

import (
	"cmp"
	"fmt"

	"github.com/conformance/conformance/device"
)

// New is the SYCL runtime of a DPC++ compiler, given as a path or a name on PATH.
// With "", it is that of icpx, or else of a clang++ that has SYCL.
func New(compiler string) device.Runtime { return syclRuntime{named: compiler} }

type syclRuntime struct {
	named string
	// bundle is the folder that programs come from, if they are not compiled here.
	bundle string
}

func (syclRuntime) List(driver device.Driver) ([]device.Info, error) {
	s, tools, err := supplierOf(driver)
	if err != nil {
		return nil, err
	}
	b, err := loadBridge(s, driver)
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
	facts, err := s.facts()
	if err != nil {
		return nil, err
	}
	devices := make([]device.Info, count.Values[0])
	for index := range devices {
		if devices[index], err = describe(&openDevice{bridge: b, index: index}, tools, facts); err != nil {
			return nil, err
		}
		if driver.Bundle == "" {
			devices[index].Files = tools.programs()
		}
	}
	return devices, nil
}

func (syclRuntime) Open(info device.Info) (device.Device, error) {
	s, _, err := supplierOf(info.Driver)
	if err != nil {
		return nil, err
	}
	if info.Driver.FillsBundle {
		return absentDevice{s, info}, nil
	}
	b, err := loadBridge(s, info.Driver)
	if err != nil {
		return nil, err
	}
	d := &openDevice{supplier: s, bridge: b, index: info.Index, target: TargetFlags(&info)}
	name, err := d.Query(device.Query{Name: "name"})
	if err != nil || name.Text != info.Name {
		return nil, fmt.Errorf("the SYCL runtime no longer lists %q as device %d: %w", info.Name, info.Index,
			cmp.Or(err, fmt.Errorf("that is now %q", name.Text)))
	}
	return d, nil
}
