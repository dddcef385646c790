// Package memory tests how data reaches a device and moves on it: every kind of allocation, copies, fills and
// mappings, the order of commands, command buffers and graphs, and asynchronous copies in kernels.
//
// Most tests are a plan (plan.go), drawn by a scenario (scenarios.go) and carried out on one kind of
// memory by a runtime's own file. The rules that only one API has are in tables of scripts.
package memory

import (
	"embed"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

//go:embed kernels
var files embed.FS

var kernels = suites.NewKernels(files)

// Suite is the suite memory.
var Suite = suites.Suite{Name: "memory", Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL}, Tests: tests, Faults: faults, Stateless: true}

// backend is what one runtime adds to the suite.
type backend struct {
	transferSpec, orderSpec string
	// memories run every scenario that they can, in order. Each of orderings runs one long chain of steps.
	memories, orderings []executor
	tables              []table
	async               asyncCopies
}

var backends = map[string]func() backend{device.OpenCL: openCLBackend, device.CUDA: cudaBackend, device.SYCL: syclBackend}

// executor carries out plans on one kind of memory, in one way.
type executor struct {
	name     string
	requires []string
	abilities
	// run fills in output.
	run func(t *suites.T, p *plan, output *suites.Buffer)
}

// table is a family of tests of one API's own rules.
type table struct {
	name, spec string
	requires   []string
	// hasKernels is set if the rows use the program of kernels/memory.EXT.
	hasKernels bool
	rows       []row
}

type row struct {
	name     string
	requires []string
	body     func(*suites.T)
}

// catalogue collects the tests for one device.
type catalogue struct {
	runtime string
	batches map[string]*suites.Batch
	tests   []*suites.Test
}

func tests(target *device.Info, level suites.Level) []*suites.Test {
	b, c := backends[target.Runtime](), &catalogue{runtime: target.Runtime, batches: map[string]*suites.Batch{}}
	draws := map[suites.Level]int{suites.Premerge: 1, suites.Exhaustive: 1, suites.Full: 20}[level]
	for _, s := range scenarios {
		for _, e := range b.memories {
			if s.suits == nil || s.suits(e.abilities) {
				c.add(c.batch("transfers", true), s.name, b.transferSpec, row{e.name, slices.Concat(e.requires, s.requires[target.Runtime]), s.on(e, 1)})
			}
		}
	}
	for _, e := range b.orderings {
		c.add(c.batch("order", true), "order", b.orderSpec, row{e.name, e.requires, chain.on(e, 1)})
	}
	// The further draws are tests of their own, since a test has the same inputs at every level.
	if draws > 1 {
		for _, e := range slices.Concat(b.memories, b.orderings) {
			c.add(c.batch("long", true), "long", b.orderSpec, row{e.name, e.requires, chain.on(e, draws)})
		}
	}
	for _, family := range b.tables {
		for _, r := range family.rows {
			r.requires = slices.Concat(family.requires, r.requires)
			c.add(c.batch(family.name, family.hasKernels), family.name, family.spec, r)
		}
	}
	c.addAsyncCopies(b.async)
	return c.tests
}

// batch gives the batch of a name. Where builds are slow, all that have kernels are one.
func (c *catalogue) batch(name string, hasKernels bool) *suites.Batch {
	if hasKernels && runtimes.Traits(c.runtime).SlowBuilds {
		name = "transfers"
	}
	if c.batches[name] == nil {
		c.batches[name] = &suites.Batch{Name: name}
		if hasKernels {
			c.batches[name].Source = func([]*suites.Test) device.Source { return kernels.Source(c.runtime, "memory", nil) }
		}
	}
	return c.batches[name]
}

func (c *catalogue) add(batch *suites.Batch, family, spec string, r row) *suites.Test {
	test := &suites.Test{
		ID: "memory/" + family + "/" + r.name, Spec: spec, Params: map[string]string{"op": family},
		Requires: r.requires, Batch: batch, Cost: 20 * time.Millisecond, Body: r.body,
	}
	c.tests = append(c.tests, test)
	return test
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// bytesOf is memory that starts as a copy of data, between guard zones.
func bytesOf(data []byte) *suites.Buffer {
	memory := suites.Out(suites.Uint8, len(data))
	copy(memory.Bytes(), data)
	return memory
}

// expectBytes asserts what memory holds. Where places the first wrong byte.
func expectBytes(t *suites.T, actual *suites.Buffer, want []byte, where func(offset int) string) {
	const shown = 64
	wrong, data := 0, actual.Bytes()
	for wrong < len(want)-1 && data[wrong] == want[wrong] {
		wrong++
	}
	lanes := suites.Lanes{Actual: actual, Where: func() string { return where(wrong) }}
	for at := wrong - wrong%shown; at < len(want) && len(lanes.At) < shown; at++ {
		lanes.At, lanes.Want = append(lanes.At, at), append(lanes.Want, suites.Exactly(uint64(want[at])))
	}
	t.Compare(lanes)
}
