package memory

import (
	"encoding/binary"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/cuscript"
)

const cudaDriver = "CUDA Driver API, "

// cudaMemory is a row of the table of CUDA's kinds of memory.
type cudaMemory struct {
	name string
	// attribute says whether a device has it, unless all do.
	attribute string
	// onHost is set if the host may use it.
	onHost   bool
	allocate func(s cuscript.Script, size int) script.Operand
}

var cudaMemories = []cudaMemory{
	{"device", "", false, func(s cuscript.Script, size int) script.Operand {
		return s.Object("memory", "CUdeviceptr", "cuMemAlloc", size)
	}},
	{"pool", "MEMORY_POOLS_SUPPORTED", false, func(s cuscript.Script, size int) script.Operand {
		return s.Object("memory", "CUdeviceptr", "cuMemAllocAsync", size, cuda.Stream)
	}},
	{"managed", "MANAGED_MEMORY", true, func(s cuscript.Script, size int) script.Operand {
		return s.Object("memory", "CUdeviceptr", "cuMemAllocManaged", size, "CU_MEM_ATTACH_GLOBAL")
	}},
	{"pinned", "CAN_MAP_HOST_MEMORY", true, func(s cuscript.Script, size int) script.Operand {
		host := s.Object("pinned", "void *", "cuMemHostAlloc", size, "CU_MEMHOSTALLOC_DEVICEMAP")
		s.Own(host, "cuMemFreeHost")
		return s.AdvanceAs("CUdeviceptr", host, 0)
	}},
	{"registered", "CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM", true, func(s cuscript.Script, size int) script.Operand {
		// The memory shares no page with any other that is registered.
		const page = 1 << 16
		host := s.Advance(s.Memory("host", "char", suites.Out(suites.Uint8, size+2*page)), page)
		s.Call("cuMemHostRegister", host, size, "CU_MEMHOSTREGISTER_DEVICEMAP")
		s.Own(host, "cuMemHostUnregister")
		return s.AdvanceAs("CUdeviceptr", host, 0)
	}},
}

func cudaBackend() backend {
	b := backend{
		transferSpec: cudaDriver + "Memory Management", orderSpec: cudaDriver + "Stream Management",
		tables: []table{cudaPointers()}, async: cudaAsyncCopies,
	}
	for _, kind := range cudaMemories {
		can := abilities{patterns: everyPattern[:3], boxes: true}
		inOrder, recorded := can, can
		inOrder.maps, recorded.isRecorded, recorded.deviceOnly = kind.onHost, true, true
		b.memories = append(b.memories, kind.executor(kind.name, nil, inOrder, (*cudaRun).inOrder))
		b.orderings = append(b.orderings,
			kind.executor("three-streams/"+kind.name, nil, can, (*cudaRun).acrossStreams),
			kind.executor("graph/"+kind.name, []string{"graph"}, recorded, (*cudaRun).captured))
	}
	return b
}

func (kind cudaMemory) require(t *suites.T) {
	if kind.attribute != "" {
		name := "CU_DEVICE_ATTRIBUTE_" + kind.attribute
		t.Precondition(kind.name+"-memory", t.Ask(device.Query{Name: name}) != 0, name+" is 0")
	}
}

func (kind cudaMemory) executor(name string, requires []string, can abilities, body func(*cudaRun)) executor {
	return executor{name, requires, can, func(t *suites.T, p *plan, output *suites.Buffer) {
		kind.require(t)
		r := &cudaRun{Script: cuscript.New(t), plan: p}
		r.memories = map[int]script.Operand{hostInput: r.Memory("input", "char", bytesOf(p.input)), hostOutput: r.Memory("output", "char", output)}
		r.kernel = r.Kernel(script.Built, "mix_bytes")
		for index, size := range p.sizes {
			r.memories[index] = kind.allocate(r.Script, size)
		}
		r.enqueueAll(p.first)
		body(r)
		r.enqueueAll(p.last)
		r.Run()
	}}
}

// cudaRun writes the script for one plan.
type cudaRun struct {
	cuscript.Script
	*plan
	memories map[int]script.Operand
	kernel   script.Operand
}

func (r *cudaRun) inOrder() { r.enqueueAll(r.body) }

func (r *cudaRun) enqueueAll(steps []step) {
	for _, s := range steps {
		r.enqueue(s, cuda.Stream)
	}
	r.Call("cuStreamSynchronize", cuda.Stream)
}

// acrossStreams forks from the script's stream and joins it again, as a capture must.
func (r *cudaRun) acrossStreams() {
	mark := func(stream script.Operand) script.Operand {
		event := r.Object("event", "CUevent", "cuEventCreate", "CU_EVENT_DISABLE_TIMING")
		r.Own(event, "cuEventDestroy")
		r.Call("cuEventRecord", event, stream)
		return event
	}
	streams, start := []script.Operand{cuda.Stream}, mark(cuda.Stream)
	for range 2 {
		stream := r.Object("other_stream", "CUstream", "cuStreamCreate", "CU_STREAM_NON_BLOCKING")
		r.Own(stream, "cuStreamDestroy")
		r.Call("cuStreamWaitEvent", stream, start, 0)
		streams = append(streams, stream)
	}
	var events []script.Operand
	for i, earlier := range r.dependencies() {
		stream := streams[r.random.IntN(len(streams))]
		for _, index := range earlier {
			r.Call("cuStreamWaitEvent", stream, events[index], 0)
		}
		r.enqueue(r.body[i], stream)
		events = append(events, mark(stream))
	}
	for _, stream := range streams[1:] {
		r.Call("cuStreamWaitEvent", cuda.Stream, mark(stream), 0)
	}
}

