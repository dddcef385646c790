package xpti

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

func playOnSYCL(t *suites.T, program device.Program, scripts []*script) {
	var words []uint64
	blocks := 0
	for _, s := range scripts {
		words, blocks = append(words, s.encode()...), max(blocks, 1+s.blocks)
	}
	out := suites.Out(suites.Uint64, len(scripts)*blocks)
	t.Launch(device.Launch{Program: program, Kernel: "play"}, suites.In(suites.Uint64, words), out,
		suites.Scalar(suites.Uint32, uint64(len(scripts))), suites.Scalar(suites.Uint32, uint64(blocks)))
	for i, s := range scripts {
		s.Addresses = out.Values()[i*blocks:][:blocks]
	}
}

func xptiWitnesses(all []notification) []witness {
	nodes := witness{name: "sycl/nodes", aspects: []*aspect{names, shapes, arguments, localMemory, sizes, addresses}}
	tasks := witness{name: "sycl/tasks", spans: true, aspects: []*aspect{names, shapes, localMemory, sizes, addresses}}
	calls := witness{name: "ur.call", spans: true, aspects: []*aspect{names, shapes, arguments, localMemory, allocations, sizes, addresses}}
	reader := callReader{names: map[uint64]string{}, args: map[pendingLaunch][]notification{}}
	for _, n := range all {
		m := mark{id: n.id(), thread: n.Thread}
		switch n.Type {
		case "node_create":
			nodes.facts = append(nodes.facts, n.node())
		case "task_begin", "task_end":
			m.what, m.end = "the task", n.Type == "task_end"
			tasks.marks = append(tasks.marks, m)
			if !m.end {
				tasks.facts = append(tasks.facts, n.node())
			}
		case "wait_begin", "wait_end":
			m.what, m.end = "the wait", n.Type == "wait_end"
			tasks.marks = append(tasks.marks, m)
		case "call_begin", "call_end":
			m.what, m.end = string(n.Label), n.Type == "call_end"
			calls.marks = append(calls.marks, m)
			if m.end {
				calls.facts = append(calls.facts, reader.read(n))
			}
		}
	}
	return []witness{nodes, tasks, calls}
}

func (n notification) id() id { return id{n.Event, n.Instance} }

var kernelType = regexp.MustCompile(`([a-z]+)_kernel`)

// kernelName finds the name that a KERNEL was given in that of its type, mangled or not.
func kernelName(name []byte) string {
	if match := kernelType.FindSubmatch(name); match != nil {
		return string(match[1])
	}
	return string(name)
}

// node reads the metadata of an event of the stream sycl.
func (n notification) node() fact {
	f := fact{id: n.id(), bytes: int(n.Numbers["memory_size"]), value: byte(n.Numbers["value_set"]), from: n.Numbers["src_memory_ptr"]}
	switch {
	case n.Name != nil:
		f.op, f.kernel = cuda.OpLaunch, kernelName(n.Name)
		// These sizes are in SYCL's order, and do not say how many of them count.
		dimensions := cmp.Or(map[string]int{"plane": 2, "ungrouped": 2, "space": 3}[f.kernel], 1)
		for i, sizes := range [][]int{n.Global, n.Local, n.Offset} {
			copy(f.shape[i][:], sizes)
			slices.Reverse(f.shape[i][:dimensions])
		}
		for _, arg := range n.arguments() {
			if arg.Handle == 0 {
				f.bytes = arg.Size
			} else {
				f.args = append(f.args, arg.Data)
			}
		}
	case f.from != 0:
		f.op, f.to = cuda.OpCopy, n.Numbers["dest_memory_ptr"]
	case f.bytes != 0:
		f.op, f.to = cuda.OpFill, n.Numbers["memory_ptr"]
	}
	return f
}

// arguments are those that the event counts, in order.
func (n notification) arguments() []notifiedArg {
	args := slices.SortedFunc(slices.Values(n.Args), func(a, b notifiedArg) int { return a.Index - b.Index })
	return append(args, make([]notifiedArg, max(0, n.ArgCount-len(args)))...)[:n.ArgCount]
}

// callReader follows the stream ur.call, where a kernel's name comes before its launch.
// So do its arguments, except in a Unified Runtime that passes them with the launch.
type callReader struct {
	names map[uint64]string
	args  map[pendingLaunch][]notification
}

