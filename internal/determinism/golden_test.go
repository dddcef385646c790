package determinism

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/internal/oracle"
	"github.com/conformance/conformance/internal/reference"
)

// The hashes are those of x86-64. After a deliberate change, take the new one from there, and run make arm64.

func TestInputsAndOraclesOfCollectives(t *testing.T) {
	const lanes = 16
	hash, random := sha256.New(), rand.New(rand.NewPCG(1, 2))
	for _, operation := range operations.All {
		if operation.Values == nil || operation.Oracle == nil {
			continue
		}
		for _, typ := range operation.Types {
			for _, pattern := range operation.Values(typ) {
				for position := range 2 {
					row := &inputs.Row{Type: typ, Rand: random, Position: position, Bound: lanes, Denormals: position == 0}
					group := &oracle.Group{Type: typ, Args: make([]int, lanes), Active: slices.Repeat([]bool{true}, lanes), Max: lanes, Denormals: row.Denormals}
					for range 4 {
						values := make([]uint64, lanes)
						pattern.Fill(row, values)
						group.In = append(group.In, values)
					}
					wants := make([]number.Want, lanes)
					operation.Oracle(group, wants)
					words := slices.Concat(group.In...)
					for _, first := range wants {
						for want := &first; want != nil; want = want.Else {
							words = append(words, uint64(want.Rule), want.Bits, want.Mask, bitsOf(want.Low), bitsOf(want.High))
						}
					}
					hashWords(hash, words...)
				}
			}
		}
	}
	NewWithT(t).Expect(fmt.Sprintf("%x", hash.Sum(nil)[:12])).To(Equal("7d61f1cc168b9a78634d8f44"))
}

func TestReferenceFunctions(t *testing.T) {
	unary := []func(float64) reference.Value{
		reference.Acos, reference.Acosh, reference.Acospi, reference.Asin, reference.Asinh, reference.Asinpi, reference.Atan, reference.Atanh,
		reference.Atanpi, reference.Cbrt, reference.Cos, reference.Cosh, reference.Cospi, reference.Degrees, reference.Erf, reference.Erfc,
		reference.Erfcinv, reference.Erfcx, reference.Erfinv, reference.Exp, reference.Exp10, reference.Exp2, reference.Expm1, reference.Lgamma,
		reference.Log, reference.Log10, reference.Log1p, reference.Log2, reference.Normcdf, reference.Normcdfinv, reference.Radians, reference.Rcbrt,
		reference.Rsqrt, reference.Sin, reference.Sinh, reference.Sinpi, reference.Sqrt, reference.Tan, reference.Tanh, reference.Tanpi, reference.Tgamma,
	}
	binary := []func(x, y float64) reference.Value{
		reference.Add, reference.Atan2, reference.Atan2pi, reference.Divide, reference.Fdim, reference.Multiply, reference.Pow, reference.Powr,
		func(x, y float64) reference.Value { return reference.Hypot(x, y) },
		func(x, y float64) reference.Value { return reference.FMA(x, y, 1) },
		func(x, y float64) reference.Value { return reference.Ldexp(x, float64(int8(bitsOf(y)))) },
		func(x, y float64) reference.Value { return reference.Rootn(x, float64(int8(bitsOf(y)))) },
	}
	hash, random := sha256.New(), rand.New(rand.NewPCG(3, 4))
	arguments := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, math.Inf(1), math.Inf(-1), math.NaN(), math.MaxFloat64, math.SmallestNonzeroFloat64}
	for range 100 {
		arguments = append(arguments, inputs.Centred(random), math.Ldexp(inputs.Centred(random), random.IntN(24)-12), math.Float64frombits(random.Uint64()))
	}
	record := func(v reference.Value) {
		hashWords(hash, bitsOf(v.Hi), bitsOf(v.Lo), uint64(v.Exp))
		for _, typ := range number.Floats {
			hashWords(hash, typ.Round(v.Real, number.ToNearestEven))
		}
	}
	for _, x := range arguments {
		for _, function := range unary {
			record(function(x))
		}
		for _, function := range binary {
			record(function(x, arguments[random.IntN(len(arguments))]))
		}
	}
	NewWithT(t).Expect(fmt.Sprintf("%x", hash.Sum(nil)[:12])).To(Equal("d797bfd8bc187bb63aa52a0d"))
}

// bitsOf gives every NaN the same bits, since processors make different ones and no verdict depends on which.
func bitsOf(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

func hashWords(hash hash.Hash, words ...uint64) {
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	hash.Write(data)
}
