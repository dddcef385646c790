package image

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/suites"
)

var fullProfile = precision{readULPs: 1.5, writeSteps: 0.6}

func formatNamed(orderName, typeName string) format {
	o := orders[slices.IndexFunc(orders, func(o order) bool { return o.name == orderName })]
	f, _ := newFormat(o, dataTypes[slices.IndexFunc(dataTypes, func(d dataType) bool { return d.name == typeName })])
	return f
}

func floats(values ...float64) (c colour) {
	for i, value := range values {
		c[i] = suites.Float.FromFloat(value)
	}
	return c
}

func TestEachOrderFillsItsOwnComponents(t *testing.T) {
	g := NewWithT(t)
	const a, b, c, d = 0.25, 0.5, 0.75, 2.0
	texel := floats(a, b, c, d)
	for name, right := range map[string]colour{
		"CL_R": floats(a, 0, 0, 1), "CL_A": floats(0, 0, 0, a), "CL_RG": floats(a, b, 0, 1), "CL_RA": floats(a, 0, 0, b),
		"CL_RGBA": floats(a, b, c, d), "CL_BGRA": floats(c, b, a, d), "CL_ARGB": floats(b, c, d, a), "CL_ABGR": floats(d, c, b, a),
		"CL_INTENSITY": floats(a, a, a, a), "CL_LUMINANCE": floats(a, a, a, 1),
	} {
		wants, _ := formatNamed(name, "CL_FLOAT").read(texel[:], fullProfile)
		for i, want := range wants {
			g.Expect(want.Accepts(suites.Float, right[i])).To(BeTrue(), "%s, component %d", name, i)
			g.Expect(want.Accepts(suites.Float, suites.Float.FromFloat(3))).To(BeFalse(), "%s, component %d", name, i)
		}
	}
}

func TestANormalisedReadMayBeOneULPOffButNotThree(t *testing.T) {
	g := NewWithT(t)
	for _, name := range []string{"CL_UNORM_INT8", "CL_SNORM_INT8"} {
		c := formatNamed("CL_R", name).channels[0]
		for bits := range uint64(256) {
			quotient := float32(bits) / 255
			if c.encoding == signedNormalised {
				quotient = max(-1, float32(int8(bits))/127)
			}
			nearest, want := uint64(math.Float32bits(quotient)), c.read(bits, fullProfile)
			isExact := quotient == 0 || quotient == 1 || quotient == -1
			g.Expect(want.Accepts(suites.Float, nearest)).To(BeTrue(), "%s %d", name, bits)
			g.Expect(want.Accepts(suites.Float, nearest+1)).To(Equal(!isExact), "%s %d", name, bits)
			g.Expect(want.Accepts(suites.Float, nearest+3)).To(BeFalse(), "%s %d", name, bits)
		}
	}
}

func TestWritingWhatWasReadKeepsATexel(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	for _, o := range orders {
		for _, d := range dataTypes {
			f, exists := newFormat(o, d)
			if !exists || !hasFloatColours(f) || o.isSRGB && d.name != typeUnorm8.name {
				continue
			}
			p := newPicture(f, shape1D, triple{32, 1, 1}, plainNumbers, random)
			for at := range p.size.positions() {
				values := p.values(tap{at: at})
				for word, bits := range p.texel(at) {
					want := f.written(floats(values[:]...), word, fullProfile)
					g.Expect(want.Accepts(d.word, bits)).To(BeTrue(), "%s %s %#x", o.name, d.name, bits)
					g.Expect(want.Accepts(d.word, bits^1)).To(BeFalse(), "%s %s %#x", o.name, d.name, bits)
				}
			}
		}
	}
}

