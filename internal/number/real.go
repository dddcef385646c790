package number

import "math"

// Real is the number (Hi + Lo) × 2^Exp, where Hi is Hi + Lo rounded to a float64. It has about twice the
// precision of a double, and neither overflows nor underflows. Zeros, infinities and NaN are in Hi alone.
type Real struct {
	Hi, Lo float64
	Exp    int
}

// Rounding is a rounding mode of IEEE 754.
type Rounding uint8

// The rounding modes.
const (
	ToNearestEven Rounding = iota
	TowardZero
	Upward
	Downward
)

// Roundings lists the modes.
var Roundings = []Rounding{ToNearestEven, TowardZero, Upward, Downward}

// String is the mode's name in test ids.
func (r Rounding) String() string { return [...]string{"rte", "rtz", "rtp", "rtn"}[r] }

// Real gives a value of any type exactly.
func (t Type) Real(bits uint64) Real {
	const lowHalf = 1<<32 - 1
	switch {
	case t.IsFloat():
		return Real{Hi: t.Float(bits)}
	case t.IsSigned():
		return Sum(float64(t.Int(bits)&^lowHalf), float64(t.Int(bits)&lowHalf))
	default:
		return Sum(float64(bits&^lowHalf), float64(bits&lowHalf))
	}
}

// Sum is a + b exactly, unless that overflows a float64.
func Sum(a, b float64) Real {
	sum := a + b
	partOfB := sum - a
	return Real{Hi: sum, Lo: (a - (sum - partOfB)) + (b - partOfB)}
}

// IsOrdinary reports whether the number is finite and not zero.
func (r Real) IsOrdinary() bool { return r.Hi != 0 && r.Hi-r.Hi == 0 }

// Float is the nearest float64, or one beside it among the denormals.
func (r Real) Float() float64 { return math.Ldexp(r.Hi, r.Exp) }

// Negated is -r.
func (r Real) Negated() Real { return Real{-r.Hi, -r.Lo, r.Exp} }

// Binade is the e for which 2^e <= |r| < 2^(e+1). The number must be ordinary.
func (r Real) Binade() int {
	fraction, exponent := math.Frexp(r.Hi)
	justBelowPower := fraction == 0.5 && r.Lo < 0 || fraction == -0.5 && r.Lo > 0
	if justBelowPower {
		exponent--
	}
	return exponent - 1 + r.Exp
}

// inUnits divides r by 2^unit. A result too small to matter is not let underflow to zero.
func (r Real) inUnits(unit int) (hi, lo float64) {
	const negligible = -200
	shift := r.Exp - unit
	shift += max(0, negligible-(r.Binade()-unit))
	hi, lo = math.Ldexp(r.Hi, shift), math.Ldexp(r.Lo, shift)
	if lo == 0 && r.Lo != 0 {
		lo = math.Copysign(math.SmallestNonzeroFloat64, r.Lo)
	}
	return hi, lo
}

// Round rounds correctly to a floating type.
func (t Type) Round(r Real, mode Rounding) uint64 {
	infinity := (t.SignBit() - 1) &^ (1<<t.FractionBits() - 1)
	var sign uint64
	if math.Signbit(r.Hi) {
		sign, r = t.SignBit(), r.Negated()
	}
	awayFromZero := mode == Upward && sign == 0 || mode == Downward && sign != 0
	switch {
	case math.IsNaN(r.Hi):
		return infinity | 1<<(t.FractionBits()-1)
	case math.IsInf(r.Hi, 0):
		return sign | infinity
	case r.Hi == 0:
		return sign
	}
	binade := max(r.Binade(), t.MinExponent())
	if binade > t.MaxExponent() {
		if mode == ToNearestEven || awayFromZero {
			return sign | infinity
		}
		return sign | (infinity - 1)
	}
	hi, lo := r.inUnits(binade - t.FractionBits())
	whole := math.Floor(hi)
	if whole == hi && lo < 0 {
		whole--
	}
	significand, rest := uint64(whole), hi-whole
	pastHalf := (rest - 0.5) + lo
	inexact := rest != 0 || lo != 0
	if awayFromZero && inexact || mode == ToNearestEven && (pastHalf > 0 || pastHalf == 0 && significand%2 == 1) {
		significand++
	}
	// The significand's leading bit, and a carry out of it, add themselves to the exponent.
	return sign | (uint64(binade-t.MinExponent())<<t.FractionBits() + significand)
}

// ulpExponent is e where the unit in the last place at r is 2^e. At a power of two it is the smaller gap.
func (t Type) ulpExponent(r Real) int {
	binade := r.Binade()
	if fraction, _ := math.Frexp(r.Hi); math.Abs(fraction) == 0.5 && r.Lo == 0 {
		binade--
	}
	return max(binade, t.MinExponent()) - t.FractionBits()
}

// referenceError is how far from the truth a computed Real may be, in units in the last place of any type.
const referenceError = 0x1p-16

// Within wants a value of a floating type that is at most ulps from r, which must be ordinary.
// Infinity stands for the value that would follow the greatest finite one.
func (t Type) Within(r Real, ulps float64) Want {
	if r.Hi < 0 {
		mirrored := t.Within(r.Negated(), ulps)
		return Between(-mirrored.High, -mirrored.Low)
	}
	unit := t.ulpExponent(r)
	hi, lo := r.inUnits(unit)
	moved := func(by float64) Real {
		first := Sum(hi, by)
		bound := Sum(first.Hi, first.Lo+lo)
		bound.Exp = unit
		return bound
	}
	low, high := moved(-ulps-referenceError), moved(ulps+referenceError)
	want := Between(t.Float(t.Round(low, Upward)), t.Float(t.Round(high, Downward)))
	if high.Binade() > t.MaxExponent() {
		want.High = math.Inf(1)
	}
	return want
}

// Steps wants a value of a floating type that is at most steps values away from r rounded to nearest.
func (t Type) Steps(r Real, steps uint64) Want {
	if r.Hi < 0 {
		mirrored := t.Steps(r.Negated(), steps)
		return Between(-mirrored.High, -mirrored.Low)
	}
	nearest := t.Round(r, ToNearestEven)
	high := t.Float(min(nearest+steps, t.Highest()))
	if nearest < steps {
		return Between(-t.Float(steps-nearest), high)
	}
	return Between(t.Float(nearest-steps), high)
}

// ULPs is how far a value of a floating type is from r, which must be ordinary, in units in the last place.
func (t Type) ULPs(r Real, bits uint64) float64 {
	actual, unit := t.Float(bits), t.ulpExponent(r)
	hi, lo := r.inUnits(unit)
	scaled := math.Ldexp(actual, -unit)
	if math.IsInf(actual, 0) {
		if r.Binade() > t.MaxExponent() && (actual < 0) == (r.Hi < 0) {
			return 0
		}
		scaled = math.Copysign(math.Ldexp(1, t.MaxExponent()+1-unit), actual)
	}
	return math.Abs((scaled - hi) - lo)
}
