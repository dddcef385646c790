package reference

import "math"

func isInteger(x float64) bool { return x == math.Trunc(x) }

func isOdd(x float64) bool { return isInteger(x) && math.Abs(x) < 0x1p53 && int64(x)%2 != 0 }

// Pow is x^y as C99 defines it. For an integer y it is also OpenCL's pown.
func Pow(x, y float64) Value {
	base := math.Abs(x)
	var magnitude Value
	switch {
	case y == 0 || x == 1 || x == -1 && math.IsInf(y, 0):
		return Prescribed(1)
	case math.IsNaN(x) || math.IsNaN(y) || x < 0 && isFinite(x) && !isInteger(y):
		return nan
	case isOrdinary(x) && isFinite(y):
		magnitude = expOfProduct(y, log(of(base)))
	case (base > 1) == (y > 0):
		magnitude = Prescribed(infinity)
	default:
		magnitude = Prescribed(0)
	}
	if isOdd(y) {
		return magnitude.timesSignOf(x)
	}
	return magnitude
}

// Powr is exp(y × log(x)), which has no value where that product has none.
func Powr(x, y float64) Value {
	indeterminate := y == 0 && !isOrdinary(x) || x == 1 && !isFinite(y)
	if x < 0 || indeterminate {
		return nan
	}
	return Pow(math.Abs(x), y)
}

// Rootn is x^(1/n) for an integer n.
func Rootn(x, n float64) Value {
	switch {
	case n == 0 || x < 0 && !isOdd(n):
		return nan
	case !isOrdinary(x):
		return Pow(x, n)
	}
	fraction, exponent := exp(log(of(math.Abs(x))).div(of(n)))
	return fraction.value(exponent).timesSignOf(x)
}

// Cbrt is the cube root.
func Cbrt(x float64) Value { return Rootn(x, 3) }

// Rcbrt is 1 / cbrt(x).
func Rcbrt(x float64) Value { return Rootn(x, -3) }
