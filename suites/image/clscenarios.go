package image

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// plainFormat is one that every device with images has.
var plainFormat, _ = newFormat(orderRGBA, typeUint8)

func plainSubject(t *suites.T, of shape) subject {
	return subject{t: t, format: plainFormat, shape: of, limits: precisionOf(t.Info)}
}

func openCLScenarios() []scenario {
	const samplerObjects = "OpenCL API: Sampler Objects"
	all := []scenario{
		{id: "formats/read-write", spec: imageObjects, requires: []string{readWriteTag, "!embedded-profile"}, body: requiredForBoth},
		{id: "create/old-functions", spec: imageObjects, body: createWithOldFunctions},
		{id: "create/with-properties", spec: imageObjects, requires: []string{"opencl-3.0"}, body: createWithProperties},
		{id: "arguments/several", spec: imageFunctions, body: severalImages},
		{id: "sampler/query", spec: samplerObjects, body: querySamplers},
		{id: "sampler/properties", spec: samplerObjects, requires: []string{"opencl-2.0"}, body: samplerProperties},
	}
	all = append(all, viewScenarios()...)
	for _, of := range shapes {
		if of != shape2DBuffer {
			all = append(all, scenario{id: "formats/" + of.name, spec: imageObjects, requires: []string{"!embedded-profile"}, body: requiredFormats(of)})
		}
	}
	for _, pair := range [][2]shape{
		{shape2D, shape3D}, {shape3D, shape2D}, {shape2D, shape2DArray}, {shape2DArray, shape2D}, {shape2DArray, shape3D}, {shape3D, shape2DArray},
		{shape1D, shape2D}, {shape2D, shape1D}, {shape1D, shape1DArray}, {shape1DArray, shape1D}, {shape1DBuffer, shape1D}, {shape1D, shape1DBuffer},
	} {
		all = append(all, scenario{id: "copy-across/" + pair[0].name + "/" + pair[1].name, spec: imageObjects, body: copyAcross(pair[0], pair[1])})
	}
	return all
}

// expectListed asserts that the formats of an order are listed, but for packed ones and the data types named.
func (s clCalls) expectListed(list script.Operand, use string, o order, except ...string) {
	for _, d := range dataTypes {
		if d.packed == nil && d.encoding != signedNormalised && !slices.Contains(except, d.name) {
			s.expectFormat(list, use, o.name, d.name)
		}
	}
}

func (s clCalls) expectFormat(list script.Operand, use, orderName, typeName string) {
	const size = 8
	matches := suites.Out(suites.Int64, 1)
	s.Count(s.Memory("matches", "int64_t", matches), list, size*formatRoom, s.imageFormat(orderName, typeName), size, size)
	s.ExpectValue(use+"/"+orderName+"/"+typeName, "how often the format "+orderName+", "+typeName+" is listed", matches, suites.Between(1, formatRoom))
}

// requiredFormats checks the list that all versions of the full profile demand.
func requiredFormats(of shape) func(*suites.T) {
	return func(t *suites.T) {
		s := newCLCalls(t)
		for _, use := range []string{forReading, forWriting} {
			if use == forWriting && of == shape3D && !t.Info.Has("cl_khr_3d_image_writes") {
				continue
			}
			list, _ := s.listFormats(use, of)
			s.expectListed(list, use, orderRGBA)
			s.expectFormat(list, use, orderBGRA.name, typeUnorm8.name)
			if of == shape2D && t.Info.Has("cl_khr_depth_images") {
				s.expectFormat(list, use, orderDepth.name, "CL_UNORM_INT16")
				s.expectFormat(list, use, orderDepth.name, "CL_FLOAT")
			}
		}
		s.Run()
	}
}

func requiredForBoth(t *suites.T) {
	s := newCLCalls(t)
	list, _ := s.listFormats(forBoth, shape2D)
	s.expectListed(list, forBoth, orderR, "CL_UNORM_INT16")
	s.expectListed(list, forBoth, orderRGBA, "CL_UNORM_INT16")
	s.Run()
}

// requireShape skips a device of the embedded profile that has no 3D images.
func requireShape(t *suites.T, of shape) {
	t.Precondition("image-format", len(listed(forEither)(t, orderRGBA, of)) > 0, "the device lists no format for "+of.name)
}

func createWithOldFunctions(t *suites.T) {
	requireShape(t, shape3D)
	s := newCLCalls(t)
	for _, of := range []shape{shape2D, shape3D} {
		p := plainSubject(t, of).picture("texels", plainNumbers)
		padded := p.within(of.padded(p.size))
		row, slice := padded.pitches()
		function, sizes := "clCreateImage2D", []any{of.size[0], of.size[1], row}
		if of == shape3D {
			function, sizes = "clCreateImage3D", []any{of.size[0], of.size[1], of.size[2], row, slice}
		}
		first := []any{opencl.Context, []string{forEither, "CL_MEM_COPY_HOST_PTR"}, s.imageFormat(p.order.name, p.dataType.name)}
		image := s.Object("image", "cl_mem", function, slices.Concat(first, sizes, []any{s.Memory("texels", "void", padded.buffer())})...)
		s.expectImage(function, image, p, box{size: p.size})
	}
	s.Run()
}

