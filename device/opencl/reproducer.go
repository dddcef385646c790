package opencl

import (
	"embed"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
)

//go:embed repro
var reproTemplates embed.FS

var errorName = regexp.MustCompile(`^CL_[A-Z_0-9]+$`)

var reproducer = device.Reproducer{
	File: "repro.c", Templates: reproTemplates, HasThreads: true, LocalIsParameter: true,
	Status: func(name string, code int) string {
		if errorName.MatchString(name) {
			return name
		}
		return strconv.Itoa(code)
	},
	Functions: map[string]any{
		"native": nativeQuery, "extensions": neededExtensions, "options": neededOptions,
		"createProgram": createProgram, "spirvWords": spirvWords,
	},
}

// synonyms gives OpenCL's own names for the portable features. An extension comes first.
var synonyms = withFloatAtomicSynonyms(map[string][]string{
	"aspect-fp16":            {"cl_khr_fp16"},
	"aspect-fp64":            {"cl_khr_fp64", "__opencl_c_fp64"},
	"aspect-atomic64":        {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"},
	"aspect-image":           {"__opencl_c_images"},
	"sub-groups":             {"__opencl_c_subgroups", "cl_khr_subgroups"},
	"reqd-sub-group-size":    {requiredSize},
	"work-group-collectives": {"__opencl_c_work_group_collective_functions"},
	"cooperative-launch":     {concurrentDispatch},
	"device-assert":          {"cl_intel_devicelib_assert"},
	"separate-compilation":   {"aspect-online_linker"},
	"event-profiling":        {"aspect-queue_profiling"},
	"atomic-order-acq-rel":   {"__opencl_c_atomic_order_acq_rel"},
	"atomic-order-seq-cst":   {"__opencl_c_atomic_order_seq_cst"},
	"atomic-scope-device":    {"__opencl_c_atomic_scope_device"},
	"atomic-scope-system":    {"__opencl_c_atomic_scope_all_devices"},
	"generic-address-space":  {"__opencl_c_generic_address_space"},
})

// neededExtensions are those that a device must claim for a test's rule to bind it.
func neededExtensions(requires []string, info *device.Info) (names []string) {
	for _, name := range requires {
		if native := synonyms[name]; native != nil {
			name = native[0]
		}
		if strings.HasPrefix(name, "cl_") && info.Has(name) {
			names = append(names, name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// neededOptions are the queries by which a device can disclaim a test's rule.
func neededOptions(requires []string) (names []string) {
	queries := map[string]string{
		"sub-group-forward-progress": "CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS",
		"work-group-collectives":     "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT",
		"non-uniform-work-groups":    "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT",
	}
	for _, required := range requires {
		if name, ok := queries[required]; ok {
			names = append(names, name)
		}
	}
	return names
}

func nativeQuery(name string) (NativeQuery, error) {
	query, known := Native(name)
	if !known {
		return query, device.Unwritable("there is no template for the query " + name)
	}
	return query, nil
}

func createProgram(step string, index int, file device.File) string {
	if file.SPIRV != nil {
		return fmt.Sprintf("clCreateProgramWithIL(context, %[1]s_spirv%[2]d, sizeof %[1]s_spirv%[2]d, &made)", step, index)
	}
	return fmt.Sprintf("clCreateProgramWithSource(context, 1, &%s_source%d, NULL, &made)", step, index)
}

func spirvWords(module []byte) string {
	const wordsInLine = 10
	var out strings.Builder
	for line := range slices.Chunk(module, 4*wordsInLine) {
		out.WriteString("\n ")
		for word := range slices.Chunk(line, 4) {
			fmt.Fprintf(&out, " 0x%08x,", binary.LittleEndian.Uint32(word))
		}
	}
	return out.String() + "\n"
}
