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
	0, math.Copysign(0, -1), 1, -1, 0.5, 1 - 0x1p-20, 1 + 0x1p-20, -1 - 0x1p-20, 2, -2, 1e10, -1e10, 65504, 65520, 1e-3, 0x1p-14, 0x1p-20, 0x1p-140,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

// specialIntegers lie at the ends of the ranges of every width.
func specialIntegers() []uint64 {
	var all []uint64
	for _, bits := range []int{7, 8, 15, 16, 31} {
		for _, end := range []int64{1 << bits, -1 << bits} {
			all = append(all, suites.Int32.FromInt(end-1), suites.Int32.FromInt(end), suites.Int32.FromInt(end+1))
		}
	}
	return append(all, suites.Int32.FromInt(-1), 0)
}

// specials lists the components that are hard to store in a format.
func (f format) specials(kind contents) []uint64 {
	if f.order == orderDepth {
		return nil
	}
	if !hasFloatColours(f) {
		return specialIntegers()
	}
	var all []uint64
	for _, value := range specialFloats {
		if kind == anyBits || !math.IsNaN(value) && !math.IsInf(value, 0) {
			all = append(all, suites.Float.FromFloat(value))
		}
	}
	return all
}

// newColours makes colours to store in a format. The first have each special value in each component, whatever
// the seed, and so many random ones follow.
func (f format) newColours(randomCount int, kind contents, p precision, random *rand.Rand) []colour {
	specials := f.specials(kind)
	all := make([]colour, len(specials)+randomCount)
	for index := range all {
		made := &all[index]
		for i := range made {
			if index < len(specials) {
				// The stride puts ordinary and extreme values in one colour.
				made[i] = specials[(index+5*i)%len(specials)]
			} else {
				made[i] = f.channels[min(i, len(f.channels)-1)].newComponent(random)
			}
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
	}
	return all
}

// newComponent makes one that lies within the channel's range.
func (c channel) newComponent(random *rand.Rand) uint64 {
	switch c.encoding {
	case signedInteger:
		return suites.Int32.FromInt(c.storage.Int(random.Uint64() & c.mask()))
	case unsignedInteger:
		return random.Uint64() & c.mask()
	case signedNormalised:
		return suites.Float.FromFloat(math.FMA(2, random.Float64(), -1))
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
