package kernelfile

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/kerneltest"
	"github.com/conformance/conformance/suites"
)

func (f *file) run(t *suites.T) {
	f.checkDevice(t)
	source := f.source(t)
	if f.Binary != "" {
		f.runBinary(t, source.Flags)
		return
	}
	program, err := t.Device().Build(source)
	_, isRejected := errors.AsType[*device.BuildError](err)
	// No driver sees the text of a shading language, so only the offline compiler can reject it.
	isRejected = isRejected || runtimes.Traits(f.runtime).IsShading && errors.Is(err, device.ErrOfflineTools)
	if !isRejected || !f.ExpectBuildFailure {
		t.Must(err)
	}
	t.Expect(err != nil).To(gomega.Equal(f.ExpectBuildFailure), "the program builds, and %s says that it must not", f.path)
	if f.Kernel != "" && len(f.Launches) == 0 && !f.ExpectBuildFailure {
		t.Ask(device.Query{Name: device.KernelGroupLimit, Program: program, Kernel: f.Kernel})
	}
	for _, launch := range f.Launches {
		t.Case(launch.Name, func() {
			memory := allocate(t, launch)
			if usesImages(launch) {
				launchWithImages(t, program, launch, memory)
			} else {
				t.Launch(device.Launch{Program: program, Kernel: launch.Kernel, Range: launch.Range}, memory...)
			}
			f.judge(t, launch, memory)
		})
	}
}

// checkDevice judges the requirements that are not tags.
func (f *file) checkDevice(t *suites.T) {
	if f.DevicePattern != nil {
		t.Precondition("device_regex", f.DevicePattern.MatchString(t.Info.Name), "the device is "+t.Info.Name)
	}
	if f.PlatformPattern != nil {
		name := askText(t, "CL_PLATFORM_NAME")
		t.Precondition("platform_regex", f.PlatformPattern.MatchString(name), "the platform is "+name)
	}
	for _, extension := range f.PlatformExtensions {
		t.Precondition(extension, slices.Contains(strings.Fields(askText(t, "CL_PLATFORM_EXTENSIONS")), extension), "the platform lacks it")
	}
	for _, extension := range f.DeviceExtensions {
		t.Precondition(extension, t.Info.Has(extension), "the device lacks it")
	}
	for _, launch := range f.Launches {
		t.Precondition("max-work-group-size", launch.Range.GroupItems() <= t.Info.MaxGroupSize,
			fmt.Sprintf("the device allows %d work-items in a work-group", t.Info.MaxGroupSize))
	}
}

func (f *file) source(t *suites.T) device.Source {
	source := device.Source{Files: []device.File{{Name: filepath.Base(f.sourcePath), Text: f.Source}}, Flags: strings.Fields(f.BuildOptions)}
	source.Unoptimised, source.Eager = f.Unoptimised, len(f.Launches) == 0 || f.ExpectBuildFailure
	if strings.Contains(f.Source, `#include "`) {
		source.Flags = append(source.Flags, includeOption(f.runtime, filepath.Dir(f.sourcePath)))
	}
	if f.runtime == device.OpenCL {
		source.Flags = append(source.Flags, f.languageOption(t)...)
	}
	return source
}

// allocate makes the memory of each argument. An output has the type of its expected values.
func allocate(t *suites.T, launch *kerneltest.Launch) []*suites.Buffer {
	memory := make([]*suites.Buffer, len(launch.Arguments))
	for index, argument := range launch.Arguments {
		data := argument.Either()
		switch {
		case data.Kind == kerneltest.Sampler:
			continue
		case data.IsNull:
			memory[index] = suites.Local(data.Size())
			continue
		case data.Kind == kerneltest.Value:
			memory[index] = suites.ByValue(data.Type, make([]uint64, data.Slots()))
		case argument.Out != nil:
			memory[index] = suites.Out(argument.Out.Type, argument.Out.Slots())
		default:
			memory[index] = suites.Out(data.Type, data.Slots())
		}
		if argument.In != nil {
			fill(t, memory[index].Bytes(), argument.In, index)
		}
	}
	return memory
}

func fill(t *suites.T, bytes []byte, data *kerneltest.Data, index int) {
	random := t.Rand(fmt.Sprint("argument ", index))
	for slot := range data.Slots() {
		if data.IsRandom {
			data.Type.Store(bytes, slot, random.Uint64()&data.Type.Mask())
		} else {
			data.Type.Store(bytes, slot, data.At(slot).Bits)
		}
	}
}

func (f *file) judge(t *suites.T, launch *kerneltest.Launch, memory []*suites.Buffer) {
	for index, argument := range launch.Arguments {
		if argument.Out == nil {
			continue
		}
		where := fmt.Sprintf("argument %d (%s:%d)", index, filepath.Base(f.path), argument.Out.Line)
		wrong := firstWrong(argument.Out, memory[index])
		if launch.ExpectMismatch {
			t.Expect(wrong).NotTo(gomega.Equal(-1), "%s has its values, and expect_test_fail says that it must not", where)
		} else if wrong >= 0 {
			t.Compare(rowAround(wrong, argument.Out, memory[index], where))
		}
	}
}

func firstWrong(data *kerneltest.Data, memory *suites.Buffer) int {
	for slot := range data.Slots() {
		if actual := memory.At(slot); !data.Want(slot, actual).Accepts(data.Type, actual) {
			return slot
		}
	}
	return -1
}

// rowLength bounds the expectations that are spelt out at once, since a buffer may have millions of values.
const rowLength = 10_000

func rowAround(wrong int, data *kerneltest.Data, memory *suites.Buffer, where string) suites.Lanes {
	first := wrong - wrong%rowLength
	if first > 0 {
		where += fmt.Sprintf(", counting from value %d", first)
	}
	row := suites.Lanes{Actual: memory, Where: func() string { return where }}
	for slot := first; slot < min(first+rowLength, data.Slots()); slot++ {
		row.At, row.Want = append(row.At, slot), append(row.Want, data.Want(slot, memory.At(slot)))
	}
	return row
}
