package integer

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

func (a wide) big() *big.Int {
	value := new(big.Int).SetUint64(a.high)
	value.Lsh(value, 64).Or(value, new(big.Int).SetUint64(a.low))
	if a.negative {
		value.Neg(value)
	}
	return value
}

func TestWideAgreesWithBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		typ, shift := number.Integers[random.IntN(len(number.Integers))], random.IntN(65)
		draw := func() wide { return wideOf(typ, elementwise.AnyLength(random, typ)) }
		x, y, z := draw(), draw(), draw()
		got, exact := x.times(y).plus(z).shiftedRight(shift), new(big.Int).Mul(x.big(), y.big())
		exact.Add(exact, z.big()).Rsh(exact, uint(shift))
		fits := exact.Cmp(wideOf(typ, typ.Lowest()).big()) >= 0 && exact.Cmp(wideOf(typ, typ.Highest()).big()) <= 0
		if got.big().Cmp(exact) != 0 || got.fits(typ) != fits || x.less(y) != (x.big().Cmp(y.big()) < 0) {
			t.Fatalf("%v: (%v * %v + %v) >> %d is %v, not %v", typ, x, y, z, shift, exact, got)
		}
	}
}
