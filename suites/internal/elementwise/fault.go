package elementwise

import "github.com/conformance/conformance/device"

// Miscompute plants a fault in the first result of a kernel with the given number of operands.
// Change gets each lane's operands and right result, and gives the faulty result.
func Miscompute(arity int, change func(in Operands, result uint64) uint64) func(device.Launch, func(device.Launch) error) error {
	return func(launch device.Launch, run func(device.Launch) error) error {
		if err := run(launch); err != nil {
			return err
		}
		out := launch.Args[arity]
		results := out.Data[out.Origin : len(out.Data)-out.Origin]
		for lane := range len(results) / out.Type.Size() {
			var in Operands
			for operand, arg := range launch.Args[:arity] {
				in[operand] = arg.Type.Load(arg.Data, lane)
			}
			out.Type.Store(results, lane, change(in, out.Type.Load(results, lane)))
		}
		return nil
	}
}
