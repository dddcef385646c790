package opencl

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
	"github.com/conformance/conformance/internal/host"
)

// New returns the OpenCL runtime. It loads nothing.
func New() device.Runtime {
	return finder{vendors: cmp.Or(os.Getenv("OPENCL_VENDOR_PATH"), systemVendors)}
}

type finder struct {
	// vendors is the folder that is searched by default on Linux.
	vendors string
}

// target is a device that is not open.
type target struct {
	api *cl.Platform
	id  cl.Handle
}

func (finder) List(driver device.Driver) ([]device.Info, error) {
	targets, err := load(driver)
	if err != nil {
		return nil, err
	}
	infos := make([]device.Info, len(targets))
	for i, found := range targets {
		if infos[i], err = describe(found); err != nil {
			return nil, fmt.Errorf("device %d: %w", i, err)
		}
	}
	return infos, nil
}

func (finder) Open(info device.Info) (device.Device, error) {
	targets, err := load(info.Driver)
	if err != nil {
		return nil, err
	}
	if info.Index < 0 || info.Index >= len(targets) {
		return nil, fmt.Errorf("%s has no device %d any more", info.Driver.Path, info.Index)
	}
	return open(targets[info.Index])
}

// load lists the devices of all of a driver's platforms.
func load(driver device.Driver) ([]target, error) {
	if driver.Problem != "" {
		return nil, errors.New(driver.Problem)
	}
	platforms, err := cl.Load(driver.Path)
	if errors.Is(err, host.ErrNoLibrary) && !driver.Named {
		return nil, fmt.Errorf("%w: %w", device.ErrAbsent, err)
	}
	if err != nil {
		return nil, err
	}
	var targets []target
	for _, platform := range platforms {
		ids, err := platform.Devices()
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			targets = append(targets, target{platform, id})
		}
	}
	if len(targets) == 0 {
		return nil, fmt.Errorf("%w: %s offers no device", device.ErrAbsent, driver.Path)
	}
	return targets, nil
}
