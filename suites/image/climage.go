package image

import (
	"slices"

	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// clCalls is a script with the steps that tests of OpenCL's images share.
type clCalls struct{ clscript.Script }

func newCLCalls(t *suites.T) clCalls { return clCalls{clscript.New(t)} }

func (s shape) objectType() string {
	switch {
	case s.isOnBuffer && s.dimensions == 1:
		return "CL_MEM_OBJECT_IMAGE1D_BUFFER"
	case s.isArray:
		return []string{1: "CL_MEM_OBJECT_IMAGE1D_ARRAY", 2: "CL_MEM_OBJECT_IMAGE2D_ARRAY"}[s.dimensions]
	default:
		return []string{1: "CL_MEM_OBJECT_IMAGE1D", 2: "CL_MEM_OBJECT_IMAGE2D", 3: "CL_MEM_OBJECT_IMAGE3D"}[s.dimensions]
	}
}

// formatRoom is more than there are formats.
const formatRoom = 1024

// listFormats asks for the formats of a shape, as pairs of an order and a data type with zeros after them.
func (s clCalls) listFormats(flags string, of shape) (script.Operand, *suites.Buffer) {
	list := suites.In(suites.Uint32, make([]uint64, 2*formatRoom))
	pointer := s.Memory("formats", "cl_image_format", list)
	s.Call("clGetSupportedImageFormats", opencl.Context, flags, of.objectType(), formatRoom, pointer, nil)
	return pointer, list
}

// listed gives the formats that the device lists for some flags.
func listed(flags string) func(*suites.T, order, shape) []format {
	return func(t *suites.T, o order, of shape) []format {
		s := newCLCalls(t)
		_, list := s.listFormats(flags, of)
		s.Run()
		pairs := slices.Collect(slices.Chunk(list.Values(), 2))
		var formats []format
		for _, d := range dataTypes {
			wanted := []uint64{uint64(s.Constant(o.name)), uint64(s.Constant(d.name))}
			f, isValid := newFormat(o, d)
			if !isValid || !slices.ContainsFunc(pairs, func(pair []uint64) bool { return slices.Equal(pair, wanted) }) {
				continue
			}
			if o.isPadded && d.packed == nil && storesPadding(t, f) {
				f.words++
			}
			formats = append(formats, f)
		}
		return formats
	}
}

func storesPadding(t *suites.T, f format) bool {
	s := newCLCalls(t)
	image := s.createImage([]string{forReading}, f, shape2D.description(), nil)
	size := s.Number(aboutImage(image), "CL_IMAGE_ELEMENT_SIZE", suites.Uint64)
	s.Run()
	return int(size.At(0)) > f.texelSize()
}

func aboutImage(image script.Operand) clscript.Subject {
	return clscript.About("clGetImageInfo", image)
}

// description gives the members of a cl_image_desc, but for pitches and the buffer.
func (s shape) description() map[string]any {
	members := map[string]any{"image_type": s.objectType()}
	for axis := range s.dimensions {
		members[[]string{"image_width", "image_height", "image_depth"}[axis]] = s.size[axis]
	}
	if s.isArray {
		members["image_array_size"] = s.size[s.dimensions]
	}
	return members
}

func (s clCalls) imageFormat(orderName, typeName any) script.Operand {
	return s.Struct("format", opencl.ImageFormat, map[string]any{"image_channel_order": orderName, "image_channel_data_type": typeName})
}

func (s clCalls) createImage(flags []string, f format, description map[string]any, hostMemory any) script.Operand {
	return s.Object("image", "cl_mem", "clCreateImage", opencl.Context, flags, s.imageFormat(f.order.name, f.dataType.name),
		s.Struct("description", opencl.ImageDescription, description), hostMemory)
}

// pitches gives, in bytes, the distances between the rows and between the slices of a picture's memory, as the API
// counts them: the layers of a 1D array are slices, and an image with no slices has the pitch 0.
func (p picture) pitches() (row, slice int) {
	row = p.size[0] * p.texelSize()
	if p.shape.axes() == 3 || p.shape.isArray {
		slice = row * p.size[1]
	}
	if p.shape.isArray && p.shape.dimensions == 1 {
		slice = row
	}
	return row, slice
}

// image makes an image that holds a picture of the shape's own size.
func (s clCalls) image(flags string, p picture) script.Operand {
	if p.shape.isOnBuffer {
		image, _, _ := s.imageOnBuffer(flags, p)
		return image
	}
	return s.createImage([]string{flags, "CL_MEM_COPY_HOST_PTR"}, p.format, p.shape.description(), s.Memory("texels", "void", p.buffer()))
}

// imageOnBuffer also gives the buffer, and the picture as that holds it, with rows as long as the device needs.
func (s clCalls) imageOnBuffer(flags string, p picture) (image, buffer script.Operand, stored picture) {
	description := p.shape.description()
	stored = p
	if p.shape.dimensions == 2 {
		alignment := max(1, clscript.DeviceNumber(s.T, "CL_DEVICE_IMAGE_PITCH_ALIGNMENT", suites.Uint32))
		stored = p.within(triple{(p.size[0]/alignment + 1) * alignment, p.size[1], 1})
		description["image_row_pitch"], _ = stored.pitches()
	}
	buffer = s.Buffer(stored.buffer())
	description["buffer"] = buffer
	return s.createImage([]string{flags}, p.format, description, nil), buffer, stored
}

// within is the picture in the corner of larger memory, whose other words are poison.
func (p picture) within(size triple) picture {
	return p.blank(size).pasted(box{size: p.size}, p, triple{})
}

// blank is memory of a size that nothing was written to.
func (p picture) blank(size triple) picture {
	p.size, p.data = size, slices.Repeat([]uint64{suites.Poison(p.dataType.word)}, size.count()*p.words)
	return p
}

// readImage gives the memory that will hold the whole of an image that is laid out like a picture.
func (s clCalls) readImage(image script.Operand, like picture) *suites.Buffer {
	actual := like.room()
	s.Enqueue("clEnqueueReadImage", image, true, []int{0, 0, 0}, like.size[:], 0, 0, s.Memory("result", "void", actual))
	return actual
}

// expectImage asserts what an image holds, of which a box was to change.
func (s clCalls) expectImage(subCase string, image script.Operand, want picture, changed box) {
	s.expectMemory(subCase, s.readImage(image, want), want, changed)
}

func (s clCalls) expectMemory(subCase string, actual *suites.Buffer, want picture, changed box) {
	s.Check(subCase, func() { compareTexels(s.T, actual, want, changed) })
}