type pendingLaunch struct {
	thread int
	kernel uint64
}

var operations = map[string]cuda.Operation{
	"urUSMDeviceAlloc": cuda.OpAllocate, "urUSMFree": cuda.OpRelease, "urEnqueueUSMMemcpy": cuda.OpCopy,
	"urEnqueueUSMFill": cuda.OpFill, "urEnqueueKernelLaunch": cuda.OpLaunch, "urEnqueueKernelLaunchWithArgsExp": cuda.OpLaunch,
}

func (r callReader) read(n notification) fact {
	f := fact{op: operations[string(n.Label)], id: n.id(), to: n.To, from: n.From, bytes: n.Bytes, value: byte(n.Value)}
	pending := pendingLaunch{n.Thread, n.Handle}
	switch {
	case n.Name != nil:
		r.names[n.Handle] = kernelName(n.Name)
	case f.op == cuda.OpLaunch:
		f.kernel, f.shape = r.names[n.Handle], triples(device.Range{Global: n.Global, Local: n.Local, Offset: n.Offset})
		args := slices.Concat(r.args[pending], n.LaunchArgs)
		slices.SortFunc(args, func(a, b notification) int { return a.Index - b.Index })
		for _, arg := range args {
			f.bytes += arg.Bytes
			if arg.Data != nil {
				f.args = append(f.args, arg.Data)
			}
		}
		delete(r.args, pending)
	case n.Handle != 0:
		r.args[pending] = append(r.args[pending], n)
	}
	return f
}

// The values of sycl::access_mode, and that of an accessor in sycl::detail::kernel_param_kind_t.
const (
	modeRead, modeWrite, modeReadWrite = 1024, 1025, 1026
	accessorKind                       = 0
)

// checkAccessors follows each argument to its accessor, that to its buffer, and that to the host's memory.
func checkAccessors(t *suites.T, program device.Program) {
	whole, part, hosts := suites.Out(suites.Int32, 9), suites.Out(suites.Float, 5), suites.Out(suites.Uint64, 2)
	t.Launch(device.Launch{Program: program, Kernel: "accessors"},
		whole, suites.Scalar(suites.Uint64, uint64(whole.Len())), part, suites.Scalar(suites.Uint64, uint64(part.Len())), hosts)
	access := func(mode int, host uint64, bytes int) string {
		return fmt.Sprintf("mode %d of a buffer of %d bytes at %#x", mode, bytes, host)
	}

	buffers, accessors, allocated := map[uint64]notification{}, map[uint64]notification{}, map[uint64]int{}
	var launches [][]string
	var lives []mark
	for _, n := range notifications(t) {
		switch {
		case n.Type == "buffer_construct" || n.Type == "buffer_destruct":
			lives = append(lives, mark{what: "the buffer", id: id{n.Handle}, end: n.Type == "buffer_destruct"})
			buffers[n.Handle] = n
		case n.Type == "accessor":
			accessors[n.Handle] = n
		case n.Type == "node_create" && string(n.Label) == "memory_allocation_node":
			allocated[n.Numbers["memory_object"]]++
		case n.Type == "node_create" && n.Name != nil:
			var args []string
			for _, arg := range n.arguments() {
				if accessor := accessors[arg.Handle]; arg.Kind == accessorKind {
					args = append(args, access(accessor.Value, buffers[accessor.From].From, buffers[accessor.From].Bytes))
				}
			}
			launches = append(launches, args)
		}
	}
	t.Case("arguments", func() {
		toWhole := func(mode int) string { return access(mode, hosts.At(0), len(whole.Bytes())) }
		toPart := func(mode int) string { return access(mode, hosts.At(1), len(part.Bytes())) }
		t.Expect(launches).To(Equal([][]string{{toPart(modeRead), toWhole(modeReadWrite)}, {toWhole(modeRead), toPart(modeWrite)}}))
	})
	t.Case("lifetimes", func() { expectNo(t, unpaired(lives)) })
	t.Case("allocations", func() {
		t.Expect(slices.Collect(maps.Keys(allocated))).To(And(HaveLen(2), ConsistOf(slices.Collect(maps.Keys(buffers)))), "the buffers that have a memory_allocation_node")
	})
}
