package sycl

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/isa"
)

// implied gives the portable capabilities that an aspect or extension stands for.
var implied = map[string]string{
	"aspect-ext_oneapi_native_assert": "device-assert",
	"aspect-queue_profiling":          "event-profiling",
	"aspect-ext_intel_free_memory":    "free-memory-query",
	"aspect-ext_oneapi_graph":         "graph",
	"aspect-ext_oneapi_limited_graph": "graph",
	"sycl_ext_oneapi_group_sort":      "group-sort",
	"sycl_ext_oneapi_root_group":      "cooperative-launch cooperative-limit-enforced",
}

// everywhere is what DPC++ offers on any device.
var everywhere = []string{"work-group-collectives", "global-offset", "separate-compilation", "atomic-memory-model"}

// atomicFeatures gives, for two questions, the capability that each value of DPC++'s memory_order or memory_scope stands for.
var atomicFeatures = map[string]map[int]string{
	"atomic_memory_order_capabilities": {4: "atomic-order-acq-rel", 5: "atomic-order-seq-cst"},
	"atomic_memory_scope_capabilities": {1: "atomic-scope-sub-group", 3: "atomic-scope-device", 4: "atomic-scope-system"},
}

// families maps a word of the platform's name to the driver's family. The first match counts.
var families = [][2]string{
	{"portable computing", "pocl"}, {"rusticl", "rusticl"}, {"native_cpu", "dpcpp"},
	{"intel", "intel"}, {"nvidia", "nvidia"}, {"amd", "amd"},
}

var (
	dottedNumbers = regexp.MustCompile(`\d+(\.\d+){1,2}`)
	word          = regexp.MustCompile(`[a-z0-9]+`)
)

const parameterSizeQuery = "max_parameter_size"

// querier is the part of a device that describes it.
type querier interface {
	Query(device.Query) (device.Answer, error)
}

// asker keeps the first error of a series of questions.
type asker struct {
	device querier
	err    error
}

func (a *asker) ask(name string) device.Answer {
	answer, err := a.device.Query(device.Query{Name: name})
	a.err = cmp.Or(a.err, err)
	return answer
}

func (a *asker) number(name string) int64 { return append(a.ask(name).Values, 0)[0] }

func (a *asker) numbers(name string) (numbers []int) {
	for _, value := range a.ask(name).Values {
		numbers = append(numbers, int(value))
	}
	return numbers
}

func describe(d querier, tools Toolchain, facts compilerFacts) (device.Info, error) {
	a := &asker{device: d}
	driverVersion, compilerVersion := a.ask("driver_version").Text, a.ask("compiler").Text
	info := device.Info{
		Runtime:       device.SYCL,
		Backend:       strings.TrimPrefix(a.ask("backend").Text, "ext_oneapi_"),
		Type:          a.ask("device_type").Text,
		Family:        family(a.ask("platform").Text),
		Release:       dottedNumbers.FindString(driverVersion),
		Name:          a.ask("name").Text,
		Vendor:        a.ask("vendor").Text,
		Version:       driverVersion + ", " + compilerVersion,
		SubGroupSizes: a.numbers("sub_group_sizes"),
		MaxGroupSize:  int(a.number("max_work_group_size")),
		MaxGroupShape: padded(a.numbers("max_work_item_sizes")),
		ComputeUnits:  int(a.number("max_compute_units")),
		LocalMemory:   a.number("local_mem_size"),
		GlobalMemory:  a.number("global_mem_size"),
		MaxAllocation: a.number("max_mem_alloc_size"),

		MaxParameterBytes: a.number(parameterSizeQuery),
	}
	has := slices.Concat(everywhere, facts.Extensions, compilerFeatures(compilerVersion), claims(a), isa.Features(info.Family, info.Type, info.Name))
	// DPC++ has no printf for AMD's GPUs, and rejects a kernel that calls it.
	if info.Backend != "hip" {
		has = append(has, "device-printf")
	}
	arch, err := architecture(info.Backend, knownArchitecture(d), a.ask("version").Text)
	if err != nil {
		return info, fmt.Errorf("%w: %s: %w", device.ErrSetUp, info.Name, err)
	}
	if arch != "" {
		has = append(has, "arch-"+arch)
	}
	// SYCL lets a kernel require any size that the device lists, on every backend.
	if len(info.SubGroupSizes) > 0 {
		has = append(has, "sub-groups", "reqd-sub-group-size")
	}
	if exists(tools.Library("xptifw")) && facts.HasXPTIHeaders {
		has = append(has, "launch-trace")
	}
	for _, feature := range has {
		has = append(has, strings.Fields(implied[feature])...)
	}
	slices.Sort(has)
	info.Capabilities = slices.Compact(has)
	return info, a.err
}

func claims(a *asker) (has []string) {
	for _, aspect := range strings.Fields(a.ask("aspects").Text) {
		has = append(has, "aspect-"+aspect)
	}
	for _, typ := range strings.Fields(a.ask("denormals").Text) {
		has = append(has, "denorm-"+typ)
	}
	for question, features := range atomicFeatures {
		for _, value := range a.numbers(question) {
			has = append(has, strings.Fields(features[value])...)
		}
	}
	// Some backends refuse these questions, which then claims nothing.
	optional := &asker{device: a.device}
	if optional.number("sub_group_independent_forward_progress") != 0 {
		has = append(has, "sub-group-forward-progress")
	}
	if optional.number("supports_fusion") != 0 {
		has = append(has, "kernel-fusion")
	}
	return has
}

// knownArchitecture is empty for a device that is newer than DPC++, and where the backend refuses the question.
func knownArchitecture(d querier) string {
	optional := &asker{device: d}
	if name := optional.ask("architecture").Text; name != "unknown" {
		return name
	}
	return ""
}

// compilerFeatures lets an expectation name the compiler, as in driver-dpcpp-2025.3.
func compilerFeatures(version string) []string {
	features, separator := []string{"driver-dpcpp"}, "-"
	for _, part := range word.FindAllString(dottedNumbers.FindString(version), -1) {
		features, separator = append(features, features[len(features)-1]+separator+part), "."
	}
	return features
}

func family(platform string) string {
	platform = strings.ToLower(platform)
	for _, known := range families {
		if strings.Contains(platform, known[0]) {
			return known[1]
		}
	}
	return cmp.Or(word.FindString(platform), "unknown")
}
