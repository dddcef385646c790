package math

import (
	"math"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

type want = number.Want

// undefined is for results that the specification leaves open.
var undefined want

// accuracy is a specification's limit on the error in a result that is finite, not zero and not prescribed.
type accuracy func(c *call, exact number.Real) want

// In a table of ULP, rounded stands for a correctly rounded result, and unbounded for one with no limit.
const (
	rounded   = 0
	unbounded = -1
)

// ulps is OpenCL's measure: units in the last place, from the exact result.
func ulps(limit float64) accuracy {
	return func(c *call, exact number.Real) want {
		switch limit {
		case rounded:
			return number.Exactly(c.typ.Round(exact, c.Rounding))
		case unbounded:
			return stored(c.typ, exact)
		default:
			return c.typ.Within(exact, limit)
		}
	}
}

// steps is CUDA's measure: representable values, from the correctly rounded result.
func steps(limit uint64) accuracy {
	if limit == rounded {
		return ulps(rounded)
	}
	return func(c *call, exact number.Real) want { return c.typ.Steps(exact, limit) }
}

// roundedIn is correct rounding in a given mode.
func roundedIn(mode number.Rounding) accuracy {
	return func(c *call, exact number.Real) want { return number.Exactly(c.typ.Round(exact, mode)) }
}

func absolute(limit float64) accuracy {
	return func(_ *call, exact number.Real) want { return around(exact.Float(), limit) }
}

// around leaves room for the rounding of its own bounds.
func around(value, limit float64) want {
	return number.Between(math.Nextafter(value-limit, math.Inf(-1)), math.Nextafter(value+limit, math.Inf(1)))
}

// growing is a limit that rises with the magnitude of x.
func growing(base, slope float64, measure func(float64) accuracy) accuracy {
	return func(c *call, exact number.Real) want {
		const useless = 1 << 20
		return measure(base+min(math.Floor(math.Abs(slope*c.x)), useless))(c, exact)
	}
}

func wholeSteps(limit float64) accuracy { return steps(uint64(limit)) }

// between has one limit for x from low to high, and another outside.
func between(low, high float64, inside, outside accuracy) accuracy {
	return func(c *call, exact number.Real) want {
		if low <= c.x && c.x <= high {
			return inside(c, exact)
		}
		return outside(c, exact)
	}
}

// ofMagnitudes has a limit only where the magnitudes of all operands lie from low to high.
func ofMagnitudes(low, high float64, limit accuracy) accuracy {
	return func(c *call, exact number.Real) want {
		operands := c.operands()
		for _, operand := range operands[:c.arity] {
			if math.Abs(*operand) < low || math.Abs(*operand) > high {
				return undefined
			}
		}
		return limit(c, exact)
	}
}

func noLimit(*call, number.Real) want { return undefined }

// stored demands only that a result was written. It is all that can be asked where there is no limit, and
// it shows that the built-in links at every width. A small result could equal the poison by chance.
func stored(typ number.Type, exact number.Real) want {
	if math.Abs(exact.Float()) < 0.25 {
		return undefined
	}
	poison := suites.Poison(typ)
	below, above := number.Between(math.Inf(-1), typ.Float(poison+1)), number.Between(typ.Float(poison-1), math.Inf(1))
	notANumber := number.NaN()
	above.Else, below.Else = &below, &notANumber
	return above
}
