package device

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Info is what a device claims about itself. Every value comes from a query.
type Info struct {
	// ID pairs a device between runs. See AssignIDs.
	ID      string `json:"id"`
	Runtime string `json:"runtime"`
	// Backend is opencl, cuda, hip, level_zero, native_cpu or vulkan. It differs from Runtime only for SYCL.
	Backend string `json:"backend"`
	// Type is cpu, gpu or accelerator.
	Type string `json:"type"`
	// Family names the driver in lower case, without a version: pocl, intel, nvidia, rusticl, oclgrind.
	Family string `json:"family"`
	// Release is the driver's version as dotted numbers, such as 7.1.
	Release string `json:"release"`
	Name    string `json:"name"`
	Vendor  string `json:"vendor"`
	// Version is the driver's own version string, with the compiler's for CUDA and SYCL.
	Version string `json:"version"`
	// Capabilities are the features that the other fields do not imply. See Features.
	Capabilities []string `json:"capabilities"`
	// SubGroupSizes is the list as the device gave it, unusable entries included.
	SubGroupSizes []int  `json:"subGroupSizes"`
	MaxGroupSize  int    `json:"maxGroupSize"`
	MaxGroupShape [3]int `json:"maxGroupShape"`
	ComputeUnits  int    `json:"computeUnits"`
	// Memory sizes are in bytes.
	LocalMemory   int64 `json:"localMemory"`
	GlobalMemory  int64 `json:"globalMemory"`
	MaxAllocation int64 `json:"maxAllocation"`
	// MaxParameterBytes is set by a Bundler, since a test's program depends on it.
	MaxParameterBytes int64 `json:"maxParameterBytes,omitempty"`
	// Driver and Index, the position in Runtime.List's answer, let a worker open the device.
	Driver Driver `json:"driver"`
	Index  int    `json:"index"`
	// Files are the libraries and programs that make up the driver, its own library first.
	// List may name some, and the harness adds those that were loaded.
	Files []string `json:"files,omitempty"`
}

// CheckLimits refuses limits that no device can have. Tests would take them for reasons to skip.
func (i *Info) CheckLimits() error {
	for _, limit := range []struct {
		name  string
		value int64
	}{
		{"work-items in a work-group", int64(i.MaxGroupSize)},
		{"work-items along one dimension of a work-group", int64(slices.Min(i.MaxGroupShape[:]))},
		{"compute units", int64(i.ComputeUnits)},
		{"bytes of global memory", i.GlobalMemory},
		{"bytes in one allocation", i.MaxAllocation},
	} {
		if limit.value < 1 {
			return fmt.Errorf("the device %q claims at most %d %s", i.Name, limit.value, limit.name)
		}
	}
	return nil
}

// Features lists, in sorted order, every feature that tags can ask of the device.
func (i *Info) Features() []string {
	features := append([]string{"runtime-" + i.Runtime, i.Backend, i.Type, runtime.GOOS, "driver-" + i.Family}, i.Capabilities...)
	if i.Release != "" {
		parts := strings.Split(i.Release, ".")
		for n := range parts {
			features = append(features, "driver-"+i.Family+"-"+strings.Join(parts[:n+1], "."))
		}
	}
	for _, size := range i.SubGroupSizes {
		if size > 0 {
			features = append(features, "sg-"+strconv.Itoa(size))
		}
	}
	slices.Sort(features)
	return slices.Compact(features)
}

// Has reports whether the device lists a capability.
func (i *Info) Has(capability string) bool {
	return slices.Contains(i.Capabilities, capability)
}

// AssignIDs names each device by runtime, backend (where it differs), driver family,
// type and ordinal, as in opencl-pocl-cpu-0 or sycl-level_zero-intel-gpu-1.
func AssignIDs(devices []Info) {
	seen := map[string]int{}
	for n := range devices {
		d := &devices[n]
		stem := strings.Join(append(slices.Compact([]string{d.Runtime, d.Backend}), d.Family, d.Type), "-")
		d.ID = stem + "-" + strconv.Itoa(seen[stem])
		seen[stem]++
	}
}
