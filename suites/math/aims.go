package math

import (
	"math"

	"github.com/conformance/conformance/internal/reference"
)

// An aim draws the operands of one lane. Progress rises from 0 to 1 over the lanes, so that an aim
// which follows it gives vectors of like elements. Those take a library's fast path, as mixed ones do not.
type aim func(d drawer, progress float64) [4]float64

// span sweeps x from low to high, and draws the other operands from there.
func span(low, high float64) aim {
	return func(d drawer, progress float64) [4]float64 {
		return [4]float64{math.FMA(progress, high-low, low), d.between(low, high), d.between(low, high), d.between(low, high)}
	}
}

// exponents covers first the surroundings of 0, and then every x for which 2^(x/unit) is in range.
func exponents(unit float64) aim {
	return func(d drawer, progress float64) [4]float64 {
		if progress < 0.5 {
			return span(-3, 3)(d, progress+progress)
		}
		return span(float64(unit*d.leastExponent()), float64(unit*float64(d.typ.MaxExponent()+2)))(d, progress+progress-1)
	}
}

func (d drawer) leastExponent() float64 {
	return float64(d.typ.MinExponent() - d.typ.FractionBits() - 2)
}

// rightAngles covers first a few turns, and then ever greater multiples of π/2, where reduction cancels most.
func rightAngles(d drawer, progress float64) [4]float64 {
	if progress < 0.5 {
		return span(-7, 7)(d, progress+progress)
	}
	exponent := int((progress + progress - 1) * float64(min(d.typ.FractionBits()+4, 40)))
	return [4]float64{d.sign() * math.Floor(d.inBinade(exponent)) * (math.Pi / 2)}
}

func gammaRange(d drawer, progress float64) [4]float64 {
	if progress < 0.5 {
		return span(-5, 5)(d, progress+progress)
	}
	overflow := 8 + float64(d.typ.MaxExponent())/6
	return span(-overflow-16, overflow+8)(d, progress+progress-1)
}

// powers draws a base, often near 1, and an exponent that leaves the result in range.
func powers(d drawer, progress float64) [4]float64 {
	base := d.inBinade(d.IntN(21) - 10)
	if progress < 0.4 {
		base = 1 + float64(d.sign()*d.inBinade(-2-d.IntN(d.typ.FractionBits()-2)))
	}
	base = d.rounded(base)
	exponent := d.between(d.leastExponent(), float64(d.typ.MaxExponent()+2)) / reference.Log2(base).Hi
	if d.IntN(4) == 0 {
		return [4]float64{-base, math.Round(exponent)}
	}
	return [4]float64{base, exponent}
}

// scalings draws an x anywhere, and an n for which x × 2^n is anywhere, but often a denormal.
func scalings(d drawer, progress float64) [4]float64 {
	from := d.between(d.leastExponent()+2, float64(d.typ.MaxExponent()))
	to := d.between(d.leastExponent(), float64(d.typ.MaxExponent()+2))
	if progress < 0.5 {
		to = d.between(d.leastExponent(), float64(d.typ.MinExponent()))
	}
	return [4]float64{d.sign() * d.inBinade(int(from)), to - from}
}

// cancellation leaves only what a fused operation keeps of the product, or puts a tiny z beside a product that is a tie.
func cancellation(d drawer, progress float64) [4]float64 {
	x, y := d.rounded(d.between(-4, 4)), d.rounded(d.between(-4, 4))
	switch {
	case progress < 0.3:
		return [4]float64{x, y, -x * y}
	case progress < 0.6:
		odd := func(bits int) float64 { return float64(1<<(bits-1) | d.Uint64N(1<<(bits-1)) | 1) }
		bits := d.typ.FractionBits() + 2
		return [4]float64{odd(bits / 2), odd(bits - bits/2), d.sign() * d.inBinade(-d.IntN(3*d.typ.FractionBits()))}
	default:
		return [4]float64{x, y, d.between(-16, 16)}
	}
}

// multiples draws an x that is a whole or half multiple of y, or merely larger.
func multiples(d drawer, progress float64) [4]float64 {
	y := d.sign() * float64(1+d.IntN(31)) / 8
	if progress < 0.5 {
		return [4]float64{d.sign() * y * float64(d.IntN(1<<d.IntN(12))) / 2, y}
	}
	return [4]float64{d.between(-1000, 1000), d.between(-4, 4)}
}

func blends(d drawer, progress float64) [4]float64 {
	return [4]float64{d.between(-100, 100), d.between(-100, 100), progress}
}
