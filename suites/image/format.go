package image

import (
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// order says which parts of a colour a texel stores. Formats have OpenCL's names on every runtime.
type order struct {
	name string
	// channels has a letter for each, in the order of memory: r, g, b or a, i for
	// intensity, l for luminance, and x for one that is ignored. A depth is r.
	channels string
	isSRGB   bool
	// isPadded is set where drivers differ on whether a last, ignored channel takes up memory.
	isPadded bool
}

var (
	orderR     = order{name: "CL_R", channels: "r"}
	orderRG    = order{name: "CL_RG", channels: "rg"}
	orderRGBA  = order{name: "CL_RGBA", channels: "rgba"}
	orderSRGBA = order{name: "CL_sRGBA", channels: "rgba", isSRGB: true}
	orderBGRA  = order{name: "CL_BGRA", channels: "bgra"}
	orderSBGRA = order{name: "CL_sBGRA", channels: "bgra", isSRGB: true}
	orderDepth = order{name: "CL_DEPTH", channels: "r"}

	orders = []order{
		orderR, orderRG, orderRGBA, orderSRGBA, orderBGRA, orderSBGRA, orderDepth,
		{name: "CL_A", channels: "a"},
		{name: "CL_RA", channels: "ra"},
		{name: "CL_RGB", channels: "rgb"},
		{name: "CL_ARGB", channels: "argb"},
		{name: "CL_ABGR", channels: "abgr"},
		{name: "CL_INTENSITY", channels: "i"},
		{name: "CL_LUMINANCE", channels: "l"},
		{name: "CL_Rx", channels: "r", isPadded: true},
		{name: "CL_RGx", channels: "rg", isPadded: true},
		{name: "CL_RGBx", channels: "rgb", isPadded: true},
		{name: "CL_sRGB", channels: "rgb", isSRGB: true},
		{name: "CL_sRGBx", channels: "rgb", isSRGB: true, isPadded: true},
	}
)

// alpha is the index of a colour's last component.
const alpha = 3

// components gives the parts of a colour that each kind of channel stands for. A write takes the first.
var components = map[byte][]int{'r': {0}, 'g': {1}, 'b': {2}, 'a': {alpha}, 'i': {0, 1, 2, alpha}, 'l': {0, 1, 2}}

// hasOpaqueBorder reports whether the border colour's alpha is 1. The rest of that colour is always 0.
func (o order) hasOpaqueBorder() bool { return !o.isPadded && !strings.ContainsAny(o.channels, "ai") }

// encoding is what the bits of a channel mean.
type encoding int

const (
	unsignedNormalised encoding = iota
	signedNormalised
	signedInteger
	unsignedInteger
	floating
)

// dataType is the type of a format's channels.
type dataType struct {
	name     string
	encoding encoding
	// word is the unit of memory: one channel, or a whole texel if the type is packed.
	word suites.Type
	// packed gives the bits of each channel, from the most significant on. Those above them are ignored.
	packed []int
}

var (
	typeUnorm8 = dataType{name: "CL_UNORM_INT8", encoding: unsignedNormalised, word: suites.Uint8}
	typeUint8  = dataType{name: "CL_UNSIGNED_INT8", encoding: unsignedInteger, word: suites.Uint8}

	dataTypes = []dataType{
		typeUnorm8,
		{name: "CL_UNORM_INT16", encoding: unsignedNormalised, word: suites.Uint16},
		{name: "CL_SNORM_INT8", encoding: signedNormalised, word: suites.Int8},
		{name: "CL_SNORM_INT16", encoding: signedNormalised, word: suites.Int16},
		{name: "CL_SIGNED_INT8", encoding: signedInteger, word: suites.Int8},
		{name: "CL_SIGNED_INT16", encoding: signedInteger, word: suites.Int16},
		{name: "CL_SIGNED_INT32", encoding: signedInteger, word: suites.Int32},
		typeUint8,
		{name: "CL_UNSIGNED_INT16", encoding: unsignedInteger, word: suites.Uint16},
		{name: "CL_UNSIGNED_INT32", encoding: unsignedInteger, word: suites.Uint32},
		{name: "CL_HALF_FLOAT", encoding: floating, word: suites.Half},
		{name: "CL_FLOAT", encoding: floating, word: suites.Float},
		{name: "CL_UNORM_SHORT_565", encoding: unsignedNormalised, word: suites.Uint16, packed: []int{5, 6, 5}},
		{name: "CL_UNORM_SHORT_555", encoding: unsignedNormalised, word: suites.Uint16, packed: []int{5, 5, 5}},
		{name: "CL_UNORM_INT_101010", encoding: unsignedNormalised, word: suites.Uint32, packed: []int{10, 10, 10}},
		{name: "CL_UNORM_INT_101010_2", encoding: unsignedNormalised, word: suites.Uint32, packed: []int{10, 10, 10, 2}},
	}
)

// colourType is the type of a colour's components in a kernel.
func (d dataType) colourType() suites.Type {
	switch d.encoding {
	case signedInteger:
		return suites.Int32
	case unsignedInteger:
		return suites.Uint32
	default:
		return suites.Float
	}
}

// colourKind tells a kernel which of its three functions to call: 0 for floats, 1 for signed and 2 for unsigned integers.
func (d dataType) colourKind() int {
	return slices.Index([]suites.Type{suites.Float, suites.Int32, suites.Uint32}, d.colourType())
}

// format is the layout of a texel.
type format struct {
	order    order
	dataType dataType
	// words is the length of a texel.
	words    int
	channels []channel
}

// channel is a run of bits in one word of a texel.
type channel struct {
	components        []int
	word, shift, bits int
	encoding          encoding
	// storage is the word's type, which is the channel's own unless it is packed.
	storage suites.Type
	isSRGB  bool
}

// newFormat reports false for a packed type with the wrong number of channels.
func newFormat(o order, d dataType) (format, bool) {
	if d.packed != nil && len(d.packed) != len(o.channels) {
		return format{}, false
	}
	f := format{order: o, dataType: d}
	for i, letter := range []byte(o.channels) {
		c := channel{components: components[letter], word: i, bits: d.word.Bits(), encoding: d.encoding, storage: d.word, isSRGB: o.isSRGB && letter != 'a'}
		if d.packed != nil {
			c.word, c.bits = 0, d.packed[i]
			for _, below := range d.packed[i+1:] {
				c.shift += below
			}
		}
		f.channels, f.words = append(f.channels, c), c.word+1
	}
	return f, true
}

func (f format) texelSize() int { return f.words * f.dataType.word.Size() }

func (c channel) mask() uint64 { return 1<<c.bits - 1 }

// of takes the channel's bits out of a texel.
func (c channel) of(texel []uint64) uint64 { return texel[c.word] >> c.shift & c.mask() }

// unchanged wants a word of a texel to keep the bits that belong to a channel.
func (f format) unchanged(texel []uint64, word int) suites.Want {
	var mask uint64
	for _, c := range f.channels {
		if c.word == word {
			mask |= c.mask() << c.shift
		}
	}
	return number.Masked(texel[word], mask)
}
