package image

import (
	"slices"

	"github.com/conformance/conformance/suites"
)

// subject is one format and shape under test.
type subject struct {
	t      *suites.T
	format format
	shape  shape
	limits precision
	// storedOnly is set where the components that the format does not store may be read as anything.
	storedOnly bool
}

// reader has a kernel read a picture at some points, and gives four components for each.
type reader func(s subject, p picture, how sampler, points []point) *suites.Buffer

// writer has a kernel store colours in a picture, and gives the image's memory.
type writer func(s subject, p picture, strokes []stroke) *suites.Buffer

// contents gives up infinities and NaNs on a device that has none.
func (s subject) contents(kind contents) contents {
	if s.t.Info.Has("finite-only-fp32") {
		return plainNumbers
	}
	return kind
}

// picture makes the contents of a whole image. Stream names its random numbers.
func (s subject) picture(stream string, kind contents) picture {
	return newPicture(s.format, s.shape, s.shape.size, s.contents(kind), s.t.Rand(stream))
}

func pointsAt(positions []triple) []point {
	points := make([]point, len(positions))
	for i, at := range positions {
		points[i] = point{float64(at[0]), float64(at[1]), float64(at[2])}
	}
	return points
}

// readEveryTexel checks the conversion of each value that the image holds.
func readEveryTexel(read reader) func(subject) {
	return func(s subject) {
		p, points := s.picture("texels", anyBits), pointsAt(slices.Collect(s.shape.size.positions()))
		compareColours(s.t, read(s, p, noSampler, points), p, noSampler, points, s.limits, s.storedOnly)
	}
}

// samplePoints is the number of reads with each sampler.
const samplePoints = 64

// sampleWith reads through each sampler in a sub-case of its own. Adjust may change the points, and may be nil.
func sampleWith(all []sampler, read reader, adjust func(shape, []point)) func(subject) {
	return func(s subject) {
		p := s.picture("texels", plainNumbers)
		for _, how := range all {
			s.t.Case(how.name(), func() {
				points := how.newPoints(s.shape, samplePoints, s.t.Rand("points"))
				if adjust != nil {
					adjust(s.shape, points)
				}
				compareColours(s.t, read(s, p, how, points), p, how, points, s.limits, s.storedOnly)
			})
		}
	}
}

// strokes stores a colour in six of every seven texels.
func (s subject) strokes() []stroke {
	colours := s.format.newColours(s.shape.size.count(), s.contents(anyBits), s.limits, s.t.Rand("colours"))
	var strokes []stroke
	for index := range s.shape.size.count() {
		if index%7 != 3 {
			strokes = append(strokes, stroke{s.shape.size.position(index), colours[len(strokes)]})
		}
	}
	return strokes
}

// encodeStrokes gives four numbers for each stroke's position, and four for its colour.
func (s subject) encodeStrokes(strokes []stroke) (positions, colours *suites.Buffer) {
	var all []triple
	var components []uint64
	for _, one := range strokes {
		all, components = append(all, one.at), append(components, one.colour[:]...)
	}
	return noSampler.encode(s.shape, pointsAt(all)), suites.In(s.format.dataType.colourType(), components)
}

func writeTexels(write writer) func(subject) {
	return func(s subject) {
		p, strokes := s.picture("texels", plainNumbers), s.strokes()
		compareStrokes(s.t, write(s, p, strokes), p, strokes, s.limits)
	}
}

// colours is room for the colours that a kernel reads at so many points.
func (s subject) colours(points int) *suites.Buffer {
	return suites.Out(s.format.dataType.colourType(), 4*points)
}