func createWithProperties(t *suites.T) {
	s, p := newCLCalls(t), plainSubject(t, shape2D).picture("texels", plainNumbers)
	create := func(properties any) script.Operand {
		return s.Object("image", "cl_mem", "clCreateImageWithProperties", opencl.Context, properties, "CL_MEM_COPY_HOST_PTR",
			s.imageFormat(p.order.name, p.dataType.name), s.Struct("description", opencl.ImageDescription, shape2D.description()),
			s.Memory("texels", "void", p.buffer()))
	}
	s.expectImage("null", create(nil), p, box{size: p.size})
	s.expectImage("empty", create(s.Array("properties", "cl_mem_properties", 8, 0)), p, box{size: p.size})
	create(s.Array("properties", "cl_mem_properties", 8, unknownValue, 1, 0))
	s.ExpectStatus("unknown", "CL_INVALID_PROPERTY")
	s.Run()
}

// copyAcross copies the largest box that both shapes have.
func copyAcross(from, to shape) func(*suites.T) {
	return func(t *suites.T) {
		requireShape(t, from)
		requireShape(t, to)
		source, p := plainSubject(t, from).picture("source", plainNumbers), plainSubject(t, to).picture("texels", plainNumbers)
		corner, part := from.inner(1), to.inner(2)
		for axis := range part.size {
			part.size[axis] = min(part.size[axis], corner.size[axis])
		}
		s := newCLCalls(t)
		image := s.image(forEither, p)
		s.Enqueue("clEnqueueCopyImage", s.image(forEither, source), image, corner.origin[:], part.origin[:], part.size[:])
		s.expectImage("result", image, p.pasted(part, source, corner.origin), part)
		s.Run()
	}
}

// severalImages checks that a kernel keeps its images and samplers apart, and that a second kernel reads what the first wrote.
func severalImages(t *suites.T) {
	t.UseProgram(kernels.Source(device.OpenCL, "several", nil))
	s, flat := newCLCalls(t), plainSubject(t, shape2D)
	first, second, third := flat.picture("first", plainNumbers), flat.picture("second", plainNumbers), flat.picture("third", plainNumbers)
	edge, black := s.sampler(sampler{integer, clampToEdge, false}), s.sampler(sampler{integer, clampToBorder, false})
	kernel, width := s.Kernel(script.Built, "shift_both"), shape2D.size[0]
	a, b, c, d := s.image(forEither, first), s.image(forEither, second), s.image(forEither, third), s.image(forEither, third)
	s.Launch(kernel, shape2D.size.count(), a, edge, c, width, black, b, d)
	s.Launch(kernel, shape2D.size.count(), c, black, b, width, edge, d, a)

	// Each launch moves both pictures one column to the left.
	moved, lastTwo := box{size: triple{width - 2, shape2D.size[1], 1}}, box{triple{width - 2, 0, 0}, triple{2, shape2D.size[1], 1}}
	zeros := first
	zeros.data = make([]uint64, len(first.data))
	lastButOne := box{lastTwo.origin, triple{1, shape2D.size[1], 1}}
	s.expectImage("first", b, zeros.pasted(moved, first, triple{2, 0, 0}).pasted(lastButOne, first, triple{width - 1, 0, 0}), moved)
	s.expectImage("second", a, zeros.pasted(moved, second, triple{2, 0, 0}), moved)
	s.Run()
}

func (s clCalls) expectSampler(subCase string, object script.Operand, how sampler) {
	about := clscript.About("clGetSamplerInfo", object)
	addressingMode, filterMode := how.constants("CL_")
	isNormalised := map[bool]string{true: "CL_TRUE", false: "CL_FALSE"}[how.coordinates == normalised]
	s.ExpectNumber(subCase, about, "CL_SAMPLER_NORMALIZED_COORDS", suites.Uint32, isNormalised)
	s.ExpectNumber(subCase, about, "CL_SAMPLER_ADDRESSING_MODE", suites.Uint32, addressingMode)
	s.ExpectNumber(subCase, about, "CL_SAMPLER_FILTER_MODE", suites.Uint32, filterMode)
	s.ExpectHandle(subCase, about, "CL_SAMPLER_CONTEXT", opencl.Context)
}

func querySamplers(t *suites.T) {
	s := newCLCalls(t)
	for _, how := range slices.Concat(samplers(false), samplers(true)) {
		s.expectSampler(how.name(), s.sampler(how), how)
	}
	s.Run()
}

func samplerProperties(t *suites.T) {
	s := newCLCalls(t)
	create := func(properties ...any) script.Operand {
		list := s.Array("properties", "cl_sampler_properties", 8, append(properties, 0)...)
		return s.Object("sampler", "cl_sampler", "clCreateSamplerWithProperties", opencl.Context, list)
	}
	s.expectSampler("defaults", create(), sampler{normalised, clampToBorder, false})
	s.expectSampler("one-given", create("CL_SAMPLER_ADDRESSING_MODE", "CL_ADDRESS_REPEAT"), sampler{normalised, repeat, false})
	s.expectSampler("all-given",
		create("CL_SAMPLER_FILTER_MODE", "CL_FILTER_LINEAR", "CL_SAMPLER_NORMALIZED_COORDS", "CL_FALSE", "CL_SAMPLER_ADDRESSING_MODE", "CL_ADDRESS_NONE"),
		sampler{unnormalised, noAddressing, true})
	create("CL_SAMPLER_FILTER_MODE", "CL_FILTER_LINEAR", "CL_SAMPLER_FILTER_MODE", "CL_FILTER_LINEAR")
	s.ExpectStatus("given-twice", "CL_INVALID_VALUE", "CL_INVALID_PROPERTY")
	create(unknownValue, 1)
	s.ExpectStatus("unknown", "CL_INVALID_VALUE", "CL_INVALID_PROPERTY")
	s.Run()
}
