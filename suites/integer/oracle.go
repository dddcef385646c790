package integer

import (
	"math"
	"math/bits"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// call is one lane of a built-in, as its oracle sees it.
type call struct {
	// typ is the type of x.
	typ, result number.Type
	x, y, z     wide
	// in holds the operands as bits.
	in            elementwise.Operands
	vector, wraps bool
}

type want = number.Want

// undefined is for results that the specification leaves open.
var undefined want

// bits wants the low bits of a value.
func (c *call) bits(value uint64) want { return number.Exactly(value & c.result.Mask()) }

// exact wants a value if the result's type can hold it.
func (c *call) exact(value wide) want {
	if !value.fits(c.result) {
		return undefined
	}
	return c.bits(value.bits())
}

// wrapped follows C: unsigned arithmetic wraps, and signed arithmetic must not overflow.
func (c *call) wrapped(value wide) want {
	if c.result.IsSigned() && !c.wraps {
		return c.exact(value)
	}
	return c.bits(value.bits())
}

func (c *call) saturated(value wide) want {
	switch {
	case value.fits(c.result):
		return c.bits(value.bits())
	case value.negative:
		return c.bits(c.result.Lowest())
	default:
		return c.bits(c.result.Highest())
	}
}

// truth is 1 in a scalar and -1 in a vector.
func (c *call) truth(holds bool) want {
	switch {
	case !holds:
		return c.bits(0)
	case c.vector:
		return c.bits(math.MaxUint64)
	default:
		return c.bits(1)
	}
}

func (c *call) count(n int) want { return c.bits(uint64(n)) }

func (c *call) highHalf() wide { return c.x.times(c.y).shiftedRight(c.typ.Bits()) }

func least(a, b wide) wide {
	if b.less(a) {
		return b
	}
	return a
}

func greatest(a, b wide) wide { return least(a.negated(), b.negated()).negated() }

func multiply(c *call) want {
	product := c.x.times(c.y)
	// Narrow operands may be promoted to int, which must not overflow either.
	if c.typ.Bits() < 32 && !c.wraps && !product.fits(number.Int32) {
		return undefined
	}
	return c.wrapped(product)
}

func (c *call) divisible() bool { return !c.y.isZero() && c.x.quotient(c.y).fits(c.typ) }

func divide(c *call) want {
	if !c.divisible() {
		return undefined
	}
	return c.exact(c.x.quotient(c.y))
}

func remainder(c *call) want {
	if !c.divisible() {
		return undefined
	}
	return c.exact(c.x.remainder(c.y))
}

// modulo has the sign of y.
func modulo(c *call) want {
	if !c.divisible() {
		return undefined
	}
	rest := c.x.remainder(c.y)
	if !rest.isZero() && rest.negative != c.y.negative {
		rest = rest.plus(c.y)
	}
	return c.exact(rest)
}

// highestBit is the position of the highest bit that differs from the sign, or -1.
func highestBit(c *call) want {
	value := c.in[0]
	if c.x.negative {
		value ^= c.typ.Mask()
	}
	return c.count(bits.Len64(value) - 1)
}

func sign(c *call) want {
	if c.x.negative {
		return c.count(-1)
	}
	return c.bits(min(c.in[0], 1))
}

// shiftCount is y modulo the width of x, which a narrow scalar has after its promotion to int.
func (c *call) shiftCount() int {
	width := c.typ.Bits()
	if !c.vector {
		width = max(width, 32)
	}
	return int(c.in[1] % uint64(width))
}

func rotateLeft(c *call) want {
	n := int(c.in[1] % uint64(c.typ.Bits()))
	return c.bits(c.in[0]<<n | c.in[0]>>(c.typ.Bits()-n))
}

// choose is select: a scalar asks whether z is zero, and a vector looks at its highest bit.
func choose(c *call) want {
	if c.vector && c.in[2]&c.typ.SignBit() != 0 || !c.vector && c.in[2] != 0 {
		return c.bits(c.in[1])
	}
	return c.bits(c.in[0])
}

func fieldMask(count uint64) uint64 { return 1<<count - 1 }

func insertField(c *call) want {
	offset, mask := c.in[2], fieldMask(c.in[3])
	return c.bits(c.in[0]&^(mask<<offset) | c.in[1]&mask<<offset)
}

// extractField extends the field's sign if the result is signed.
func extractField(c *call) want {
	offset, count := c.in[1], c.in[2]
	field := c.in[0] >> offset & fieldMask(count)
	if c.result.IsSigned() && count > 0 && field>>(count-1) == 1 {
		field |= ^fieldMask(count)
	}
	return c.bits(field)
}

func firstSet(c *call) want {
	if c.in[0] == 0 {
		return c.count(0)
	}
	return c.count(bits.TrailingZeros64(c.in[0]) + 1)
}

// permuteBytes picks each byte of the result from the eight of y and x, by three bits of z.
func permuteBytes(c *call) want {
	var result uint64
	for i := range 4 {
		result |= (c.joined() >> (8 * (c.in[2] >> (4 * i) & 7)) & 0xFF) << (8 * i)
	}
	return c.bits(result)
}

// joined has the 32 bits of y above those of x.
func (c *call) joined() uint64 { return c.in[1]<<32 | c.in[0] }

// dot multiplies the elements that are packed in x, from the lowest, with as many of those in y.
func (c *call) dot(inX, inY number.Type) wide {
	var sum wide
	for i := range 4 / inX.Size() {
		x := wideOf(inX, c.in[0]>>(i*inX.Bits())&inX.Mask())
		y := wideOf(inY, c.in[1]>>(i*inY.Bits())&inY.Mask())
		sum = sum.plus(x.times(y))
	}
	return sum
}
