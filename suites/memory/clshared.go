package memory

import (
	"fmt"

	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

const readWrite = "CL_MEM_READ_WRITE"

var clVirtualMemory = table{
	name: "svm", spec: clAPI + "Shared Virtual Memory", requires: coarseSVM.requires, hasKernels: true,
	rows: []row{
		{name: "alignment", body: onOpenCL(func(s clCalls) {
			s.expectAligned(func(aligned int) script.Operand { return s.allocateSVM(readWrite, 3, aligned) })
		})},
		{name: "indirect", body: onOpenCL(func(s clCalls) {
			s.followPointers(svmCalls, "CL_KERNEL_EXEC_INFO_SVM_PTRS", func() script.Operand { return s.allocateSVM(readWrite, counters, 0) })
		})},
		{name: "buffer", body: onOpenCL(bufferInSVM)},
		{name: "free-in-queue", body: onOpenCL(func(s clCalls) {
			pointer, host := s.Obtain("svm", "void *", "clSVMAlloc", opencl.Context, readWrite, counters, 0), s.Memory("host", "char", suites.Out(suites.Uint8, counters))
			gate := s.newGate()
			s.Call("clEnqueueSVMMemcpy", opencl.Queue, false, pointer, s.numbered(counters), counters, 1, gate.Address(), nil)
			s.Enqueue("clEnqueueSVMMemcpy", false, host, pointer, counters)
			s.Enqueue("clEnqueueSVMFree", 1, pointer.Address(), nil, nil)
			s.open(gate)
			s.finish()
			s.expectAt("result", host, counters, itself)
		})},
		{name: "atomics", requires: []string{"svm-atomics"}, body: onOpenCL(func(s clCalls) {
			pointer := s.allocateSVM(with(readWrite, "CL_MEM_SVM_FINE_GRAIN_BUFFER", "CL_MEM_SVM_ATOMICS"), 4, 0)
			copyOnHost(s.Script.Script, pointer, s.Array("start", "cl_uint", 4, 7), 4)
			queues, kernel := []script.Operand{s.newQueue(0), s.newQueue(0)}, s.Kernel(script.Built, "count_items")
			s.Call(svmCalls.setArg, kernel, 0, pointer)
			for _, queue := range queues {
				s.Call("clEnqueueNDRangeKernel", queue, kernel, 1, nil, []int{1 << 16}, []int{groupItems(s.T)}, 0, nil, nil)
				s.Call("clFlush", queue)
			}
			for _, queue := range queues {
				s.Always("clFinish", queue)
			}
			s.expectAt("two-queues", pointer, 4, func(i int) int { return (7 + 2<<16) >> (8 * i) })
		})},
		{name: "invalid/allocation", body: onOpenCL(invalidSVMAllocations)},
		{name: "invalid/command", body: onOpenCL(func(s clCalls) {
			s.invalidPointerCommands(svmCalls, s.allocateSVM(readWrite, 1024, 0))
		})},
	},
}

func clUnifiedMemory() table {
	family := table{name: "usm", spec: usm, requires: []string{usm}, hasKernels: true}
	for _, kind := range []usmKind{usmHost, usmDevice, usmShared} {
		add := func(name string, write func(clCalls)) {
			family.rows = append(family.rows, row{name: name + "/" + kind.name, body: onOpenCL(write)})
		}
		add("alignment", func(s clCalls) {
			s.expectAligned(func(aligned int) script.Operand { return s.allocateUSM(kind, 3, aligned) })
		})
		add("indirect", func(s clCalls) {
			s.followPointers(usmCalls, "CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL", func() script.Operand { return s.allocateUSM(kind, counters, 0) })
		})
		add("queries", func(s clCalls) { s.usmQueries(kind) })
		add("blocking-free", func(s clCalls) {
			pointer, host := s.tryUSM(kind, room, 0), s.Memory("host", "char", suites.Out(suites.Uint8, room))
			s.Enqueue(usmCalls.copy, false, pointer, s.numbered(room), room)
			s.Enqueue(usmCalls.copy, false, host, pointer, room)
			s.Call("clFlush", opencl.Queue)
			s.Call("clMemBlockingFreeINTEL", opencl.Context, pointer)
			s.finish()
			s.expectAt("result", host, room, itself)
		})
		add("invalid/allocation", func(s clCalls) {
			s.tryUSM(kind, 0, 0)
			s.ExpectStatus("size-zero", "CL_INVALID_BUFFER_SIZE")
			s.tryUSM(kind, 8, 3)
			s.ExpectStatus("alignment-of-3", invalidValue)
			s.Call("clMemFreeINTEL", opencl.Context, nil)
			s.ExpectStatus("free-null", "CL_SUCCESS")
		})
		add("invalid/command", func(s clCalls) { s.invalidPointerCommands(usmCalls, s.allocateUSM(kind, 1024, 0)) })
	}
	return family
}

// expectAligned asks for each alignment several times, since one allocation may have it by chance. The default is that of the widest type.
func (s clCalls) expectAligned(allocate func(aligned int) script.Operand) {
	widest := pick(s.T.Info.Has("lacks-int64"), alignment/2, alignment)
	for _, asked := range []int{0, 1, 4, 16, 64, widest} {
		for range 4 {
			address := suites.Out(suites.Uint64, 1)
			s.Subtract(s.Memory("address", "int64_t", address), allocate(asked), nil)
			s.ExpectValue(fmt.Sprint(asked), "the address", address, number.Masked(0, uint64(pick(asked == 0, widest, asked)-1)))
		}
	}
}

// followPointers has a kernel reach two allocations through pointers that it finds in a third.
func (s clCalls) followPointers(calls *pointerCalls, execInfo string, allocate func() script.Operand) {
	s.T.Precondition("64-bit-addresses", clscript.DeviceNumber(s.T, "CL_DEVICE_ADDRESS_BITS", suites.Uint32) == 64, "the device's pointers are not the host's")
	table, to, from := allocate(), allocate(), allocate()
	pointers := s.Array("pointers", "void *", 8, s.Advance(to, 3), s.Advance(from, 9))
	s.Enqueue(calls.copy, true, table, pointers, 16)
	s.Enqueue(calls.copy, true, from, s.numbered(counters), counters)
	s.Enqueue(calls.fill, to, s.Array("pattern", "cl_uchar", 1, 0), 1, counters)
	kernel, host := s.Kernel(script.Built, "follow"), s.Memory("host", "char", suites.Out(suites.Uint8, counters))
	s.Call(calls.setArg, kernel, 0, table)
	s.Call("clSetKernelExecInfo", kernel, execInfo, 16, s.Array("allocations", "void *", 8, to, from))
	s.LaunchGroups(kernel, counters/2, groupItems(s.T))
	s.Enqueue(calls.copy, true, host, to, counters)
	s.expectAt("result", host, counters, func(i int) int { return pick(3 <= i && i < 3+counters/2, i+6, 0) })
}

func bufferInSVM(s clCalls) {
	pointer, host := s.allocateSVM(readWrite, counters, 0), s.Memory("host", "char", suites.Out(suites.Uint8, counters))
	s.Enqueue(svmCalls.copy, true, pointer, s.numbered(counters), counters)
	buffer := s.create("CL_MEM_USE_HOST_PTR", counters, pointer)
	s.ExpectNumber("uses-svm", aboutMemory(buffer), "CL_MEM_USES_SVM_POINTER", suites.Uint32, "CL_TRUE")
	s.ExpectNumber("sub-buffer-uses-svm", aboutMemory(s.subBuffer(buffer, 0, 0, 8)), "CL_MEM_USES_SVM_POINTER", suites.Uint32, "CL_TRUE")
	s.ExpectNumber("other-does-not", aboutMemory(s.zeros()), "CL_MEM_USES_SVM_POINTER", suites.Uint32, "CL_FALSE")
	s.add(buffer, 1, counters)
	s.Enqueue(svmCalls.copy, true, host, pointer, counters)
	s.expectAt("same-memory", host, counters, func(i int) int { return i + 1 })
}

func invalidSVMAllocations(s clCalls) {
	for _, each := range []struct {
		name          string
		flags         []string
		size, aligned int
	}{
		{"size-zero", with(readWrite), 0, 0},
		{"too-large", with(readWrite), -1, 0},
		{"alignment-of-3", with(readWrite), 8, 3},
		{"two-accesses", with("CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"), 8, 0},
		{"atomics-without-fine-grain", with(readWrite, "CL_MEM_SVM_ATOMICS"), 8, 0},
		{"flag-of-buffers", with(readWrite, "CL_MEM_USE_HOST_PTR"), 8, 0},
	} {
		pointer := s.Obtain("svm", "void *", "clSVMAlloc", opencl.Context, each.flags, each.size, each.aligned)
		s.Status()
		s.OwnIn(opencl.Context, pointer, "clSVMFree", false)
		s.ExpectSame(each.name, "the pointer, which must be NULL", pointer, nil)
	}
}

func (s clCalls) invalidPointerCommands(calls *pointerCalls, pointer script.Operand) {
	host := s.numbered(256)
	for _, each := range []struct {
		name, status string
		command
	}{
		{"overlap", overlap, enqueueing(calls.copy, true, s.Advance(pointer, 7), pointer, 8)},
		{"no-source", invalidValue, enqueueing(calls.copy, true, pointer, nil, 8)},
		{"pattern-of-3", invalidValue, enqueueing(calls.fill, pointer, host, 3, 9)},
		{"pattern-of-256", invalidValue, enqueueing(calls.fill, pointer, host, 256, 256)},
		{"odd-fill-size", invalidValue, enqueueing(calls.fill, pointer, host, 4, 6)},
		{"odd-fill-address", invalidValue, enqueueing(calls.fill, s.Advance(pointer, 2), host, 4, 8)},
	} {
		s.Enqueue(each.function, each.operands...)
		s.ExpectStatus(each.name, each.status)
	}
}

func (s clCalls) usmQueries(kind usmKind) {
	const size = 100
	pointer := s.allocateUSM(kind, size, 0)
	about := func(pointer script.Operand) clscript.Subject {
		return clscript.About("clGetMemAllocInfoINTEL", opencl.Context, pointer)
	}
	for _, offset := range []int{0, size - 1} {
		name, inside := pick(offset == 0, "first-byte/", "last-byte/"), about(s.Advance(pointer, offset))
		s.ExpectNumber(name+"type", inside, "CL_MEM_ALLOC_TYPE_INTEL", suites.Uint32, kind.constant)
		s.ExpectHandle(name+"base", inside, "CL_MEM_ALLOC_BASE_PTR_INTEL", pointer)
		s.ExpectNumber(name+"size", inside, "CL_MEM_ALLOC_SIZE_INTEL", suites.Uint64, size)
		s.ExpectHandle(name+"device", inside, "CL_MEM_ALLOC_DEVICE_INTEL", pick[any](kind == usmHost, nil, opencl.Device))
	}
	unknown := about(s.numbered(8))
	s.ExpectNumber("unknown/type", unknown, "CL_MEM_ALLOC_TYPE_INTEL", suites.Uint32, "CL_MEM_TYPE_UNKNOWN_INTEL")
	s.ExpectHandle("unknown/base", unknown, "CL_MEM_ALLOC_BASE_PTR_INTEL", nil)
	s.ExpectNumber("unknown/size", unknown, "CL_MEM_ALLOC_SIZE_INTEL", suites.Uint64, 0)
}
