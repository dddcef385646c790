package image

import (
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/suites"
)

// triple is a position or a size in texels. An array's layers lie along the axis after its last.
type triple [3]int

func (size triple) count() int { return size[0] * size[1] * size[2] }

func (size triple) plus(other triple) triple {
	return triple{size[0] + other[0], size[1] + other[1], size[2] + other[2]}
}

// index is where a position lies in memory of this size.
func (size triple) index(at triple) int { return at[0] + size[0]*(at[1]+size[1]*at[2]) }

// position is the inverse of index.
func (size triple) position(index int) triple {
	return triple{index % size[0], index / size[0] % size[1], index / size[0] / size[1]}
}

// positions lists every position within a size, in the order of memory.
func (size triple) positions() iter.Seq[triple] {
	return func(yield func(triple) bool) {
		for index := range size.count() {
			if !yield(size.position(index)) {
				return
			}
		}
	}
}

// box is a part of an image.
type box struct{ origin, size triple }

// shape is a type of image.
type shape struct {
	name string
	// dimensions does not count an array's layers.
	dimensions int
	isArray    bool
	// isOnBuffer is set where the image's memory is a buffer's.
	isOnBuffer bool
	// size is odd, differs along each axis, and has room for every value of 8 bits.
	size triple
}

var (
	shape1D       = shape{name: "1d", dimensions: 1, size: triple{259, 1, 1}}
	shape1DBuffer = shape{name: "1d-buffer", dimensions: 1, isOnBuffer: true, size: triple{259, 1, 1}}
	shape1DArray  = shape{name: "1d-array", dimensions: 1, isArray: true, size: triple{53, 5, 1}}
	shape2D       = shape{name: "2d", dimensions: 2, size: triple{21, 13, 1}}
	shape2DBuffer = shape{name: "2d-buffer", dimensions: 2, isOnBuffer: true, size: triple{21, 13, 1}}
	shape2DArray  = shape{name: "2d-array", dimensions: 2, isArray: true, size: triple{9, 7, 5}}
	shape3D       = shape{name: "3d", dimensions: 3, size: triple{9, 7, 5}}
	// shapeLarge has room for every value of 16 bits.
	shapeLarge = shape{name: "2d-large", dimensions: 2, size: triple{259, 255, 1}}

	shapes = []shape{shape1D, shape1DBuffer, shape1DArray, shape2D, shape2DBuffer, shape2DArray, shape3D}
)

// axes counts an array's layers too.
func (s shape) axes() int {
	if s.isArray {
		return s.dimensions + 1
	}
	return s.dimensions
}

// inner is a box that touches no side of the image, and whose corner lies at offset along each axis.
func (s shape) inner(offset int) box {
	inside := box{size: triple{1, 1, 1}}
	for axis := range s.axes() {
		inside.origin[axis], inside.size[axis] = offset, s.size[axis]-3
	}
	return inside
}

// picture is the contents of an image.
type picture struct {
	format
	shape shape
	// size is that of the memory, which may have more than the shape's rows and columns.
	size triple
	data []uint64
}

func (p picture) texel(at triple) []uint64 { return p.data[p.size.index(at)*p.words:][:p.words] }

// buffer is a copy of the memory.
func (p picture) buffer() *suites.Buffer { return suites.InOut(p.dataType.word, p.data) }

// room is unwritten memory of the same size.
func (p picture) room() *suites.Buffer { return suites.Out(p.dataType.word, len(p.data)) }

// pasted is a copy of p in which a box holds the texels of source from a corner on.
func (p picture) pasted(into box, source picture, corner triple) picture {
	p.data = slices.Clone(p.data)
	for at := range into.size.positions() {
		copy(p.texel(into.origin.plus(at)), source.texel(corner.plus(at)))
	}
	return p
}

// contents says what a picture may hold.
type contents int

const (
	// anyBits takes in extremes, denormals, infinities and NaNs.
	anyBits contents = iota
	// plainNumbers are moderate, and are the only bits for their values, so that a copy or a blend of them is defined.
	plainNumbers
)

// newPicture fills memory of a size. A channel of 16 bits or fewer takes every value before it repeats one.
func newPicture(f format, s shape, size triple, kind contents, random *rand.Rand) picture {
	p := picture{format: f, shape: s, size: size, data: make([]uint64, size.count()*f.words)}
	if f.order == orderDepth && f.dataType.encoding == floating {
		kind = plainNumbers
	}
	for _, c := range f.channels {
		next, stride := random.Uint64(), random.Uint64()|1
		extremes := c.extremes()
		for index := range size.count() {
			next += stride
			bits := next & c.mask()
			switch {
			case kind == plainNumbers:
				bits = c.plain(bits)
			case c.bits > 8 && index < len(extremes):
				bits = extremes[(index+c.word)%len(extremes)]
			}
			p.data[index*f.words+c.word] |= bits << c.shift
		}
	}
	return p
}

func (c channel) extremes() []uint64 {
	top := uint64(1) << (c.bits - 1)
	values := []uint64{0, 1, top - 1, top, top + 1, c.mask() - 1, c.mask()}
	if c.encoding == floating {
		infinity := c.storage.FromFloat(math.Inf(1))
		values = append(values, infinity, infinity|top, infinity-1, 1<<c.storage.FractionBits(), c.storage.FromFloat(1))
	}
	return values
}

// plain maps any bits to those of a plain number.
func (c channel) plain(bits uint64) uint64 {
	switch {
	case c.encoding == floating:
		return c.storage.FromFloat(float64(bits%1021+1) / 1024)
	case c.encoding == signedNormalised && bits == c.storage.SignBit():
		return bits + 1
	default:
		return bits
	}
}
