package sycl

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
)

// directOnlyVariable lists the named OpenCL drivers that are not to be tested under SYCL too.
const directOnlyVariable = "CONFORMANCE_NOT_UNDER_SYCL"

// Drivers has one entry for each OpenCL driver that the user named, since such drivers clash in one
// process. They come first, so that they get the first ids. The last entry has the other backends.
func (r syclRuntime) Drivers() []device.Driver {
	tools, base, found := r.baseDriver()
	if !found {
		return []device.Driver{base}
	}
	var drivers []device.Driver
	for _, named := range tools.namedOpenCL() {
		driver := base
		driver.Beneath, driver.Named, driver.Problem = named.Path, selects(device.OpenCL), named.Problem
		driver.Env = slices.Concat(opencl.OnlyDriver(named.Path), []string{selectorVariable + "=" + onlyOpenCL()}, base.Env)
		drivers = append(drivers, driver)
	}
	base.Env = append(tools.showOwnOpenCL(), base.Env...)
	return append(drivers, base)
}

// baseDriver is what all drivers have in common: the compiler, or a bundle with the runtime that it needs.
func (r syclRuntime) baseDriver() (tools Toolchain, base device.Driver, found bool) {
	var err error
	if r.bundle != "" {
		if tools, err = r.findRuntime(); err == nil {
			return tools, bundleDriver(r.bundle, tools), true
		}
	} else if tools, err = r.toolchain(); err == nil {
		return tools, device.Driver{Runtime: device.SYCL, Path: tools.Compiler, Env: tools.loaderEnv()}, true
	}
	base = device.Driver{Runtime: device.SYCL, Path: cmp.Or(r.named, r.bundle, "icpx")}
	if r.named != "" || r.bundle != "" {
		base.Named, base.Problem = true, err.Error()
	}
	return tools, base, false
}

func (r syclRuntime) toolchain() (Toolchain, error) {
	if r.named != "" {
		return findToolchain(r.named)
	}
	if tools, err := findToolchain("icpx"); err == nil {
		return tools, nil
	}
	return findToolchain("clang++")
}

// replacesInstalledDrivers reports whether the user's OpenCL drivers are the only ones, as they are for a loader.
func replacesInstalledDrivers() bool { return os.Getenv("OCL_ICD_VENDORS") != "" }

// namedOpenCL lists the OpenCL drivers that the user named, apart from the compiler's own.
func (t Toolchain) namedOpenCL() []device.Driver {
	var directOnly []string
	for _, path := range filepath.SplitList(os.Getenv(directOnlyVariable)) {
		directOnly = append(directOnly, opencl.RealFile(path))
	}
	return slices.DeleteFunc(opencl.New().Drivers(), func(driver device.Driver) bool {
		file := opencl.RealFile(driver.Path)
		listedAnyway := strings.HasPrefix(file, t.Prefix+string(filepath.Separator)) || slices.Contains(directOnly, file)
		return !driver.Named || listedAnyway && !replacesInstalledDrivers()
	})
}

// showOwnOpenCL makes the OpenCL driver that came with the compiler visible, with no activation script.
func (t Toolchain) showOwnOpenCL() []string {
	if replacesInstalledDrivers() {
		return opencl.NoDriver()
	}
	vendors := filepath.Join(t.Prefix, "etc", "OpenCL", "vendors")
	if entries, _ := os.ReadDir(vendors); len(entries) > 0 {
		return []string{"OCL_ICD_VENDORS=" + vendors, "OCL_ICD_FILENAMES="}
	}
	if own := t.OwnOpenCL(); exists(own) {
		return []string{"OCL_ICD_FILENAMES=" + own}
	}
	return []string{"OCL_ICD_FILENAMES="}
}
