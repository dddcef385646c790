// Package featurelist writes and reads a device's features as a short list, and sorts them into kinds.
package featurelist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shortestRange is the number of consecutive sub-group sizes from which they are written as a range.
const shortestRange = 5

// largestSize bounds what Expand makes of a range.
const largestSize = 1 << 16

// Compact sorts features, with the sub-group sizes last, and writes a long run of sizes as sg-1..sg-4095.
func Compact(features []string) []string {
	var names []string
	var sizes []int
	for _, feature := range features {
		if size, isSize := Size(feature); isSize {
			sizes = append(sizes, size)
		} else {
			names = append(names, feature)
		}
	}
	slices.Sort(names)
	slices.Sort(sizes)
	for len(sizes) > 0 {
		length := 1
		for length < len(sizes) && sizes[length] == sizes[0]+length {
			length++
		}
		if length < shortestRange {
			names, sizes = append(names, fmt.Sprintf("sg-%d", sizes[0])), sizes[1:]
		} else {
			names, sizes = append(names, fmt.Sprintf("sg-%d..sg-%d", sizes[0], sizes[length-1])), sizes[length:]
		}
	}
	return names
}

// Size reads the number in a feature such as sg-16.
func Size(feature string) (size int, ok bool) {
	size, err := strconv.Atoi(strings.TrimPrefix(feature, "sg-"))
	return size, err == nil && feature == "sg-"+strconv.Itoa(size)
}

// Expand undoes Compact for one name.
func Expand(name string) ([]string, error) {
	from, to, isRange := strings.Cut(name, "..")
	if !isRange {
		return []string{name}, nil
	}
	first, firstIsSize := Size(from)
	last, lastIsSize := Size(to)
	if !firstIsSize || !lastIsSize || first < 1 || first > last || last > largestSize {
		return nil, fmt.Errorf("%.80q is not a range of sub-group sizes from sg-1 to sg-%d", name, largestSize)
	}
	names := make([]string, 0, last-first+1)
	for size := first; size <= last; size++ {
		names = append(names, "sg-"+strconv.Itoa(size))
	}
	return names, nil
}

// NamesProcessor reports whether a feature tells which processor or instruction set a device has.
func NamesProcessor(feature string) bool {
	return strings.HasPrefix(feature, "arch-") || strings.HasPrefix(feature, "isa-")
}

// ViaSPIRV is the feature of a device whose kernels this run compiles offline.
const ViaSPIRV = "via-spirv"

// Backends lists those of all runtimes, each of which is also a feature.
var Backends = []string{"opencl", "cuda", "hip", "level_zero", "native_cpu", "vulkan"}

var identities = append(strings.Fields("linux windows host cpu gpu accelerator "+ViaSPIRV), Backends...)

// IsCapability reports whether a feature says what a device can do, and not which device, driver or processor it is.
func IsCapability(feature string) bool {
	for _, prefix := range []string{"driver-", "device-id-", "runtime-", "sm-"} {
		if strings.HasPrefix(feature, prefix) {
			return false
		}
	}
	return !NamesProcessor(feature) && !slices.Contains(identities, feature)
}

// OfID is the feature by which an expectation can name one of two devices that are otherwise alike.
func OfID(deviceID string) string { return "device-id-" + deviceID }
