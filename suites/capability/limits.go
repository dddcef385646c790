package capability

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

const (
	// The caps keep a generous claim from filling memory.
	constantBytesCap  = 4 << 20
	localBytesCap     = 16 << 20
	parameterBytesCap = 64 << 10
	// cudaParameterBytes is what every CUDA device takes; there is no query.
	cudaParameterBytes = 4096
	// mostArguments is what OpenCL promises, at 8 bytes each.
	mostArguments = 128
	pointerBytes  = 8
)

var (
	limitSpec = byRuntime{
		clAPI + "Querying Devices", cudaGuide + "Technical Specifications per Compute Capability", sycl2020 + "Device information descriptors",
	}
	mirrorKernel = kernel{Template: "mirror", Name: "mirror"}
	markKernel   = kernel{Template: "mark", Name: "mark", Params: map[string]any{"GroupSize": 0}}
)

func (c *catalogue) addLimits() {
	onlyOpenCL := byRuntime{opencl: limitSpec.opencl}
	c.add(suites.Test{ID: "limit/group-size", Batch: c.launch, Body: checkGroupSize, Verifies: []string{reports.LimitGroupSize}}, limitSpec, mirrorKernel)
	c.add(suites.Test{ID: "limit/group-count", Batch: c.launch, Body: checkGroupCount}, limitSpec, markKernel)
	c.add(suites.Test{ID: "limit/local-memory", Batch: c.launch, Body: checkLocalMemory, Verifies: []string{reports.LimitLocalMemory}}, limitSpec, mirrorKernel)
	c.add(suites.Test{ID: "limit/argument-count", Batch: c.launch, Body: checkArgumentCount}, limitSpec,
		kernel{Template: "arguments", Name: "arguments", Params: map[string]any{"Count": mostArguments - 1, "Constant": false}})
	c.add(suites.Test{ID: "limit/parameter-size", Batch: c.apart, Requires: needsInt64, Body: checkParameterSize}, limitSpec)
	c.add(suites.Test{ID: "limit/constant-arguments", Batch: c.apart, Requires: needsInt64, Body: checkConstantArguments}, onlyOpenCL)
	c.add(suites.Test{ID: "limit/constant-buffer", Batch: c.launch, Body: checkConstantBuffer}, onlyOpenCL,
		kernel{Template: "constant", Name: "constant_buffer"})
}

func checkGroupSize(t *suites.T) {
	t.ExpectAnswer(device.Query{Name: device.KernelGroupLimit, Kernel: mirrorKernel.Name}, 1, int64(t.Info.MaxGroupSize))
	limit := groupLimit(t, mirrorKernel.Name)
	run := func(name string, shape device.Range) {
		t.Case(name, func() {
			words := min(shape.GroupItems(), int(t.Info.LocalMemory/8))
			t.Must(mirror(t, shape, words, 4*words))
		})
	}
	for d, most := range t.Info.MaxGroupShape {
		run(fmt.Sprint("dimension-", d), along(d, 2, min(most, limit)))
	}
	box := []int{1, 1, 1}
	for d := 0; 2*box[0]*box[1]*box[2] <= limit && 2*box[d] <= t.Info.MaxGroupShape[d]; d = (d + 1) % 3 {
		box[d] *= 2
	}
	run("box", shape([]int{2 * box[0], box[1], box[2]}, box))
}

// mirror has each work-group fill words of local memory and read them back through other work-items.
// It returns the error of the launch.
func mirror(t *suites.T, shape device.Range, words, localBytes int) error {
	salt := uint32(t.Rand("salt").Uint64())
	out := suites.Out(suites.Uint32, shape.Items())
	if err := tryLaunch(t, t.Program(), mirrorKernel.Name, shape, out, word(words), word(int(salt)), suites.Local(localBytes)); err != nil {
		return err
	}
	size := shape.GroupItems()
	t.Compare(suites.Lanes{Actual: out, Where: shape.String, Want: exactly(shape.Items(), func(i int) uint64 {
		var sum uint32
		for w := i % size; w < words; w += size {
			sum = sum*31 + (uint32(words-1-w)*2654435761 ^ (salt + uint32(i/size)))
		}
		return uint64(sum)
	})})
	return nil
}

// freeLocalBytes is the local memory that the runtime does not itself use in the kernel mirror.
func freeLocalBytes(t *suites.T) int {
	free := t.Info.LocalMemory
	if t.Info.Runtime == device.OpenCL {
		// What the runtime uses may be padded to the alignment of the largest type.
		free -= (t.Ask(device.Query{Name: "CL_KERNEL_LOCAL_MEM_SIZE", Kernel: mirrorKernel.Name}) + 127) &^ 127
	}
	return int(min(free, localBytesCap))
}

