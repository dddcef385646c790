package opencl

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

// spirvExtensions gives the extensions of SPIR-V that a device accepts if it claims one of OpenCL.
var spirvExtensions = map[string]string{
	"cl_intel_subgroups":                      "SPV_INTEL_subgroups",
	"cl_intel_split_work_group_barrier":       "SPV_INTEL_split_barrier",
	"cl_khr_subgroup_rotate":                  "SPV_KHR_subgroup_rotate",
	"cl_khr_work_group_uniform_arithmetic":    "SPV_KHR_uniform_group_instructions",
	"cl_khr_integer_dot_product":              "SPV_KHR_integer_dot_product",
	"cl_khr_extended_bit_ops":                 "SPV_KHR_bit_instructions",
	"cl_khr_spirv_no_integer_wrap_decoration": "SPV_KHR_no_integer_wrap_decoration",
	"cl_khr_kernel_clock":                     "SPV_KHR_shader_clock",
	"cl_ext_float_atomics":                    "SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float16_add,+SPV_EXT_shader_atomic_float_min_max",
}

const (
	// These releases of LLVM are looked for when the tools have no plain names.
	oldestLLVM, newestLLVM = 14, 30
	// The translator needs typed pointers up to this release, and cannot write a newer SPIR-V than 1.4.
	lastTypedLLVM, newestSPIRV = 15, "1.4"
)

var spirvVersion = regexp.MustCompile(`SPIR-V_(\d\.\d)`)

// spirvFeatures names each version of SPIR-V that clCreateProgramWithIL takes.
func (c *claims) spirvFeatures() (names []string) {
	if c.version < 21 {
		return nil
	}
	for _, match := range spirvVersion.FindAllStringSubmatch(c.text("CL_DEVICE_IL_VERSION"), -1) {
		names = append(names, "spirv-"+match[1])
	}
	return names
}

// toSPIRV compiles each file with clang and the SPIR-V translator, for what the device claims.
func toSPIRV(info *device.Info, source device.Source) (device.Source, error) {
	clang, translator, err := findSPIRVTools()
	if err != nil {
		return source, err
	}
	release, err := runTool(nil, clang, "-dumpversion")
	if err != nil {
		return source, err
	}
	majorRelease, _, _ := strings.Cut(string(release), ".")
	major, _ := strconv.Atoi(majorRelease)
	source.Files = slices.Clone(source.Files)
	for i, file := range source.Files {
		clangFlags, translatorFlags := offlineFlags(info, strings.Fields(strings.Join(slices.Concat(source.Flags, file.Flags), " ")))
		if major <= lastTypedLLVM {
			clangFlags = append(clangFlags, "-Xclang", "-no-opaque-pointers")
		}
		bitcode, err := runTool([]byte(withName(file)), clang, append(clangFlags, "-o", "-", "-")...)
		if err != nil {
			return source, err
		}
		if source.Files[i].SPIRV, err = runTool(bitcode, translator, append(translatorFlags, "-o", "-", "-")...); err != nil {
			return source, err
		}
		if !bytes.HasPrefix(source.Files[i].SPIRV, []byte{0x03, 0x02, 0x23, 0x07}) {
			return source, fmt.Errorf("%w: %s wrote no SPIR-V", device.ErrOfflineTools, translator)
		}
	}
	return source, nil
}

// offlineLanguage is the version of OpenCL C that the flags name, or else the device's newest. clang knows none after 3.0.
func offlineLanguage(info *device.Info, flags []string) string {
	language := "1.2"
	for _, name := range info.Capabilities {
		if version, found := strings.CutPrefix(name, "opencl-c-"); found {
			language = max(language, version)
		}
	}
	for _, flag := range flags {
		if version, found := strings.CutPrefix(flag, "-cl-std=CL"); found {
			language = version
		}
	}
	return min(language, "3.0")
}

func offlineFlags(info *device.Info, ownFlags []string) (clang, translator []string) {
	extensions, spirvAllowed := []string{"-cl-ext=-all"}, []string{"--spirv-ext=-all"}
	language, spirv := offlineLanguage(info, ownFlags), "1.0"
	var macros []string
	for _, name := range info.Capabilities {
		if version, found := strings.CutPrefix(name, "spirv-"); found {
			spirv = max(spirv, min(version, newestSPIRV))
		}
		if strings.HasPrefix(name, "cl_") || strings.HasPrefix(name, "__opencl_c_") && language == "3.0" {
			// clang knows only some of the names, and its header asks for the others as macros.
			extensions, macros = append(extensions, name), append(macros, "-D"+name+"=1")
		}
		if extension, found := spirvExtensions[name]; found {
			spirvAllowed = append(spirvAllowed, extension)
		}
	}
	// No pass of LLVM runs, since optimising is the driver's work.
	clang = strings.Fields("-x cl -c -emit-llvm --target=spir64 -O2 -Xclang -disable-llvm-passes -w -cl-no-stdinc -include opencl-c.h")
	clang = slices.Concat(clang, macros, ownFlags, []string{"-cl-std=CL" + language, "-Xclang", strings.Join(extensions, ",+")})
	return clang, []string{"--spirv-max-version=" + spirv, strings.Join(spirvAllowed, ",+")}
}

// findSPIRVTools looks for clang and a translator with the same suffix, since their releases must match.
func findSPIRVTools() (clang, translator string, err error) {
	suffixes := []string{""}
	for release := newestLLVM; release >= oldestLLVM; release-- {
		suffixes = append(suffixes, "-"+strconv.Itoa(release))
	}
	for _, suffix := range suffixes {
		clang, clangErr := exec.LookPath("clang" + suffix)
		translator, translatorErr := exec.LookPath("llvm-spirv" + suffix)
		if clangErr == nil && translatorErr == nil {
			return clang, translator, nil
		}
	}
	return "", "", fmt.Errorf("%w: put clang and llvm-spirv of one release on PATH (Debian: apt install clang-15 llvm-spirv-15)", device.ErrOfflineTools)
}

func runTool(input []byte, tool string, args ...string) ([]byte, error) {
	var log strings.Builder
	command := exec.Command(tool, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &log
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w\n%s", device.ErrOfflineTools, tool, err, log.String())
	}
	return output, nil
}
