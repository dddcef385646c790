// Package cooperative checks kernels whose work-groups synchronise with one another: CUDA's
// cooperative launch, SYCL's root groups and OpenCL's cl_intel_concurrent_dispatch.
//
// It covers grid barriers with an exchange of data, a grid-wide reduce and scan, the limit on the
// number of groups, cooperative kernels in graphs and under fusion, and the forward progress of sub-groups.
// A device whose limit is one group runs the tests under one_group, and is UNSUPPORTED for those between groups.
//
// Off the CPU, a kernel enters no grid barrier until a bounded roll call has seen all its groups
// running, so a limit that is too high fails a test and does not hang the device. A launch past the
// limit is tried only where the API promises to refuse it, and with a kernel that does not wait.
//
// The tests cooperative/matrix/SHAPE/TYPES multiply matrices in a sub-group, on Vulkan and with CUDA's
// warp matrix functions. There is one for each shape and set of types that the device lists.
package cooperative

import (
	"fmt"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// Suite is the cooperative suite.
var Suite = suites.Suite{Name: "cooperative", Runtimes: []string{device.OpenCL, device.CUDA, device.SYCL, device.Vulkan}, Tests: tests, Faults: faults}

var (
	exchangeWords    = words(exchange)
	localMemoryWords = words(localMemory)
	attendWords      = words(attend)
	validityWords    = words(validity)
	stirWords        = words(stir)
	relayWords       = words(relay)
)

func words(op *operation) kernel { return kernel{op, suites.Uint32, 3} }

// typed are the operations that run for every type.
var typed = []*operation{exchange, localMemory, reduce, scan}

// testCost is a test's share of its batch, nearly all of it building.
var testCost = map[string]time.Duration{device.OpenCL: 100 * time.Millisecond, device.CUDA: 60 * time.Millisecond, device.SYCL: 600 * time.Millisecond}

type catalogue struct {
	target *device.Info
	// sampled is set where builds are too slow for every combination.
	sampled         bool
	batch, oneGroup *suites.Batch
	tests           []*suites.Test
}

// add lists a test of kernels, the last of which names its parameters.
func (c *catalogue) add(id string, spec section, body func(*suites.T), kernels ...kernel) *suites.Test {
	subject := kernels[len(kernels)-1]
	test := &suites.Test{
		ID: "cooperative/" + id, Spec: spec[c.target.Runtime], Body: body,
		Params:   map[string]string{"op": subject.Op, "type": subject.Type.String()},
		Requires: append([]string{"cooperative-launch"}, subject.Type.Requires()...),
		Batch:    c.batch, Cost: testCost[c.target.Runtime], Data: needs{kernels: kernels},
	}
	if strings.HasPrefix(id, "one_group/") {
		test.Batch = c.oneGroup
	}
	c.tests = append(c.tests, test)
	return test
}

// apart gives a batch of its own where building is cheap, to tests that could disturb the others. See cpuGroups.
func (c *catalogue) apart(name string) *suites.Batch {
	if c.target.Runtime != device.OpenCL {
		return c.batch
	}
	return newBatch(name, c.target, program{})
}

func tests(target *device.Info, level suites.Level) []*suites.Test {
	// Vulkan has no grid barrier.
	if barrierSection[target.Runtime] == "" {
		return matrixTests(target)
	}
	c := &catalogue{target: target, sampled: runtimes.Traits(target.Runtime).SlowBuilds && level != suites.Full, batch: newBatch("grid", target, program{})}
	c.oneGroup = c.apart("one_group")
	c.addGrids()
	c.addOperations()
	c.addChains("", severalGroups)
	c.addChains("one_group/", oneGroup)
	c.addBuilds()
	c.addLimits()
	c.add("progress/sub_groups", progressSection, subGroupsMakeProgress, relayWords).Requires = []string{"sub-group-forward-progress"}
	return append(c.tests, matrixTests(target)...)
}

func (c *catalogue) addGrids() {
	for dimensions := 1; dimensions <= 3; dimensions++ {
		k := kernel{ids, suites.Uint32, dimensions}
		c.add(fmt.Sprintf("grid/ids/%dd", dimensions), gridSection, describesItsGrid(k), k)
		c.add(fmt.Sprintf("grid/leader/%dd", dimensions), gridSection, hasOneLeader(k), k)
		k.operation = exchange
		c.add(fmt.Sprintf("barrier/%dd", dimensions), barrierSection, synchronises(k, blocks[dimensions], severalGroups, manyRounds), k)
		c.add(fmt.Sprintf("one_group/barrier/%dd", dimensions), barrierSection, synchronises(k, blocks[dimensions], oneGroup, manyRounds), k)
	}
	// SYCL has no way to ask.
	c.add("grid/valid/cooperative", validitySection, knowsItCanSynchronise, validityWords).Unsupported = []string{"runtime-sycl"}
	c.add("grid/valid/ordinary", validitySection, knowsItCannotSynchronise, validityWords).Unsupported = []string{"runtime-sycl"}
	c.add("barrier/changing_count", barrierSection, synchronises(exchangeWords, oneBlockEach, changingGroups, fewRounds), exchangeWords).Batch = c.apart("changing")
	c.add("barrier/atomics", barrierSection, synchronises(words(counter), oneBlockEach, severalGroups, fewRounds), words(counter))
	// cl_intel_concurrent_dispatch has no published text that promises anything of launches that run at once.
	threads := c.add("barrier/host_threads", barrierSection, synchronisesBesideOthers, exchangeWords)
	threads.Batch, threads.Unsupported = c.apart("threads"), []string{"runtime-opencl"}
}

func (c *catalogue) addOperations() {
	for i, op := range typed {
		for j, typ := range number.All {
			if c.sampled && j%len(typed) != i {
				continue
			}
			k, name := kernel{op, typ, 3}, op.Op+"/"+typ.String()
			c.add(name, barrierSection, synchronises(k, oneBlockEach, severalGroups, fewRounds), k)
			c.add("one_group/"+name, barrierSection, synchronises(k, oneBlockEach, oneGroup, fewRounds), k)
		}
	}
}

func (c *catalogue) addChains(prefix string, over spread) {
	for _, how := range recordings {
		test := c.add(prefix+"graph/"+how.name, graphSection, keepsItsMeaning(how, over), chainKernels...)
		test.Requires, test.Data = append(test.Requires, "graph"), needs{chainKernels, "graph"}
	}
	test := c.add(prefix+"fusion", fusionSection, survivesFusion(over), chainKernels...)
	test.Requires, test.Data = append(test.Requires, "kernel-fusion"), needs{chainKernels, "fusion"}
}

// addBuilds lists the tests that need a program of their own.
func (c *catalogue) addBuilds() {
	body := synchronises(exchangeWords, oneBlockEach, severalGroups, fewRounds)
	test := c.add("barrier/declared", barrierSection, body, exchangeWords)
	test.Requires = append(test.Requires, "runtime-opencl")
	test.Batch = newBatch("declared", c.target, program{TrustsMacro: true})
	if !c.sampled {
		test = c.add("barrier/unoptimised", barrierSection, body, exchangeWords)
		test.Batch, test.Cost = newBatch("unoptimised", c.target, program{unoptimised: true}), 20*test.Cost
	}
}

func (c *catalogue) addLimits() {
	c.add("limit/query", limitSection, limitFitsTheDevice, attendWords, localMemoryWords)
	c.add("limit/accepted", limitSection, limitIsAccepted, attendWords)
	c.add("limit/synchronises", limitSection, limitSynchronises, localMemoryWords).Batch = c.apart("limit")
	test := c.add("limit/one_more_refused", refusalSection, oneMoreIsRefused, attendWords)
	test.Requires = append(test.Requires, "cooperative-limit-enforced")
}
