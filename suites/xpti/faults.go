package xpti

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/internal/fault"
)

var faults = slices.Concat(eventFaults, cuptiFaults, xptiFaults, queryFaults)

var eventFaults = []*fault.Fault{
	{
		Name: "profiling-in-microseconds", Mistake: "profiling times are in microseconds",
		Tests: `^xpti/event/ndrange_kernel/`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(c *opencl.Command) {
			for i := range c.Final.Times {
				c.Final.Times[i].Nanoseconds /= uint64(time.Microsecond)
			}
		}),
	},
	{
		Name: "map-has-no-start", Mistake: "a map command's start time is 0",
		Tests: `^xpti/event/map_buffer/`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(c *opencl.Command) {
			if len(c.Final.Times) > 2 {
				c.Final.Times[2].Nanoseconds = 0
			}
		}),
	},
	{
		Name: "fill-reported-as-write", Mistake: "a fill's event has the type of a write",
		Tests: `^xpti/event/fill_buffer/`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(c *opencl.Command) { c.SeenType = "CL_COMMAND_WRITE_BUFFER" }),
	},
	{
		Name: "late-callback-lost", Mistake: "a callback that is set after the command has ended is never called",
		Tests: `^xpti/event/copy_buffer/`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(c *opencl.Command) {
			for i := range c.Callbacks {
				if c.Callbacks[i].Late {
					c.Callbacks[i].Calls = nil
				}
			}
		}),
	},
	{
		Name: "marker-does-not-wait", Mistake: "a marker is complete while its wait list is not",
		Tests: `^xpti/event/marker/`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(c *opencl.Command) { c.Held.Status = 0 }),
	},
	{
		Name: "info-size-without-nul", Mistake: "the size of a text leaves out its NUL",
		Tests: `^xpti/kernel/(arg_)?info_errors`, Runtimes: fault.OnOpenCL,
		Action: fault.After(func(i *opencl.Inspect) {
			if i.Name == "CL_KERNEL_FUNCTION_NAME" || i.Name == "CL_KERNEL_ARG_NAME" {
				i.Needed--
			}
		}),
	},
	{
		Name: "arg-info-loses-volatile", Mistake: "an argument's volatile is not reported",
		Tests: `^xpti/kernel/arg_info/`, Runtimes: fault.OnOpenCL,
		Answer: fault.Answering("CL_KERNEL_ARG_TYPE_QUALIFIER", func(_ device.Query, qualifiers int64) int64 { return qualifiers &^ 4 }),
	},
}

func cupti(name, mistake string, change func(*cuda.Trace)) *fault.Fault {
	return &fault.Fault{Name: name, Mistake: mistake, Tests: `^xpti/trace/`, Runtimes: fault.OnCUDA, Action: fault.After(change)}
}

func eachCall(change func(*cuda.Call)) func(*cuda.Trace) {
	return func(trace *cuda.Trace) {
		for i := range trace.Calls {
			change(&trace.Calls[i])
		}
	}
}

var cuptiFaults = []*fault.Fault{
	cupti("cupti-block-axes-swapped", "a block's y and z are swapped",
		eachCall(func(c *cuda.Call) { c.Block[1], c.Block[2] = c.Block[2], c.Block[1] })),
	cupti("cupti-last-argument-lost", "a kernel's last argument is not reported",
		eachCall(func(c *cuda.Call) { c.Args = c.Args[:max(0, len(c.Args)-1)] })),
	cupti("cupti-ids-repeat", "correlation ids wrap at 16",
		eachCall(func(c *cuda.Call) { c.Correlation %= 16 })),
	cupti("cupti-allocation-rounded", "an allocation's size is reported rounded up",
		eachCall(func(c *cuda.Call) {
			if c.Op == cuda.OpAllocate {
				c.Bytes = (c.Bytes + 511) &^ 511
			}
		})),
	cupti("cupti-record-lost", "with several threads, one kernel's activity record is lost", func(trace *cuda.Trace) {
		lost := slices.IndexFunc(trace.Activities, func(a cuda.Activity) bool { return a.Op == cuda.OpLaunch })
		if len(trace.Scripts) > 1 && lost >= 0 {
			trace.Activities = slices.Delete(trace.Activities, lost, lost+1)
		}
	}),
}

// notified changes what the XPTI subscriber has logged. The log stays open in the
// subscriber, so each replacement must be as long as what it replaces.
func notified(name, mistake, tests, pattern, replacement string) *fault.Fault {
	return &fault.Fault{
		Name: name, Mistake: mistake, Tests: "^xpti/trace/(" + tests + ")$", Runtimes: fault.OnSYCL,
		Launch: func(launch device.Launch, run func(device.Launch) error) error {
			err := run(launch)
			// A fault that cannot be planted must survive. Its own error would fail the test, and pass for a catch.
			_ = replaceInPlace(os.Getenv("CONFORMANCE_XPTI_LOG"), pattern, replacement)
			return err
		},
	}
}

func replaceInPlace(path, pattern, replacement string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(regexp.MustCompile(pattern).ReplaceAll(text, []byte(replacement)))
	return errors.Join(err, file.Close())
}

var xptiFaults = []*fault.Fault{
	notified("xpti-range-axes-swapped", "the first two dimensions of a local size are swapped",
		"ranges", `"Local":\[(\d+),(\d+)`, `"Local":[$2,$1`),
	notified("xpti-last-end-lost", "the last task's end is never notified",
		"pairs", `(?s)^(.*)"task_end"`, `$1"unknown" `),
	notified("xpti-copy-reversed", "a copy's source and target are swapped",
		"copies", `"To":(\d+),"From":(\d+)`, `"From":$1,"To":$2`),
}

func measured(name, mistake, tests string, change func(*vulkan.Measure)) *fault.Fault {
	return &fault.Fault{Name: name, Mistake: mistake, Tests: "^xpti/" + tests + "$", Runtimes: fault.OnVulkan, Action: fault.After(change)}
}

var queryFaults = []*fault.Fault{
	measured("timestamp-period-doubled", "timestampPeriod is twice the length of a step", "timestamp/period",
		func(m *vulkan.Measure) { m.Elapsed[1] += m.HostElapsed }),
	measured("timestamp-written-early", "the last timestamp is written before the launches that it follows", "timestamp/order",
		func(m *vulkan.Measure) { m.Elapsed[len(m.Elapsed)-1] = m.Elapsed[1] - 1 }),
	measured("invocations-count-groups", "the count of invocations is that of the groups", "statistics/(each|indirect)", func(m *vulkan.Measure) {
		for i, launch := range m.Launches {
			m.Results[i] /= uint64(launch.Range.Local[0])
		}
	}),
}
