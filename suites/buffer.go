package suites

import (
	"bytes"
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// Type is a scalar type. A value of any type travels as its bits in a uint64.
type Type = number.Type

// The scalar types.
const (
	Int8   = number.Int8
	Uint8  = number.Uint8
	Int16  = number.Int16
	Uint16 = number.Uint16
	Int32  = number.Int32
	Uint32 = number.Uint32
	Int64  = number.Int64
	Uint64 = number.Uint64
	Half   = number.Half
	Float  = number.Float
	Double = number.Double
)

const (
	guardBytes = 256
	poisonByte = 0xA5
)

var guardZone = bytes.Repeat([]byte{poisonByte}, guardBytes)

// Buffer is a kernel argument together with the type of its elements.
type Buffer struct {
	arg device.Arg
	typ Type
}

// In is a buffer that the kernel only reads.
func In(typ Type, values []uint64) *Buffer { return filled(device.ReadOnly, typ, values) }

// Scalar is an argument passed by value.
func Scalar(typ Type, bits uint64) *Buffer { return filled(device.Scalar, typ, []uint64{bits}) }

// Local is an argument of work-group memory, of so many bytes.
func Local(size int) *Buffer {
	return &Buffer{arg: device.Arg{Kind: device.Local, Type: Uint8, Size: size}, typ: Uint8}
}

// Out is a buffer of n elements, not bytes, that start as Poison, between guard zones.
func Out(typ Type, n int) *Buffer {
	data := bytes.Repeat([]byte{poisonByte}, n*typ.Size()+2*guardBytes)
	return &Buffer{arg: device.Arg{Kind: device.Buffer, Type: typ, Data: data, Origin: guardBytes}, typ: typ}
}

// InOut is a buffer that starts as values, between guard zones.
func InOut(typ Type, values []uint64) *Buffer {
	return Out(typ, len(values)).store(values)
}

// Poison is the value of an element of Out that no kernel wrote.
func Poison(typ Type) uint64 { return typ.Load(guardZone, 0) }

func filled(kind device.ArgKind, typ Type, values []uint64) *Buffer {
	// No runtime accepts an empty allocation.
	data := make([]byte, max(1, len(values))*typ.Size())
	b := &Buffer{arg: device.Arg{Kind: kind, Type: typ, Data: data}, typ: typ}
	return b.store(values)
}

func (b *Buffer) store(values []uint64) *Buffer {
	data := b.Bytes()
	for i, bits := range values {
		b.typ.Store(data, i, bits)
	}
	return b
}

// Bytes is the buffer's memory without its guard zones.
func (b *Buffer) Bytes() []byte { return b.arg.Data[b.arg.Origin : len(b.arg.Data)-b.arg.Origin] }

// Len is the number of elements.
func (b *Buffer) Len() int { return len(b.Bytes()) / b.typ.Size() }

// At is element i.
func (b *Buffer) At(i int) uint64 { return b.typ.Load(b.Bytes(), i) }

// Values copies out every element.
func (b *Buffer) Values() []uint64 {
	values := make([]uint64, b.Len())
	for i := range values {
		values[i] = b.At(i)
	}
	return values
}

// Args gives buffers as the device takes them. The memory is shared, so results show in the buffers.
func Args(buffers ...*Buffer) []device.Arg {
	args := make([]device.Arg, len(buffers))
	for i, b := range buffers {
		args[i] = b.arg
	}
	return args
}

// CheckGuards fails if a guard zone was written to. Launch and Run call it.
func (t *T) CheckGuards(buffers ...*Buffer) {
	for position, b := range buffers {
		if b.arg.Origin == 0 {
			continue
		}
		data := b.arg.Data
		for _, start := range []int{0, len(data) - guardBytes} {
			if bytes.Equal(data[start:start+guardBytes], guardZone) {
				continue
			}
			offset := start
			for data[offset] == poisonByte {
				offset++
			}
			t.fail(trial.Failure{
				Kind: reports.KindMismatch, Facts: reports.Facts{Check: reports.CheckGuard},
				Message: fmt.Sprintf("%s: the kernel wrote outside argument %d, at byte %d of %d",
					t.place(""), position, offset-guardBytes, len(b.Bytes())),
				Claim: &trial.Claim{Data: data, Offset: offset, Type: Uint8, Want: Exactly(poisonByte)},
			})
		}
	}
}
