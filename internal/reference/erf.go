package reference

import "math"

// fractionFrom is where erfc changes from the series to the continued fraction.
const fractionFrom = 3

var twoOverRootPi = two.div(rootPi)

// smallErf sums a series whose terms are all positive, for 0 <= x <= fractionFrom.
func smallErf(x pair) pair {
	square := x.mul(x)
	total, term := x, x
	for n := 3.0; term.hi > total.hi*0x1p-104; n += 2 {
		term = term.mul(square.add(square)).div(of(n))
		total = total.add(term)
	}
	fraction, exponent := exp(square.neg())
	return total.mul(twoOverRootPi).mul(fraction).scaled(exponent)
}

// erfcx is e^(x²) × erfc(x), for x >= 0.
func erfcx(x pair) pair {
	if x.hi <= fractionFrom {
		fraction, exponent := exp(x.mul(x))
		return one.sub(smallErf(x)).mul(fraction).scaled(exponent)
	}
	denominator := x
	for n := 16 + int(600/x.hi/x.hi); n > 0; n-- {
		denominator = x.add(of(float64(n) / 2).div(denominator))
	}
	return one.div(denominator.mul(rootPi))
}

// erfc takes any finite x. Beyond 200 the result is far below every type.
func erfc(x pair) Value {
	if x.hi < 0 {
		tail := erfc(x.neg())
		return two.sub(pair{tail.Hi, tail.Lo}.scaled(tail.Exp)).value(0)
	}
	if x.hi > 200 {
		x = of(200)
	}
	fraction, exponent := exp(x.mul(x).neg())
	return erfcx(x).mul(fraction).value(exponent)
}

// Erf is the error function.
func Erf(x float64) Value {
	a := math.Abs(x)
	switch {
	case math.IsInf(x, 0):
		return Prescribed(1).timesSignOf(x)
	case isTiny(x) || math.IsNaN(x):
		return times(x, twoOverRootPi)
	case a <= fractionFrom:
		return smallErf(of(a)).value(0).timesSignOf(x)
	}
	tail := erfc(of(a))
	return one.sub(pair{tail.Hi, tail.Lo}.scaled(tail.Exp)).value(0).timesSignOf(x)
}

// Erfc is 1 - erf(x).
func Erfc(x float64) Value {
	if !isFinite(x) {
		return Prescribed(1 - Erf(x).Hi)
	}
	return erfc(of(x))
}

// Erfcx is e^(x²) × erfc(x).
func Erfcx(x float64) Value {
	switch {
	case !isFinite(x):
		return Exp(-x)
	case x > 0x1p100:
		return Inverse(times(x, rootPi))
	case x >= 0:
		return erfcx(of(x)).value(0)
	}
	a := of(max(x, -200))
	fraction, exponent := exp(a.mul(a))
	complement := erfc(a)
	return pair{complement.Hi, complement.Lo}.mul(fraction).value(exponent)
}

// Normcdf is the standard normal distribution.
func Normcdf(x float64) Value {
	if !isFinite(x) {
		return Prescribed(Erfc(-x).Hi / 2)
	}
	result := erfc(of(-x).div(two.sqrt()))
	result.Exp--
	return result
}

// newtonSteps is more than either search below needs from its first guess.
const newtonSteps = 9

// smallErfinv needs 0 <= p <= 1/2.
func smallErfinv(p pair) pair {
	x := p.div(twoOverRootPi)
	for range newtonSteps {
		fraction, exponent := exp(x.mul(x))
		x = x.sub(smallErf(x).sub(p).mul(fraction).scaled(exponent).div(twoOverRootPi))
	}
	return x
}

// erfcinv needs 0 < q < 2. In the tail it solves log(erfc(x)) = log(q), which is nearly a parabola.
func erfcinv(q pair) pair {
	switch {
	case one.sub(q).hi < 0:
		return erfcinv(two.sub(q)).neg()
	case q.hi >= 0.5:
		return smallErfinv(one.sub(q))
	}
	target := log(q)
	x := target.neg().sqrt()
	for range newtonSteps {
		scaled := erfcx(x)
		x = x.add(log(scaled).sub(x.mul(x)).sub(target).mul(scaled).div(twoOverRootPi))
	}
	return x
}

// Erfinv is the inverse of Erf.
func Erfinv(p float64) Value {
	switch {
	case math.Abs(p) >= 1 || math.IsNaN(p):
		return Atanh(p)
	case isTiny(p):
		return times(p, rootPi.scaled(-1))
	case math.Abs(p) <= 0.5:
		return smallErfinv(of(math.Abs(p))).value(0).timesSignOf(p)
	default:
		return erfcinv(sum(1, -math.Abs(p))).value(0).timesSignOf(p)
	}
}

// Erfcinv is the inverse of Erfc.
func Erfcinv(q float64) Value {
	switch {
	case q < 0 || q > 2 || math.IsNaN(q):
		return nan
	case q == 0 || q == 2:
		return Atanh(1 - q)
	default:
		return erfcinv(of(q)).value(0)
	}
}

// Normcdfinv is the inverse of Normcdf.
func Normcdfinv(p float64) Value {
	result := Erfcinv(p + p)
	if !result.IsOrdinary() {
		return Prescribed(0 - result.Hi)
	}
	return pair{result.Hi, result.Lo}.mul(two.sqrt().neg()).value(0)
}
