package opencl

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
)

// The variables that name drivers. The loader ocl-icd reads the first, and Khronos's reads both.
const (
	vendorsVariable   = "OCL_ICD_VENDORS"
	filenamesVariable = "OCL_ICD_FILENAMES"
)

// OnlyDriver gives the NAME=value pairs under which an ICD loader loads this library and no other.
// On Windows the library comes first, but those in the registry cannot be hidden.
func OnlyDriver(library string) []string {
	if cl.IsLoader(library) {
		return []string{filenamesVariable + "="}
	}
	return []string{vendorsVariable + "=" + library, filenamesVariable + "=" + library}
}

// NoDriver gives the pairs under which an ICD loader loads nothing.
func NoDriver() []string { return []string{vendorsVariable + "=/nonexistent", filenamesVariable + "="} }

// Show can narrow a program's view to one driver, but not to one of that driver's devices.
func (finder) Show(target *device.Info, _ []device.Info) device.View {
	switch {
	case target.Runtime == device.OpenCL:
		return device.View{Env: OnlyDriver(target.Driver.Path), Position: target.Index}
	case target.Backend == device.OpenCL:
		// The runtime above this one chooses the driver.
		return device.View{}
	default:
		return device.View{Env: NoDriver()}
	}
}

// Missing has nothing to add: a named driver that offers no device fails by itself.
func (finder) Missing([]device.Info) error { return nil }
