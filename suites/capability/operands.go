package capability

import (
	"math"
	"math/rand/v2"

	"github.com/conformance/conformance/suites"
)

// operands holds the columns x, y and z.
type operands [3][]uint64

const generatedLanes = 512

func (o *operands) add(x, y, z uint64) {
	o[0], o[1], o[2] = append(o[0], x), append(o[1], y), append(o[2], z)
}

// specialOperands pairs each extreme value and NaN with every other.
func specialOperands(typ suites.Type) (in operands) {
	values := typ.Extremes()
	if typ.IsFloat() {
		values = append(values, typ.NaNs()[0], typ.FromFloat(0.5), typ.FromFloat(-0.5), typ.FromFloat(0.5)-1, typ.FromFloat(2.5))
	}
	for i, x := range values {
		for j, y := range values {
			in.add(x, y, values[(i+2*j)%len(values)])
		}
	}
	return in
}

// randomOperands draws integers of every length and finite numbers of every exponent.
func randomOperands(random *rand.Rand, typ suites.Type) (in operands) {
	draw := func() uint64 {
		if typ.IsFloat() {
			return random.Uint64N(typ.Highest()) | random.Uint64()&typ.SignBit()
		}
		return uint64(int64(random.Uint64())>>random.IntN(64)) & typ.Mask()
	}
	for range generatedLanes {
		in.add(draw(), draw(), draw())
	}
	return in
}

// roundingOperands aims at ties and near ties, which show a wrong mode, too little precision or two roundings.
func roundingOperands(random *rand.Rand, typ, result suites.Type) (in operands) {
	number := func(of suites.Type, least, most int) uint64 {
		bits := of.FromFloat(math.Ldexp(1+float64(random.Float64()), least+random.IntN(most-least+1)))
		return bits&^(1<<random.IntN(of.FractionBits())-1) | random.Uint64()&of.SignBit()
	}
	for i := range generatedLanes {
		nudge := uint64(i%3 - 1)
		switch {
		case !typ.IsFloat():
			tie := (random.Uint64()>>(63-result.FractionBits())|1<<result.FractionBits())<<1 | 1
			in.add((tie<<random.IntN(max(1, typ.Bits()-result.FractionBits()-1))+nudge)&typ.Mask(), 0, 0)
		case result.IsFloat() && result.Size() < typ.Size():
			below := number(result, -12, 12)
			in.add(typ.FromFloat((result.Float(below)+result.Float(below+1))/2)+nudge, 0, 0)
		case result != typ:
			x := number(typ, -1, min(result.Bits()-1, typ.Bits()-2))
			in.add(x, x+nudge, 0)
		default:
			x, y := number(typ, -3, min(typ.FractionBits(), 4*typ.Size())), number(typ, -3, 3)
			// Cancelling the product leaves only what a fused operation keeps.
			z := typ.FromFloat(-typ.Float(x) * typ.Float(y))
			if i%2 == 0 {
				z = number(typ, max(-14, -3*typ.FractionBits()), 0)
			}
			in.add(x, y, z)
		}
	}
	return in
}

// tinyOperands has denormals as operands and as results.
func tinyOperands(random *rand.Rand, typ suites.Type) (in operands) {
	tiny := func() uint64 {
		return random.Uint64N(4<<typ.FractionBits())>>random.IntN(typ.FractionBits()) | random.Uint64()&typ.SignBit()
	}
	for _, x := range typ.Denormals() {
		in.add(x, 0, 0)
		in.add(x, typ.FromInt(1), x)
	}
	for i := range generatedLanes {
		y := tiny()
		if i%2 == 0 {
			y = typ.FromFloat(math.Ldexp(1+float64(random.Float64()), random.IntN(9)-4))
		}
		in.add(tiny(), y, tiny())
	}
	return in
}
