package image

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/cuscript"
)

func cudaOperations() []operation {
	const textures = "CUDA Driver API: Texture Object Management; CUDA C++ Programming Guide: Texture Fetching"
	const surfaces = "CUDA Driver API: Surface Object Management, and cuMemcpy3D; CUDA C++ Programming Guide: Surface Functions"
	plain := []order{orderR, orderRG, orderRGBA}
	arrays := slices.DeleteFunc(slices.Clone(shapes), func(s shape) bool { return s.isOnBuffer })
	// CUDA takes no integer coordinates, and always addresses in some way.
	usable := func(isLinear bool) []sampler {
		return slices.DeleteFunc(samplers(isLinear), func(s sampler) bool { return s.takesIntegers() || s.addressing == noAddressing })
	}
	// Surfaces and copies see only bytes.
	isUnsigned := func(f format) bool { return f.dataType.encoding == unsignedInteger }
	all := []operation{
		{name: "read", spec: textures, orders: append(plain, orderSRGBA), shapes: shapes, check: readEveryTexel(readTexture)},
		{name: "nearest", spec: textures, orders: plain, shapes: append(arrays, shape2DBuffer), check: sampleWith(usable(false), readTexture, wholeLayers)},
		{name: "linear", spec: textures, orders: plain, shapes: arrays, takes: hasFloatColours, check: sampleWith(usable(true), readTexture, wholeLayers)},
		{name: "surface", spec: surfaces, orders: plain, shapes: arrays, takes: isUnsigned, check: exchangeWithSurface},
		{name: "transfer", spec: surfaces, orders: plain, shapes: arrays, takes: isUnsigned, check: transferArray},
	}
	for i := range all {
		all[i].formats, all[i].storedOnly = cudaFormats, true
		all[i].requires = func(o order, s shape) ([]string, bool) { return nil, !o.isSRGB || !s.isOnBuffer }
	}
	return all
}

func cudaFormats(_ *suites.T, o order, _ shape) []format {
	var formats []format
	for _, d := range dataTypes {
		if d.packed == nil && (!o.isSRGB || d.name == typeUnorm8.name) {
			f, _ := newFormat(o, d)
			formats = append(formats, f)
		}
	}
	return formats
}

// wholeLayers makes each layer an index within the array, as CUDA takes it.
func wholeLayers(of shape, points []point) {
	for i := range points {
		if of.isArray {
			layer := &points[i][of.dimensions]
			*layer = min(max(math.Floor(*layer), 0), float64(of.size[of.dimensions]-1))
		}
	}
}

var arrayFormats = map[suites.Type]string{
	suites.Uint8: "CU_AD_FORMAT_UNSIGNED_INT8", suites.Uint16: "CU_AD_FORMAT_UNSIGNED_INT16", suites.Uint32: "CU_AD_FORMAT_UNSIGNED_INT32",
	suites.Int8: "CU_AD_FORMAT_SIGNED_INT8", suites.Int16: "CU_AD_FORMAT_SIGNED_INT16", suites.Int32: "CU_AD_FORMAT_SIGNED_INT32",
	suites.Half: "CU_AD_FORMAT_HALF", suites.Float: "CU_AD_FORMAT_FLOAT",
}

var addressModes = map[addressing]string{
	noAddressing: "CU_TR_ADDRESS_MODE_CLAMP", clampToEdge: "CU_TR_ADDRESS_MODE_CLAMP", clampToBorder: "CU_TR_ADDRESS_MODE_BORDER",
	repeat: "CU_TR_ADDRESS_MODE_WRAP", mirroredRepeat: "CU_TR_ADDRESS_MODE_MIRROR",
}

// cuCalls is a script with the steps that tests of CUDA's arrays share.
type cuCalls struct{ cuscript.Script }

// inCUDA puts the layers of a 1D array on the third axis.
func (s shape) inCUDA(sizes triple) triple {
	if s.isArray && s.dimensions == 1 {
		return triple{sizes[0], sizes[2], sizes[1]}
	}
	return sizes
}

func (s cuCalls) kernel(verb string, of shape) script.Operand {
	return s.Kernel(script.Built, verb+"_"+strings.ReplaceAll(of.name, "-", "_"))
}

// array makes an array that holds a picture.
func (s cuCalls) array(p picture) script.Operand {
	flags := []string{"CUDA_ARRAY3D_SURFACE_LDST"}
	members := map[string]any{"Format": arrayFormats[p.dataType.word], "NumChannels": p.words}
	for axis := range p.shape.dimensions {
		members[[]string{"Width", "Height", "Depth"}[axis]] = p.size[axis]
	}
	if p.shape.isArray {
		members["Depth"], flags = p.size[p.shape.dimensions], append(flags, "CUDA_ARRAY3D_LAYERED")
	}
	members["Flags"] = flags
	array := s.Object("array", "CUarray", "cuArray3DCreate", s.Struct("description", cuda.ArrayDescription, members))
	s.copyBox("src", p, p.buffer(), array, box{size: p.size})
	return array
}

