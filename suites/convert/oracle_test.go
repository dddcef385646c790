package convert

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/conformance/conformance/internal/number"
)

func exactly(typ number.Type, bits uint64) *big.Float {
	value := typ.Real(bits)
	return new(big.Float).SetPrec(128).Add(big.NewFloat(value.Hi), big.NewFloat(value.Lo))
}

func TestSaturationAgreesWithBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, from := range number.All {
		for _, to := range number.Integers {
			values := edges(from, to)
			for range 200 {
				values = append(values, anyValue(random, from, to))
			}
			c := conversion{from: from, to: to, rounding: number.TowardZero, saturates: true}
			for _, bits := range values {
				want := uint64(0)
				switch {
				case math.IsNaN(from.Real(bits).Hi):
				case exactly(from, bits).Cmp(exactly(to, to.Lowest())) < 0:
					want = to.Lowest()
				case exactly(from, bits).Cmp(exactly(to, to.Highest())) > 0:
					want = to.Highest()
				default:
					whole, _ := exactly(from, bits).Int(nil)
					want = whole.And(whole, new(big.Int).SetUint64(to.Mask())).Uint64()
				}
				if got := c.want(bits); got != number.Exactly(want) {
					t.Fatalf("%s to %v: got %s, want %s", from.Format(bits), to, got.Format(to), to.Format(want))
				}
			}
		}
	}
}
