package capability

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

var (
	launchSpec   = byRuntime{clAPI + "Executing Kernels", cudaDriver + "cuLaunchKernel", sycl2020 + "SYCL functions for invoking kernels"}
	optionalSpec = byRuntime{opencl: clLanguage + "Optional functionality", sycl: sycl2020 + "Optional kernel features"}

	badGroup = byRuntime{
		"CL_INVALID_WORK_GROUP_SIZE CL_INVALID_WORK_ITEM_SIZE", "CUDA_ERROR_INVALID_VALUE CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES", "nd_range",
	}
	noResources  = byRuntime{opencl: "CL_OUT_OF_RESOURCES CL_INVALID_ARG_SIZE", cuda: badGroup.cuda}
	notSupported = byRuntime{sycl: "kernel_not_supported"}
)

// expectRefusal wants one of the errors that names lists for the runtime, and a device that still works.
func expectRefusal(t *suites.T, err error, names byRuntime) {
	allowed := strings.Fields(names.of(t.Info.Runtime))
	t.ExpectRefusal(err, allowed[0], allowed[1:]...)
	expectWorkingDevice(t)
}

func expectWorkingDevice(t *suites.T) {
	if err := mark(t, markKernel.Name, line(8, 1)); err != nil {
		t.Must(fmt.Errorf("the device no longer works after a refusal: %w", err))
	}
}

func (c *catalogue) addRefusals() {
	fixed := kernel{Template: "mark", Name: "mark_in_twos", Params: map[string]any{"GroupSize": 2}}
	c.add(suites.Test{ID: "refuse/group-size", Batch: c.launch, Body: checkOversizedGroups}, launchSpec, markKernel)
	c.add(suites.Test{ID: "refuse/other-than-required-group-size", Batch: c.launch, Body: func(t *suites.T) {
		t.Must(mark(t, fixed.Name, line(8, 2)))
		expectRefusal(t, mark(t, fixed.Name, line(8, 4)), badGroup)
	}}, launchSpec, markKernel, fixed)
	c.add(suites.Test{ID: "refuse/non-uniform-groups", Batch: c.launch, Unsupported: []string{"non-uniform-work-groups"}, Body: func(t *suites.T) {
		for _, uneven := range []device.Range{line(9, 2), shape([]int{4, 3}, []int{2, 2})} {
			t.Case(uneven.String(), func() { expectRefusal(t, mark(t, markKernel.Name, uneven), badGroup) })
		}
	}}, byRuntime{opencl: launchSpec.opencl, sycl: launchSpec.sycl}, markKernel)
	c.add(suites.Test{ID: "refuse/local-memory", Batch: c.overrun, Body: checkOversizedLocalMemory},
		launchSpec.where(noResources), markKernel, mirrorKernel)
	c.addLacking()
}

func checkOversizedGroups(t *suites.T) {
	for d, most := range t.Info.MaxGroupShape {
		t.Case(fmt.Sprint("dimension-", d), func() { expectRefusal(t, mark(t, markKernel.Name, along(d, 1, most+1)), badGroup) })
	}
	t.Case("product", func() {
		width := min(t.Info.MaxGroupShape[0], t.Info.MaxGroupSize)
		local := []int{width, t.Info.MaxGroupSize/width + 1}
		expectRefusal(t, mark(t, markKernel.Name, shape(local, local)), badGroup)
	})
}

// checkOversizedLocalMemory lets a CPU run the kernel if all of the memory then works,
// since its limit need not be a hard one. On other devices the kernel stays within the limit.
func checkOversizedLocalMemory(t *suites.T) {
	t.Precondition("local-memory-size", t.Info.LocalMemory <= localBytesCap, "the device has too much local memory to exceed safely")
	group, cpu := modestGroup(t, mirrorKernel.Name), t.Info.Type == "cpu"
	// A small overrun of a driver's heap can go unnoticed.
	for _, factor := range []int{2, 64} {
		t.Case(fmt.Sprint(factor, "x"), func() {
			size := min(factor*int(t.Info.LocalMemory), 4*localBytesCap)
			if err := mirror(t, line(2*group, group), pick(cpu, size/4, group), size); err != nil || !cpu {
				expectRefusal(t, err, noResources)
			}
		})
	}
}

