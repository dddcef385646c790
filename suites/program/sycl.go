package program

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

var bundles = table{
	name: "bundle", spec: "SYCL: Kernel bundles, and Specialization constants", kernels: "bundles",
	rows: []row{
		{name: "executable", body: onHost("executable_bundle", 1, 1, 42)},
		{name: "compile-and-link", requires: []string{hasCompiler, "aspect-online_linker"}, body: onHost("compile_and_link", 1, 42)},
		{name: "join", body: onHost("join_bundles", 1, 1, 42)},
		{name: "constants/default", body: onHost("default_constants", 7, 1, 2, 3, 0)},
		{name: "constants/by-handler", body: onHost("constants_by_handler", 100, 100, 4, 5, 6, 1, 200, 7)},
		{name: "constants/by-bundle", requires: []string{hasCompiler, "aspect-online_linker"}, body: onHost("constants_by_bundle", 300, 300, 1, 2, 3, 0)},
		{name: "constants/after-bundle", body: onHost("constant_after_bundle", 1)},
		{name: "device-global", requires: []string{"sycl_ext_oneapi_device_global"}, body: onHost("global_variable", 0, 1, 2, 41, 41)},
		// The extension cannot be compiled ahead of time, which must not keep the other tests from building.
		{
			name: "private-alloca", requires: []string{"sycl_ext_oneapi_private_alloca", "aspect-ext_oneapi_private_alloca"},
			kernels: "alloca", body: onHost("sized_array", 6, 45),
		},
	},
}

// onHost runs a host entry of bundles.cpp, which stores the values.
func onHost(entry string, values ...int) func(*suites.T) {
	return func(t *suites.T) {
		out := suites.Out(suites.Int32, len(values))
		t.Run(entry, device.Range{}, out)
		compareInts(t, out, values)
	}
}
