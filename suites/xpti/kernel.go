package xpti

import (
	"bytes"
	"fmt"
	"math"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

const (
	querySpec    = "OpenCL API: Kernel Object Queries"
	argumentSpec = "OpenCL API: Setting Kernel Arguments"
)

func kernelTests() []*suites.Test {
	tests := suites.Specs("xpti", openclBatch("info", "info"), describeKernelObjects)
	add := func(batch *suites.Batch, name, spec string, body func(*suites.T), requires ...string) *suites.Test {
		tests = append(tests, &suites.Test{
			ID: "xpti/kernel/" + name, Spec: spec, Requires: append([]string{"runtime-opencl"}, requires...),
			Batch: batch, Cost: 100 * time.Millisecond, Body: body,
		})
		return tests[len(tests)-1]
	}
	seen := openclBatch("seen", "seen")
	informed := &suites.Batch{Name: "arg-info", Source: signatureSource}
	// Only a program that was made from source must have this information.
	const hasInformation = "kernel-arg-info && !via-spirv"
	for _, s := range signatures {
		add(informed, "arg_info/"+s.Name, querySpec, s.check, append([]string{hasInformation}, s.requires...)...).Data = s
	}
	add(informed, "arg_info_errors", querySpec, checkArgInfoErrors, hasInformation).Data = kernelK
	add(seen, "range_seen", "OpenCL API: Executing Kernels", checkRangeSeen, "global-offset", "!lacks-int64")
	add(seen, "arguments_seen", argumentSpec, checkArgumentsSeen, "opencl-1.1", "!lacks-int64")
	return tests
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

func hasStatus(answer *opencl.Inspect, status string) suites.Relation {
	return suites.Field(&answer.Status).Is(suites.Constant(status))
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
			t.ExpectFields(answer, hasStatus(answer, c.status), "the call has this status")
			if c.status == success {
				t.ExpectFields(answer, suites.Field(&answer.Needed).Is(suites.Number(size)), "param_value_size_ret is the size of the answer")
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
			t.ExpectFields(answer, hasStatus(answer, "CL_INVALID_ARG_INDEX"), fmt.Sprint("a kernel of 3 arguments has no argument ", index))
		})
	}
}
