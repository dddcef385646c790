package image

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// syclOperations are for the images of SYCL 1.2.1, which DPC++ keeps, and which follow OpenCL's rules.
func syclOperations() []operation {
	plain := []order{orderRGBA}
	all := []operation{
		{name: "read", orders: append(plain, orderSRGBA), check: readEveryTexel(readOnSYCL)},
		{name: "write", orders: plain, check: writeTexels(writeOnSYCL)},
		{name: "nearest", orders: plain, check: sampleWith(slices.DeleteFunc(samplers(false), sampler.takesIntegers), readOnSYCL, nil)},
		{name: "linear", orders: plain, takes: hasFloatColours, check: sampleWith(samplers(true), readOnSYCL, nil)},
	}
	for i := range all {
		all[i].spec, all[i].shapes, all[i].formats = "SYCL 1.2.1: Images, Image accessor and Samplers", []shape{shape2D}, syclFormats
		all[i].requires = func(o order, _ shape) ([]string, bool) {
			tags := []string{"aspect-ext_intel_legacy_image"}
			if o.isSRGB {
				tags = append(tags, "aspect-ext_oneapi_srgb", "sycl_ext_oneapi_srgb")
			}
			return tags, true
		}
	}
	return all
}

// syclFormats are those that OpenCL requires, since SYCL has no list.
func syclFormats(t *suites.T, o order, s shape) []format {
	return slices.DeleteFunc(cudaFormats(t, o, s), func(f format) bool { return f.dataType.encoding == signedNormalised })
}

// syclSettings gives the struct settings of images.cpp.
func (s subject) syclSettings(how sampler, points int) *suites.Buffer {
	flag := func(isSet bool) int { return map[bool]int{true: 1}[isSet] }
	var values []uint64
	for _, value := range []int{
		s.shape.size[0], s.shape.size[1], points,
		flag(s.format.order.isSRGB), slices.IndexFunc(dataTypes, func(d dataType) bool { return d.name == s.format.dataType.name }), s.format.dataType.colourKind(),
		flag(how != noSampler), flag(how.coordinates == normalised), flag(how.isLinear),
		slices.Index([]addressing{noAddressing, clampToEdge, clampToBorder, repeat, mirroredRepeat}, how.addressing),
	} {
		values = append(values, uint64(value))
	}
	return suites.ByValue(suites.Int32, values)
}

func readOnSYCL(s subject, p picture, how sampler, points []point) *suites.Buffer {
	colours := s.colours(len(points))
	s.t.Run("read_image", device.Range{}, s.syclSettings(how, len(points)), p.buffer(), how.encode(s.shape, points), colours)
	return colours
}

func writeOnSYCL(s subject, p picture, strokes []stroke) *suites.Buffer {
	positions, colours := s.encodeStrokes(strokes)
	texels := p.buffer()
	s.t.Run("write_image", device.Range{}, s.syclSettings(noSampler, len(strokes)), texels, positions, colours)
	return texels
}
