package interpret

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

var (
	out  = &kg.Variable{Name: "out", Type: kg.ArrayOf(kg.U32, 64), Space: kg.Global, Argument: true}
	tile = &kg.Variable{Name: "tile", Type: kg.ArrayOf(kg.U32, 32), Space: kg.Local}

	lid, gid      = kg.Query(kg.LocalID, 0), kg.Query(kg.GlobalID, 0)
	neighbour     = lid.With(kg.Xor, 1)
	one           = kg.Int(kg.U32, 1)
	localBarrier  = &kg.Barrier{FencesLocal: true}
	globalBarrier = &kg.Barrier{FencesGlobal: true}
	laneBarrier   = &kg.Barrier{SubGroup: true, FencesLocal: true}
)

// kernel runs as two groups of 32.
func kernel(body ...kg.Stmt) *kg.Program {
	return &kg.Program{Shape: kg.Shape{Local: []int{32}, Groups: []int{2}}, Launches: 1, Globals: []*kg.Variable{out, tile}, Body: body}
}

func set(v *kg.Variable, index, value *kg.Expr) kg.Stmt {
	return &kg.Assign{Target: v.Ref().At(index), Op: kg.Set, Value: value}
}

func result(value *kg.Expr) kg.Stmt { return set(out, gid, value.As(kg.U32)) }

func when(condition *kg.Expr, body ...kg.Stmt) kg.Stmt {
	return &kg.If{Condition: condition, Then: body}
}

func update(op kg.Op, old *kg.Variable) kg.Stmt {
	return &kg.Atomic{Op: op, Space: kg.Global, Target: out.Ref().At(one), Value: lid, Result: old}
}

func loop(bound *kg.Expr, body func(counter *kg.Expr) kg.Block) kg.Stmt {
	counter := &kg.Variable{Name: "n", Type: kg.U32}
	return &kg.Loop{Label: "loop", Counter: counter, From: kg.Int(kg.U32, 0), Bound: bound, Step: 1, Body: body(counter.Ref())}
}

func collective(operation string, lane *kg.Expr) kg.Stmt {
	return &kg.Collective{Operation: operation, Result: &kg.Variable{Name: "c", Type: kg.U32}, Value: lid, Lane: lane}
}

func float(value float64) *kg.Expr {
	return &kg.Expr{Op: kg.Literal, Type: kg.ScalarOf(number.Float), Bits: number.Float.FromFloat(value)}
}

