package xpti

import (
	"fmt"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

// commandKind is a kind of OpenCL command.
type commandKind struct {
	// name is the command's type, in lower case and without CL_COMMAND_.
	name     string
	requires []string
	// needs is a bit that the answer to a device's query must have.
	needs claim
}

type claim struct {
	name, query string
	bit         int64
}

var (
	since12 = []string{"opencl-1.2"}
	images  = []string{"opencl-1.2", "aspect-image"}
	since20 = []string{"opencl-2.0"}

	nativeKernels = claim{"native-kernels", "CL_DEVICE_EXECUTION_CAPABILITIES", 2}
	sharedMemory  = claim{"shared-virtual-memory", "CL_DEVICE_SVM_CAPABILITIES", 1}
)

var commandKinds = []commandKind{
	{name: "ndrange_kernel"}, {name: "task"}, {name: "native_kernel", needs: nativeKernels}, {name: "user"},
	{name: "read_buffer"}, {name: "write_buffer"}, {name: "copy_buffer"},
	{name: "read_buffer_rect"}, {name: "write_buffer_rect"}, {name: "copy_buffer_rect"},
	{name: "map_buffer"}, {name: "unmap_mem_object"},
	{name: "fill_buffer", requires: since12}, {name: "migrate_mem_objects", requires: since12},
	{name: "marker", requires: since12}, {name: "barrier", requires: since12},
	{name: "read_image", requires: images}, {name: "write_image", requires: images}, {name: "copy_image", requires: images},
	{name: "copy_image_to_buffer", requires: images}, {name: "copy_buffer_to_image", requires: images},
	{name: "fill_image", requires: images}, {name: "map_image", requires: images},
	{"svm_free", since20, sharedMemory}, {"svm_memcpy", since20, sharedMemory}, {"svm_memfill", since20, sharedMemory},
	{"svm_map", since20, sharedMemory}, {"svm_unmap", since20, sharedMemory},
	{"svm_migrate_mem", []string{"opencl-2.1"}, sharedMemory},
}

const (
	eventSpec     = "OpenCL API: Event Objects"
	abortSpec     = eventSpec + ", clSetUserEventStatus, clWaitForEvents and clSetEventCallback; Execution Model"
	profilingSpec = "OpenCL API: Profiling Operations on Memory Objects and Kernels"

	success      = "CL_SUCCESS"
	notAvailable = "CL_PROFILING_INFO_NOT_AVAILABLE"

	// hold is how long a command is kept waiting.
	hold = 15 * time.Millisecond
	// chainSteps is the work of the kernel, and stays below the loop limit of some software renderers.
	chainSteps = 20000
)

func eventTests() []*suites.Test {
	var tests []*suites.Test
	add := func(batch *suites.Batch, kind commandKind, property, spec string, check func(*suites.T, commandKind), requires ...string) {
		tests = append(tests, &suites.Test{
			ID: "xpti/event/" + kind.name + "/" + property, Spec: spec, Params: map[string]string{"op": kind.name},
			Requires: append(append([]string{"runtime-opencl", "opencl-1.1"}, kind.requires...), requires...),
			Batch:    batch, Cost: 3 * hold,
			Body: func(t *suites.T) {
				if needs := kind.needs; needs.query != "" {
					answer := t.Ask(device.Query{Name: needs.query})
					t.Precondition(needs.name, answer&needs.bit != 0, fmt.Sprintf("%s is %#x", needs.query, answer))
				}
				check(t, kind)
			},
		})
	}
	batch := openclBatch("events", "events")
	for _, kind := range commandKinds {
		add(batch, kind, "type", eventSpec, checkType)
		add(batch, kind, "status", eventSpec, checkStatus)
		add(batch, kind, "callbacks", eventSpec+", clSetEventCallback", checkCallbacks)
		add(batch, kind, "profiling_refused", profilingSpec, checkProfilingRefused, "event-profiling")
		if kind.name != "user" {
			add(batch, kind, "profiling", profilingSpec, checkProfiling, "event-profiling")
		}
		// OpenCL promises nothing about a context after a command has failed, so each has a process to itself.
		if kind.name == "user" || kind.name == "ndrange_kernel" {
			add(openclBatch("aborted-"+kind.name, "events"), kind, "aborted", abortSpec, checkAborted)
		}
	}
	return tests
}

// run performs a command of the kind. A kernel must have done its work.
func (k commandKind) run(t *suites.T, c opencl.Command) *opencl.Command {
	performed, err := k.try(t, c)
	t.Must(err)
	return performed
}

// try is run for a command that may be aborted, and then has done no work.
func (k commandKind) try(t *suites.T, c opencl.Command) (*opencl.Command, error) {
	c.Type = "CL_COMMAND_" + strings.ToUpper(k.name)
	state := uint32(t.Rand("seed").Uint64())
	result := suites.InOut(suites.Uint32, []uint64{uint64(state)})
	if k.isKernel() {
		c.Launch = device.Launch{
			Program: t.Program(), Kernel: "chain", Range: device.Range{Global: []int{1}, Local: []int{1}},
			Args: suites.Args(result, suites.Scalar(suites.Uint32, chainSteps)),
		}
	}
	err := t.Device().Perform(&c)
	if err == nil && k.isKernel() && !c.Abort {
		for range chainSteps {
			state = (state^state>>15)*2654435761 + 1
		}
		t.Compare(suites.Lanes{Actual: result, Want: []suites.Want{suites.Exactly(uint64(state))}})
	}
	return &c, err
}

func (k commandKind) isKernel() bool { return k.name == "ndrange_kernel" || k.name == "task" }

var zero, one = suites.Number(0), suites.Number(1)

func checkType(t *suites.T, kind commandKind) {
	c := kind.run(t, opencl.Command{})
	// Before OpenCL 3.0 a migration of shared memory has no type of its own, and may have any.
	if kind.name != "svm_migrate_mem" || t.Info.Has("opencl-3.0") {
		t.Case("type", func() {
			t.ExpectFields(c, suites.Field(&c.SeenType).Is(suites.Constant(c.Type)), "CL_EVENT_COMMAND_TYPE names the command")
		})
	}
	t.Case("queue", func() {
		t.ExpectFields(c, suites.IsSet(&c.OwnQueue), "CL_EVENT_COMMAND_QUEUE is the command's queue, or NULL for a user event")
	})
	t.Case("context", func() { t.ExpectFields(c, suites.IsSet(&c.OwnContext), "CL_EVENT_CONTEXT is the queue's context") })
}

func checkStatus(t *suites.T, kind commandKind) {
	c := kind.run(t, opencl.Command{Hold: hold})
	t.Case("held", func() {
		waiting := suites.Field(&c.Held.Status).Is(suites.Number(opencl.Submitted))
		if kind.name != "user" {
			waiting = waiting.Or(suites.Field(&c.Held.Status).Is(suites.Number(opencl.Queued)))
		}
		t.ExpectFields(c, waiting, "a new user event is submitted, and a command that waits for it is that or queued")
	})
	t.Case("final", func() {
		t.ExpectFields(c, suites.Field(&c.Waited).Is(suites.Constant(success)), "clWaitForEvents succeeds")
		t.ExpectFields(c, suites.Field(&c.Final.Status).Is(suites.Number(opencl.Complete)), "a command is complete after clWaitForEvents")
	})
}

// checkAborted sets a user event to an error. That terminates a command which waits for it, after which the
// driver may refuse any call that uses the context. It may not say that the command succeeded.
func checkAborted(t *suites.T, kind commandKind) {
	isCommand := kind.name != "user"
	callback := opencl.Callback{Status: opencl.Complete, Patience: patience}
	c, err := kind.try(t, opencl.Command{Hold: hold, Abort: true, Callbacks: []opencl.Callback{callback}})
	if !isCommand || c.Waited == "" {
		t.Must(err)
	}
	t.Case("wait", func() {
		if isCommand {
			t.ExpectFields(c, suites.Field(&c.Waited).IsNot(suites.Constant(success)), "clWaitForEvents does not succeed for a terminated command")
		} else {
			t.ExpectFields(c, suites.Field(&c.Waited).Is(suites.Constant("CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST")),
				"clWaitForEvents reports an event whose status is negative")
		}
	})
	if err == nil {
		t.Case("status", func() {
			t.ExpectFields(c, suites.Field(&c.Final.Status).Below(zero), "termination is indicated by a negative status")
		})
	}
	t.Case("callback", func() {
		calls := &c.Callbacks[0].Calls
		if isCommand {
			t.ExpectFields(c, suites.Length(calls).Is(one), "a callback for CL_COMPLETE is called once when its command is terminated")
			t.ExpectFields(c, suites.Field(&(*calls)[0].Status).Below(zero), "the callback of a terminated command is given the error")
			return
		}
		// The rules for callbacks speak of an event's command, and a user event has none.
		t.ExpectFields(c, suites.Length(calls).AtMost(one), "a callback is called at most once")
		if len(*calls) == 1 {
			t.ExpectFields(c, suites.Field(&(*calls)[0].Status).AtMost(zero), "the callback is given the error, or the status that it was registered for")
		}
	})
}

// patience is how long a callback may take to come. OpenCL sets no limit, so it is far more than any driver needs.
const patience = 10 * time.Second

// lost has the callbacks that this process has waited for in vain. Their like get less patience,
// or a driver that never makes them would take minutes to fail.
var lost = map[callbackKind]bool{}

type callbackKind struct {
	status int
	late   bool
}

var statusNames = []string{opencl.Complete: "complete", opencl.Running: "running", opencl.Submitted: "submitted"}

func checkCallbacks(t *suites.T, kind commandKind) {
	statuses := []int{opencl.Complete, opencl.Complete}
	if t.Info.Has("opencl-1.2") {
		statuses = append(statuses, opencl.Running, opencl.Submitted)
	}
	var callbacks []opencl.Callback
	for _, status := range statuses {
		for _, late := range []bool{false, true} {
			callback := opencl.Callback{Status: status, Late: late, Patience: patience}
			if lost[callbackKind{status, late}] || kind.maySkip(status) {
				callback.Patience /= 50
			}
			callbacks = append(callbacks, callback)
		}
	}
	c := kind.run(t, opencl.Command{Hold: hold, Callbacks: callbacks})
	for _, callback := range c.Callbacks {
		// What a driver does for user events says little about its commands.
		if len(callback.Calls) == 0 && kind.name != "user" {
			lost[callbackKind{callback.Status, callback.Late}] = true
		}
	}
	for _, status := range statuses[1:] {
		for late, when := range []string{"early", "late"} {
			t.Case(when+"/"+statusNames[status], func() {
				for index, callback := range c.Callbacks {
					if callback.Status == status && callback.Late == (late == 1) {
						checkCallback(t, c, index, kind.maySkip(status))
					}
				}
			})
		}
	}
}

// maySkip reports whether the event need never have a status. A user event has no command that could run.
func (k commandKind) maySkip(status int) bool { return k.name == "user" && status == opencl.Running }

func checkCallback(t *suites.T, c *opencl.Command, index int, optional bool) {
	callback := &c.Callbacks[index]
	if optional {
		t.ExpectFields(c, suites.Length(&callback.Calls).AtMost(one), "a callback is called at most once")
		return
	}
	t.ExpectFields(c, suites.Length(&callback.Calls).Is(one), "a callback is called once when its command reaches or has passed its status")
	call := &callback.Calls[0]
	t.ExpectFields(c, suites.IsSet(&call.OwnEvent), "a callback is given its own event")
	t.ExpectFields(c, suites.Field(&call.Status).Is(suites.Number(callback.Status)), "a callback is given the status that it was registered for")
	if callback.Status != opencl.Submitted {
		t.ExpectFields(c, suites.Field(&call.At).AtLeast(suites.Field(&c.Releasing)), "a command does not run while it waits for a user event")
	}
}
