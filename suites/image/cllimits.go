package image

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// sizeLimit is a query that bounds one axis of a shape.
type sizeLimit struct {
	shape shape
	axis  int
	query string
	// least is what every version of the full profile demands.
	least int
}

var sizeLimits = []sizeLimit{
	{shape1D, 0, "CL_DEVICE_IMAGE2D_MAX_WIDTH", 8192},
	{shape1DBuffer, 0, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE", 65536},
	{shape1DArray, 1, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", 2048},
	{shape2D, 0, "CL_DEVICE_IMAGE2D_MAX_WIDTH", 8192},
	{shape2D, 1, "CL_DEVICE_IMAGE2D_MAX_HEIGHT", 8192},
	{shape2DArray, 2, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE", 2048},
	{shape3D, 0, "CL_DEVICE_IMAGE3D_MAX_WIDTH", 2048},
	{shape3D, 1, "CL_DEVICE_IMAGE3D_MAX_HEIGHT", 2048},
	{shape3D, 2, "CL_DEVICE_IMAGE3D_MAX_DEPTH", 2048},
}

// longestAxis bounds the memory of a test, where a device claims more.
const longestAxis = 1 << 22

func limitScenarios() []scenario {
	var all []scenario
	for _, limit := range sizeLimits {
		all = append(all, scenario{
			id: "limit/" + limit.query + "/" + limit.shape.name, spec: "OpenCL API: Querying Devices, and Image Descriptor", body: limit.check,
		})
	}
	for _, limit := range countLimits {
		all = append(all, scenario{id: "limit/" + limit.query, spec: "OpenCL API: Querying Devices", body: limit.check})
	}
	return all
}

// stretched is the limit's shape with one long axis, and two texels along any other.
func (l sizeLimit) stretched(length int) shape {
	long := l.shape
	for axis := range long.axes() {
		long.size[axis] = 2
	}
	long.size[l.axis] = length
	return long
}

// check makes an image as long as the device allows, and has a kernel read what the host wrote to its far corner.
func (l sizeLimit) check(t *suites.T) {
	requireShape(t, l.shape)
	most := clscript.DeviceNumber(t, l.query, suites.Uint64)
	long := plainSubject(t, l.stretched(min(max(most, 1), longestAxis)))
	calls, kernel := long.withKernel("read", long.view())
	if !t.Info.Has("embedded-profile") {
		claimed := calls.Number(clscript.About("clGetDeviceInfo", opencl.Device), l.query, suites.Uint64)
		calls.ExpectValue("least", l.query, claimed, suites.Between(float64(l.least), 1<<64))
	}
	image, corner := calls.emptyImage(long.shape), long.shape.size.plus(triple{-1, -1, -1})
	texel := []uint64{11, 22, 33, 44}
	calls.Enqueue("clEnqueueWriteImage", image, true, corner[:], []int{1, 1, 1}, 0, 0, calls.Memory("texel", "void", suites.In(suites.Uint8, texel)))
	colour := long.colours(1)
	out := calls.Buffer(colour)
	calls.Launch(kernel, 1, image, calls.Buffer(noSampler.encode(long.shape, pointsAt([]triple{corner}))), out, typeUint8.colourKind())
	calls.Read(out, colour)
	calls.ExpectValue("far-corner", "the red of the last texel", colour, suites.Exactly(texel[0]))
	if most < longestAxis {
		calls.emptyImage(l.stretched(most + 1))
		calls.ExpectStatus("one-more", badSize...)
	}
	calls.Run()
}

// emptyImage makes an image of plainFormat with no contents.
func (s clCalls) emptyImage(of shape) script.Operand {
	description := of.description()
	if of.isOnBuffer {
		description["buffer"] = s.Object("buffer", "cl_mem", "clCreateBuffer", opencl.Context, forEither, of.size.count()*plainFormat.texelSize(), nil)
	}
	return s.createImage([]string{forEither}, plainFormat, description, nil)
}

// countLimit is a query that bounds how many arguments of one type a kernel has.
type countLimit struct{ query, parameter string }

var countLimits = []countLimit{
	{"CL_DEVICE_MAX_READ_IMAGE_ARGS", "read_only image2d_t"},
	{"CL_DEVICE_MAX_WRITE_IMAGE_ARGS", "write_only image2d_t"},
	{"CL_DEVICE_MAX_SAMPLERS", "sampler_t"},
}

// mostArguments bounds the time of a build, where a device claims more.
const mostArguments = 128

// check passes as many images or samplers as the device allows. The images differ in width, and the samplers in addressing.
func (l countLimit) check(t *suites.T) {
	isSampler := l.parameter == "sampler_t"
	// The kernel has up to two other parameters.
	room := clscript.DeviceNumber(t, "CL_DEVICE_MAX_PARAMETER_SIZE", suites.Uint64)/clscript.HandleSize - 2
	count := min(clscript.DeviceNumber(t, l.query, suites.Uint32), room, mostArguments)
	t.UseProgram(kernels.Source(device.OpenCL, "many", struct {
		Parameter string
		IsSampler bool
		Each      []struct{}
	}{l.parameter, isSampler, make([]struct{}, count)}))

	s, actual := newCLCalls(t), suites.Out(suites.Uint32, count)
	out := s.Buffer(actual)
	arguments, want := []any{out}, make([]suites.Want, count)
	if isSampler {
		p := plainSubject(t, shape2D).picture("texels", plainNumbers)
		p.data[0] = 1
		arguments = append(arguments, s.image(forReading, p))
	}
	for i := range count {
		if isSampler {
			left := min(i%3, 1)
			arguments = append(arguments, s.sampler(sampler{integer, []addressing{clampToBorder, clampToEdge}[left], false}))
			want[i] = suites.Exactly(uint64(left))
			continue
		}
		sized := shape2D
		sized.size[0] = i + 1
		arguments, want[i] = append(arguments, s.emptyImage(sized)), suites.Exactly(uint64(i+1))
	}
	s.Launch(s.Kernel(script.Built, "take_many"), 1, arguments...)
	s.Read(out, actual)
	s.Run()
	t.Compare(suites.Lanes{Actual: actual, Want: want})
}
