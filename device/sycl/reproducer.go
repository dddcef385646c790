package sycl

import (
	"embed"
	"strconv"

	"github.com/conformance/conformance/device"
)

//go:embed repro
var reproTemplates embed.FS

var reproducer = device.Reproducer{
	File: "repro.cpp", Templates: reproTemplates, BuildsKernels: true, LocalIsParameter: true,
	Status: func(name string, code int) string {
		if code == 0 {
			return "int(sycl::errc::" + name + ")"
		}
		return strconv.Itoa(code)
	},
	Functions: map[string]any{
		"syclPrelude": func() string { return Prelude }, "syclHost": func() string { return Host },
		"syclFlags": Flags, "syclTools": ToolchainOf,
	},
}
