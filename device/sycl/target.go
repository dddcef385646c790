package sycl

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
)

// Triple is the value of -fsycl-targets for a device.
func Triple(info *device.Info) string {
	switch info.Backend {
	case "cuda":
		return "nvptx64-nvidia-cuda"
	case "hip":
		return "amdgcn-amd-amdhsa"
	case "native_cpu":
		return "native_cpu"
	default:
		return "spir64"
	}
}

// architectureVariable overrides the architectures that GPUs are compiled for, as in sm_90 or sm_90,gfx942.
const architectureVariable = "CONFORMANCE_SYCL_ARCH"

// nativeTarget describes a backend whose programs are compiled for one architecture, and not to SPIR-V.
type nativeTarget struct {
	// prefix turns the value of --offload-arch into DPC++'s name for the architecture.
	prefix string
	// offloadArch matches such a value.
	offloadArch *regexp.Regexp
	// fromVersion turns info::device::version into one.
	fromVersion func(version string) string
}

var nativeTargets = map[string]nativeTarget{
	"cuda": {"nvidia_gpu_", regexp.MustCompile(`^sm_\d+[a-z]?$`), func(version string) string {
		return "sm_" + strings.Replace(version, ".", "", 1)
	}},
	"hip": {"amd_gpu_", regexp.MustCompile(`^gfx[0-9a-f]+$`), func(version string) string {
		name, _, _ := strings.Cut(version, ":")
		return name
	}},
}

// architecture names a device's architecture: by the user's override, by what DPC++ knows, or else by the device's
// version. It gives an error where one is needed and none is found, since the compiler would fall back to an old one.
func architecture(backend, known, version string) (string, error) {
	target, isNative := nativeTargets[backend]
	if !isNative {
		return known, nil
	}
	for name := range strings.FieldsFuncSeq(os.Getenv(architectureVariable), func(r rune) bool { return r == ',' }) {
		if target.offloadArch.MatchString(name) {
			return target.prefix + name, nil
		}
		if !isOffloadArch(name) {
			return "", fmt.Errorf("%s has %q, which is no architecture like sm_90 or gfx942", architectureVariable, name)
		}
	}
	if known != "" {
		return known, nil
	}
	if name := target.fromVersion(version); target.offloadArch.MatchString(name) {
		return target.prefix + name, nil
	}
	return "", fmt.Errorf("the version %q names no architecture; set %s to one like sm_90 or gfx942", version, architectureVariable)
}

func isOffloadArch(name string) bool {
	for _, target := range nativeTargets {
		if target.offloadArch.MatchString(name) {
			return true
		}
	}
	return false
}

// TargetFlags are the flags that compile for a device, beside -fsycl. Devices that
// take SPIR-V have the same ones, and so share every compiled program.
func TargetFlags(info *device.Info) []string {
	triple := Triple(info)
	flags := []string{"-fsycl-targets=" + triple}
	target, isNative := nativeTargets[info.Backend]
	for _, capability := range info.Capabilities {
		name, isArchitecture := strings.CutPrefix(capability, "arch-"+target.prefix)
		if isNative && isArchitecture {
			flags = append(flags, "-Xsycl-target-backend="+triple, "--offload-arch="+name)
		}
	}
	return flags
}

// Flags are all the flags that a program for the device is compiled with, before the Source's own.
func Flags(info *device.Info, unoptimised bool) []string {
	return compileFlags(TargetFlags(info), unoptimised)
}

func compileFlags(target []string, unoptimised bool) []string {
	// icpx defaults to unsafe maths. The split makes a launch compile only its own kernel.
	flags := append([]string{"-fsycl", "-fsycl-device-code-split=per_kernel", "-ffp-model=precise", "-UNDEBUG", "-w"}, target...)
	if unoptimised {
		return append(flags, "-O0")
	}
	// Host code only submits kernels, so optimising it is time lost. On native_cpu it is the kernels too.
	if slices.Contains(target, "-fsycl-targets=native_cpu") {
		return append(flags, "-O2")
	}
	return append(flags, "-O2", "-Xarch_host", "-O0")
}
