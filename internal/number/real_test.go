package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"
)

func exactly(r Real) *big.Float {
	sum := new(big.Float).SetPrec(4000).SetFloat64(r.Hi)
	return sum.SetMantExp(sum.Add(sum, big.NewFloat(r.Lo)), r.Exp)
}

// randomReal lies in or near the range of typ, and is often a value of it, a tie, or barely beside either.
func randomReal(random *rand.Rand, typ Type) Real {
	halves := float64(random.Uint64N(1<<typ.FractionBits())>>random.IntN(60)) + math.Ldexp(1, typ.FractionBits())
	r := Sum(halves, []float64{0, 0.5, 0x1p-40, -0x1p-40, 0.5 + 0x1p-40, random.Float64()}[random.IntN(6)])
	r.Exp = typ.MinExponent() - 2*typ.FractionBits() - 3 + random.IntN(2*typ.MaxExponent()+typ.FractionBits()+5)
	if random.IntN(2) == 0 {
		return r.Negated()
	}
	return r
}

func TestDirectedRoundingsEncloseTheNumberAndNearestIsNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, typ := range []Type{Half, Float, Double, BFloat16} {
		for range 5000 {
			r := randomReal(random, typ)
			if r.Hi < 0 {
				if typ.Round(r, Upward) != typ.Round(r.Negated(), Downward)|typ.SignBit() || typ.Round(r, TowardZero) != typ.Round(r, Upward) {
					t.Fatalf("%v %v: rounding is not symmetric", typ, r)
				}
				continue
			}
			down, up := typ.Round(r, Downward), typ.Round(r, Upward)
			below, above := big.NewFloat(typ.Float(down)), big.NewFloat(typ.Float(up))
			if below.Cmp(exactly(r)) > 0 || above.Cmp(exactly(r)) < 0 || up-down != uint64(exactly(r).Cmp(below)) {
				t.Fatalf("%v %v: rounded to %#x and %#x", typ, r, down, up)
			}
			if above.IsInf() {
				above = exactly(Real{Hi: 2, Exp: typ.MaxExponent()})
			}
			twice := exactly(r)
			side := twice.Add(twice, twice).Sub(twice, below).Cmp(above)
			want := down
			if side > 0 || side == 0 && down%2 == 1 {
				want = up
			}
			if got := typ.Round(r, ToNearestEven); got != want {
				t.Fatalf("%v %v: nearest is %#x, not %#x", typ, r, want, got)
			}
		}
	}
}

func TestWithinAcceptsExactlyTheValuesWhoseErrorIsSmallEnough(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, typ := range Floats {
		for range 5000 {
			r, limit := randomReal(random, typ), 0.5+float64(random.IntN(12))/4
			magnitude := min(max(typ.Round(r, ToNearestEven)&^typ.SignBit()+random.Uint64N(9), 4)-4, typ.Highest())
			bits := magnitude | typ.Round(r, TowardZero)&typ.SignBit()
			if ulps := typ.ULPs(r, bits); typ.Within(r, limit).Accepts(typ, bits) != (ulps <= limit+referenceError) {
				t.Fatalf("%v %v: %#x is %v ULP away, and the limit is %v", typ, r, bits, ulps, limit)
			}
		}
	}
}

func TestErrorsOfDoublesAreFractionsOfAULP(t *testing.T) {
	g := NewWithT(t)
	quarterAbove := Real{Hi: 1.5, Lo: 0x1p-54}
	g.Expect(Double.ULPs(quarterAbove, Double.FromFloat(1.5))).To(Equal(0.25))
	g.Expect(Double.Within(quarterAbove, 0.7)).To(Equal(Between(1.5, 1.5)))
	g.Expect(Double.Within(quarterAbove, 0.75)).To(Equal(Between(1.5, 1.5+0x1p-52)))
	g.Expect(Double.Steps(quarterAbove, 1)).To(Equal(Between(1.5-0x1p-52, 1.5+0x1p-52)))
}

func TestAnyOf(t *testing.T) {
	g := NewWithT(t)
	want := AnyOf(Exactly(7), Between(1, 2), Exactly(7))
	g.Expect(want.Format(Int32)).To(Equal("7 or 1 to 2"))
	for value, accepted := range []bool{1: true, 2: true, 7: true, 8: false} {
		g.Expect(want.Accepts(Int32, uint64(value))).To(Equal(accepted))
	}
	g.Expect(want.Or(Want{})).To(Equal(Want{}))
}

func TestEveryTypeOfTheTableWorks(t *testing.T) {
	g := NewWithT(t)
	for i := range table {
		typ := Type(i)
		g.Expect(typ.Real(typ.FromInt(100))).To(Equal(Real{Hi: 100}))
		g.Expect(typ.Format(typ.FromInt(100))).To(HavePrefix("100"))
		g.Expect(typ.Unsigned().Size()).To(Equal(typ.Size()))
		for _, value := range typ.Extremes() {
			g.Expect(typ.Less(value, typ.Lowest()) || typ.Less(typ.Highest(), value)).To(BeFalse())
		}
	}
}
