package image

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
)

// unknownValue is no constant of the API.
const unknownValue = 0x7FFF0000

// The errors that a call may give. Versions of the specification differ on the one for a wrong size.
var (
	badSize      = []string{"CL_INVALID_IMAGE_SIZE", "CL_INVALID_IMAGE_DESCRIPTOR"}
	badFormat    = []string{"CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", "CL_IMAGE_FORMAT_NOT_SUPPORTED"}
	badValue     = []string{"CL_INVALID_VALUE"}
	badPointer   = []string{"CL_INVALID_HOST_PTR"}
	badOperation = []string{"CL_INVALID_OPERATION"}
)

// invalidCall ends with a call that must be refused.
type invalidCall struct {
	name   string
	errors []string
	calls  func(s clCalls)
}

var (
	firstTexel = []int{0, 0, 0}
	oneTexel   = []int{1, 1, 1}
	// lastColumn and twoColumns make a box that reaches one texel past the right edge of shape2D.
	lastColumn = []int{shape2D.size[0] - 1, 0, 0}
	twoColumns = []int{2, 1, 1}
)

var invalidCalls = []invalidCall{
	{"create/no-width", badSize, func(s clCalls) { s.createChanged("image_width", 0, nil) }},
	{"create/no-height", badSize, func(s clCalls) { s.createChanged("image_height", 0, nil) }},
	{"create/pitch-without-memory", badSize, func(s clCalls) { s.createChanged("image_row_pitch", 128, nil) }},
	{"create/short-pitch", badSize, func(s clCalls) { s.createChanged("image_row_pitch", 4, s.scratch()) }},
	{"create/unknown-type", []string{"CL_INVALID_IMAGE_DESCRIPTOR"}, func(s clCalls) { s.createChanged("image_type", unknownValue, nil) }},
	{"create/null-format", badFormat[:1], func(s clCalls) { s.createWithFormat(nil) }},
	{"create/unknown-order", badFormat, func(s clCalls) { s.createWithFormat(s.imageFormat(unknownValue, typeUnorm8.name)) }},
	{"create/unknown-data-type", badFormat, func(s clCalls) { s.createWithFormat(s.imageFormat(orderRGBA.name, unknownValue)) }},
	{"create/packed-with-one-channel", badFormat, func(s clCalls) { s.createWithFormat(s.imageFormat(orderR.name, "CL_UNORM_SHORT_565")) }},
	{"create/flag-without-memory", badPointer, func(s clCalls) { s.createFlagged(nil, "CL_MEM_COPY_HOST_PTR") }},
	{"create/memory-without-flag", badPointer, func(s clCalls) { s.createFlagged(s.scratch(), forEither) }},
	{"create/contrary-flags", badValue, func(s clCalls) { s.createFlagged(nil, forReading, forWriting) }},
	{"create/more-access-than-buffer", badValue, func(s clCalls) { s.createOnBuffer(forReading, 4096) }},
	{"create/short-buffer", append(badValue, badSize...), func(s clCalls) { s.createOnBuffer(forEither, 16) }},

	{"read/past-edge", badValue, func(s clCalls) { s.readBox(s.emptyImage(shape2D), lastColumn, twoColumns) }},
	{"read/empty-region", badValue, func(s clCalls) { s.readBox(s.emptyImage(shape2D), firstTexel, []int{0, 1, 1}) }},
	{"read/slice-of-2d", badValue, func(s clCalls) { s.readBox(s.emptyImage(shape2D), []int{0, 0, 1}, oneTexel) }},
	{"read/row-of-1d", badValue, func(s clCalls) { s.readBox(s.emptyImage(shape1D), []int{0, 1, 0}, oneTexel) }},
	{"read/past-last-layer", badValue, func(s clCalls) { s.readBox(s.emptyImage(shape2DArray), []int{0, 0, shape2DArray.size[2]}, oneTexel) }},
	{"read/buffer", []string{"CL_INVALID_MEM_OBJECT"}, func(s clCalls) { s.readBox(s.smallBuffer(), firstTexel, oneTexel) }},
	{"read/no-host-access", badOperation, func(s clCalls) { s.readBox(s.createFlagged(nil, "CL_MEM_HOST_WRITE_ONLY"), firstTexel, oneTexel) }},
	{"write/past-edge", badValue, func(s clCalls) { s.writeBox(s.emptyImage(shape2D), lastColumn, twoColumns) }},
	{"write/no-host-access", badOperation, func(s clCalls) { s.writeBox(s.createFlagged(nil, "CL_MEM_HOST_READ_ONLY"), firstTexel, oneTexel) }},
	{"fill/past-edge", badValue, func(s clCalls) {
		s.Enqueue("clEnqueueFillImage", s.emptyImage(shape2D), s.scratch(), lastColumn, twoColumns)
	}},
	{"fill/null-colour", badValue, func(s clCalls) { s.Enqueue("clEnqueueFillImage", s.emptyImage(shape2D), nil, firstTexel, oneTexel) }},
	{"map/past-edge", badValue, func(s clCalls) { s.mapBox(s.emptyImage(shape2D), lastColumn, twoColumns, []int{0}) }},
	{"map/null-pitch", badValue, func(s clCalls) { s.mapBox(s.emptyImage(shape2D), firstTexel, oneTexel, nil) }},
	{"map/no-host-access", badOperation, func(s clCalls) {
		s.mapBox(s.createFlagged(nil, "CL_MEM_HOST_NO_ACCESS"), firstTexel, oneTexel, []int{0})
	}},

	{"copy/past-edge", badValue, func(s clCalls) {
		s.Enqueue("clEnqueueCopyImage", s.emptyImage(shape2D), s.emptyImage(shape2D), firstTexel, lastColumn, twoColumns)
	}},
	{"copy/overlap", []string{"CL_MEM_COPY_OVERLAP"}, func(s clCalls) {
		image := s.emptyImage(shape2D)
		s.Enqueue("clEnqueueCopyImage", image, image, firstTexel, []int{1, 1, 0}, []int{2, 2, 1})
	}},
	{"copy/other-format", []string{"CL_IMAGE_FORMAT_MISMATCH"}, func(s clCalls) {
		other := s.createWithFormat(s.imageFormat(orderRGBA.name, typeUnorm8.name))
		s.Enqueue("clEnqueueCopyImage", s.emptyImage(shape2D), other, firstTexel, firstTexel, oneTexel)
	}},
	{"copy/to-short-buffer", badValue, func(s clCalls) {
		s.Enqueue("clEnqueueCopyImageToBuffer", s.emptyImage(shape2D), s.smallBuffer(), firstTexel, twoColumns, smallBytes-4)
	}},
	{"copy/from-short-buffer", badValue, func(s clCalls) {
		s.Enqueue("clEnqueueCopyBufferToImage", s.smallBuffer(), s.emptyImage(shape2D), smallBytes-4, firstTexel, twoColumns)
	}},

	{"query/unknown-name", badValue, func(s clCalls) { s.Ask(aboutImage(s.emptyImage(shape2D)), unknownValue, 8, s.scratch(), nil) }},
	{"query/short-room", badValue, func(s clCalls) { s.Ask(aboutImage(s.emptyImage(shape2D)), "CL_IMAGE_WIDTH", 2, s.scratch(), nil) }},
	{"query/buffer", []string{"CL_INVALID_MEM_OBJECT"}, func(s clCalls) { s.Ask(aboutImage(s.smallBuffer()), "CL_IMAGE_WIDTH", 8, s.scratch(), nil) }},
	{"formats/unknown-type", badValue, func(s clCalls) {
		s.Call("clGetSupportedImageFormats", opencl.Context, forEither, unknownValue, 0, nil, s.Declare("count", "cl_uint").Address())
	}},
	{"sampler/unknown-addressing", badValue, func(s clCalls) {
		s.Object("sampler", "cl_sampler", "clCreateSampler", opencl.Context, true, unknownValue, "CL_FILTER_NEAREST")
	}},
	{"sampler/unknown-filter", badValue, func(s clCalls) {
		s.Object("sampler", "cl_sampler", "clCreateSampler", opencl.Context, true, "CL_ADDRESS_CLAMP", unknownValue)
	}},
	{"argument/write-only-image", []string{"CL_INVALID_ARG_VALUE"}, func(s clCalls) { s.SetArg(s.shiftKernel(), 0, s.createFlagged(nil, forWriting)) }},
	{"argument/read-only-image", []string{"CL_INVALID_ARG_VALUE"}, func(s clCalls) { s.SetArg(s.shiftKernel(), 2, s.createFlagged(nil, forReading)) }},
}

