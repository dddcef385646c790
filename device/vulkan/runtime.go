package vulkan

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
	"github.com/conformance/conformance/internal/host"
)

// New returns the Vulkan runtime. It loads nothing.
func New() device.Runtime { return finder{} }

type finder struct{}

// instance is the loader with one driver behind it.
type instance struct {
	*vk.API
	handle vk.Handle
	// physical holds the driver's devices.
	physical []vk.Handle
}

func (finder) List(driver device.Driver) ([]device.Info, error) {
	in, err := connect(driver)
	if err != nil {
		return nil, err
	}
	defer in.DestroyInstance(in.handle, 0)
	if _, err := compiler(); err != nil {
		return nil, err
	}
	infos := make([]device.Info, len(in.physical))
	for i, physical := range in.physical {
		c, err := readClaims(in, physical)
		if err != nil {
			return nil, fmt.Errorf("device %d: %w", i, err)
		}
		infos[i] = c.describe()
		// The harness adds the libraries that are not the system's.
		if library, _ := libraryOf(driver.Path); host.IsSystemLibrary(library) {
			infos[i].Files = []string{library}
		}
	}
	return infos, nil
}

func (finder) Open(info device.Info) (device.Device, error) {
	in, err := connect(info.Driver)
	if err != nil {
		return nil, err
	}
	if info.Index < 0 || info.Index >= len(in.physical) {
		return nil, fmt.Errorf("%s has no device %d any more", info.Driver.Path, info.Index)
	}
	return open(in, in.physical[info.Index])
}

// connect relies on Driver.Env, which hides the other drivers from the loader.
func connect(driver device.Driver) (*instance, error) {
	if os.Getenv(vk.SDKVariable) != "" {
		// An SDK may bring a newer C++ library, which must load before a driver loads the system's. Any error comes again later.
		_, _ = compiler()
	}
	if err := tryLibrary(driver); err != nil {
		return nil, err
	}
	api, err := vk.Load()
	if err != nil {
		return nil, err
	}
	in := &instance{API: api}
	application := &vk.ApplicationInfo{Type: vk.TypeApplicationInfo, ApplicationName: cString("conformance"), APIVersion: uint32(vk.Version14)}
	err = in.CreateInstance(&vk.InstanceCreateInfo{Type: vk.TypeInstanceCreateInfo, ApplicationInfo: application}, 0, &in.handle)
	if err == nil {
		in.physical, err = enumerate(func(count *uint32, all []vk.Handle) error { return in.EnumerateDevices(in.handle, count, all) })
	}
	refusal, refused := errors.AsType[*device.APIError](err)
	switch {
	case refused && (refusal.Code == vk.ErrorInitializationFailed || refusal.Code == vk.ErrorIncompatibleDriver):
		return nil, fmt.Errorf("%w: the driver offers no device: %w; VK_LOADER_DEBUG=error may say more", device.ErrAbsent, err)
	case err == nil && len(in.physical) == 0:
		return nil, fmt.Errorf("%w: the driver offers no device", device.ErrAbsent)
	}
	return in, err
}

// tryLibrary says why a driver does not load, which the loader keeps to itself.
func tryLibrary(driver device.Driver) error {
	if driver.Path == registeredDrivers {
		return nil
	}
	library, err := libraryOf(driver.Path)
	if err != nil {
		return err
	}
	if _, err = host.OpenLibrary(library); err == nil {
		return nil
	}
	// A system has manifests for its 32-bit drivers too.
	_, missing := os.Stat(library)
	if filepath.IsAbs(library) && missing != nil || strings.Contains(err.Error(), "wrong ELF class") {
		return fmt.Errorf("%w: %w", device.ErrAbsent, err)
	}
	return fmt.Errorf("cannot load %s: %w", library, err)
}

// enumerate asks for the length of a list, and then for the list.
func enumerate[T any](call func(count *uint32, all []T) error) ([]T, error) {
	var count uint32
	if err := call(&count, nil); err != nil || count == 0 {
		return nil, err
	}
	all := make([]T, count)
	err := call(&count, all)
	return all[:min(int(count), len(all))], err
}

func cString(text string) *byte { return &append([]byte(text), 0)[0] }
