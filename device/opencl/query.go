package opencl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
)

var nativeNames = map[string]string{
	device.KernelGroupLimit:    "CL_KERNEL_WORK_GROUP_SIZE",
	device.SubGroupSize:        "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE",
	device.SubGroupCount:       "CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE",
	device.CompileSubGroupSize: "CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL",
}

func (d *openDevice) Query(query device.Query) (device.Answer, error) {
	query.Name = cmp.Or(nativeNames[query.Name], query.Name)
	answer, err := d.answer(query)
	if err != nil {
		return device.Answer{}, fmt.Errorf("the query %s: %w", query.Name, err)
	}
	return answer, nil
}

func (d *openDevice) answer(query device.Query) (device.Answer, error) {
	param, known := cl.Params[query.Name]
	switch {
	case query.Name == device.FreeMemory:
		return d.freeMemory()
	case query.Name == device.CooperativeGroupLimit:
		return d.cooperativeLimit(query)
	case !known:
		return device.Answer{}, errors.New("OpenCL has no query of that name")
	case param.Subject == cl.OfPlatform || param.Subject == cl.OfDevice:
		return d.property(param)
	case param.Subject == cl.OfProgram || param.Subject == cl.OfBuild:
		return d.aboutProgram(query, param)
	default:
		return d.aboutKernel(query, param)
	}
}

func (d *openDevice) freeMemory() (device.Answer, error) {
	answer, err := d.property(cl.Params["CL_DEVICE_GLOBAL_FREE_MEMORY_AMD"])
	if err != nil || len(answer.Values) == 0 {
		return answer, cmp.Or(err, errors.New("the driver's answer about free memory is empty"))
	}
	// The first number is the total, in KiB.
	return device.Answer{Values: []int64{answer.Values[0] << 10}}, nil
}

func (d *openDevice) aboutProgram(query device.Query, param cl.Param) (device.Answer, error) {
	handle, err := d.programHandle(query.Program)
	if err != nil {
		return device.Answer{}, err
	}
	if param.Subject == cl.OfBuild {
		return d.api.Info(cl.GetProgramBuildInfo, param.Format, handle, d.id, param.Code)
	}
	return d.api.Info(cl.GetProgramInfo, param.Format, handle, param.Code)
}

// aboutKernel asks a new kernel, so that no earlier launch shows in the answer.
func (d *openDevice) aboutKernel(query device.Query, param cl.Param) (device.Answer, error) {
	kernel, err := d.newKernel(query.Program, query.Kernel)
	if err != nil {
		return device.Answer{}, err
	}
	defer d.api.Release(cl.ReleaseKernel, kernel)
	if err := d.setLocalBytes(kernel, query.LocalBytes); err != nil {
		return device.Answer{}, err
	}
	switch param.Subject {
	case cl.OfWorkGroup:
		return d.api.Info(cl.GetKernelWorkGroupInfo, param.Format, kernel, d.id, param.Code)
	case cl.OfSubGroup:
		return d.aboutSubGroups(kernel, query, param)
	case cl.OfArgument:
		if d.claims.version < 12 {
			return device.Answer{}, fmt.Errorf("OpenCL %v cannot describe arguments", d.claims.version)
		}
		return d.api.Info(cl.GetKernelArgInfo, param.Format, kernel, query.Index, param.Code)
	default:
		return d.api.Info(cl.GetKernelInfo, param.Format, kernel, param.Code)
	}
}

// aboutSubGroups makes one call, since here the size of the answer is part of the question.
func (d *openDevice) aboutSubGroups(kernel cl.Handle, query device.Query, param cl.Param) (device.Answer, error) {
	function := cl.GetKernelSubGroupInfo
	if d.claims.version < 21 {
		if !d.claims.has("cl_khr_subgroups") && !d.claims.has("cl_intel_subgroups") {
			return device.Answer{}, errors.New("the device has no sub-groups")
		}
		function = cl.Extension("clGetKernelSubGroupInfoKHR")
	}
	var input []int
	values := 1
	switch query.Name {
	case nativeNames[device.SubGroupSize], nativeNames[device.SubGroupCount]:
		input = query.Local
	case "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT":
		input, values = []int{query.Index}, max(1, len(query.Local))
	}
	data := unwritten(values)
	if err := d.api.Call(function, kernel, d.id, param.Code, len(input)*int(handleSize), input, len(data), data, nil); err != nil {
		return device.Answer{}, err
	}
	return param.Format.Decode(data)
}

// unwritten is room for some values of size_t, which read as -1 if the driver writes nothing.
func unwritten(values int) []byte { return bytes.Repeat([]byte{0xFF}, values*int(handleSize)) }

func (d *openDevice) cooperativeLimit(query device.Query) (device.Answer, error) {
	kernel, err := d.newKernel(query.Program, query.Kernel)
	if err != nil {
		return device.Answer{}, err
	}
	defer d.api.Release(cl.ReleaseKernel, kernel)
	if err := d.makeConcurrent(kernel); err != nil {
		return device.Answer{}, err
	}
	if err := d.setLocalBytes(kernel, query.LocalBytes); err != nil {
		return device.Answer{}, err
	}
	data := unwritten(1)
	err = d.withQueue(func(q *queue) error {
		offset := make([]int, len(query.Local))
		return d.api.Call(cl.Extension("clGetKernelMaxConcurrentWorkGroupCountINTEL"),
			q.handle, kernel, len(query.Local), offset, query.Local, data)
	})
	if err != nil {
		return device.Answer{}, err
	}
	return cl.Size.Decode(data)
}

// setLocalBytes sizes the first local pointer, which is the only kind of argument that takes one byte and no value.
func (d *openDevice) setLocalBytes(kernel cl.Handle, size int) error {
	if size == 0 {
		return nil
	}
	var count uint32
	if err := d.api.Call(cl.GetKernelInfo, kernel, cl.Params["CL_KERNEL_NUM_ARGS"].Code, 4, &count, nil); err != nil {
		return err
	}
	for i := range count {
		if d.api.Call(cl.SetKernelArg, kernel, i, 1, nil) == nil {
			return d.api.Call(cl.SetKernelArg, kernel, i, size, nil)
		}
	}
	return errors.New("the query has LocalBytes, but the kernel has no local pointer")
}