func checkLocalMemory(t *suites.T) {
	free, group := freeLocalBytes(t), modestGroup(t, mirrorKernel.Name)
	t.Must(mirror(t, line(3*group, group), free/4, free))
}

// mark launches a kernel in which each work-item stores its index, and returns the error of the launch.
func mark(t *suites.T, name string, shape device.Range) error {
	out := suites.Out(suites.Uint32, shape.Items())
	if err := tryLaunch(t, t.Program(), name, shape, layout(shape), out); err != nil {
		return err
	}
	t.Compare(suites.Lanes{Actual: out, Where: shape.String, Want: exactly(shape.Items(), func(i int) uint64 { return uint64(i) })})
	return nil
}

// checkGroupCount passes 16 bits, which is where drivers cut a count off, unless the device lists a lower limit.
func checkGroupCount(t *suites.T) {
	for d, letter := range []string{"X", "Y", "Z"} {
		t.Case(fmt.Sprint("dimension-", d), func() {
			groups := 1<<16 + 1
			switch {
			case t.Info.Runtime == device.CUDA:
				groups = min(groups, int(t.Ask(device.Query{Name: "CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_" + letter})))
			case t.Info.Has("sycl_ext_oneapi_max_work_group_query"):
				most := answerTo(t, "max_work_groups").Values[d]
				groups = int(min(int64(groups), most))
			}
			t.Must(mark(t, markKernel.Name, along(d, groups, 1)))
		})
	}
}

func checkArgumentCount(t *suites.T) {
	values := randomValues(t, "values", suites.Uint64, mostArguments-1)
	out := suites.Out(suites.Uint64, len(values))
	args := []*suites.Buffer{out}
	for _, value := range values {
		args = append(args, suites.Scalar(suites.Uint64, value))
	}
	t.Run("arguments", line(1, 1), args...)
	expectValues(t, out, values...)
}

func checkConstantArguments(t *suites.T) {
	count := int(min(t.Ask(device.Query{Name: "CL_DEVICE_MAX_CONSTANT_ARGS"}), mostArguments-1))
	program := t.Build(source(t.Info.Runtime, kernel{Template: "arguments", Name: "arguments", Params: map[string]any{"Count": count, "Constant": true}}))
	values := randomValues(t, "values", suites.Uint64, count)
	out := suites.Out(suites.Uint64, count)
	args := []*suites.Buffer{out}
	for value := range slices.Chunk(values, 1) {
		args = append(args, suites.In(suites.Uint64, value))
	}
	t.Launch(device.Launch{Program: program, Kernel: "arguments", Range: line(1, 1)}, args...)
	expectValues(t, out, values...)
}

func parameterKernel(count int) kernel {
	return kernel{Template: "parameters", Name: "parameters", Params: map[string]any{"Count": count}}
}

// checkParameterSize passes a pointer, and a struct that takes up the rest.
func checkParameterSize(t *suites.T) {
	limit := int64(cudaParameterBytes)
	if query := (byRuntime{opencl: "CL_DEVICE_MAX_PARAMETER_SIZE", sycl: "max_parameter_size"}).of(t.Info.Runtime); query != "" {
		limit = min(t.Ask(device.Query{Name: query}), parameterBytesCap)
	}
	count := int(limit-pointerBytes) / 8
	program := t.Build(source(t.Info.Runtime, parameterKernel(count)))
	values := randomValues(t, "values", suites.Uint64, count)
	out := suites.Out(suites.Uint64, count)
	args := suites.Args(out, suites.In(suites.Uint64, values))
	args[1].Kind = device.Scalar
	t.Must(t.Device().Launch(device.Launch{Program: program, Kernel: "parameters", Range: line(1, 1), Args: args}))
	t.CheckGuards(out)
	expectValues(t, out, values...)
}

// checkConstantBuffer reads samples from the whole buffer, the last word first.
func checkConstantBuffer(t *suites.T) {
	const samples = 256
	words := int(min(t.Ask(device.Query{Name: "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"}), constantBytesCap) / 4)
	values, stride := randomValues(t, "values", suites.Uint32, words), words/samples
	out := suites.Out(suites.Uint32, samples)
	t.Run("constant_buffer", line(samples, 1), suites.In(suites.Uint32, values), out, word(words-1), word(stride))
	t.Compare(suites.Lanes{Actual: out, Want: exactly(samples, func(i int) uint64 { return values[words-1-i*stride] })})
}
