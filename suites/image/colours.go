package image

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/conformance/conformance/suites"
)

// The classes of component, which are sub-cases, so that a defect in clamping hides none in rounding.
const (
	inRange    = "in-range"
	outOfRange = "out-of-range"
	notFinite  = "not-finite"
)

var specialFloats = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, 1 + 0x1p-20, -1 - 0x1p-20, 2, -2, 1e10, -1e10, 65504, 65520, 1e-3, 0x1p-14, 0x1p-20, 0x1p-140,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

// newColour makes a colour to store in a format. One in four of its components is special, if kind allows that.
func (f format) newColour(kind contents, p precision, random *rand.Rand) colour {
	var made colour
	for i := range made {
		isSpecial := kind == anyBits && f.order != orderDepth && random.IntN(4) == 0
		made[i] = f.channels[min(i, len(f.channels)-1)].newComponent(isSpecial, random)
		if p.throughHalf {
			made[i] = suites.Float.FromFloat(suites.Half.Float(suites.Half.FromFloat(suites.Float.Float(made[i]))))
		}
	}
	// It is left open which component an intensity or a luminance is taken from.
	for _, c := range f.channels {
		for _, component := range c.components {
			made[component] = made[c.components[0]]
		}
	}
	return made
}

func (c channel) newComponent(isSpecial bool, random *rand.Rand) uint64 {
	isInteger := c.encoding == signedInteger || c.encoding == unsignedInteger
	switch {
	case isInteger && isSpecial:
		// These lie at the ends of the ranges of every width.
		power := int64(1) << []int{7, 8, 15, 16, 31, 32}[random.IntN(6)]
		return suites.Int32.FromInt(power*int64(1-2*random.IntN(2)) + int64(random.IntN(3)-1))
	case c.encoding == signedInteger:
		return suites.Int32.FromInt(c.storage.Int(random.Uint64() & c.mask()))
	case c.encoding == unsignedInteger:
		return random.Uint64() & c.mask()
	case isSpecial:
		return suites.Float.FromFloat(specialFloats[random.IntN(len(specialFloats))])
	case c.encoding == signedNormalised:
		return suites.Float.FromFloat(float64(2*random.Float64()) - 1)
	default:
		return suites.Float.FromFloat(random.Float64())
	}
}

// class says which sub-case a word of a written texel belongs to. For a packed word, that is its least ordinary channel's.
func (f format) class(stored colour, word int) string {
	class := inRange
	for _, c := range f.channels {
		if own := c.class(stored[c.components[0]]); c.word == word && own != inRange && class != notFinite {
			class = own
		}
	}
	return class
}

func (c channel) class(component uint64) string {
	value, low, high := suites.Float.Float(component), 0.0, 1.0
	switch c.encoding {
	case signedInteger:
		value, low, high = float64(suites.Int32.Int(component)), -float64(c.mask()>>1)-1, float64(c.mask()>>1)
	case unsignedInteger:
		value, high = float64(component), float64(c.mask())
	case signedNormalised:
		low = -1
	case floating:
		high = c.storage.Float(c.storage.FromFloat(math.Inf(1)) - 1)
		low = -high
	}
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return notFinite
	case value < low || value > high:
		return outOfRange
	default:
		return inRange
	}
}

func (f format) describe(stored colour) string {
	parts := make([]string, len(stored))
	for i, component := range stored {
		parts[i] = f.dataType.colourType().Format(component)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
