package sort

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/fault"
	"github.com/conformance/conformance/internal/number"
)

// Positions among the arguments of every sort kernel.
const (
	sortKeys   = 0
	sortValues = 1
	sortLength = 5
	sortMask   = 6
)

// elements is an argument's numbers, without its guard zones.
type elements struct {
	typ  number.Type
	data []byte
}

func elementsOf(arg device.Arg) elements {
	typ := arg.Type
	return elements{typ, arg.Data[arg.Origin : len(arg.Data)-arg.Origin]}
}

func (e elements) len() int               { return len(e.data) / e.typ.Size() }
func (e elements) at(i int) uint64        { return e.typ.Load(e.data, i) }
func (e elements) set(i int, bits uint64) { e.typ.Store(e.data, i, bits) }

func (e elements) change(to func(typ number.Type, bits uint64) uint64) {
	for i := range e.len() {
		e.set(i, to(e.typ, e.at(i)))
	}
}

// changeScalar gives an argument another value, leaving the test's own copy as it is.
func changeScalar(arg *device.Arg, to func(typ number.Type, bits uint64) uint64) {
	arg.Data = slices.Clone(arg.Data)
	elementsOf(*arg).change(to)
}

// sorting changes the launches that sort. Before and afterwards may be nil.
func sorting(before, afterwards func(args []device.Arg)) func(device.Launch, func(device.Launch) error) error {
	return func(launch device.Launch, run func(device.Launch) error) error {
		if len(launch.Args) <= sortMask {
			return run(launch)
		}
		if before != nil {
			before(launch.Args)
		}
		err := run(launch)
		if afterwards != nil {
			afterwards(launch.Args)
		}
		return err
	}
}

// comparing sorts keys by a disguise, which must be its own inverse.
func comparing(disguise func(typ number.Type, bits uint64) uint64) func(device.Launch, func(device.Launch) error) error {
	toggle := func(args []device.Arg) { elementsOf(args[sortKeys]).change(disguise) }
	return sorting(toggle, toggle)
}

func swapFirstTie(args []device.Arg) {
	keys, values := elementsOf(args[sortKeys]), elementsOf(args[sortValues])
	for i := 1; i < keys.len(); i++ {
		if a, b := values.at(i-1), values.at(i); keys.at(i-1) == keys.at(i) && a != b {
			values.set(i-1, b)
			values.set(i, a)
			return
		}
	}
}

var faults = []*fault.Fault{
	{
		Name: "sort-signed-as-unsigned", Mistake: "signed bytes are sorted as unsigned",
		Tests: `^sort/\w+/int8/\w+/(a|de)scending.*/keys$`, OnePerFamily: true,
		Launch: comparing(func(typ number.Type, key uint64) uint64 { return key ^ typ.SignBit() }),
	},
	{
		Name: "sort-low-word-first", Mistake: "64-bit keys are compared by their low word first",
		Tests: `^sort/\w+/uint64/\w+/(a|de)scending.*/keys$`, OnePerFamily: true,
		Launch: comparing(func(_ number.Type, key uint64) uint64 { return bits.RotateLeft64(key, 32) }),
	},
	{
		Name: "sort-ignores-last-fraction-bit", Mistake: "doubles that differ in their last bit are put in the wrong order",
		Tests: `^sort/\w+/double/\w+/(a|de)scending.*/keys$`, OnePerFamily: true,
		Launch: comparing(func(typ number.Type, key uint64) uint64 {
			if key&^typ.SignBit() >= typ.Highest() {
				return key
			}
			return key ^ 1
		}),
	},
	{
		Name: "sort-padding-clashes", Mistake: "the greatest key is mistaken for padding, and changed",
		Tests: `^sort/\w+/uint16/.*/keys$`, OnePerFamily: true,
		Launch: sorting(nil, func(args []device.Arg) {
			elementsOf(args[sortKeys]).change(func(typ number.Type, key uint64) uint64 { return min(key, typ.Highest()-1) })
		}),
	},
	{
		// SYCL's sorters promise no stability, so there this is no mistake.
		Name: "sort-unstable", Mistake: "a stable sort swaps one pair of equal keys",
		Tests: `^sort/(radix\w*|stable\w*)/\w+/\w+/.*with_.*/keys$`, OnePerFamily: true, Runtimes: []string{device.OpenCL, device.CUDA, device.Vulkan},
		Launch: sorting(nil, swapFirstTie),
	},
	{
		Name: "sort-values-truncated", Mistake: "64-bit values lose their upper half as they follow their keys",
		Tests: `^sort/.*with_int64.*/keys$`, OnePerFamily: true,
		Launch: sorting(nil, func(args []device.Arg) {
			elementsOf(args[sortValues]).change(func(_ number.Type, value uint64) uint64 { return uint64(int32(value)) })
		}),
	},
	{
		Name: "sort-drops-odd-tail", Mistake: "the last key is left out where the length is odd",
		Tests: `^sort/(joint_\w+|\w+_kernel|stable_partial)/.*/wg/.*/keys$`, OnePerFamily: true,
		Launch: sorting(func(args []device.Arg) {
			changeScalar(&args[sortLength], func(_ number.Type, length uint64) uint64 { return max(length&^1, min(length, 1)) })
		}, nil),
	},
	{
		Name: "sort-mask-ignored", Mistake: "a radix sort looks at all bits, whatever range it is given",
		Tests: `^sort/.*/mask$`, OnePerFamily: true,
		Launch: sorting(func(args []device.Arg) {
			changeScalar(&args[sortMask], func(number.Type, uint64) uint64 { return elementsOf(args[sortKeys]).typ.Mask() })
		}, nil),
	},
	{
		Name: "sort-scratch-understated", Mistake: "memory_required answers half of what a sort uses",
		Tests: `^sort/joint_default/\w+/wg/.*/keys$`, OnePerFamily: true, Runtimes: fault.OnSYCL, CPUOnly: true,
		Launch: func(launch device.Launch, run func(device.Launch) error) error {
			err := run(launch)
			if strings.HasSuffix(launch.Kernel, "_memory") {
				elementsOf(launch.Args[1]).change(func(_ number.Type, size uint64) uint64 { return size / 2 })
			}
			return err
		},
	},
	{
		Name: "sort-loop-barrier-dropped", Mistake: "a barrier in a nested loop is optimised away",
		Tests: `^sort/bitonic_kernel/\w+/wg/.*/keys$`, OnePerFamily: true,
		Text: fault.AtSite("step barrier", ""),
	},
}
