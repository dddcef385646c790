package suites

import "github.com/conformance/conformance/device"

// ByValue is an argument of several elements that is passed by value: a vector, or a struct as its bytes.
func ByValue(typ Type, values []uint64) *Buffer { return filled(device.Scalar, typ, values) }
