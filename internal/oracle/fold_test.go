package oracle

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/number"
)

func groupOf(t number.Type, values ...uint64) *Group {
	n := len(values)
	return &Group{Type: t, In: [][]uint64{values}, Args: make([]int, n), Active: slices.Repeat([]bool{true}, n), Max: n, Denormals: true}
}

func floats(t number.Type, values ...float64) *Group {
	bits := make([]uint64, len(values))
	for i, value := range values {
		bits[i] = t.FromFloat(value)
	}
	return groupOf(t, bits...)
}

func ask(oracle Func, g *Group) []number.Want {
	want := make([]number.Want, len(g.Active))
	oracle(g, want)
	return want
}

// inAnyOrder combines values as a random tree, rounding each step to the type.
func inAnyOrder(r *rand.Rand, g *Group, operator Operator) uint64 {
	t, values := g.Type, slices.Clone(g.In[0])
	for len(values) > 1 {
		r.Shuffle(len(values), func(i, j int) { values[i], values[j] = values[j], values[i] })
		a, b := t.Float(values[0]), t.Float(values[1])
		values = values[1:]
		if values[0] = t.FromFloat(a + b); operator == Mul {
			values[0] = t.FromFloat(a * b)
		}
		if g.mayMisread(values[0]) {
			values[0] = 0
		}
	}
	return values[0]
}

func TestEveryOrderOfFloatArithmeticIsAccepted(t *testing.T) {
	r, judged := rand.New(rand.NewPCG(1, 2)), 0
	const rounds = 20000
	for range rounds {
		typ, operator := number.Floats[r.IntN(3)], Operator(r.IntN(2))
		specials := slices.Concat(typ.Extremes(), typ.Denormals(), typ.NaNs()[:1])
		values, scale, style := make([]uint64, 1+r.IntN(20)), typ.Float(specials[r.IntN(len(specials))]), r.IntN(4)
		for i := range values {
			values[i] = [...]uint64{
				typ.FromFloat(r.NormFloat64()), typ.FromInt(r.Int64N(600) - 300), typ.FromFloat(scale * r.NormFloat64()), typ.FromInt(1),
			}[style]
			if r.IntN(12) == 0 {
				values[i] = specials[r.IntN(len(specials))]
			}
		}
		g := groupOf(typ, values...)
		g.Denormals = r.IntN(2) == 0
		want := ask(Reduce(operator), g)[0]
		if want.Rule != number.RuleAny {
			judged++
		}
		for range 4 {
			if got := inAnyOrder(r, g, operator); !want.Accepts(typ, got) {
				t.Fatalf("operator %d on %v %#x gave %s, but the oracle wants %s", operator, typ, values, typ.Format(got), want.Format(typ))
			}
		}
	}
	if judged < rounds/2 {
		t.Errorf("the oracle judged only %d of %d inputs", judged, rounds)
	}
}

func TestFloatResultsAreExactWhenEveryOrderIs(t *testing.T) {
	g, inf := gomega.NewWithT(t), math.Inf(1)
	result := func(operator Operator, values ...float64) number.Want {
		return ask(Reduce(operator), floats(number.Float, values...))[0]
	}
	g.Expect(result(Add, 1<<23, 1<<22, 1)).To(gomega.Equal(number.Between(3<<22+1, 3<<22+1)))
	g.Expect(result(Mul, 4095, -0.5, 4095)).To(gomega.Equal(number.Between(-4095*4095/2.0, -4095*4095/2.0)))
	rounded := result(Add, 1<<24, 1, 1)
	g.Expect(rounded.High - rounded.Low).To(gomega.BeNumerically("~", 8, 0.01))
	g.Expect(result(Add, inf, 1)).To(gomega.Equal(number.Between(inf, inf)))
	g.Expect(result(Add, inf, -inf)).To(gomega.Equal(number.NaN()))
	g.Expect(result(Mul, inf, 0)).To(gomega.Equal(number.NaN()))
	g.Expect(result(Max, -3, -2)).To(gomega.Equal(number.Between(-2, -2)))
	g.Expect(result(Add, 3e38, 3e38, -3e38)).To(gomega.BeZero(), "one order overflows")
	g.Expect(result(Min, math.NaN(), 1)).To(gomega.BeZero())
}

func TestIntegerArithmeticMatchesBigNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		typ, operator := number.Integers[r.IntN(len(number.Integers))], Operator(r.IntN(2))
		values := make([]uint64, 1+r.IntN(5))
		for i := range values {
			values[i] = typ.FromInt(int64(r.Uint64()) >> (63 - r.IntN(typ.Bits())))
		}
		// Each subset is a partial result of some order.
		overflows, total := false, new(big.Int)
		for subset := 1; subset < 1<<len(values); subset++ {
			total.SetInt64(int64(operator))
			for i, value := range values {
				if subset>>i&1 == 1 && operator == Add {
					total.Add(total, big.NewInt(typ.Int(value)))
				} else if subset>>i&1 == 1 {
					total.Mul(total, big.NewInt(typ.Int(value)))
				}
			}
			// The oracle does not tell the least product from its overflowing negation.
			least := operator == Mul && total.CmpAbs(new(big.Int).SetUint64(typ.SignBit())) == 0
			overflows = overflows || typ.IsSigned() && (total.BitLen() >= typ.Bits() && total.Cmp(big.NewInt(typ.Int(typ.Lowest()))) != 0 || least)
		}
		want := number.Exactly(total.And(total, new(big.Int).SetUint64(typ.Mask())).Uint64())
		if overflows {
			want = number.Want{}
		}
		if got := ask(Reduce(operator), groupOf(typ, values...))[0]; got != want {
			t.Fatalf("operator %d on %v %#x: the oracle wants %s instead of %s", operator, typ, values, got.Format(typ), want.Format(typ))
		}
	}
}

func TestScansAreReductionsOfEarlierActiveLanes(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		typ, operator := number.Integers[r.IntN(len(number.Integers))], Operator(r.IntN(int(LogicalXor)+1))
		g := groupOf(typ, make([]uint64, 1+r.IntN(9))...)
		for lane := range g.Active {
			g.In[0][lane], g.Active[lane] = typ.FromInt(r.Int64N(5)-2), r.IntN(3) > 0
		}
		inclusive, exclusive := ask(InclusiveScan(operator), g), ask(ExclusiveScan(operator), g)
		for lane := len(g.Active) - 1; lane >= 0; lane-- {
			if !g.Active[lane] {
				continue
			}
			with := ask(Reduce(operator), g)[0]
			g.Active[lane] = false
			if without := ask(Reduce(operator), g)[0]; inclusive[lane] != with || exclusive[lane] != without {
				t.Fatalf("operator %d on %v %#x differs in lane %d", operator, typ, g.In[0], lane)
			}
		}
	}
}

func TestOperatorsAndTheirIdentities(t *testing.T) {
	for operator, want := range map[Operator][]int{
		Add: {0, 6, 3}, Mul: {1, 6, 0xee}, Min: {0x7f, 6, 0xfd}, Max: {0x80, 6, 6}, And: {0xff, 6, 4}, Or: {0, 6, 0xff}, Xor: {0, 6, 0xfb},
		LogicalAnd: {1, 1, 1}, LogicalOr: {0, 1, 1}, LogicalXor: {0, 1, 0},
	} {
		gomega.NewWithT(t).Expect(plain(ask(ExclusiveScan(operator), groupOf(number.Int8, 6, 0xfd, 0)))).To(gomega.Equal(want), "operator %d", operator)
	}
	g := groupOf(number.Uint8, 1, 2, 4, 8, 16)
	g.Cluster, g.NoIdentity = 2, true
	gomega.NewWithT(t).Expect(plain(ask(Reduce(Add), g))).To(gomega.Equal([]int{3, 3, 12, 12, 16}))
	gomega.NewWithT(t).Expect(plain(ask(ExclusiveScan(Min), g))[:2]).To(gomega.Equal([]int{free, 1}))
}
