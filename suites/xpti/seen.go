package xpti

import (
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/suites"
)

// ranges have a different number in every place, so that none can stand in for another.
var ranges = []device.Range{
	{Global: []int{1}, Local: []int{1}},
	{Global: []int{24}, Local: []int{8}, Offset: []int{5}},
	{Global: []int{12, 10}, Local: []int{4, 2}},
	{Global: []int{12, 10}, Local: []int{4, 2}, Offset: []int{7, 100000}},
	{Global: []int{8, 6, 10}, Local: []int{4, 3, 2}, Offset: []int{11, 0, 13}},
	{Global: []int{8, 6, 10}, Local: []int{4, 3, 2}, Offset: []int{0, 17, 0}},
	{Global: []int{7, 5}, Offset: []int{3, 9}},
}

// padded gives sizes in three dimensions.
func padded(sizes []int, rest int) [3]int {
	all := [3]int{rest, rest, rest}
	copy(all[:], sizes)
	return all
}

func checkRangeSeen(t *suites.T) {
	shapes := ranges
	if t.Ask(device.Query{Name: "CL_DEVICE_ADDRESS_BITS"}) == 64 {
		shapes = append([]device.Range{{Global: []int{24}, Local: []int{8}, Offset: []int{1<<32 - 5}}}, ranges...)
	}
	for _, shape := range shapes {
		t.Case(shape.String(), func() {
			const columns = 13
			out := suites.Out(suites.Uint64, columns*shape.Items())
			t.Run("range_seen", shape, out, suites.Scalar(suites.Uint32, uint64(shape.Items())))
			size, group, offset := padded(shape.Global, 1), padded(shape.Local, 1), padded(shape.Offset, 0)
			for row := range shape.Items() {
				id := [3]int{offset[0] + row%size[0], offset[1] + row/size[0]%size[1], offset[2] + row/size[0]/size[1]}
				lanes := suites.Lanes{Actual: out, Want: []suites.Want{suites.Exactly(uint64(len(shape.Global)))}, Where: func() string {
					return fmt.Sprint("work-item ", id, " (lane 0 is the dimensions; then come three each of global size, local size, offset and id)")
				}}
				for _, triple := range [][3]int{size, group, offset, id} {
					for _, n := range triple {
						lanes.Want = append(lanes.Want, suites.Exactly(uint64(n)))
					}
				}
				for d := range len(shape.Global) - len(shape.Local) {
					lanes.Want[4+d] = suites.Between(1, float64(t.Info.MaxGroupShape[d]))
				}
				for column := range columns {
					lanes.At = append(lanes.At, row*columns+column)
				}
				t.Compare(lanes)
			}
		})
	}
}

func checkArgumentsSeen(t *suites.T) {
	random := t.Rand("values")
	out := suites.Out(suites.Uint64, 13)
	args := suites.Args(out)
	var wants []suites.Want
	pass := func(typ suites.Type, used, padding int) {
		data := make([]byte, (used+padding)*typ.Size())
		for i := range used {
			bits := random.Uint64() & typ.Mask()
			if typ.IsFloat() {
				bits = typ.FromFloat(inputs.Centred(random))
			}
			typ.Store(data, i, bits)
			wants = append(wants, suites.Exactly(bits))
		}
		args = append(args, device.Arg{Kind: device.Scalar, Type: typ, Data: data})
	}
	// In this order, each argument needs another alignment than the one before.
	for _, typ := range []suites.Type{suites.Int8, suites.Uint64, suites.Int16, suites.Float, suites.Uint8} {
		pass(typ, 1, 0)
	}
	pass(suites.Int32, 3, 1)
	pass(suites.Uint32, 5, 0)
	t.Must(t.Device().Launch(device.Launch{Program: t.Program(), Kernel: "arguments_seen", Range: ranges[0], Args: args}))
	t.CheckGuards(out)
	t.Compare(suites.Lanes{Actual: out, Want: wants})
}