// copyBox copies between a box of an array and host memory that is laid out like a picture. HostSide is src or dst.
func (s cuCalls) copyBox(hostSide string, like picture, memory *suites.Buffer, array script.Operand, part box) {
	arraySide := map[string]string{"src": "dst", "dst": "src"}[hostSide]
	origin, size := like.shape.inCUDA(part.origin), like.shape.inCUDA(part.size)
	s.Call("cuMemcpy3DAsync", s.Struct("copy", cuda.Copy3D, map[string]any{
		hostSide + "MemoryType": "CU_MEMORYTYPE_HOST", hostSide + "Host": s.Memory("texels", "void", memory),
		hostSide + "Pitch": like.size[0] * like.texelSize(), hostSide + "Height": like.shape.inCUDA(like.size)[1],
		arraySide + "MemoryType": "CU_MEMORYTYPE_ARRAY", arraySide + "Array": array,
		arraySide + "XInBytes": origin[0] * like.texelSize(), arraySide + "Y": origin[1], arraySide + "Z": origin[2],
		"WidthInBytes": size[0] * like.texelSize(), "Height": size[1], "Depth": size[2],
	}), cuda.Stream)
	if hostSide == "dst" {
		s.Call("cuStreamSynchronize", cuda.Stream)
	}
}

func (s cuCalls) arrayResource(array script.Operand) script.Operand {
	return s.Struct("resource", cuda.ResourceDescription, map[string]any{"resType": "CU_RESOURCE_TYPE_ARRAY", "res.array.hArray": array})
}

// pitchedTexels is a length of rows that meets the alignment of every GPU.
const pitchedTexels = 512

func (s cuCalls) resource(p picture) script.Operand {
	if !p.shape.isOnBuffer {
		return s.arrayResource(s.array(p))
	}
	members := map[string]any{"resType": "CU_RESOURCE_TYPE_LINEAR", "res.linear.sizeInBytes": p.size[0] * p.texelSize()}
	prefix := "res.linear."
	if p.shape.dimensions == 2 {
		prefix = "res.pitch2D."
		members = map[string]any{
			"resType": "CU_RESOURCE_TYPE_PITCH2D", prefix + "width": p.size[0], prefix + "height": p.size[1], prefix + "pitchInBytes": pitchedTexels * p.texelSize(),
		}
		p = p.within(triple{pitchedTexels, p.size[1], 1})
	}
	members[prefix+"devPtr"], members[prefix+"format"], members[prefix+"numChannels"] = s.Buffer(p.buffer()), arrayFormats[p.dataType.word], p.words
	return s.Struct("resource", cuda.ResourceDescription, members)
}

func (s cuCalls) texture(p picture, how sampler) script.Operand {
	members := map[string]any{"filterMode": "CU_TR_FILTER_MODE_POINT"}
	if how.isLinear {
		members["filterMode"] = "CU_TR_FILTER_MODE_LINEAR"
	}
	for axis := range p.shape.dimensions {
		members[fmt.Sprintf("addressMode[%d]", axis)] = addressModes[how.addressing]
	}
	var flags []string
	if !hasFloatColours(p.format) {
		flags = append(flags, "CU_TRSF_READ_AS_INTEGER")
	}
	if how.coordinates == normalised {
		flags = append(flags, "CU_TRSF_NORMALIZED_COORDINATES")
	}
	if p.order.isSRGB {
		flags = append(flags, "CU_TRSF_SRGB")
	}
	if flags != nil {
		members["flags"] = flags
	}
	return s.Object("texture", "CUtexObject", "cuTexObjectCreate", s.resource(p), s.Struct("sampling", cuda.TextureDescription, members), nil)
}

func readTexture(s subject, p picture, how sampler, points []point) *suites.Buffer {
	if how == noSampler {
		how.coordinates = unnormalised
	}
	calls, colours := cuCalls{cuscript.New(s.t)}, s.colours(len(points))
	out := calls.Buffer(colours)
	calls.Launch(calls.kernel("sample", s.shape), len(points), calls.texture(p, how), calls.Buffer(how.encode(s.shape, points)), out, s.format.dataType.colourKind())
	calls.Read(out, colours)
	calls.Run()
	return colours
}

// exchangeWithSurface has a kernel swap each texel of a box with one in a buffer.
func exchangeWithSurface(s subject) {
	calls, p, part := cuCalls{cuscript.New(s.t)}, s.picture("texels", anyBits), s.shape.inner(1)
	source := s.other(part.size)
	var places []triple
	for at := range part.size.positions() {
		places = append(places, part.origin.plus(at))
	}
	array, buffer := calls.array(p), calls.Buffer(source.buffer())
	surface := calls.Object("surface", "CUsurfObject", "cuSurfObjectCreate", calls.arrayResource(array))
	calls.Launch(calls.kernel("exchange", s.shape), len(places), surface, calls.Buffer(noSampler.encode(s.shape, pointsAt(places))), buffer, p.texelSize())
	read, written := source.room(), p.room()
	calls.Read(buffer, read)
	calls.copyBox("dst", p, written, array, box{size: p.size})
	calls.Run()
	s.t.Case("read", func() {
		compareTexels(s.t, read, source.pasted(box{size: part.size}, p, part.origin), box{size: part.size})
	})
	s.t.Case("written", func() { compareTexels(s.t, written, p.pasted(part, source, triple{}), part) })
}

// transferArray writes and reads a box through host memory with padding.
func transferArray(s subject) {
	calls, p, part := cuCalls{cuscript.New(s.t)}, s.picture("texels", anyBits), s.shape.inner(1)
	source := s.other(s.shape.padded(part.size))
	array, read, written := calls.array(p), source.room(), p.room()
	calls.copyBox("dst", source, read, array, part)
	calls.copyBox("src", source, source.buffer(), array, part)
	calls.copyBox("dst", p, written, array, box{size: p.size})
	calls.Run()
	corner := box{size: part.size}
	s.t.Case("read", func() { compareTexels(s.t, read, p.blank(source.size).pasted(corner, p, part.origin), corner) })
	s.t.Case("written", func() { compareTexels(s.t, written, p.pasted(part, source, triple{}), part) })
}
