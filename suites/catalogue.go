// Package suites is the vocabulary that specs are written in.
//
// A Suite lists Tests as plain values, so that a run can be planned without a driver. A test is
// either a row of a table, with a Body, or an ordinary Ginkgo spec (see Ginkgo). A worker runs
// both kinds through Ginkgo, and each drives the device and asserts through a T.
package suites

import (
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/fault"
)

// Level says how much of a suite runs.
type Level string

// Every test of Premerge is also in Full, under the same id and with the same inputs.
const (
	// Smoke is a small part of Premerge, for the edit loop. Suite.Tests is never asked for it.
	Smoke    Level = "smoke"
	Premerge Level = "premerge"
	Full     Level = "full"
	// Exhaustive is Premerge with sweeps over every float, which take hours unless a filter chooses a function.
	Exhaustive Level = "exhaustive"
)

// Levels lists the levels, the quickest first.
var Levels = []Level{Smoke, Premerge, Full, Exhaustive}

// Suite is a named family of tests.
type Suite struct {
	Name string
	// Runtimes names those that the suite has kernels for. It has no tests on any other.
	// Nil stands for those whose languages descend from C, and so can share a kernel: OpenCL, CUDA and SYCL.
	Runtimes []string
	// Tests lists the tests for a device, in a fixed order, those that its tags will skip included.
	// It must be quick, and must cope with an Info that has only Runtime set.
	Tests func(target *device.Info, level Level) []*Test
	// Numbered is for a suite whose tests have no end, of which `conformance fuzz` runs ever more.
	// It gives the test of each number, whose id ends in that number. It may be nil.
	Numbered func(target *device.Info, numbers []uint64) []*Test
	// IsSmoke chooses the tests of the level Smoke. Without it, that level is the whole of Premerge.
	IsSmoke func(runtime, id string) bool
	// Stateless is set if no test depends on what its process did before, so that batches may share a worker.
	Stateless bool
	// Faults are what `conformance selfcheck` plants to show that the tests can fail.
	Faults []*fault.Fault
}

// IsFor reports whether the suite has kernels for a runtime.
func (s Suite) IsFor(runtime string) bool {
	if s.Runtimes == nil {
		return !runtimes.Traits(runtime).IsShading
	}
	return slices.Contains(s.Runtimes, runtime)
}

// TestsOn lists the tests for a device, which are none if the suite has no kernels for its runtime.
func (s Suite) TestsOn(target *device.Info, level Level) []*Test {
	if !s.IsFor(target.Runtime) {
		return nil
	}
	if level != Smoke {
		return s.Tests(target, level)
	}
	return slices.DeleteFunc(slices.Clone(s.Tests(target, Premerge)), func(test *Test) bool {
		return s.IsSmoke != nil && !s.IsSmoke(target.Runtime, test.ID)
	})
}

// Test is one entry of the catalogue.
type Test struct {
	// ID starts with the suite's name, as in subgroup/reduce_add/int32/sg16, and never changes.
	ID string
	// Spec names the section of the target runtime's specification that the test checks.
	Spec string
	// Params holds op, type and size, where they apply.
	Params map[string]string
	// Requires, Unsupported and XFail hold tag expressions.
	Requires, Unsupported, XFail []string
	// Batch is shared with the tests that run in the same worker. With none, the test has a worker of its own.
	Batch *Batch
	// Cost is a rough share of the batch's time, building included, so that long batches start first.
	Cost time.Duration
	// Body drives the device and asserts. A body that asserts nothing is UNRESOLVED.
	Body func(*T)
	// Children are the parts that Body runs in processes of their own, through T.Spawn.
	Children map[string]func(*T) error
	// Verifies names features and limits that the test checks without requiring them. They count for `conformance claims`.
	Verifies []string
	// Labels are what --label-filter sees, besides the suite's name and each parameter as key:value.
	Labels []string
	// Pending makes the test UNSUPPORTED everywhere, and Broken makes it UNRESOLVED, with that reason.
	Pending bool
	Broken  string
	// spec is set instead of Body for a test that is written in Ginkgo.
	spec *spec
	// Data is the suite's own, for Batch.Source to read.
	Data any
}

// Batch is a group of tests that share a worker and usually a program.
type Batch struct {
	// Name is unique within the suite.
	Name string
	// Source writes the program for some of the batch's tests: all that were selected, part of them
	// while a failure is narrowed down, or none, to see whether the common text builds. It may be nil.
	Source func(tests []*Test) device.Source
	// Blames reports whether a build log proves that test cannot build even alone,
	// which saves halving the batch. It may be nil.
	Blames func(log string, test *Test) bool
	// Exclusive batches run while nothing else does, as a test of free memory must.
	Exclusive bool
}
