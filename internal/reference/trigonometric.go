package reference

import (
	"encoding/binary"
	"math"
	"math/big"
	"sync"

	"github.com/conformance/conformance/internal/number"
)

var (
	halfPi      = pi.scaled(-1)
	sineTerms   = inverseFactorials(1, 2, 13)
	cosineTerms = inverseFactorials(0, 2, 14)
)

// turn is an angle of so many right angles, plus a rest of at most half of one.
type turn struct {
	quadrant uint64
	radians  pair
}

func (t turn) sin() pair {
	minusSquare := t.radians.mul(t.radians).neg()
	var result pair
	if t.quadrant%2 == 0 {
		result = polynomial(minusSquare, sineTerms).mul(t.radians)
	} else {
		result = polynomial(minusSquare, cosineTerms)
	}
	if t.quadrant%4 >= 2 {
		return result.neg()
	}
	return result
}

func (t turn) cos() pair { return turn{t.quadrant + 1, t.radians}.sin() }

// twoOverPiBits is enough for the greatest double, and for the one that is nearest to a multiple of π/2.
const twoOverPiBits = 1400

// twoOverPi is 2/π × 2^twoOverPiBits, from Machin's formula.
var twoOverPi = sync.OnceValue(func() *big.Int {
	const precision = twoOverPiBits + 64
	arccot := func(x, factor int64) *big.Int {
		total, term := new(big.Int), new(big.Int).Lsh(big.NewInt(factor), precision)
		term.Quo(term, big.NewInt(x))
		for n := int64(1); term.Sign() != 0; n += 2 {
			total.Add(total, new(big.Int).Quo(term, big.NewInt(n)))
			term.Quo(term, big.NewInt(-x*x))
		}
		return total
	}
	scaledPi := new(big.Int).Sub(arccot(5, 16), arccot(239, 4))
	return scaledPi.Quo(new(big.Int).Lsh(big.NewInt(2), twoOverPiBits+precision), scaledPi)
})

// ofRadians reduces |x|.
func ofRadians(x float64) turn {
	if math.Abs(x) < math.Pi/4 {
		return turn{0, of(math.Abs(x))}
	}
	// The number of right angles is cut to one word before the point and three after it.
	quadrants, exponent := integerAndExponent(x)
	quadrants.Mul(quadrants, twoOverPi()).Rsh(quadrants, uint(twoOverPiBits-exponent-3*64))
	var buffer [twoOverPiBits / 8]byte
	tail := quadrants.FillBytes(buffer[:])[len(buffer)-4*8:]
	word := func(i int) uint64 { return binary.BigEndian.Uint64(tail[8*i:]) }
	// Reading the first word after the point as signed rounds to the nearest quadrant.
	var rest pair
	for i, typ := range []number.Type{number.Int64, number.Uint64, number.Uint64} {
		part := typ.Real(word(i + 1))
		rest = rest.add(pair{part.Hi, part.Lo}.scaled(-64 * (i + 1)))
	}
	return turn{word(0) + word(1)>>63, rest.mul(halfPi)}
}

// ofHalfTurns reduces |x| × π.
func ofHalfTurns(x float64) turn {
	quadrants := math.Ldexp(min(math.Abs(x), 0x1p53), 1)
	nearest := math.Round(quadrants)
	return turn{uint64(nearest), of(quadrants - nearest).mul(halfPi)}
}

// Sin is the sine.
func Sin(x float64) Value {
	switch {
	case !isFinite(x):
		return nan
	case isTiny(x):
		return times(x, one)
	default:
		return ofRadians(x).sin().value(0).timesSignOf(x)
	}
}

// Cos is the cosine.
func Cos(x float64) Value {
	switch {
	case !isFinite(x):
		return nan
	case x == 0:
		return Prescribed(1)
	default:
		return ofRadians(x).cos().value(0)
	}
}

// Tan is the tangent.
func Tan(x float64) Value {
	if !isFinite(x) || isTiny(x) {
		return Sin(x)
	}
	angle := ofRadians(x)
	return angle.sin().div(angle.cos()).value(0).timesSignOf(x)
}

// Sinpi is sin(πx).
func Sinpi(x float64) Value {
	switch {
	case !isFinite(x):
		return nan
	case isInteger(x):
		return Prescribed(0).timesSignOf(x)
	case isTiny(x):
		return times(x, pi)
	default:
		return ofHalfTurns(x).sin().value(0).timesSignOf(x)
	}
}

