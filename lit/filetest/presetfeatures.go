package filetest

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/reports"
)

// The features of DPC++'s end-to-end tests, beyond those of the built-in catalogue.
var (
	presetDeviceFeatures = strings.Fields(`
		any-device-is-cpu any-device-is-gpu any-device-is-accelerator any-device-is-fpga
		any-device-is-opencl any-device-is-cuda any-device-is-hip any-device-is-level_zero any-device-is-native_cpu
		target-spir target-nvidia target-amd target-native_cpu target-spir_gen target-spir_x86_64
		any-target-is-spir any-target-is-nvidia any-target-is-amd any-target-is-native_cpu any-target-is-spir_gen any-target-is-spir_x86_64
		fpga acc gpu-intel-* gpu-amd-* spir-family rocm hip_amd hip_nvidia level_zero_v1_adapter level_zero_v2_adapter
		ext_oneapi_cuda ext_oneapi_hip ext_oneapi_level_zero`)

	alwaysPresent = map[string][]string{
		"linux": strings.Fields("system-linux shell symlinks jit"), "windows": strings.Fields("system-windows jit"),
	}[runtime.GOOS]
	switchedByParam = strings.Fields("igc-dev enable-perf-tests spirv-backend ze_debug")

	presetHostFeatures = slices.Concat(alwaysPresent, switchedByParam, featuresOfMode[full], strings.Fields(`
		system-linux shell symlinks system-windows system-darwin non-root-user cl_options has_ndebug dump_ir zstd vulkan pdtracker O0 TEMPORARY_DISABLED TEMPORARILY_DISABLED
		preview-mode preview-breaking-changes-supported new-offload-model device-config-file
		opencl_icd opencl-cpu-rt opencl-aot aot_tool aoc sycl-ls ocloc cm-compiler llvm-spirv llvm-link xptifw
		level_zero_dev_kit cuda_dev_kit hip_dev_kit cuda-ge-* level-zero-headers-ge-* target=* host=*`))
)

func targetName(info *device.Info) string {
	return cmp.Or(map[string]string{"cuda": "nvidia", "hip": "amd", "native_cpu": "native_cpu"}[info.Backend], "spir")
}

// olderNames are features that follow from another one.
var olderNames = map[*regexp.Regexp]string{
	regexp.MustCompile(`^arch-intel_gpu_(acm|dg2)_g1[012]$`): "gpu-intel-dg2",
	regexp.MustCompile(`^arch-intel_gpu_tgl(lp)?$`):          "gpu-intel-gen12",
	regexp.MustCompile(`^arch-intel_gpu_icl(lp)?$`):          "gpu-intel-gen11",
	regexp.MustCompile(`^arch-intel_gpu_pvc$`):               "gpu-intel-pvc",
	regexp.MustCompile(`^arch-intel_gpu_pvc_vg$`):            "gpu-intel-pvc-vg",
	regexp.MustCompile(`^arch-amd_gpu_`):                     "hip_amd",
}

func presetFeaturesOf(info *device.Info) []string {
	features := []string{"target-" + targetName(info)}
	if targetName(info) == "spir" {
		features = append(features, "spir-family")
	}
	if info.Type == "accelerator" {
		features = append(features, "fpga", "acc")
	}
	if slices.Contains([]string{"cuda", "hip", "level_zero"}, info.Backend) {
		features = append(features, "ext_oneapi_"+info.Backend)
	}
	for source, name := range olderNames {
		if slices.ContainsFunc(info.Capabilities, source.MatchString) {
			features = append(features, name)
		}
	}
	return features
}

// driverVersions are the least versions in REQUIRES-INTEL-DRIVER: the build of the GPU driver for
// Linux, and the year of the CPU driver.
type driverVersions struct{ gpu, cpu int }

var (
	driverRequirement = regexp.MustCompile(`\b(lin|win|cpu): *(\d+)`)
	gpuDriverBuild    = regexp.MustCompile(`^\d{1,2}\.\d{1,2}\.(\d{5})`)
	cpuDriverYear     = regexp.MustCompile(`^(\d{4})\.`)
)

func (v *driverVersions) read(text string) error {
	found := driverRequirement.FindAllStringSubmatch(text, -1)
	if found == nil {
		return fmt.Errorf(`REQUIRES-INTEL-DRIVER: expected a version such as "lin: 26370", not %.80q`, strings.TrimSpace(text))
	}
	for _, parts := range found {
		switch number, _ := strconv.Atoi(parts[2]); parts[1] {
		case "lin":
			v.gpu = max(v.gpu, number)
		case "cpu":
			v.cpu = max(v.cpu, number)
		}
	}
	return nil
}

// judge returns the result of a test on an Intel driver that is too old for it, and nil for any other.
func (v driverVersions) judge(info *device.Info) *reports.Result {
	if info == nil || info.Family != "intel" {
		return nil
	}
	key, least, version := "lin", v.gpu, gpuDriverBuild
	if info.Type == "cpu" {
		key, least, version = "cpu", v.cpu, cpuDriverYear
	}
	parts := version.FindStringSubmatch(info.Release)
	if parts == nil {
		return nil
	}
	if number, _ := strconv.Atoi(parts[1]); number >= least {
		return nil
	}
	term := fmt.Sprintf("REQUIRES-INTEL-DRIVER: %s: %d", key, least)
	return &reports.Result{Code: reports.Unsupported, Unmet: term, Message: fmt.Sprintf("needs %s; the device's driver is %s", term, info.Release)}
}
