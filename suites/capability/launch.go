package capability

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

func word(value int) *suites.Buffer { return suites.Scalar(suites.Uint32, uint64(value)) }

func line(global, local int) device.Range {
	return device.Range{Global: []int{global}, Local: []int{local}}
}

func shape(global, local []int, offset ...int) device.Range {
	return device.Range{Global: global, Local: local, Offset: offset}
}

// along is a range that has groups work-groups of size local in one dimension.
func along(dimension, groups, local int) device.Range {
	shape := device.Range{Global: []int{1, 1, 1}, Local: []int{1, 1, 1}}
	shape.Global[dimension], shape.Local[dimension] = groups*local, local
	return shape
}

// layout tells a kernel the global size and the offset, from which it finds each work-item's slot.
func layout(shape device.Range) *suites.Buffer {
	values := []uint64{1, 1, 1, 0, 0, 0}
	for d, size := range shape.Global {
		values[d] = uint64(size)
	}
	for d, offset := range shape.Offset {
		values[3+d] = uint64(offset)
	}
	return suites.In(suites.Uint64, values)
}

// groupLimit is the largest work-group that a kernel of the batch can have.
func groupLimit(t *suites.T, name string) int {
	return int(t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: name}))
}

// modestGroup is a power of two up to 64 that a kernel can have as its work-group size.
func modestGroup(t *suites.T, name string) int {
	size, limit := 64, min(groupLimit(t, name), t.Info.MaxGroupShape[0])
	for size > max(1, limit) {
		size /= 2
	}
	return size
}

// tryLaunch is T.Launch for a launch that the device may refuse.
func tryLaunch(t *suites.T, program device.Program, name string, shape device.Range, args ...*suites.Buffer) error {
	if err := t.Device().Launch(device.Launch{Program: program, Kernel: name, Range: shape, Args: suites.Args(args...)}); err != nil {
		return err
	}
	t.CheckGuards(args...)
	return nil
}

// expectValues wants out to start with values.
func expectValues(t *suites.T, out *suites.Buffer, values ...uint64) {
	t.Compare(suites.Lanes{Actual: out, Want: exactly(len(values), func(i int) uint64 { return values[i] })})
}

// exactly wants value(i) of each of n lanes.
func exactly(n int, value func(i int) uint64) []suites.Want {
	wants := make([]suites.Want, n)
	for i := range wants {
		wants[i] = suites.Exactly(value(i))
	}
	return wants
}

func randomValues(t *suites.T, stream string, typ suites.Type, n int) []uint64 {
	random, values := t.Rand(stream), make([]uint64, n)
	for i := range values {
		values[i] = random.Uint64() & typ.Mask()
	}
	t.Simplify(typ, values)
	return values
}