func (r *cudaRun) captured() {
	graph := r.Declare("graph", "CUgraph")
	r.Own(graph, "cuGraphDestroy")
	r.Call("cuStreamBeginCapture", cuda.Stream, "CU_STREAM_CAPTURE_MODE_RELAXED")
	r.acrossStreams()
	r.Always("cuStreamEndCapture", cuda.Stream, graph.Address())
	runnable := r.Object("runnable", "CUgraphExec", "cuGraphInstantiateWithFlags", graph, 0)
	r.Own(runnable, "cuGraphExecDestroy")
	for range r.replays {
		r.Call("cuGraphLaunch", runnable, cuda.Stream)
	}
}

func (r *cudaRun) pointer(p place) script.Operand {
	return r.AdvanceAs(pick(p.onHost(), "void *", "CUdeviceptr"), r.memories[p.memory], p.base)
}

func (r *cudaRun) enqueue(s step, stream script.Operand) {
	switch {
	case s.action == mix:
		const block = 64
		number := func(value int) script.Operand { return r.Array("value", "int", 4, value) }
		parameters := r.Array("parameters", "void *", 8, r.pointer(s.to).Address(), r.pointer(s.from).Address(), number(s.size[0]))
		r.Call("cuLaunchKernel", r.kernel, roundUp(s.size[0], block)/block, 1, 1, block, 1, 1, 0, stream, parameters, nil)
	case s.action == fill:
		value := binary.LittleEndian.Uint32(slices.Concat(r.input[s.from.base:][:s.pattern], make([]byte, 3)))
		function := map[int]string{1: "cuMemsetD8Async", 2: "cuMemsetD16Async", 4: "cuMemsetD32Async"}[s.pattern]
		r.Call(function, r.pointer(s.to), int(value), s.size[0]/s.pattern, stream)
	case s.action == throughMap:
		r.Call("cuStreamSynchronize", stream)
		copyOnHost(r.Script.Script, r.Advance(r.memories[s.to.memory], s.to.base), r.Advance(r.memories[s.from.memory], s.from.base), s.size[0])
	case s.isBox:
		members := map[string]any{"WidthInBytes": s.size[0], "Height": s.size[1], "Depth": s.size[2]}
		r.describeSide(members, "src", s.from, s.size)
		r.describeSide(members, "dst", s.to, s.size)
		r.Call("cuMemcpy3DAsync", r.Struct("box", cuda.Copy3D, members), stream)
	case s.from.onHost():
		r.Call("cuMemcpyHtoDAsync", r.pointer(s.to), r.pointer(s.from), s.size[0], stream)
	case s.to.onHost():
		r.Call("cuMemcpyDtoHAsync", r.pointer(s.to), r.pointer(s.from), s.size[0], stream)
	default:
		r.Call("cuMemcpyAsync", r.pointer(s.to), r.pointer(s.from), s.size[0], stream)
	}
}

func (r *cudaRun) describeSide(members map[string]any, side string, p place, size [3]int) {
	row, slice := p.pitches(size)
	members[side+"XInBytes"], members[side+"Y"], members[side+"Z"] = p.origin[0], p.origin[1], p.origin[2]
	members[side+"Pitch"], members[side+"Height"] = row, slice/row
	members[side+"MemoryType"] = pick(p.onHost(), "CU_MEMORYTYPE_HOST", "CU_MEMORYTYPE_UNIFIED")
	members[side+pick(p.onHost(), "Host", "Device")] = r.pointer(p)
}

func cudaPointers() table {
	family := table{name: "pointer", spec: cudaDriver + "Unified Addressing"}
	for _, kind := range cudaMemories {
		family.rows = append(family.rows, row{name: "attributes/" + kind.name, body: func(t *suites.T) {
			kind.require(t)
			s := cuscript.New(t)
			inside := s.AdvanceAs("CUdeviceptr", kind.allocate(s, 1000), 999)
			s.Call("cuStreamSynchronize", cuda.Stream)
			ask := func(attribute string) *suites.Buffer {
				answer := suites.InOut(suites.Uint64, []uint64{0})
				s.Call("cuPointerGetAttribute", s.Memory("answer", "uint64_t", answer), attribute, inside)
				return answer
			}
			isManaged := kind.name == "managed"
			s.ExpectValue("managed", "whether it is managed", ask("CU_POINTER_ATTRIBUTE_IS_MANAGED"), suites.Exactly(pick[uint64](isManaged, 1, 0)))
			if !isManaged {
				typ := pick(kind.onHost, "CU_MEMORYTYPE_HOST", "CU_MEMORYTYPE_DEVICE")
				s.ExpectValue("type", "the type, which must be "+typ, ask("CU_POINTER_ATTRIBUTE_MEMORY_TYPE"), suites.Exactly(uint64(s.Constant(typ))))
			}
			onDevice := s.Declare("on_device", "CUdeviceptr")
			s.Call("cuPointerGetAttribute", onDevice.Address(), "CU_POINTER_ATTRIBUTE_DEVICE_POINTER", inside)
			s.ExpectSame("device-pointer", "the address on the device", onDevice, inside)
			s.Run()
		}})
	}
	return family
}
