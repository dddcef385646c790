package xpti

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

// describeKernelObjects checks the kernels of info.cl.
func describeKernelObjects() {
	Describe("a kernel object", suites.Requires("runtime-opencl"), func() {
		Describe("when it is queried", suites.Section(querySpec), describeQueries)
		Describe("when it is given arguments", suites.Section(argumentSpec), describeWrongArguments)
	})
}

func describeQueries() {
	var t *suites.T
	BeforeEach(func() { t = suites.Current() })

	It("knows its name and counts its arguments", suites.ID("kernel/name"), func() {
		for name, count := range map[string]int64{"no_parameters": 0, "k": 3, "uses_local": 2} {
			t.ExpectText(device.Query{Name: "CL_KERNEL_FUNCTION_NAME", Kernel: name}, exactly(name))
			t.ExpectAnswer(device.Query{Name: "CL_KERNEL_NUM_ARGS", Kernel: name}, count, count)
		}
		for _, name := range []string{"uses", "K"} {
			_, err := t.Device().Query(device.Query{Name: "CL_KERNEL_NUM_ARGS", Program: t.Program(), Kernel: name})
			t.ExpectRefusal(err, "CL_INVALID_KERNEL_NAME")
		}
	})

	// A kernel that was not made from source has an empty list.
	It("lists its attributes", suites.ID("kernel/attributes"), suites.Requires("opencl-1.2"), suites.Unsupported("via-spirv"), func() {
		// The specification leaves open the order of attributes, and whether the spaces inside one stay.
		const required, vector = `reqd_work_group_size\(4, ?2, ?1\)`, `vec_type_hint\(float4\)`
		for _, kernel := range [][2]string{
			{"no_parameters", " ?"}, {"hinted", `work_group_size_hint\(8, ?1, ?1\)`}, {"attributed", required + " " + vector + "|" + vector + " " + required},
		} {
			t.Case(kernel[0], func() {
				t.ExpectText(device.Query{Name: "CL_KERNEL_ATTRIBUTES", Kernel: kernel[0]}, "^ *("+kernel[1]+") *$")
			})
		}
	})

	It("describes its work-groups", suites.ID("kernel/work_group_info"), func() {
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
				t.ExpectFields(answer, hasStatus(answer, "CL_INVALID_VALUE"), "only a built-in kernel has a global work size")
			})
		}
	})

	It("refuses too little room and unknown names", suites.ID("kernel/info_errors"), func() {
		checkProtocol(t, "CL_KERNEL_FUNCTION_NAME", len("k")+1)
		checkProtocol(t, "CL_KERNEL_NUM_ARGS", 4)
		checkProtocol(t, "CL_KERNEL_COMPILE_WORK_GROUP_SIZE", 3*8)
		checkProtocol(t, "CL_KERNEL_LOCAL_MEM_SIZE", 8)
	})

	// A driver may have the information even if the build did not ask for it, as many do.
	It("never makes up an argument's name", suites.ID("kernel/arg_info_not_asked_for"), suites.Requires("kernel-arg-info"), func() {
		query := device.Query{Name: "CL_KERNEL_ARG_NAME", Program: t.Program(), Kernel: "k", Index: 1}
		if _, err := t.Device().Query(query); err != nil {
			t.ExpectRefusal(err, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE")
		} else {
			t.ExpectText(query, exactly("number"))
		}
	})
}

// describeWrongArguments launches the kernel k. That uses no argument, so a driver that accepts a wrong one comes to no harm.
func describeWrongArguments() {
	buffer, number, scratch := suites.Out(suites.Int32, 1), suites.Scalar(suites.Int32, 1), suites.Local(4)
	// The specification forbids some arguments without naming one error for them.
	invalidValue := []string{"CL_INVALID_ARG_VALUE", "CL_INVALID_VALUE", "CL_INVALID_ARG_SIZE", "CL_INVALID_MEM_OBJECT", "CL_INVALID_KERNEL_ARGS"}
	refusal := func(name string, statuses []string, args ...*suites.Buffer) TableEntry {
		return Entry(name, suites.ID("kernel/argument_errors/"+name), statuses, args)
	}
	DescribeTable("refuses", func(statuses []string, args []*suites.Buffer) {
		t := suites.Current()
		launch := device.Launch{Program: t.Program(), Kernel: "k", Range: device.Range{Global: []int{1}}, Args: suites.Args(args...)}
		t.ExpectRefusal(t.Device().Launch(launch), statuses[0], statuses[1:]...)
	},
		refusal("too_many", []string{"CL_INVALID_ARG_INDEX"}, buffer, number, scratch, number),
		refusal("too_few", []string{"CL_INVALID_KERNEL_ARGS"}, buffer, number),
		refusal("short_scalar", []string{"CL_INVALID_ARG_SIZE"}, buffer, suites.Scalar(suites.Int16, 1), scratch),
		refusal("long_scalar", []string{"CL_INVALID_ARG_SIZE"}, buffer, suites.Scalar(suites.Int64, 1), scratch),
		refusal("null_scalar", invalidValue, buffer, scratch, scratch),
		refusal("value_for_local", invalidValue, buffer, number, number),
	)
}
