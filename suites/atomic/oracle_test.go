package atomic

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

func TestAFloatSumMayRoundEitherWayAndNoFurther(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	for _, typ := range []number.Type{number.Half, number.Float, number.Double} {
		exactly := func(bits uint64) *big.Rat { return new(big.Rat).SetFloat64(typ.Float(bits)) }
		for range 2000 {
			a, b := fullWidth(random, typ), fullWidth(random, typ)
			exact, nearest := new(big.Rat).Add(exactly(a), exactly(b)), add.apply(typ, a, b, 0)
			if typ.Float(nearest) == 0 || number.IsDenormal(typ, nearest) {
				continue
			}
			g.Expect(sub.want(typ, a, b^typ.SignBit(), 0)).To(Equal(add.want(typ, a, b, 0)))
			for _, candidate := range []uint64{nearest - 2, nearest - 1, nearest, nearest + 1, nearest + 2} {
				// The exact sum lies strictly between the neighbours of a value that may be given.
				isNear := exactly(candidate-1).Cmp(exact)*exactly(candidate+1).Cmp(exact) < 0
				g.Expect(add.want(typ, a, b, 0).Accepts(typ, candidate)).To(Equal(isNear), "%v: %#x + %#x as %#x", typ, a, b, candidate)
			}
		}
	}
}

func TestMinAndMaxSkipNaNs(t *testing.T) {
	g, typ := NewWithT(t), number.Float
	one, nan := typ.FromInt(1), typ.FromFloat(math.NaN())
	for _, op := range []*operation{minimum, maximum} {
		g.Expect(op.want(typ, one, nan, 0)).To(Equal(number.Exactly(one)))
		g.Expect(op.want(typ, nan, one, 0)).To(Equal(number.Exactly(one)))
		g.Expect(op.want(typ, nan, nan, 0)).To(Equal(number.NaN()))
	}
}

func TestOnlyOperationsThatCommuteSayThatTheyDo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, op := range operations {
		commutes := true
		for range 500 {
			old, a, b := random.Uint64N(8), random.Uint64N(8), random.Uint64N(8)
			both := func(first, second uint64) uint64 {
				return op.apply(number.Uint32, op.apply(number.Uint32, old, first, old), second, old)
			}
			commutes = commutes && both(a, b) == both(b, a)
		}
		NewWithT(t).Expect(op.commutes).To(Equal(commutes), op.name)
	}
}

func TestEachShapeForbidsTheOutcomeThatItIsKnownFor(t *testing.T) {
	const second = 32
	known := map[string]outcome{
		"message_passing": 1, "message_passing_plain": 1, "load_buffering": 1 | 1<<second, "write_read_causality": 1 | 1<<second,
		"store_buffering": 0, "independent_reads": 1 | 1<<second, "two_plus_two_writes": 1 | 1<<second,
		"coherence_read_read": 2 | 1<<8, "coherence_write_read": 2 | 1<<second, "coherence_read_write": 2 | 1<<second,
		"coherence_two_readers": 1 | 2<<8 | (2|1<<8)<<second,
	}
	g := NewWithT(t)
	for _, s := range shapes {
		g.Expect(known).To(HaveKey(s.name))
		strict := s.allowed(s.needs)
		g.Expect(strict).NotTo(HaveKey(known[s.name]), s.name)
		if s.needs == coherent || s.threads[0][0].isPlain {
			continue
		}
		// Since that is the only outcome between the two sets, no strength in between needs a model of its own.
		strict[known[s.name]] = true
		g.Expect(s.allowed(s.needs-1)).To(Equal(strict), s.name)
	}
}

func TestTheDefaultLevelGivesEachOperationEveryOrderAndScope(t *testing.T) {
	listed := map[string]bool{}
	for _, test := range tests(&device.Info{Runtime: device.OpenCL}, suites.Premerge) {
		listed[test.ID] = true
	}
	for _, op := range operations {
		for _, o := range ordersFor[op.access] {
			for _, s := range scopes {
				isMet := clFunctions[op.name] == "" || op == initial
				for _, typ := range types {
					for _, where := range spaces {
						isMet = isMet || listed["atomic/"+call{op, typ, where, explicit, o, s}.id()]
					}
				}
				NewWithT(t).Expect(isMet).To(BeTrue(), "%s, %s, %s", op.name, o, s)
			}
		}
	}
}