// invalidScenarios has a test for each call, since a driver that does not check an argument may well crash on it.
func invalidScenarios() []scenario {
	var all []scenario
	for _, invalid := range invalidCalls {
		all = append(all, scenario{id: "invalid/" + invalid.name, spec: imageObjects, body: func(t *suites.T) {
			s := newCLCalls(t)
			invalid.calls(s)
			s.ExpectStatus("error", invalid.errors...)
			s.Run()
		}})
	}
	return all
}

// scratch is host memory that is enough for any of these calls.
func (s clCalls) scratch() script.Operand {
	return s.Memory("scratch", "void", suites.Out(suites.Uint8, 4096))
}

const smallBytes = 64

func (s clCalls) smallBuffer() script.Operand { return s.Buffer(suites.Out(suites.Uint8, smallBytes)) }

// createChanged makes a 2D image with one member of its description changed.
func (s clCalls) createChanged(member string, value int, hostMemory any) {
	description, flags := shape2D.description(), []string{forEither}
	description[member] = value
	if hostMemory != nil {
		flags = append(flags, "CL_MEM_COPY_HOST_PTR")
	}
	s.createImage(flags, plainFormat, description, hostMemory)
}

func (s clCalls) createWithFormat(imageFormat any) script.Operand {
	return s.Object("image", "cl_mem", "clCreateImage", opencl.Context, forEither, imageFormat, s.Struct("description", opencl.ImageDescription, shape2D.description()), nil)
}

func (s clCalls) createFlagged(hostMemory any, flags ...string) script.Operand {
	return s.createImage(flags, plainFormat, shape2D.description(), hostMemory)
}

func (s clCalls) createOnBuffer(bufferFlags string, size int) {
	description := shape1DBuffer.description()
	description["buffer"] = s.Object("buffer", "cl_mem", "clCreateBuffer", opencl.Context, bufferFlags, size, nil)
	s.createImage([]string{forEither}, plainFormat, description, nil)
}

func (s clCalls) readBox(image script.Operand, origin, size []int) {
	s.Enqueue("clEnqueueReadImage", image, true, origin, size, 0, 0, s.scratch())
}

func (s clCalls) writeBox(image script.Operand, origin, size []int) {
	s.Enqueue("clEnqueueWriteImage", image, true, origin, size, 0, 0, s.scratch())
}

func (s clCalls) mapBox(image script.Operand, origin, size []int, rowPitch any) {
	s.Create("mapped", "void *", "clEnqueueMapImage", opencl.Queue, image, true, "CL_MAP_READ", origin, size, rowPitch, nil, 0, nil, nil)
}

func (s clCalls) shiftKernel() script.Operand {
	s.T.UseProgram(kernels.Source(device.OpenCL, "several", nil))
	s.Program = s.T.Program()
	return s.Kernel(script.Built, "shift_both")
}
