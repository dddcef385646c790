// Package generated runs programs from package kernelgen, and compares what they store with what its interpreter does.
// docs/generated.md describes the programs.
package generated

import (
	"fmt"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/printer"
	"github.com/conformance/conformance/suites"
)

const name = "generated"

// Suite is the fixed set of programs. They do not depend on the run's seed, so that a known defect stays known.
var Suite = suites.Suite{
	Name: name, Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL, device.Vulkan},
	Tests: tests, Numbered: testsOf, Faults: faults, Stateless: true,
}

// Each level runs the seeds from 0 up to its number.
const (
	premergePrograms = 240
	fullPrograms     = 480
)

// target is what the suite knows of a runtime.
type target struct {
	language *printer.Language
	spec     string
	// requires is the tag that every program needs, and featureTags has those that only some do.
	requires    []string
	featureTags map[generate.Feature]string
	// lacks holds the features that the language cannot express, beside unions and collective operations.
	lacks generate.Feature
	// reconvergence is the tag for work-items that meet after they have diverged, where a device need not bring them together.
	reconvergence string
	// needsWholeRows is set where sub-groups are full only if they divide the first dimension of a work-group.
	needsWholeRows bool
	// cost is a rough time to build and run one program.
	cost time.Duration
	// found holds further seeds for every level. Fuzzing found defects with them that the first seeds miss.
	found []uint64
}

var targets = map[string]*target{
	device.OpenCL: {
		language: printer.OpenCL, cost: 450 * time.Millisecond, spec: "OpenCL C: The OpenCL C Programming Language",
		requires: []string{"opencl-c-1.1"},
		featureTags: map[generate.Feature]string{
			generate.Builtins:        "opencl-c-1.2",
			generate.GenericPointers: "__opencl_c_generic_address_space || (opencl-c-2.0 && !opencl-c-3.0)",
		},
		found: []uint64{2000176, 2000287, 2000420},
	},
	device.CUDA: {
		language: printer.CUDA, cost: 130 * time.Millisecond, spec: "CUDA C++ Programming Guide: C++ Language Extensions",
		found: []uint64{
			675257136, 675257537, 675261345, 675263897, 675264365, 675264665, 675266476, 675267016, 675267709, 675268495, 675269176,
		},
	},
	device.SYCL: {
		language: printer.SYCL, cost: 450 * time.Millisecond, spec: "SYCL 2020: Language restrictions for device functions; Memory model",
		found: []uint64{3000161, 3000197, 3000316, 3000712},
	},
	device.Vulkan: {
		language: printer.GLSL, cost: 300 * time.Millisecond, spec: "GLSL 4.50; Vulkan: Vulkan Environment for SPIR-V",
		lacks: generate.Pointers, reconvergence: "vk-shaderMaximalReconvergence", needsWholeRows: true,
		featureTags: map[generate.Feature]string{
			generate.Floats:    "rte-fp32 && !finite-only-fp32 && !lacks-int64",
			generate.Doubles:   "rte-fp64 && !finite-only-fp64",
			generate.SubGroups: "vk-computeFullSubgroups && vk-shaderSubgroupExtendedTypes",
		},
	},
}

func tests(info *device.Info, level suites.Level) []*suites.Test {
	seeds := make([]uint64, fullPrograms)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	if level != suites.Full {
		seeds = seeds[:premergePrograms]
	}
	return testsOf(info, append(seeds, targets[info.Runtime].found...))
}

func testsOf(info *device.Info, seeds []uint64) []*suites.Test {
	c := newCatalogue(info)
	var all []*suites.Test
	for _, seed := range seeds {
		all = append(all, c.test(seed))
	}
	return all
}

// catalogue makes the tests of one device.
type catalogue struct {
	*target
	info    *device.Info
	traits  *device.Traits
	batches map[span]*batch
}

func newCatalogue(info *device.Info) *catalogue {
	return &catalogue{target: targets[info.Runtime], info: info, traits: runtimes.Traits(info.Runtime), batches: map[span]*batch{}}
}

func idOf(r *generate.Recipe) string {
	return fmt.Sprintf("%s/v%d/%s/%d", name, generate.Version, r.Theme, r.Seed)
}

func (c *catalogue) test(seed uint64) *suites.Test {
	recipe := generate.ForSeed(seed)
	p := &program{catalogue: c, recipe: recipe, batch: c.batchOf(recipe)}
	test := &suites.Test{ID: idOf(recipe), Spec: c.spec, Batch: &p.batch.Batch, Cost: c.cost, Body: p.run, Data: p}
	test.Requires, test.Unsupported = c.tags(recipe)
	return test
}
