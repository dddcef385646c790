package integer

import (
	"math/bits"

	"github.com/conformance/conformance/internal/number"
)

// wide is an integer with a sign and a 128-bit magnitude, which holds x*y + z for operands of any type.
type wide struct {
	negative  bool
	high, low uint64
}

var one = wide{low: 1}

func wideOf(typ number.Type, value uint64) wide {
	if typ.IsSigned() && value&typ.SignBit() != 0 {
		return wide{negative: true, low: -uint64(typ.Int(value))}
	}
	return wide{low: value}
}

func (a wide) isZero() bool { return a.high|a.low == 0 }

// signedAs gives the magnitude a sign. Zero is never negative.
func (a wide) signedAs(negative bool) wide {
	a.negative = negative && !a.isZero()
	return a
}

func (a wide) negated() wide { return a.signedAs(!a.negative) }

func (a wide) abs() wide { return a.signedAs(false) }

func (a wide) plus(b wide) wide {
	if a.negative == b.negative {
		low, carry := bits.Add64(a.low, b.low, 0)
		return wide{a.negative, a.high + b.high + carry, low}
	}
	if a.high < b.high || a.high == b.high && a.low < b.low {
		a, b = b, a
	}
	low, borrow := bits.Sub64(a.low, b.low, 0)
	return wide{high: a.high - b.high - borrow, low: low}.signedAs(a.negative)
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) less(b wide) bool { return a.minus(b).negative }

// times, quotient and remainder take magnitudes of up to 64 bits. Division truncates.
func (a wide) times(b wide) wide {
	high, low := bits.Mul64(a.low, b.low)
	return wide{high: high, low: low}.signedAs(a.negative != b.negative)
}

func (a wide) quotient(b wide) wide {
	return wide{low: a.low / b.low}.signedAs(a.negative != b.negative)
}

func (a wide) remainder(b wide) wide { return wide{low: a.low % b.low}.signedAs(a.negative) }

// shiftedRight divides by 2^n, for n up to 64, and rounds down.
func (a wide) shiftedRight(n int) wide {
	shifted := wide{high: a.high >> n, low: a.low>>n | a.high<<(64-n)}.signedAs(a.negative)
	if a.negative && a.low<<(64-n) != 0 {
		return shifted.minus(one)
	}
	return shifted
}

// bits is the low 64 bits in two's complement.
func (a wide) bits() uint64 {
	if a.negative {
		return -a.low
	}
	return a.low
}

func (a wide) fits(typ number.Type) bool { return wideOf(typ, a.bits()&typ.Mask()) == a }
