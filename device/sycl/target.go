package sycl

import (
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

// TargetFlags are the flags that compile for a device, beside -fsycl. Devices that
// take SPIR-V have the same ones, and so share every compiled program.
func TargetFlags(info *device.Info) []string {
	triple := Triple(info)
	flags := []string{"-fsycl-targets=" + triple}
	vendor, native := map[string]string{"cuda": "arch-nvidia_gpu_", "hip": "arch-amd_gpu_"}[info.Backend]
	for _, capability := range info.Capabilities {
		if architecture, ok := strings.CutPrefix(capability, vendor); ok && native {
			flags = append(flags, "-Xsycl-target-backend="+triple, "--offload-arch="+architecture)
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
