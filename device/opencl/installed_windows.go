package opencl

import (
	"slices"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
)

const vendorsKey = `SOFTWARE\Khronos\OpenCL\Vendors`

// driverClasses are the classes of device whose drivers may bring OpenCL: display adapters and software components.
var driverClasses = []string{"{4d36e968-e325-11ce-bfc1-08002be10318}", "{5c4c3332-344d-483c-8739-259e934c9cc8}"}

// installed lists the drivers in the registry. If there are none, the system's loader stands for whatever it finds.
func (finder) installed() (drivers []device.Driver) {
	var libraries []string
	for _, class := range driverClasses {
		libraries = append(libraries, librariesOfClass(class)...)
	}
	for _, library := range append(libraries, enabledVendors()...) {
		drivers = append(drivers, fromFile(library, false))
	}
	if len(drivers) == 0 {
		// The drivers that the user named are loaded directly, and must not be listed twice.
		return []device.Driver{{Runtime: device.OpenCL, Path: cl.Loader, Env: []string{filenamesVariable + "="}}}
	}
	return drivers
}

// enabledVendors gives the names of the key's values that are 0. Any other number turns a driver off.
func enabledVendors() []string {
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, vendorsKey, registry.QUERY_VALUE)
	if err != nil {
		return nil
	}
	defer func() { _ = key.Close() }()
	names, _ := key.ReadValueNames(0)
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool {
		number, _, err := key.GetIntegerValue(name)
		return err != nil || number != 0
	})
}

// librariesOfClass asks only the devices that are present, since the registry remembers others.
func librariesOfClass(class string) (libraries []string) {
	id, err := windows.GUIDFromString(class)
	if err != nil {
		return nil
	}
	devices, err := windows.SetupDiGetClassDevsEx(&id, "", 0, windows.DIGCF_PRESENT, 0, "")
	if err != nil {
		return nil
	}
	defer func() { _ = devices.Close() }()
	for i := 0; ; i++ {
		member, err := devices.EnumDeviceInfo(i)
		if err != nil {
			return libraries
		}
		if handle, err := devices.OpenDevRegKey(member, windows.DICS_FLAG_GLOBAL, 0, windows.DIREG_DRV, registry.QUERY_VALUE); err == nil {
			libraries = append(libraries, librariesIn(registry.Key(handle))...)
			_ = windows.RegCloseKey(handle)
		}
	}
}

// librariesIn reads a device's key, whose value is one string or a list of them.
func librariesIn(key registry.Key) []string {
	const value = "OpenCLDriverName"
	if library, _, err := key.GetStringValue(value); err == nil {
		return []string{library}
	}
	libraries, _, _ := key.GetStringsValue(value)
	return libraries
}
