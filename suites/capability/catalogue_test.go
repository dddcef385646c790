package capability

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

func ids(target *device.Info, level suites.Level) (all []string) {
	for _, test := range Suite.Tests(target, level) {
		all = append(all, test.ID)
	}
	return all
}

func TestEveryRuntimeListsTheSameTests(t *testing.T) {
	for _, runtime := range []string{device.CUDA, device.SYCL} {
		NewWithT(t).Expect(ids(&device.Info{Runtime: runtime}, suites.Premerge)).To(Equal(ids(&device.Info{Runtime: device.OpenCL}, suites.Premerge)))
	}
}

func TestALongListOfSizesIsSampled(t *testing.T) {
	g := NewWithT(t)
	listed := make([]int, 4096)
	for i := range listed {
		listed[i] = i
	}
	sample := sampleSizes(listed, suites.Premerge)
	g.Expect(sample).To(Equal([]int{1, 2, 3, 4, 8, 16, 32, 64, 2048, 4095}))
	g.Expect(sampleSizes(listed, suites.Full)).To(ContainElements(sample))
	g.Expect(sampleSizes([]int{128, 24}, suites.Premerge)).To(ContainElements(24, 128))
}

func TestTheOracleRoundsOnce(t *testing.T) {
	named := map[string]operation{conversion.name: conversion}
	for _, op := range operations {
		named[op.name] = op
	}
	float := suites.Float.FromFloat
	for _, c := range []struct {
		op           string
		in           suites.Type
		operands     [3]uint64
		right, wrong uint64
	}{
		{"convert", suites.Int64, [3]uint64{1<<60 + 1<<36 + 1}, float(0x1p60) + 1, float(0x1p60)},
		{"convert", suites.Int64, [3]uint64{1<<60 + 3<<36 - 1}, float(0x1p60) + 1, float(0x1p60) + 2},
		{"fma", suites.Float, [3]uint64{float(1 + 0x1p-12), float(1 + 0x1p-12), float(0x1p-80)}, float(1+0x1p-11) + 1, float(1 + 0x1p-11)},
		{"divide", suites.Float, [3]uint64{float(3), float(2)}, float(1.5) + 2, float(1.5) + 3},
		{"multiply", suites.Float, [3]uint64{float(-1), 0}, float(math.Copysign(0, -1)), 0},
	} {
		want := computation{operation: named[c.op], in: c.in, out: suites.Float}.want(c.operands, &device.Info{Runtime: device.OpenCL}, false)
		NewWithT(t).Expect([]bool{want.Accepts(suites.Float, c.right), want.Accepts(suites.Float, c.wrong)}).To(Equal([]bool{true, false}), c.op)
	}
}

// TestCUDAKernelsCompile needs a toolkit but no GPU.
func TestCUDAKernelsCompile(t *testing.T) {
	target := cuda.Nominal()
	if strings.HasPrefix(target.Version, "no compiler") && os.Getenv("CI") != "true" {
		t.Skip(target.Version)
	}
	kernels := []kernel{parameterKernel((cudaParameterBytes - pointerBytes) / 8), manyItemsKernel}
	for _, p := range scalarPrintouts(&target) {
		kernels = append(kernels, p.kernel(device.CUDA))
	}
	for _, test := range Suite.Tests(&target, suites.Full) {
		unmet := func(tag string) bool {
			feature, mustLack := strings.CutPrefix(tag, "!")
			return slices.Contains(target.Features(), feature) == mustLack
		}
		if !slices.ContainsFunc(test.Requires, unmet) && !slices.Contains(test.Unsupported, "runtime-cuda") {
			kernels = append(kernels, test.Data.([]kernel)...)
		}
	}
	NewWithT(t).Expect(cuda.Compile(source(device.CUDA, kernels...), &target)).To(Succeed())
}
