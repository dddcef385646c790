package capability

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/suites"
)

// lacking is a kernel that uses something which the device does not claim.
type lacking struct {
	name        string
	unsupported []string
	spec        byRuntime
	kernel      kernel
	// control is the same kernel with something that the device has instead.
	control kernel
	// mentions matches the words in which a compiler may name what is missing.
	mentions *regexp.Regexp
	// run returns the error of the launch.
	run func(*suites.T, device.Program) error
}

var (
	mentionsHalf     = regexp.MustCompile(`(?i)half|fp?16`)
	mentionsDouble   = regexp.MustCompile(`(?i)double|fp?64|float64`)
	mentionsAtomic   = regexp.MustCompile(`(?i)atom|int64`)
	mentionsSubGroup = regexp.MustCompile(`(?i)sub.?group|simd|warp|wave`)

	diagnostic = regexp.MustCompile(`(?im)\berror:.*$`)
)

func (c *catalogue) addLacking() {
	for _, l := range []lacking{
		c.lackingType("fp16", suites.Half, suites.Float, mentionsHalf),
		c.lackingType("fp64", suites.Double, suites.Float, mentionsDouble),
		c.lackingType("atomic64", suites.Uint64, suites.Uint32, mentionsAtomic),
		c.lackingSubGroupSize(),
		c.lackingGroupSize(),
		c.lackingDeviceType(),
	} {
		test := suites.Test{ID: "refuse/" + l.name, Batch: c.launch, Unsupported: l.unsupported}
		// Where a kernel is compiled for the device at its first use, it can lie in the shared program.
		if runtimes.Traits(c.target.Runtime).LazyKernels {
			test.Body = func(t *suites.T) { expectRefusal(t, l.run(t, t.Program()), notSupported) }
			c.add(test, l.spec, markKernel, l.kernel)
		} else {
			test.Body = l.checkRefusedOrRight
			c.add(test, l.spec, markKernel)
		}
	}
}

func (c *catalogue) lackingType(aspect string, typ, control suites.Type, mentions *regexp.Regexp) lacking {
	adding := func(typ suites.Type) kernel {
		return kernel{Template: "lacking", Name: "add_in_place_" + typ.String(), Params: map[string]any{
			"T": runtimes.Spell(c.target.Runtime, typ), "Atomic": !typ.IsFloat(), "Wide": typ.Size() == 8,
		}}
	}
	k := adding(typ)
	return lacking{
		name: aspect, unsupported: []string{"aspect-" + aspect}, spec: optionalSpec,
		kernel: k, control: adding(control), mentions: mentions,
		run: func(t *suites.T, program device.Program) error { return addInPlace(t, program, k.Name, typ) },
	}
}

func (c *catalogue) lackingSubGroupSize() lacking {
	size, listed := unlistedSize(c.target.SubGroupSizes), 1
	if at := slices.IndexFunc(c.target.SubGroupSizes, func(size int) bool { return size > 0 }); at >= 0 {
		listed = c.target.SubGroupSizes[at]
	}
	return lacking{
		name: "sub-group-size", unsupported: []string{"!reqd-sub-group-size"}, spec: optionalSpec,
		kernel: sizeKernel(size), control: sizeKernel(listed), mentions: mentionsSubGroup,
		run: func(t *suites.T, program device.Program) error { return requireSize(t, program, size, size) },
	}
}

func (c *catalogue) lackingGroupSize() lacking {
	size := 2 * max(1, c.target.MaxGroupSize)
	huge := kernel{Template: "mark", Name: "mark_in_huge_groups", Params: map[string]any{"GroupSize": size}}
	return lacking{
		name: "required-group-size", spec: byRuntime{sycl: optionalSpec.sycl}, kernel: huge,
		run: func(t *suites.T, _ device.Program) error { return mark(t, huge.Name, line(size, size)) },
	}
}

func (c *catalogue) lackingDeviceType() lacking {
	other := kernel{Template: "aspect", Name: "other_type", Params: map[string]any{"Aspect": pick(c.target.Type == "cpu", "gpu", "cpu")}}
	return lacking{
		name: "device-has", spec: byRuntime{sycl: optionalSpec.sycl}, kernel: other,
		run: func(t *suites.T, program device.Program) error {
			return tryLaunch(t, program, other.Name, line(1, 1), suites.Out(suites.Uint32, 1))
		},
	}
}

// checkRefusedOrRight is for OpenCL C, which leaves it open whether such a kernel builds. One that does must be right.
// A failed build is a refusal only if the missing feature is its cause.
func (l lacking) checkRefusedOrRight(t *suites.T) {
	program, err := t.Device().Build(source(t.Info.Runtime, l.kernel))
	if rejected, ok := errors.AsType[*device.BuildError](err); ok {
		t.Expect(mayBeAbout(rejected.Log, l.mentions)).To(BeTrueBecause("the build fails for another reason than the missing feature:\n%s", rejected.Log))
		if _, err := t.Device().Build(source(t.Info.Runtime, l.control)); err != nil {
			t.Must(fmt.Errorf("the kernel does not build without the missing feature either: %w", err))
		}
	} else {
		t.Must(err)
		if err := l.run(t, program); !isCleanRefusal(err) {
			t.Must(err)
		}
	}
	expectWorkingDevice(t)
}

// mayBeAbout is false for a log that has diagnostics, none of which mentions the feature. OpenCL does not promise any.
func mayBeAbout(log string, mentions *regexp.Regexp) bool {
	diagnostics := diagnostic.FindAllString(log, -1)
	return len(diagnostics) == 0 || slices.ContainsFunc(diagnostics, mentions.MatchString)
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