// Cospi is cos(πx).
func Cospi(x float64) Value {
	switch {
	case !isFinite(x) || x == 0:
		return Cos(x)
	case isOdd(x + x):
		return Prescribed(0)
	default:
		return ofHalfTurns(x).cos().value(0)
	}
}

// Tanpi is tan(πx).
func Tanpi(x float64) Value {
	switch {
	case !isFinite(x) || isTiny(x):
		return Sinpi(x)
	case isOdd(x):
		return Prescribed(0).timesSignOf(-x)
	case isInteger(x):
		return Prescribed(0).timesSignOf(x)
	case isOdd(x+x) && isOdd(math.Floor(x)):
		return Prescribed(-infinity)
	case isOdd(x + x):
		return Prescribed(infinity)
	}
	angle := ofHalfTurns(x)
	return angle.sin().div(angle.cos()).value(0).timesSignOf(x)
}

// Degrees converts from radians.
func Degrees(x float64) Value { return times(x, of(180).div(pi)) }

// Radians converts from degrees.
func Radians(x float64) Value { return times(x, pi.div(of(180))) }

// angle is that of the point (x, y), with y >= 0.
func angle(y, x pair) pair {
	switch {
	case math.Signbit(x.hi):
		return pi.sub(angle(y, x.neg()))
	case y.hi > x.hi:
		return halfPi.sub(angle(x, y))
	}
	// Halving the angle twice makes the series short.
	tangent := y.div(x)
	for range 2 {
		tangent = tangent.div(tangent.mul(tangent).add(one).sqrt().add(one))
	}
	return polynomial(tangent.mul(tangent).neg(), oddInverses).mul(tangent).scaled(2)
}

// inHalfTurns divides an angle by π.
func inHalfTurns(radians Value) Value {
	if !radians.IsOrdinary() {
		return radians
	}
	return pair{radians.Hi, radians.Lo}.div(pi).value(radians.Exp)
}

// exactHalfTurns is atan2pi of a point on an axis or at infinity.
func exactHalfTurns(y, x float64) float64 {
	var fromAxis float64
	switch {
	case math.IsInf(y, 0) && math.IsInf(x, 0):
		fromAxis = 0.25
	case y != 0 && isFinite(x):
		fromAxis = 0.5
	}
	if math.Signbit(x) {
		return math.Copysign(1-fromAxis, y)
	}
	return math.Copysign(fromAxis, y)
}

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) Value {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return nan
	case !isOrdinary(x) || !isOrdinary(y):
		return times(exactHalfTurns(y, x), pi)
	case x > 0 && isTiny(y/x):
		return Divide(y, x)
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return angle(of(math.Abs(y)).scaled(-exponent), of(x).scaled(-exponent)).value(0).timesSignOf(y)
}

// Atan2pi is atan2(y, x) / π.
func Atan2pi(y, x float64) Value {
	if !math.IsNaN(x) && !math.IsNaN(y) && (!isOrdinary(x) || !isOrdinary(y)) {
		return Prescribed(exactHalfTurns(y, x))
	}
	return inHalfTurns(Atan2(y, x))
}

// Atan is the inverse of Tan.
func Atan(x float64) Value { return Atan2(x, 1) }

// Atanpi is atan(x) / π.
func Atanpi(x float64) Value { return Atan2pi(x, 1) }

// otherLeg is sqrt(1 - x²).
func otherLeg(x float64) pair { return sum(1, -x).mul(sum(1, x)).sqrt() }

// Asin is the inverse of Sin.
func Asin(x float64) Value {
	switch {
	case math.Abs(x) > 1 || math.IsNaN(x):
		return nan
	case isTiny(x):
		return times(x, one)
	default:
		return angle(of(math.Abs(x)), otherLeg(x)).value(0).timesSignOf(x)
	}
}

// Acos is the inverse of Cos.
func Acos(x float64) Value {
	if math.Abs(x) > 1 || math.IsNaN(x) {
		return nan
	}
	return angle(otherLeg(x), of(x)).value(0)
}

// Asinpi is asin(x) / π.
func Asinpi(x float64) Value { return inHalfTurns(Asin(x)) }

// Acospi is acos(x) / π.
func Acospi(x float64) Value { return inHalfTurns(Acos(x)) }
