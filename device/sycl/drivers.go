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
	base := device.Driver{Runtime: device.SYCL, Path: cmp.Or(r.named, "icpx")}
	tools, err := r.toolchain()
	if err != nil {
		if r.named != "" {
			base.Named, base.Problem = true, err.Error()
		}
		return []device.Driver{base}
	}
	base.Path, base.Env = tools.Compiler, append(tools.showOwnOpenCL(), tools.loaderEnv()...)
	var drivers []device.Driver
	for _, named := range tools.namedOpenCL() {
		drivers = append(drivers, device.Driver{
			Runtime: device.SYCL, Path: tools.Compiler, Beneath: named.Path, Named: selects(device.OpenCL), Problem: named.Problem,
			Env: slices.Concat(opencl.OnlyDriver(named.Path), []string{selectorVariable + "=" + onlyOpenCL()}, tools.loaderEnv()),
		})
	}
	return append(drivers, base)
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