func TestWhatIsRejected(t *testing.T) {
	fill, read := set(tile, lid, gid), result(tile.Ref().At(neighbour))
	firstRoundOnly := func(n *kg.Expr) kg.Block { return kg.Block{when(n.With(kg.Equal, 0), localBarrier)} }
	for name, c := range map[string]struct {
		program *kg.Program
		want    Problem
	}{
		"an exchange":                       {kernel(fill, localBarrier, read), ""},
		"an exchange with no barrier":       {kernel(fill, read), Race},
		"a barrier with the wrong fence":    {kernel(fill, globalBarrier, read), Race},
		"a write after another's read":      {kernel(fill, localBarrier, read, fill), Race},
		"a write after one's own last read": {kernel(fill, localBarrier, result(tile.Ref().At(one)), when(lid.With(kg.Equal, 31), set(tile, one, one))), Race},
		"neighbours in other sub-groups":    {kernel(fill, laneBarrier, read), Race},
		"two groups and one element":        {kernel(set(out, lid, one), globalBarrier), Race},
		"atomics that commute":              {kernel(update(kg.Add, nil), update(kg.Add, nil)), ""},
		"atomics that do not":               {kernel(update(kg.Add, nil), update(kg.Xor, nil)), Race},
		"an atomic's old value":             {kernel(update(kg.Add, &kg.Variable{Name: "old", Type: kg.U32})), Race},
		"local memory that nobody wrote":    {kernel(read), Uninitialised},
		"an index past the end":             {kernel(set(tile, gid, one)), OutOfBounds},
		"a negative index":                  {kernel(set(out, kg.Int(kg.ScalarOf(number.Int8), -1), one)), OutOfBounds},
		"a divergent barrier":               {kernel(when(lid.With(kg.Less, 3), localBarrier)), Divergence},
		"a barrier after a return":          {kernel(when(lid.With(kg.Equal, 3), &kg.Return{}), localBarrier), Divergence},
		"a return that nobody takes":        {kernel(when(lid.With(kg.Equal, 99), &kg.Return{}), localBarrier), ""},
		"a barrier in an uneven loop":       {kernel(loop(lid.With(kg.Add, 1), firstRoundOnly)), Divergence},
		"half of a sub-group":               {kernel(when(lid.With(kg.Less, 16), collective("reduce_add", nil))), Divergence},
		"a broadcast from differing lanes":  {kernel(collective("broadcast", kg.Query(kg.LaneID, 0))), Undefined},
		"a shuffle from a missing lane":     {kernel(collective("shuffle", kg.Int(kg.U32, 5))), Undefined},
		"a signed overflow":                 {kernel(result(lid.As(kg.I32).With(kg.Add, math.MaxInt32))), Undefined},
		"a division by zero":                {kernel(result(kg.Apply(kg.Div, one, lid))), Undefined},
		"a shift by the width":              {kernel(result(lid.With(kg.ShiftLeft, 32))), Undefined},
		"a sum that rounds":                 {kernel(result(kg.Apply(kg.Add, float(1<<24), float(1)))), Undefined},
		"a float that does not fit":         {kernel(result(float(-1))), Undefined},
		"a long loop":                       {kernel(loop(kg.Int(kg.U32, 1000), func(*kg.Expr) kg.Block { return nil })), Endless},
		"an unknown name in dead code":      {kernel(when(lid.With(kg.Equal, 99), &kg.Break{Label: "loop"})), Malformed},
		"operands of two types":             {kernel(result(kg.Apply(kg.Add, lid, kg.Int(kg.I32, 1)))), Malformed},
	} {
		var got Problem
		err := Validate(c.program)
		if rejection, ok := errors.AsType[*Error](err); ok {
			got = rejection.Problem
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestCollectivesFollowTheDevicesLayout(t *testing.T) {
	g := NewWithT(t)
	p := kernel(collective("reduce_max", nil), result((&kg.Variable{Name: "c", Type: kg.U32}).Ref()))
	interleaved := make(Layout, 64)
	for item := range interleaved {
		interleaved[item] = Seat{SubGroup: item % 2, Lane: item % 32 / 2}
	}
	outputs, err := Run(p, 0, interleaved)
	g.Expect(err).To(Succeed())
	g.Expect(number.Uint32.Load(outputs["out"], 0)).To(BeEquivalentTo(30))
	g.Expect(number.Uint32.Load(outputs["out"], 1)).To(BeEquivalentTo(31))

	interleaved[40].Lane++
	g.Expect(interleaved.Check(p.Shape)).To(MatchError(ContainSubstring("work-group 1")))
}

func TestSignedArithmeticIsExactOrRejected(t *testing.T) {
	exact := map[kg.Op]func(z, a, b *big.Int) *big.Int{kg.Add: (*big.Int).Add, kg.Sub: (*big.Int).Sub, kg.Mul: (*big.Int).Mul, kg.Div: (*big.Int).Quo}
	for _, typ := range []number.Type{number.Int8, number.Int32, number.Int64} {
		for op, compute := range exact {
			for _, a := range typ.Extremes() {
				for _, b := range typ.Extremes()[1:] {
					want := compute(new(big.Int), big.NewInt(typ.Int(a)), big.NewInt(typ.Int(b)))
					fits := want.IsInt64() && typ.Int(uint64(want.Int64())) == want.Int64()
					got, defined := tryInteger(op, typ, a, b)
					if defined != fits || fits && typ.Int(got) != want.Int64() {
						t.Errorf("operation %d on %s and %s: got %s (defined: %v), want %v", op, typ.Format(a), typ.Format(b), typ.Format(got), defined, want)
					}
				}
			}
		}
	}
}

func tryInteger(op kg.Op, t number.Type, a, b uint64) (result uint64, defined bool) {
	defer func() { defined = recover() == nil }()
	return integer(op, t, a, b), true
}

func TestFmaRoundsOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() float64 {
		return float64(float32(math.Ldexp(float64(random.Int32N(1<<13)-1<<12|1), random.IntN(40))))
	}
	cases := [][3]float64{{1 + 0x1p-12, 1 + 0x1p-12, 0x1p-60}}
	for range 20_000 {
		cases = append(cases, [3]float64{draw(), draw(), draw()})
	}
	for _, c := range cases {
		exact := new(big.Float).SetPrec(400)
		want, _ := exact.Mul(big.NewFloat(c[0]), big.NewFloat(c[1])).Add(exact, big.NewFloat(c[2])).Float32()
		if got := float32(fma(number.Float, c[0], c[1], c[2])); got != want {
			t.Fatalf("fma%v is %v, want %v", c, got, want)
		}
	}
}
