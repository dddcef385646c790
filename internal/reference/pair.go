// Package reference computes mathematical functions far more precisely than any device's type, and gives
// the results that C99's Annex F and OpenCL C prescribe for special arguments.
//
// It works in double-double arithmetic, and a result's relative error is below 2^-70. It uses only operations
// that IEEE 754 defines exactly, and fuses none by accident, so every host computes the same bits.
package reference

import (
	"math"

	"github.com/conformance/conformance/internal/number"
)

// Value is a function's result.
type Value struct {
	number.Real
	// Prescribed is set where the specifications name the very result, and allow no error.
	// Zeros, infinities and NaN are always prescribed: a result that underflows or overflows is none of those.
	Prescribed bool
}

// Prescribed is a result that allows no error.
func Prescribed(x float64) Value { return Value{number.Real{Hi: x}, true} }

var (
	infinity = math.Inf(1)
	nan      = Prescribed(math.NaN())
)

func isFinite(x float64) bool { return x-x == 0 }

func isOrdinary(x float64) bool { return x != 0 && isFinite(x) }

// timesSignOf negates v if x has its sign bit set.
func (v Value) timesSignOf(x float64) Value {
	if math.Signbit(x) {
		v.Real = v.Negated()
	}
	return v
}

// pair is the number hi + lo, in which lo is at most half a unit in the last place of hi.
type pair struct{ hi, lo float64 }

var (
	one    = pair{hi: 1}
	two    = pair{hi: 2}
	pi     = pair{math.Pi, 1.2246467991473532e-16}
	ln2    = pair{math.Ln2, 2.3190468138462996e-17}
	ln10   = pair{math.Ln10, -2.1707562233822494e-16}
	rootPi = pi.sqrt()
)

func of(x float64) pair { return pair{hi: x} }

func sum(a, b float64) pair {
	exact := number.Sum(a, b)
	return pair{exact.Hi, exact.Lo}
}

// normalised needs |a| >= |b|.
func normalised(a, b float64) pair {
	hi := a + b
	return pair{hi, b - (hi - a)}
}

func (a pair) add(b pair) pair {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	partial := normalised(high.hi, high.lo+low.hi)
	return normalised(partial.hi, partial.lo+low.lo)
}

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

func (a pair) sub(b pair) pair { return a.add(b.neg()) }

func (a pair) mul(b pair) pair {
	// The conversion keeps a compiler from fusing this product into a later sum.
	product := float64(a.hi * b.hi)
	return normalised(product, math.FMA(a.hi, b.lo, math.FMA(a.lo, b.hi, math.FMA(a.hi, b.hi, -product))))
}

func (a pair) div(b pair) pair {
	quotient := a.hi / b.hi
	return normalised(quotient, a.sub(b.mul(of(quotient))).hi/b.hi)
}

func (a pair) sqrt() pair {
	if a.hi == 0 {
		return a
	}
	root := math.Sqrt(a.hi)
	return normalised(root, (math.FMA(-root, root, a.hi)+a.lo)/(root+root))
}

// scaled is a × 2^n.
func (a pair) scaled(n int) pair { return pair{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// value is the result a × 2^n.
func (a pair) value(n int) Value { return Value{number.Real{Hi: a.hi, Lo: a.lo, Exp: n}, a.hi == 0} }

// polynomial takes its coefficients from the constant one upward.
func polynomial(x pair, coefficients []pair) pair {
	var total pair
	for i := len(coefficients) - 1; i >= 0; i-- {
		total = total.mul(x).add(coefficients[i])
	}
	return total
}

// inverseFactorials lists 1/n! for n = first, first + step and so on.
func inverseFactorials(first, step, count int) []pair {
	var terms []pair
	for n, term := 0, one; len(terms) < count; n++ {
		if n >= first && (n-first)%step == 0 {
			terms = append(terms, term)
		}
		term = term.div(of(float64(n + 1)))
	}
	return terms
}

// isTiny reports whether a function is as good as linear between 0 and x. Pairs would underflow on such an x.
func isTiny(x float64) bool { return math.Abs(x) < 0x1p-200 }

// times is x × factor for any x, however large or small.
func times(x float64, factor pair) Value {
	if !isOrdinary(x) {
		return Prescribed(x)
	}
	fraction, exponent := math.Frexp(x)
	return of(fraction).mul(factor).value(exponent)
}
