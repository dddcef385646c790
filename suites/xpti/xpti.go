// Package xpti checks that what a runtime tells tools about its work is true.
//
// The tests xpti/trace/* run a script of launches, allocations and copies under a real XPTI
// subscriber on SYCL, and under CUPTI on CUDA. A tracer's channels are its witnesses, and sub-cases:
// the nodes and tasks of the stream sycl and the stream ur.call, or CUPTI's callbacks and activity
// records. A witness must report each thing that was done exactly once, and nothing else of its
// kind. No transcript is compared.
//
// OpenCL has no tracing, so there the tests xpti/kernel/* check what a kernel says about itself and
// its arguments, and what it sees of its launch. The tests xpti/event/* check the type, status,
// callbacks and profiling times of every kind of command. Times are held against readings of the
// host's clock that bracket them. A busy machine only widens the brackets, so it cannot fail a test.
//
// On Vulkan, the tests xpti/timestamp/* and xpti/statistics/* check the results of query pools in the same way.
package xpti

import (
	"embed"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// Suite is the xpti suite.
var Suite = suites.Suite{
	Name:     "xpti",
	Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL, device.Vulkan},
	Faults:   faults,
	Tests: func(target *device.Info, _ suites.Level) []*suites.Test {
		if runtimes.Traits(target.Runtime).IsShading {
			return queryTests()
		}
		return slices.Concat(traceTests(target), kernelTests(), eventTests())
	},
}

//go:embed kernels
var files embed.FS

var kernels = suites.NewKernels(files)

func openclBatch(name, file string) *suites.Batch {
	return &suites.Batch{Name: name, Source: func([]*suites.Test) device.Source { return kernels.Source(device.OpenCL, file, nil) }}
}
