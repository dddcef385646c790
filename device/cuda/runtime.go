package cuda

import (
	"errors"
	"fmt"
	"os"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/internal/host"
)

// New returns the CUDA runtime.
func New() device.Runtime { return platform{} }

type platform struct{}

// Drivers leaves the search for libcuda to the dynamic loader, so that LD_LIBRARY_PATH picks a driver under review.
func (platform) Drivers() []device.Driver {
	driver := device.Driver{Runtime: device.CUDA, Path: api.DriverLibrary}
	// The driver makes contexts one at a time, and spends much of that time on their work queues.
	if os.Getenv("CUDA_DEVICE_MAX_CONNECTIONS") == "" {
		driver.Env = []string{"CUDA_DEVICE_MAX_CONNECTIONS=4"}
	}
	return []device.Driver{driver}
}

func (platform) List(driver device.Driver) ([]device.Info, error) {
	cu, err := startDriver(driver.Path)
	if err != nil {
		return nil, err
	}
	var count int32
	if err := cu.DeviceGetCount(&count); err != nil {
		return nil, err
	}
	if count == 0 {
		return nil, fmt.Errorf("%w: the driver has no GPU", device.ErrAbsent)
	}
	infos := make([]device.Info, count)
	for ordinal := range count {
		if infos[ordinal], err = describe(cu, ordinal); err != nil {
			return nil, err
		}
	}
	return infos, nil
}

func (platform) Open(info device.Info) (device.Device, error) { return open(&info) }

func startDriver(library string) (*api.Driver, error) {
	cu, err := api.LoadDriver(library)
	if errors.Is(err, host.ErrNoLibrary) {
		return nil, fmt.Errorf("%w: no NVIDIA driver is installed", device.ErrAbsent)
	}
	if err != nil {
		return nil, err
	}
	err = cu.Init(0)
	if refusal, ok := errors.AsType[*device.APIError](err); ok && (refusal.Code == api.ErrorNoDevice || refusal.Code == api.ErrorStubLibrary) {
		return nil, fmt.Errorf("%w: %w", device.ErrAbsent, err)
	}
	return cu, err
}
