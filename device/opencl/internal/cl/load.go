package cl

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/conformance/conformance/internal/host"
)

const (
	// icd2Tag is CL_ICD2_TAG_KHR, which a table holds in its first slot and in secondTagSlot.
	icd2Tag       = 0x4F50454E434C3331
	secondTagSlot = 31
	// icdSuffix is CL_PLATFORM_ICD_SUFFIX_KHR.
	icdSuffix = 0x0920
)

// Load opens a driver's library and returns its platforms, of which there may be none. It demands all
// that the Khronos loader does, so that a driver which no application can load does not pass.
func Load(path string) ([]*Platform, error) {
	library, err := host.OpenLibrary(path)
	if errors.Is(err, host.ErrNoLibrary) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	if IsLoader(path) {
		return throughLoader(library)
	}
	find, err := library.Symbol("clGetExtensionFunctionAddress")
	if err != nil {
		return nil, fmt.Errorf("%s is not an OpenCL driver: it has no clGetExtensionFunctionAddress", path)
	}
	const lister = "clIcdGetPlatformIDsKHR"
	list := invoke(find, lister)
	if list == 0 {
		return nil, fmt.Errorf("%s is not an OpenCL driver: it hands out no %s", path, lister)
	}
	// Every object starts with the address of its dispatch table.
	objects, err := listPlatforms[*unsafe.Pointer](lister, list)
	if err != nil {
		return nil, err
	}
	platforms := make([]*Platform, len(objects))
	for i, object := range objects {
		if platforms[i], err = newPlatform(object, find); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if err := platforms[i].addLayers(list); err != nil {
			return nil, err
		}
	}
	return platforms, nil
}

func listPlatforms[Object any](name string, list uintptr) ([]Object, error) {
	var count uint32
	err := Error(name, int32(invoke(list, 0, nil, &count)))
	if Is(err, "CL_PLATFORM_NOT_FOUND_KHR") || err == nil && count == 0 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	objects := make([]Object, count)
	return objects, Error(name, int32(invoke(list, count, objects, nil)))
}

// newPlatform checks a platform that a driver listed. Find is the driver's clGetExtensionFunctionAddress.
func newPlatform(object *unsafe.Pointer, find uintptr) (*Platform, error) {
	if object == nil || *object == nil {
		return nil, errors.New("a platform has no dispatch table")
	}
	p := &Platform{ID: Handle(unsafe.Pointer(object)), table: *object}
	if *(*uint64)(p.table) == icd2Tag {
		const finder = "clIcdGetFunctionAddressForPlatformKHR"
		for _, name := range []string{finder, "clIcdSetPlatformDispatchDataKHR"} {
			if invoke(find, name) == 0 {
				return nil, fmt.Errorf("a platform claims cl_khr_icd 2.0, but the driver has no %s", name)
			}
		}
		if *(*uint64)(unsafe.Add(p.table, secondTagSlot*wordSize)) != icd2Tag {
			return nil, errors.New("a platform claims cl_khr_icd 2.0, but lacks the tag in the slot of clUnloadCompiler")
		}
		p.lookUp = invoke(find, finder)
	}
	if _, err := p.Info(GetPlatformInfo, Text, p.ID, Params["CL_PLATFORM_EXTENSIONS"].Code); err != nil {
		return nil, fmt.Errorf("CL_PLATFORM_EXTENSIONS: %w", err)
	}
	if _, err := p.Info(GetPlatformInfo, Text, p.ID, icdSuffix); err != nil {
		return nil, fmt.Errorf("CL_PLATFORM_ICD_SUFFIX_KHR: %w", err)
	}
	return p, nil
}

// Devices lists the platform's devices, of which there may be none.
func (p *Platform) Devices() ([]Handle, error) {
	var count uint32
	err := p.Call(GetDeviceIDs, p.ID, DeviceTypeAll, 0, nil, &count)
	if Is(err, "CL_DEVICE_NOT_FOUND") || err == nil && count == 0 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	devices := make([]Handle, count)
	return devices, p.Call(GetDeviceIDs, p.ID, DeviceTypeAll, count, devices, nil)
}