// addLacking uses what the device does not claim. SYCL names the error. OpenCL C
// leaves it open whether such a kernel builds, but one that does must be right.
func (c *catalogue) addLacking() {
	runtime := c.target.Runtime
	add := func(name string, unsupported []string, spec byRuntime, k kernel, run func(*suites.T, device.Program) error) {
		test := suites.Test{ID: "refuse/" + name, Batch: c.launch, Unsupported: unsupported}
		if runtime == device.SYCL {
			test.Body = func(t *suites.T) { expectRefusal(t, run(t, t.Program()), notSupported) }
			c.add(test, spec, markKernel, k)
			return
		}
		test.Body = func(t *suites.T) {
			program, err := t.Device().Build(source(runtime, k))
			if err == nil {
				err = run(t, program)
			} else if !errors.As(err, new(*device.BuildError)) {
				t.Must(err)
			}
			if !isCleanRefusal(err) {
				t.Must(err)
			}
			expectWorkingDevice(t)
		}
		c.add(test, spec, markKernel)
	}

	for _, lacking := range []struct {
		aspect string
		typ    suites.Type
	}{{"fp16", suites.Half}, {"fp64", suites.Double}, {"atomic64", suites.Uint64}} {
		k := kernel{Template: "lacking", Name: "lacking_" + lacking.aspect, Params: map[string]any{
			"T": runtimes.Spell(runtime, lacking.typ), "Atomic": !lacking.typ.IsFloat(),
		}}
		add(lacking.aspect, []string{"aspect-" + lacking.aspect}, optionalSpec, k, func(t *suites.T, program device.Program) error {
			return addInPlace(t, program, k.Name, lacking.typ)
		})
	}

	size := unlistedSize(c.target.SubGroupSizes)
	add("sub-group-size", []string{"!reqd-sub-group-size"}, optionalSpec, sizeKernel(size), func(t *suites.T, program device.Program) error {
		return requireSize(t, program, size, size)
	})

	onlySYCL := byRuntime{sycl: optionalSpec.sycl}
	huge := kernel{Template: "mark", Name: "mark_in_huge_groups", Params: map[string]any{"GroupSize": 2 * max(1, c.target.MaxGroupSize)}}
	add("required-group-size", nil, onlySYCL, huge, func(t *suites.T, _ device.Program) error {
		return mark(t, huge.Name, line(2*t.Info.MaxGroupSize, 2*t.Info.MaxGroupSize))
	})
	other := kernel{Template: "aspect", Name: "other_type", Params: map[string]any{"Aspect": pick(c.target.Type == "cpu", "gpu", "cpu")}}
	add("device-has", nil, onlySYCL, other, func(t *suites.T, program device.Program) error {
		return tryLaunch(t, program, other.Name, line(1, 1), suites.Out(suites.Uint32, 1))
	})
}

// isCleanRefusal reports whether err is the driver's own answer, and leaves the device usable.
func isCleanRefusal(err error) bool {
	if refusal, ok := errors.AsType[*device.APIError](err); ok {
		return !refusal.Sticky
	}
	return errors.As(err, new(*device.BuildError))
}

// unlistedSize is the least power of two above 1 that is not listed.
func unlistedSize(listed []int) int {
	size := 2
	for slices.Contains(listed, size) {
		size *= 2
	}
	return size
}

// addInPlace needs every bit of the type, so that a narrower stand-in shows. It returns the error of the launch.
func addInPlace(t *suites.T, program device.Program, name string, typ suites.Type) error {
	cell, term, sum := uint64(math.MaxUint32), uint64(1<<40+1), uint64(1<<40+1<<32)
	if typ.IsFloat() {
		cell, term, sum = typ.FromInt(1), typ.FromFloat(math.Ldexp(1, -typ.FractionBits())), typ.FromInt(1)+1
	}
	out := suites.InOut(typ, []uint64{cell, term})
	if err := tryLaunch(t, program, name, line(1, 1), out); err != nil {
		return err
	}
	expectValues(t, out, sum)
	return nil
}
