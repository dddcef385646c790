package image

import (
	"slices"

	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// viewScenarios are for images whose memory is a part of a buffer, or another image's.
func viewScenarios() []scenario {
	all := []scenario{{id: "view/sub-buffer", spec: imageObjects, body: imageOnSubBuffer}}
	for _, pair := range [][2]order{{orderSRGBA, orderRGBA}, {orderRGBA, orderSRGBA}, {orderSBGRA, orderBGRA}, {orderBGRA, orderSBGRA}, {orderDepth, orderR}} {
		needs := []string{"opencl-2.0"}
		if pair[0] == orderDepth {
			needs = append(needs, hasDepthImages)
		}
		all = append(all, scenario{id: "view/" + pair[0].name + "/" + pair[1].name, spec: imageObjects, requires: needs, body: imageOnImage(pair[0], pair[1])})
	}
	return all
}

// imageOnSubBuffer has a kernel write to an image that starts within a buffer, and reads the whole of that buffer.
func imageOnSubBuffer(t *suites.T) {
	s := plainSubject(t, shape1DBuffer)
	before := clscript.DeviceNumber(t, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", suites.Uint32) / 8
	texelSize, width := s.format.texelSize(), s.shape.size[0]
	whole, strokes := s.other(triple{before + width + 1, 1, 1}), s.strokes()

	calls, kernel := s.withKernel("write", s.view())
	buffer, description := calls.Buffer(whole.buffer()), s.shape.description()
	description["buffer"] = calls.Object("sub_buffer", "cl_mem", "clCreateSubBuffer", buffer, forEither,
		"CL_BUFFER_CREATE_TYPE_REGION", []int{before * texelSize, width * texelSize})
	positions, colours := s.encodeStrokes(strokes)
	image := calls.createImage([]string{forEither}, s.format, description, nil)
	calls.Launch(kernel, len(strokes), image, calls.Buffer(positions), calls.Buffer(colours), s.format.dataType.colourKind())
	actual := whole.room()
	calls.Read(buffer, actual)
	calls.Run()

	for i := range strokes {
		strokes[i].at[0] += before
	}
	compareStrokes(t, actual, whole, strokes, s.limits)
}

// imageOnImage has a kernel read, in one order, what the host has since written to an image of another.
func imageOnImage(viewed, stored order) func(*suites.T) {
	return func(t *suites.T) {
		storable := listed(forReading)(t, stored, shape2D)
		op := operation{
			formats: listed(forReading),
			takes: func(f format) bool {
				return slices.ContainsFunc(storable, func(other format) bool { return other.dataType.name == f.dataType.name })
			},
			check: readEveryTexel(func(s subject, p picture, how sampler, points []point) *suites.Buffer {
				calls, kernel := s.withKernel("read", s.view())
				storedFormat, _ := newFormat(stored, p.dataType)
				parent, description := calls.createImage([]string{forReading}, storedFormat, shape2D.description(), nil), shape2D.description()
				description["buffer"] = parent
				view := calls.createImage([]string{forReading}, p.format, description, nil)
				calls.Enqueue("clEnqueueWriteImage", parent, true, firstTexel, p.size[:], 0, 0, calls.Memory("texels", "void", p.buffer()))
				return s.readColours(calls, kernel, view, how, points)
			}),
		}
		op.run(t, viewed, shape2D)
	}
}
