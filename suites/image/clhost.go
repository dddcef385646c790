package image

import (
	"slices"

	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// padded is a size with room after each row, and after each slice if there are any.
func (s shape) padded(size triple) triple {
	size[0] += 3
	if s.axes() == 3 {
		size[1] += 2
	}
	return size
}

// other makes more texels of the subject's format, in memory of a size.
func (s subject) other(size triple) picture {
	return newPicture(s.format, s.shape, size, plainNumbers, s.t.Rand("other texels"))
}

func queryOnHost(s subject) {
	calls, p := newCLCalls(s.t), s.picture("texels", plainNumbers)
	var image script.Operand
	var buffer any
	if s.shape.isOnBuffer {
		image, buffer, p = calls.imageOnBuffer(forEither, p)
	} else {
		p = p.within(s.shape.padded(p.size))
		image = calls.imageOnHostMemory("CL_MEM_USE_HOST_PTR", p, calls.Memory("texels", "void", p.buffer()))
	}
	description := s.shape.description()
	row, slice := p.pitches()
	expect := func(name string, want any) {
		if want == nil {
			want = 0
		}
		calls.ExpectNumber(name, aboutImage(image), name, suites.Uint64, want)
	}
	expect("CL_IMAGE_ELEMENT_SIZE", p.texelSize())
	expect("CL_IMAGE_WIDTH", description["image_width"])
	expect("CL_IMAGE_HEIGHT", description["image_height"])
	expect("CL_IMAGE_DEPTH", description["image_depth"])
	expect("CL_IMAGE_ARRAY_SIZE", description["image_array_size"])
	expect("CL_IMAGE_ROW_PITCH", row)
	expect("CL_IMAGE_SLICE_PITCH", slice)
	// The two members of the answer are read as one number.
	expect("CL_IMAGE_FORMAT", int(calls.Constant(p.order.name)|calls.Constant(p.dataType.name)<<32))
	calls.ExpectNumber("CL_IMAGE_NUM_MIP_LEVELS", aboutImage(image), "CL_IMAGE_NUM_MIP_LEVELS", suites.Uint32, 0)
	calls.ExpectNumber("CL_IMAGE_NUM_SAMPLES", aboutImage(image), "CL_IMAGE_NUM_SAMPLES", suites.Uint32, 0)
	calls.ExpectHandle("CL_IMAGE_BUFFER", aboutImage(image), "CL_IMAGE_BUFFER", buffer)
	aboutObject := clscript.About("clGetMemObjectInfo", image)
	calls.ExpectNumber("CL_MEM_TYPE", aboutObject, "CL_MEM_TYPE", suites.Uint32, s.shape.objectType())
	calls.ExpectHandle("CL_MEM_ASSOCIATED_MEMOBJECT", aboutObject, "CL_MEM_ASSOCIATED_MEMOBJECT", buffer)
	calls.Run()
}

// imageOnHostMemory makes an image from memory that is laid out like a picture with padding.
func (s clCalls) imageOnHostMemory(flag string, like picture, memory script.Operand) script.Operand {
	description := like.shape.description()
	description["image_row_pitch"], description["image_slice_pitch"] = like.pitches()
	return s.createImage([]string{forEither, flag}, like.format, description, memory)
}

// transfer writes and reads a box through host memory with padding.
func transfer(s subject) {
	calls, p, whole := newCLCalls(s.t), s.picture("texels", plainNumbers), box{size: s.shape.size}
	image := calls.image(forEither, p)
	calls.expectImage("created", image, p, whole)

	part := s.shape.inner(1)
	source := s.other(s.shape.padded(part.size))
	row, slice := source.pitches()
	read := source.room()
	calls.Enqueue("clEnqueueReadImage", image, true, part.origin[:], part.size[:], row, slice, calls.Memory("result", "void", read))
	calls.expectMemory("read", read, p.blank(source.size).pasted(box{size: part.size}, p, part.origin), box{size: part.size})

	calls.Enqueue("clEnqueueWriteImage", image, false, part.origin[:], part.size[:], row, slice, calls.Memory("source", "void", source.buffer()))
	calls.expectImage("written", image, p.pasted(part, source, triple{}), part)

	// With pitches of 0, rows are as long as the box's.
	tight, second := s.other(part.size), calls.image(forEither, p)
	calls.Enqueue("clEnqueueWriteImage", second, true, part.origin[:], part.size[:], 0, 0, calls.Memory("source", "void", tight.buffer()))
	calls.expectImage("written-without-pitches", second, p.pasted(part, tight, triple{}), part)

	if !s.shape.isOnBuffer {
		padded := p.within(s.shape.padded(p.size))
		calls.expectImage("created-with-pitches", calls.imageOnHostMemory("CL_MEM_COPY_HOST_PTR", padded, calls.Memory("texels", "void", padded.buffer())), p, whole)
	}
	calls.Run()
}

// randomFills is the number of random colours that are tried on each format.
const randomFills = 8

// fill stores a random colour in a box, and then each other colour in one texel.
func fill(s subject) {
	calls, p := newCLCalls(s.t), s.picture("texels", plainNumbers)
	image := calls.image(forEither, p)
	colours := s.format.newColours(randomFills, s.contents(anyBits), s.limits, s.t.Rand("colours"))
	slices.Reverse(colours)
	var strokes []stroke
	for i, stored := range colours {
		part := s.shape.inner(1)
		if i > 0 {
			part = box{p.size.position(i * p.size.count() / len(colours)), triple{1, 1, 1}}
		}
		pattern := calls.Memory("colour", "void", suites.In(s.format.dataType.colourType(), stored[:]))
		calls.Enqueue("clEnqueueFillImage", image, pattern, part.origin[:], part.size[:])
		for at := range part.size.positions() {
			strokes = append(strokes, stroke{part.origin.plus(at), stored})
		}
	}
	actual := calls.readImage(image, p)
	calls.Run()
	compareStrokes(s.t, actual, p, strokes, s.limits)
}

// copyTexels has a script for each kind of copy, so that the refusal of one hides no other.
func copyTexels(s subject) {
	p, source := s.picture("texels", plainNumbers), s.other(s.shape.size)
	from, to := s.shape.inner(1), s.shape.inner(2)
	try := func(subCase string, write func(calls clCalls, image script.Operand)) {
		s.t.Case(subCase, func() {
			calls := newCLCalls(s.t)
			write(calls, calls.image(forEither, p))
			calls.Run()
		})
	}
	try("image-to-image", func(calls clCalls, image script.Operand) {
		calls.Enqueue("clEnqueueCopyImage", calls.image(forEither, source), image, from.origin[:], to.origin[:], to.size[:])
		calls.expectImage("texels", image, p.pasted(to, source, from.origin), to)
	})
	try("within-image", func(calls clCalls, image script.Operand) {
		// The boxes share no column.
		right := to
		right.origin[0], right.size[0] = 5, 3
		calls.Enqueue("clEnqueueCopyImage", image, image, from.origin[:], right.origin[:], right.size[:])
		calls.expectImage("texels", image, p.pasted(right, p, from.origin), right)
	})

	// A buffer has the box between two runs of texels that must not change.
	const margin = 4
	run := box{triple{margin, 0, 0}, triple{from.size.count(), 1, 1}}
	line := s.other(triple{from.size.count() + 2*margin, 1, 1})
	try("image-to-buffer", func(calls clCalls, image script.Operand) {
		buffer, actual := calls.Buffer(line.buffer()), line.room()
		calls.Enqueue("clEnqueueCopyImageToBuffer", image, buffer, from.origin[:], from.size[:], margin*p.texelSize())
		calls.Read(buffer, actual)
		calls.expectMemory("texels", actual, line.pasted(run, p.cut(from, run.size), triple{}), run)
	})
	try("buffer-to-image", func(calls clCalls, image script.Operand) {
		calls.Enqueue("clEnqueueCopyBufferToImage", calls.Buffer(line.buffer()), image, margin*p.texelSize(), to.origin[:], to.size[:])
		calls.expectImage("texels", image, p.pasted(to, line.cut(run, to.size), triple{}), to)
	})
}

// cut gives the texels of a box, laid out anew in a size that has as many.
func (p picture) cut(part box, size triple) picture {
	piece := p.blank(part.size).pasted(box{size: part.size}, p, part.origin)
	piece.size = size
	return piece
}

// mapping is a mapped box of an image.
type mapping struct {
	pointer script.Operand
	rows    script.Rows
}

func (s clCalls) mapImage(image script.Operand, of shape, flag string, part box) mapping {
	var m mapping
	slicePitch := suites.Out(suites.Uint64, 1)
	row, slice := s.Memory("row_pitch", "size_t", suites.Out(suites.Uint64, 1)), s.Memory("slice_pitch", "size_t", slicePitch)
	m.pointer = s.Create("mapped", "void *", "clEnqueueMapImage", opencl.Queue, image, true, flag, part.origin[:], part.size[:], row, slice, 0, nil, nil)
	m.rows = script.Rows{Start: m.pointer, RowPitch: row.At(0), SlicePitch: slice.At(0)}
	switch {
	case of.isArray && of.dimensions == 1:
		m.rows.RowPitch = slice.At(0)
	case of.axes() < 3:
		s.ExpectValue("slice-pitch", "the slice pitch of an image with no slices", slicePitch, suites.Exactly(0))
	}
	return m
}

// rowsOf is host memory that is laid out like a picture.
func (s clCalls) rowsOf(like picture, memory *suites.Buffer) script.Rows {
	row := like.size[0] * like.texelSize()
	return script.Rows{Start: s.Memory("rows", "void", memory), RowPitch: row, SlicePitch: row * like.size[1]}
}

func (s clCalls) expectMapped(subCase string, m mapping, want picture, part box) {
	seen := want.blank(part.size)
	actual := seen.room()
	s.CopyRows(s.rowsOf(seen, actual), m.rows, part.size[0]*want.texelSize(), part.size[1], part.size[2])
	s.expectMemory(subCase, actual, seen.pasted(box{size: part.size}, want, part.origin), box{size: part.size})
}

func mapTexels(s subject) {
	calls, p, part := newCLCalls(s.t), s.picture("texels", plainNumbers), s.shape.inner(1)
	image := calls.image(forEither, p)
	read := calls.mapImage(image, s.shape, "CL_MAP_READ", part)
	calls.expectMapped("read", read, p, part)
	calls.Enqueue("clEnqueueUnmapMemObject", image, read.pointer)

	source := s.other(part.size)
	for _, flag := range []string{"CL_MAP_WRITE", "CL_MAP_WRITE_INVALIDATE_REGION"} {
		image = calls.image(forEither, p)
		written := calls.mapImage(image, s.shape, flag, part)
		calls.CopyRows(written.rows, calls.rowsOf(source, source.buffer()), part.size[0]*p.texelSize(), part.size[1], part.size[2])
		calls.Enqueue("clEnqueueUnmapMemObject", image, written.pointer)
		calls.expectImage(flag, image, p.pasted(part, source, triple{}), part)
	}
	calls.Run()
}

// useHostPointer checks that mapping an image brings the host's own memory up to date.
func useHostPointer(s subject) {
	calls, p, part := newCLCalls(s.t), s.picture("texels", plainNumbers), s.shape.inner(1)
	padded, source := p.within(s.shape.padded(p.size)), s.other(part.size)
	memory := calls.Memory("texels", "void", padded.buffer())
	image := calls.imageOnHostMemory("CL_MEM_USE_HOST_PTR", padded, memory)
	calls.expectImage("created", image, p, box{size: p.size})
	calls.Enqueue("clEnqueueWriteImage", image, true, part.origin[:], part.size[:], 0, 0, calls.Memory("source", "void", source.buffer()))
	m := calls.mapImage(image, s.shape, "CL_MAP_READ", part)
	offset := padded.size.index(part.origin) * p.texelSize()
	calls.ExpectDistance("pointer", "the offset of the mapping in the host's memory", m.pointer, memory, suites.Exactly(uint64(offset)))
	calls.expectMapped("mapped", m, p.pasted(part, source, triple{}), part)
	calls.Enqueue("clEnqueueUnmapMemObject", image, m.pointer)
	calls.Run()
}

// shareWithBuffer checks that what is written to an image shows in its buffer, and the other way round.
func shareWithBuffer(s subject) {
	calls, p, part := newCLCalls(s.t), s.picture("texels", plainNumbers), s.shape.inner(1)
	image, buffer, stored := calls.imageOnBuffer(forEither, p)
	source, actual := s.other(part.size), stored.room()
	calls.Enqueue("clEnqueueWriteImage", image, true, part.origin[:], part.size[:], 0, 0, calls.Memory("source", "void", source.buffer()))
	calls.Read(buffer, actual)
	calls.expectMemory("image-to-buffer", actual, stored.pasted(part, source, triple{}), part)

	replacement := s.other(stored.size)
	contents := replacement.buffer()
	calls.Enqueue("clEnqueueWriteBuffer", buffer, true, 0, len(contents.Bytes()), calls.Memory("source", "void", contents))
	// The image keeps its buffer alive.
	calls.Release(buffer)
	whole := box{size: p.size}
	calls.expectImage("buffer-to-image", image, p.pasted(whole, replacement, triple{}), whole)
	calls.Run()
}