func TestWritesRoundAndSaturate(t *testing.T) {
	g, float := NewWithT(t), suites.Float.FromFloat
	for _, row := range []struct {
		typeName     string
		component    uint64
		right, wrong uint64
	}{
		{"CL_UNORM_INT8", float(10.7 / 255), 11, 10},
		{"CL_UNORM_INT8", float(10.55 / 255), 10, 9},
		{"CL_UNORM_INT8", float(math.Inf(1)), 255, 0},
		{"CL_UNORM_INT16", float(-2), 0, 1},
		{"CL_SNORM_INT8", float(-2), 0x80, 0x82},
		{"CL_SNORM_INT8", float(-2), 0x81, 0x7F},
		{"CL_SIGNED_INT8", 128, 0x7F, 0x80},
		{"CL_SIGNED_INT16", suites.Int32.FromInt(-32769), 0x8000, 0x7FFF},
		{"CL_UNSIGNED_INT8", 1 << 31, 255, 0},
		{"CL_HALF_FLOAT", float(1e10), 0x7BFF, 0x7BFE},
		{"CL_HALF_FLOAT", float(math.Inf(1)), 0x7C00, 0x7BFF},
	} {
		c := formatNamed("CL_R", row.typeName).channels[0]
		want := c.written(row.component, fullProfile)
		g.Expect(want.Accepts(c.storage, row.right)).To(BeTrue(), "%+v", row)
		g.Expect(want.Accepts(c.storage, row.wrong)).To(BeFalse(), "%+v", row)
	}
}

// specifiedIndex follows the formulas of the OpenCL API for a nearest filter, which work on the coordinate and not on an index.
func specifiedIndex(mode addressing, s float64, size int) int {
	width := float64(size)
	switch mode {
	case repeat:
		return int((s-math.Floor(s))*width) % size
	case mirroredRepeat:
		return min(int(math.Abs(s-2*math.RoundToEven(s/2))*width), size-1)
	}
	index := int(math.Floor(s * width))
	if mode == clampToBorder && (index < 0 || index >= size) {
		return border
	}
	return min(max(index, 0), size-1)
}

func TestNearestTapsFollowTheSpecifiedFormulas(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(3, 4))
	for _, how := range samplers(false) {
		if how.coordinates != normalised {
			continue
		}
		points := how.newPoints(shape3D, 200, random)
		given := how.encode(shape3D, points)
		for i, at := range points {
			taps, _ := how.taps(shape3D, at)
			for axis, size := range shape3D.size {
				g.Expect(taps[0].at[axis]).To(Equal(specifiedIndex(how.addressing, suites.Float.Float(given.At(4*i+axis)), size)), "%s at %v", how.name(), at)
			}
		}
	}
}

func TestLinearTapsHaveTheirPointAsCentreOfWeight(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(5, 6))
	how := sampler{unnormalised, noAddressing, true}
	for _, at := range how.newPoints(shape3D, 200, random) {
		taps, region := how.taps(shape3D, at)
		var centre point
		for _, one := range taps {
			for axis, index := range one.at {
				centre[axis] += one.weight * (float64(index) + 0.5)
			}
		}
		g.Expect(centre).To(Equal(at))
		g.Expect(region).To(Equal(inside))
	}
}

func TestALayerIsRoundedToEvenAndClamped(t *testing.T) {
	g, how := NewWithT(t), sampler{normalised, repeat, false}
	for wanted, layer := range map[float64]int{-1: 0, 0.5: 0, 1.5: 2, 2.5: 2, 2.625: 3, 9: 4} {
		taps, _ := how.taps(shape1DArray, point{0.5, wanted})
		g.Expect(taps[0].at[1]).To(Equal(layer), "%v", wanted)
	}
}

func TestEverySpecialValueIsWrittenWhateverTheSeed(t *testing.T) {
	g := NewWithT(t)
	for _, f := range []format{formatNamed("CL_RGBA", "CL_UNORM_INT8"), plainFormat} {
		colours := f.newColours(0, anyBits, fullProfile, nil)
		for i := range alpha + 1 {
			var seen []uint64
			for _, one := range colours {
				seen = append(seen, one[i])
			}
			g.Expect(seen).To(ConsistOf(f.specials(anyBits)))
		}
	}
}
