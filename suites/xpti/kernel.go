package xpti

import (
	"bytes"
	"fmt"
	"math"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

const (
	querySpec    = "OpenCL API: Kernel Object Queries"
	argumentSpec = "OpenCL API: Setting Kernel Arguments"
)

func kernelTests() []*suites.Test {
	var tests []*suites.Test
	add := func(batch *suites.Batch, name, spec string, body func(*suites.T), requires ...string) *suites.Test {
		tests = append(tests, &suites.Test{
			ID: "xpti/kernel/" + name, Spec: spec, Requires: append([]string{"runtime-opencl"}, requires...),
			Batch: batch, Cost: 100 * time.Millisecond, Body: body,
		})
		return tests[len(tests)-1]
	}
	plain, seen := openclBatch("info", "info"), openclBatch("seen", "seen")
	informed := &suites.Batch{Name: "arg-info", Source: signatureSource}
	add(plain, "name", querySpec, checkNames)
	add(plain, "attributes", querySpec, checkAttributes, "opencl-1.2")
	add(plain, "work_group_info", querySpec, checkWorkGroupInfo)
	add(plain, "info_errors", querySpec, func(t *suites.T) {
		checkProtocol(t, "CL_KERNEL_FUNCTION_NAME", len("k")+1)
		checkProtocol(t, "CL_KERNEL_NUM_ARGS", 4)
		checkProtocol(t, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", 3*8)
		checkProtocol(t, "CL_KERNEL_LOCAL_MEM_SIZE", 8)
	})
	add(plain, "arg_info_not_asked_for", querySpec, checkUnaskedArgInfo, "kernel-arg-info")
	for _, e := range argumentErrors() {
		add(plain, "argument_errors/"+e.name, argumentSpec, e.check)
	}
	for _, s := range signatures {
		add(informed, "arg_info/"+s.Name, querySpec, s.check, append([]string{"kernel-arg-info"}, s.requires...)...).Data = s
	}
	add(informed, "arg_info_errors", querySpec, checkArgInfoErrors, "kernel-arg-info").Data = kernelK
	add(seen, "range_seen", "OpenCL API: Executing Kernels", checkRangeSeen, "global-offset", "!lacks-int64")
	add(seen, "arguments_seen", argumentSpec, checkArgumentsSeen, "opencl-1.1", "!lacks-int64")
	return tests
}

func checkNames(t *suites.T) {
	for name, count := range map[string]int64{"no_parameters": 0, "k": 3, "uses_local": 2} {
		t.ExpectText(device.Query{Name: "CL_KERNEL_FUNCTION_NAME", Kernel: name}, exactly(name))
		t.ExpectAnswer(device.Query{Name: "CL_KERNEL_NUM_ARGS", Kernel: name}, count, count)
	}
	for _, name := range []string{"uses", "K"} {
		_, err := t.Device().Query(device.Query{Name: "CL_KERNEL_NUM_ARGS", Program: t.Program(), Kernel: name})
		t.ExpectRefusal(err, "CL_INVALID_KERNEL_NAME")
	}
}

func checkAttributes(t *suites.T) {
	// The specification leaves open the order of attributes, and whether the spaces inside one stay.
	const required, vector = `reqd_work_group_size\(4, ?2, ?1\)`, `vec_type_hint\(float4\)`
	for _, kernel := range [][2]string{
		{"no_parameters", " ?"}, {"hinted", `work_group_size_hint\(8, ?1, ?1\)`}, {"attributed", required + " " + vector + "|" + vector + " " + required},
	} {
		t.Case(kernel[0], func() {
			t.ExpectText(device.Query{Name: "CL_KERNEL_ATTRIBUTES", Kernel: kernel[0]}, "^ *("+kernel[1]+") *$")
		})
	}
}

func checkWorkGroupInfo(t *suites.T) {
	t.Case("compile_size", func() {
		for kernel, want := range map[string][]int64{"attributed": {4, 2, 1}, "hinted": {0, 0, 0}, "k": {0, 0, 0}} {
			answer, err := t.Device().Query(device.Query{Name: "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", Program: t.Program(), Kernel: kernel})
			t.Must(err)
			t.Expect(answer.Values).To(Equal(want), "CL_KERNEL_COMPILE_WORK_GROUP_SIZE of %s", kernel)
		}
	})
	t.Case("size", func() {
		t.ExpectAnswer(device.Query{Name: device.KernelGroupLimit, Kernel: "uses_local"}, 1, int64(t.Info.MaxGroupSize))
	})
	for _, given := range []int{0, 4000} {
		t.Case(fmt.Sprint("local_memory/", given), func() {
			t.ExpectAnswer(device.Query{Name: "CL_KERNEL_LOCAL_MEM_SIZE", Kernel: "uses_local", LocalBytes: given}, int64(400+given), t.Info.LocalMemory)
		})
	}
	if t.Info.Has("opencl-1.2") {
		t.Case("global_size", func() {
			answer := inspect(t, opencl.Inspect{Name: "CL_KERNEL_GLOBAL_WORK_SIZE", Size: 24})
			t.ExpectFields(answer, "Status == CL_INVALID_VALUE", "only a built-in kernel has a global work size")
		})
	}
}

var unwritten = bytes.Repeat([]byte{0xA5}, 64)

// inspect asks about the kernel k, with more room than the driver is told of.
func inspect(t *suites.T, request opencl.Inspect) *opencl.Inspect {
	request.Program, request.Kernel = t.Program(), "k"
	if request.Size > 0 {
		request.Data = bytes.Clone(unwritten)
	}
	t.Must(t.Device().Perform(&request))
	if request.Size > 0 {
		t.Expect(request.Data[request.Size:]).To(Equal(unwritten[request.Size:]), "the memory after param_value_size")
	}
	return &request
}

// checkProtocol checks the handling of sizes and of unknown names, for a query whose answer has size bytes.
func checkProtocol(t *suites.T, name string, size int) {
	for _, c := range []struct {
		name    string
		request opencl.Inspect
		status  string
	}{
		{"size_only", opencl.Inspect{}, success},
		{"exact", opencl.Inspect{Size: size}, success},
		{"roomy", opencl.Inspect{Size: size + 8}, success},
		{"too_small", opencl.Inspect{Size: size - 1}, "CL_INVALID_VALUE"},
		{"unknown_name", opencl.Inspect{Size: size, Unknown: true}, "CL_INVALID_VALUE"},
	} {
		t.Case(name+"/"+c.name, func() {
			c.request.Name = name
			answer := inspect(t, c.request)
			t.ExpectFields(answer, "Status == "+c.status, "the call has this status")
			if c.status == success {
				t.ExpectFields(answer, fmt.Sprint("Needed == ", size), "param_value_size_ret is the size of the answer")
			}
		})
	}
}

func checkArgInfoErrors(t *suites.T) {
	checkProtocol(t, "CL_KERNEL_ARG_NAME", len("unused")+1)
	checkProtocol(t, "CL_KERNEL_ARG_TYPE_NAME", len("int*")+1)
	checkProtocol(t, "CL_KERNEL_ARG_ADDRESS_QUALIFIER", 4)
	checkProtocol(t, "CL_KERNEL_ARG_TYPE_QUALIFIER", 8)
	for _, index := range []uint32{3, math.MaxUint32} {
		t.Case(fmt.Sprint("index/", index), func() {
			answer := inspect(t, opencl.Inspect{Name: "CL_KERNEL_ARG_NAME", Index: index, Size: 32})
			t.ExpectFields(answer, "Status == CL_INVALID_ARG_INDEX", fmt.Sprint("a kernel of 3 arguments has no argument ", index))
		})
	}
}

// checkUnaskedArgInfo lets a driver have the information anyway, as many do, but not make it up.
func checkUnaskedArgInfo(t *suites.T) {
	query := device.Query{Name: "CL_KERNEL_ARG_NAME", Program: t.Program(), Kernel: "k", Index: 1}
	if _, err := t.Device().Query(query); err != nil {
		t.ExpectRefusal(err, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE")
	} else {
		t.ExpectText(query, exactly("number"))
	}
}

// argumentError is a list of arguments for the kernel k. That uses none, so a driver that accepts a wrong one comes to no harm.
type argumentError struct {
	name string
	// statuses are the errors that the specification allows.
	statuses []string
	args     []*suites.Buffer
}

// invalidValue has the errors for an argument that the specification forbids without naming one error for it.
var invalidValue = []string{"CL_INVALID_ARG_VALUE", "CL_INVALID_VALUE", "CL_INVALID_ARG_SIZE", "CL_INVALID_MEM_OBJECT", "CL_INVALID_KERNEL_ARGS"}

func argumentErrors() []argumentError {
	buffer, number, scratch := suites.Out(suites.Int32, 1), suites.Scalar(suites.Int32, 1), suites.Local(4)
	return []argumentError{
		{"too_many", []string{"CL_INVALID_ARG_INDEX"}, []*suites.Buffer{buffer, number, scratch, number}},
		{"too_few", []string{"CL_INVALID_KERNEL_ARGS"}, []*suites.Buffer{buffer, number}},
		{"short_scalar", []string{"CL_INVALID_ARG_SIZE"}, []*suites.Buffer{buffer, suites.Scalar(suites.Int16, 1), scratch}},
		{"long_scalar", []string{"CL_INVALID_ARG_SIZE"}, []*suites.Buffer{buffer, suites.Scalar(suites.Int64, 1), scratch}},
		{"null_scalar", invalidValue, []*suites.Buffer{buffer, scratch, scratch}},
		{"value_for_local", invalidValue, []*suites.Buffer{buffer, number, number}},
	}
}

func (e argumentError) check(t *suites.T) {
	launch := device.Launch{Program: t.Program(), Kernel: "k", Range: device.Range{Global: []int{1}}, Args: suites.Args(e.args...)}
	t.ExpectRefusal(t.Device().Launch(launch), e.statuses[0], e.statuses[1:]...)
}
