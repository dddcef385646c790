package memory

import (
	"fmt"

	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

const (
	clAPI = "OpenCL API Specification, "
	usm   = "cl_intel_unified_shared_memory"
)

func openCLBackend() backend {
	b := backend{
		transferSpec: clAPI + "Buffer Objects, and Shared Virtual Memory", orderSpec: clAPI + "Execution Model",
		tables: []table{clBuffers, clSubBuffers, clRefusals(), clEvents, clVirtualMemory, clUnifiedMemory(), clCommandBuffers}, async: clAsyncCopies,
	}
	for _, kind := range clMemories {
		b.memories = append(b.memories, kind.executor(kind.name, nil, kind.abilities, (*clRun).inOrder))
	}
	b.orderings = clOrderings()
	return b
}

// clCalls is a script with the steps that tests of OpenCL's memory share.
type clCalls struct{ clscript.Script }

// onOpenCL makes a test's body from a function that writes its script.
func onOpenCL(write func(clCalls)) func(*suites.T) {
	return func(t *suites.T) {
		s := clCalls{clscript.New(t)}
		write(s)
		s.Run()
	}
}

// newer is a constant that the headers of Debian 12 lack.
func newer(name string, value int64) script.Operand {
	return script.Operand{Kind: script.Literal, Number: value, Name: fmt.Sprintf("%#xL /* %s */", value, name)}
}

// with makes a list of flags.
func with(flags ...string) []string { return flags }

func (s clCalls) create(flags, size, host any) script.Operand {
	return s.Object("buffer", "cl_mem", "clCreateBuffer", opencl.Context, flags, size, host)
}

func (s clCalls) subBuffer(parent script.Operand, flags any, origin, size int) script.Operand {
	return s.Object("sub_buffer", "cl_mem", "clCreateSubBuffer", parent, flags, "CL_BUFFER_CREATE_TYPE_REGION", []int{origin, size})
}

// subBufferAlignment is the least distance between the origins of sub-buffers.
func (s clCalls) subBufferAlignment() int {
	return max(alignment, clscript.DeviceNumber(s.T, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", suites.Uint32)/8)
}

func (s clCalls) finish() { s.Call("clFinish", opencl.Queue) }

func (s clCalls) newQueue(properties any) script.Operand {
	return s.Object("other_queue", "cl_command_queue", "clCreateCommandQueue", opencl.Context, opencl.Device, properties)
}

// newEvent declares an event for a command to fill in.
func (s clCalls) newEvent() script.Operand {
	event := s.Declare("event", "cl_event")
	s.Own(event, "clReleaseEvent")
	return event
}

// newGate makes a user event. Always open it, so that no queue is left waiting.
func (s clCalls) newGate() script.Operand {
	gate := s.Create("gate", "cl_event", "clCreateUserEvent", opencl.Context)
	s.Own(gate, "clReleaseEvent")
	return gate
}

func (s clCalls) open(gate script.Operand) { s.Always("clSetUserEventStatus", gate, "CL_COMPLETE") }

// mapBuffer maps a part of a buffer, and waits for it.
func (s clCalls) mapBuffer(buffer script.Operand, flags any, offset, size int) script.Operand {
	return s.Create("mapping", "void *", "clEnqueueMapBuffer", opencl.Queue, buffer, true, flags, offset, size, 0, nil, nil)
}

func (s clCalls) allocateSVM(flags any, size, aligned int) script.Operand {
	pointer := s.Obtain("svm", "void *", "clSVMAlloc", opencl.Context, flags, size, aligned)
	s.OwnIn(opencl.Context, pointer, "clSVMFree", false)
	return pointer
}

// usmKind is a kind of allocation of cl_intel_unified_shared_memory.
type usmKind struct{ name, function, query, constant string }

var (
	usmHost   = usmKind{"host", "clHostMemAllocINTEL", "CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL", "CL_MEM_TYPE_HOST_INTEL"}
	usmDevice = usmKind{"device", "clDeviceMemAllocINTEL", "CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL", "CL_MEM_TYPE_DEVICE_INTEL"}
	usmShared = usmKind{"shared", "clSharedMemAllocINTEL", "CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL", "CL_MEM_TYPE_SHARED_INTEL"}
)

// tryUSM allocates, and leaves the memory to the caller.
func (s clCalls) tryUSM(kind usmKind, size, aligned int) script.Operand {
	s.T.Precondition("usm-"+kind.name, clscript.DeviceNumber(s.T, kind.query, suites.Uint64) != 0, kind.query+" is 0")
	if kind == usmHost {
		return s.Create("usm", "void *", kind.function, opencl.Context, nil, size, aligned)
	}
	return s.Create("usm", "void *", kind.function, opencl.Context, opencl.Device, nil, size, aligned)
}

func (s clCalls) allocateUSM(kind usmKind, size, aligned int) script.Operand {
	pointer := s.tryUSM(kind, size, aligned)
	s.OwnIn(opencl.Context, pointer, "clMemBlockingFreeINTEL", true)
	return pointer
}

// copyOnHost is memcpy.
func copyOnHost(s *suites.Script, to, from script.Operand, size int) {
	s.CopyRows(script.Rows{Start: to, RowPitch: 0, SlicePitch: 0}, script.Rows{Start: from, RowPitch: 0, SlicePitch: 0}, size, 1, 1)
}

// groupItems is the size of every work-group, since some drivers compile a kernel again for each size.
func groupItems(t *suites.T) int { return min(16, t.Info.MaxGroupSize, t.Info.MaxGroupShape[0]) }
