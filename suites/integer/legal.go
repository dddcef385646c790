package integer

import (
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// A legaliser changes operands for which a call would be undefined. It is given the type of x.
type legaliser func(typ number.Type, in *elementwise.Operands)

func safeDivisor(typ number.Type, in *elementwise.Operands) {
	if in[1] == 0 {
		in[1] = 1
	}
	if typ.IsSigned() && in[0] == typ.SignBit() && in[1] == typ.Mask() {
		in[0]++
	}
}

// naturalOperands is what Vulkan demands of a remainder, unless the device has maintenance8.
func naturalOperands(typ number.Type, in *elementwise.Operands) {
	in[0], in[1] = in[0]&typ.Highest(), max(1, in[1]&typ.Highest())
}

// frequentZeroDivisor puts zero divisors beside ordinary ones.
func frequentZeroDivisor(_ number.Type, in *elementwise.Operands) {
	if in[1]%4 == 0 {
		in[1] = 0
	}
}

func orderedBounds(typ number.Type, in *elementwise.Operands) {
	if typ.Less(in[2], in[1]) {
		in[1], in[2] = in[2], in[1]
	}
}

func countBelowWidth(typ number.Type, in *elementwise.Operands) { in[1] %= uint64(typ.Bits()) }

// shiftWithoutOverflow is what C++ demands of <<: a signed value is not negative, and keeps all its bits.
func shiftWithoutOverflow(typ number.Type, in *elementwise.Operands) {
	countBelowWidth(typ, in)
	if typ.IsSigned() {
		in[0] &= typ.Highest() >> in[1]
	}
}

func factorsOf24Bits(typ number.Type, in *elementwise.Operands) {
	for operand := range 2 {
		in[operand] &= 1<<24 - 1
		if typ.IsSigned() && in[operand]>>23 == 1 {
			in[operand] |= 0xFF << 24
		}
	}
}

// fieldAt keeps a bit field inside its value. The offset is the given operand, and the count the next.
func fieldAt(operand int) legaliser {
	return func(typ number.Type, in *elementwise.Operands) {
		width := uint64(typ.Bits())
		in[operand] %= width + 1
		in[operand+1] %= width - in[operand] + 1
	}
}
