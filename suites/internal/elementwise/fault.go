package elementwise

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
)

// Miscompute plants a fault in the first result of a kernel with the given number of operands.
// Change gets each lane's operands and right result, and gives the faulty result.
func Miscompute(arity int, change func(in Operands, result uint64) uint64) func(device.Launch, func(device.Launch) error) error {
	return func(launch device.Launch, run func(device.Launch) error) error {
		if err := run(launch); err != nil {
			return err
		}
		types := make([]number.Type, arity+1)
		for i := range types {
			types[i], _ = number.Named(launch.Args[i].Type)
		}
		out := launch.Args[arity]
		results := out.Data[out.Origin : len(out.Data)-out.Origin]
		for lane := range len(results) / types[arity].Size() {
			var in Operands
			for operand := range arity {
				in[operand] = types[operand].Load(launch.Args[operand].Data, lane)
			}
			types[arity].Store(results, lane, change(in, types[arity].Load(results, lane)))
		}
		return nil
	}
}
