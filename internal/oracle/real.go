package oracle

import (
	"math"
	"math/bits"

	"github.com/conformance/conformance/internal/number"
)

// format describes a floating type.
type format struct {
	// ulp bounds the relative error of one operation in any rounding mode.
	ulp float64
	// whole is the power of two up to which every integer is a value of the type.
	whole                   float64
	smallestNormal, largest float64
}

var formats = func() (all [number.Count]format) {
	for _, t := range number.Floats {
		all[t] = format{
			ulp: math.Ldexp(1, -t.FractionBits()), whole: math.Ldexp(2, t.FractionBits()),
			smallestNormal: t.Float(1 << t.FractionBits()), largest: t.Float(t.Highest() - 1),
		}
	}
	return all
}()

// slack bounds the relative error of combining count values in any order. Doubles are
// rounded to nearest, by half an ulp, so the other half covers the error of our own result.
func (f *format) slack(count int) float64 {
	steps := float64(float64(max(count-1, 0)) * f.ulp)
	if steps >= 1 {
		return math.Inf(1)
	}
	return steps / (1 - steps)
}

// realFold is a floating sum or product, with what it takes to bound every order of evaluation.
type realFold struct {
	// finite combines the finite values, and special the infinities and NaNs.
	finite, special float64
	// most and least bound the magnitude of any partial result other than zero.
	// Every partial sum is a multiple of least.
	most, least float64
	// odd is the product of the factors' odd significands.
	odd float64
}

var (
	emptySum     = realFold{least: math.Inf(1)}
	emptyProduct = realFold{finite: 1, special: 1, most: 1, least: 1, odd: 1}
)

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// oddPart is the odd integer that a power of two scales to the magnitude of x.
func oddPart(x float64) float64 {
	significand := math.Float64bits(x) & (1<<52 - 1)
	if math.Abs(x) >= 0x1p-1022 {
		significand |= 1 << 52
	}
	return float64(significand >> bits.TrailingZeros64(significand))
}

func (r *realFold) add(x float64) {
	switch {
	case !isFinite(x):
		r.special += x
	case x != 0:
		r.finite += x
		r.most += math.Abs(x)
		r.least = min(r.least, math.Abs(x)/oddPart(x))
	}
}

func (r *realFold) sum(f *format, count int, denormals bool) number.Want {
	bound := 0.0
	if r.most/r.least >= f.whole {
		bound = float64(r.most * f.slack(count))
	}
	if !denormals && r.least < f.smallestNormal {
		bound += float64(float64(count) * f.smallestNormal)
	}
	if r.most+bound > f.largest {
		return number.Want{}
	}
	if r.special != 0 {
		return around(r.special, 0)
	}
	return around(r.finite, bound)
}

func (r *realFold) multiply(x float64) {
	if !isFinite(x) {
		r.special *= x
		return
	}
	r.finite *= x
	if x != 0 {
		r.most *= max(math.Abs(x), 1)
		r.least *= min(math.Abs(x), 1)
		r.odd *= oddPart(x)
	}
}

func (r *realFold) product(f *format, count int) number.Want {
	slack := 0.0
	if r.odd >= f.whole {
		slack = f.slack(count)
	}
	if r.most*(1+slack) > f.largest || r.least*(1-slack) < f.smallestNormal {
		return number.Want{}
	}
	if r.special != 1 {
		return around(float64(r.special*r.finite), 0)
	}
	return around(r.finite, float64(math.Abs(r.finite)*slack))
}

func around(value, bound float64) number.Want {
	if math.IsNaN(value) {
		return number.NaN()
	}
	return number.Between(value-bound, value+bound)
}
