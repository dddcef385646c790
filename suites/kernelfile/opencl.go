package kernelfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/internal/kerneltest"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

// This file has the parts of the format that only OpenCL has.

func askText(t *suites.T, name string) string {
	answer, err := t.Device().Query(device.Query{Name: name})
	t.Must(err)
	return answer.Text
}

// includeOption quotes a folder for OpenCL, whose options are one string.
func includeOption(runtime, folder string) string {
	if runtime == device.OpenCL && strings.Contains(folder, " ") {
		return `-I "` + folder + `"`
	}
	return "-I" + folder
}

// languageOption chooses the version of OpenCL C as piglit does: that of CL_DEVICE_OPENCL_C_VERSION, within the file's limits.
// That query stops at 1.2 on most devices of OpenCL 3.0, so a file that has tags or asks for 3.0 gets the newest version.
func (f *file) languageOption(t *suites.T) []string {
	var major, minor int
	if _, err := fmt.Sscanf(askText(t, "CL_DEVICE_OPENCL_C_VERSION"), "OpenCL C %d.%d", &major, &minor); err != nil {
		t.Must(fmt.Errorf("CL_DEVICE_OPENCL_C_VERSION names no version: %w", err))
	}
	version := 10*major + minor
	wantsNewest := f.LeastVersion >= 30 || len(f.tags) > 0 && f.LeastVersion != 20
	if wantsNewest && t.Info.Has("opencl-c-3.0") {
		version = max(version, 30)
	}
	if f.MostVersion > 0 {
		version = min(version, f.MostVersion)
	}
	t.Precondition("clc_version_min", version >= f.LeastVersion, fmt.Sprintf("the program would be built as OpenCL C %d.%d", version/10, version%10))
	if strings.Contains(f.BuildOptions, "-cl-std") {
		return nil
	}
	// No option names 1.0.
	version = max(version, 11)
	return []string{fmt.Sprintf("-cl-std=CL%d.%d", version/10, version%10)}
}

func usesImages(launch *kerneltest.Launch) bool {
	return slices.ContainsFunc(launch.Arguments, func(argument kerneltest.Argument) bool { return argument.Either().Properties != nil })
}

func launchWithImages(t *suites.T, program device.Program, launch *kerneltest.Launch, memory []*suites.Buffer) {
	s := clscript.New(t)
	s.Program = program
	enqueue(s, script.Built, launch, memory)
	s.Run()
}

func (f *file) runBinary(t *suites.T, options []string) {
	load := func(s clscript.Script) script.Operand {
		bytes := make([]uint64, len(f.Binary))
		for i := range bytes {
			bytes[i] = uint64(f.Binary[i])
		}
		binaries := s.Array("binaries", "const unsigned char *", clscript.HandleSize, s.Memory("binary", "unsigned char", suites.In(suites.Uint8, bytes)))
		program := s.Object("program", "cl_program", "clCreateProgramWithBinary", opencl.Context, 1, opencl.Device.Address(), []int{len(bytes)}, binaries, nil)
		s.Call("clBuildProgram", program, 1, opencl.Device.Address(), script.Text(strings.Join(options, " ")), nil, nil)
		return program
	}
	s := clscript.New(t)
	load(s)
	if f.ExpectBuildFailure {
		t.ExpectRefusal(t.Device().Perform(&s.Script.Script), "CL_INVALID_BINARY", "CL_BUILD_PROGRAM_FAILURE", "CL_INVALID_BUILD_OPTIONS")
		return
	}
	s.ExpectStatus("build", "CL_SUCCESS")
	s.Run()
	for _, launch := range f.Launches {
		t.Case(launch.Name, func() {
			s, memory := clscript.New(t), allocate(t, launch)
			enqueue(s, load(s), launch, memory)
			s.Run()
			f.judge(t, launch, memory)
		})
	}
}

// enqueue adds to a script the calls that launch a kernel and read its outputs.
func enqueue(s clscript.Script, program script.Operand, launch *kerneltest.Launch, memory []*suites.Buffer) {
	kernel := s.Kernel(program, launch.Kernel)
	objects := make([]script.Operand, len(memory))
	for index, argument := range launch.Arguments {
		switch data := argument.Either(); {
		case data.IsNull:
			s.SetArg(kernel, index, clscript.Local(data.Size()))
		case data.Kind == kerneltest.Value:
			s.SetArg(kernel, index, memory[index])
		default:
			objects[index] = create(s, data, memory[index])
			s.SetArg(kernel, index, objects[index])
		}
	}
	orNull := func(sizes []int) any {
		if sizes == nil {
			return nil
		}
		return sizes
	}
	shape := launch.Range
	s.Enqueue("clEnqueueNDRangeKernel", kernel, len(shape.Global), orNull(shape.Offset), shape.Global, orNull(shape.Local))
	for index, argument := range launch.Arguments {
		switch {
		case argument.Out == nil:
		case argument.Out.Kind == kerneltest.Image:
			width, height := imageSize(argument.Out)
			s.Enqueue("clEnqueueReadImage", objects[index], true, []int{0, 0, 0}, []int{width, height, 1}, 0, 0, s.Memory("result", "void", memory[index]))
		default:
			s.Read(objects[index], memory[index])
		}
	}
}

func imageSize(image *kerneltest.Data) (width, height int) {
	width, _ = strconv.Atoi(image.Properties["image_width"])
	height, _ = strconv.Atoi(image.Properties["image_height"])
	return width, height
}

func create(s clscript.Script, data *kerneltest.Data, contents *suites.Buffer) script.Operand {
	property := data.Properties
	switch data.Kind {
	case kerneltest.Sampler:
		isNormalised, _ := strconv.ParseBool(property["normalized_coords"])
		return s.Object("sampler", "cl_sampler", "clCreateSampler", opencl.Context, isNormalised,
			"CL_ADDRESS_"+property["addressing_mode"], "CL_FILTER_"+property["filter_mode"])
	case kerneltest.Image:
		width, height := imageSize(data)
		format := s.Struct("format", opencl.ImageFormat, map[string]any{
			"image_channel_order":     "CL_" + strings.ReplaceAll(property["image_channel_order"], "X", "x"),
			"image_channel_data_type": "CL_" + property["image_channel_data_type"],
		})
		description := s.Struct("description", opencl.ImageDescription, map[string]any{
			"image_type": "CL_MEM_OBJECT_IMAGE2D", "image_width": width, "image_height": height,
		})
		return s.Object("image", "cl_mem", "clCreateImage", opencl.Context, []string{"CL_MEM_READ_WRITE", "CL_MEM_COPY_HOST_PTR"},
			format, description, s.Memory("pixels", "void", contents))
	default:
		return s.Buffer(contents)
	}
}
