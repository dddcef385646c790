package memory

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// The kinds of memory and the ways to order commands, as kernels/memory.cpp numbers them.
const (
	syclDevice = iota
	syclHost
	syclShared
	syclSystem
	syclBuffer
	syclHostBuffer
	syclSubBuffer
)

const (
	syclInOrder = iota
	syclEvents
	syclThreeQueues
	syclBarriers
	syclGraph
)

func syclBackend() backend {
	// A fill takes any type that can be copied.
	patterns := []int{1, 2, 3, 4, 8, 12, 16, 32, 64, 128}
	ofUSM, ofBuffers := abilities{patterns: patterns, boxes: true}, abilities{patterns: []int{1}, maps: true}
	ofHostUSM, ofSharedUSM, ofGraphs := ofUSM, ofUSM, abilities{patterns: patterns, isRecorded: true, deviceOnly: true}
	ofHostUSM.maps, ofSharedUSM.maps, ofSharedUSM.migrations = true, true, true
	const boxes, onDevice = "sycl_ext_oneapi_memcpy2d", "aspect-usm_device_allocations"
	return backend{
		transferSpec: "SYCL 2020, Unified shared memory, and Buffers", orderSpec: "SYCL 2020, Queue class, and Command group scope", async: syclAsyncCopies,
		memories: []executor{
			onSYCL("usm-device", ofUSM, syclDevice, syclInOrder, onDevice, boxes),
			onSYCL("usm-host", ofHostUSM, syclHost, syclInOrder, "aspect-usm_host_allocations", boxes),
			onSYCL("usm-shared", ofSharedUSM, syclShared, syclInOrder, "aspect-usm_shared_allocations", boxes),
			onSYCL("usm-system", abilities{patterns: []int{1, 4}, maps: true}, syclSystem, syclInOrder, "aspect-usm_system_allocations"),
			onSYCL("buffer", ofBuffers, syclBuffer, syclInOrder),
			onSYCL("use-host-ptr", ofBuffers, syclHostBuffer, syclInOrder),
			onSYCL("sub-buffer", ofBuffers, syclSubBuffer, syclInOrder),
		},
		orderings: []executor{
			onSYCL("out-of-order/events/usm-device", ofUSM, syclDevice, syclEvents, onDevice, boxes),
			onSYCL("three-queues/events/usm-device", ofUSM, syclDevice, syclThreeQueues, onDevice, boxes),
			onSYCL("out-of-order/barriers/usm-device", ofUSM, syclDevice, syclBarriers, onDevice, boxes, "sycl_ext_oneapi_enqueue_barrier"),
			onSYCL("graph/usm-device", ofGraphs, syclDevice, syclGraph, onDevice, "graph", "sycl_ext_oneapi_graph", "aspect-ext_oneapi_limited_graph"),
			onSYCL("out-of-order/accessors/buffer", ofBuffers, syclBuffer, syclEvents),
			onSYCL("three-queues/accessors/buffer", ofBuffers, syclBuffer, syclThreeQueues),
			onSYCL("three-queues/accessors/sub-buffer", ofBuffers, syclSubBuffer, syclThreeQueues),
		},
		tables: []table{{name: "buffer", spec: "SYCL 2020, Buffers, and Accessors", hasKernels: true, rows: []row{
			{name: "write-back", body: onHost("write_back", 2, 1, 1, 2, 1, 2)},
			{name: "ranged-accessors", body: onHost("ranged_accessors", 0, 0, 0)},
			{name: "reinterpret", body: onHost("reinterpreted", 0x0302, 0x09090909)},
			{name: "host-task", body: onHost("host_task_in_order", 25)},
		}}, {name: "usm", spec: "SYCL 2020, Unified shared memory", hasKernels: true, rows: []row{
			{name: "queries/device", requires: []string{onDevice}, body: onHost("device_queries", 1, 1, 1, 1)},
			{name: "queries/host", requires: []string{"aspect-usm_host_allocations"}, body: onHost("host_queries", 1, 1, 1, 1)},
			{name: "queries/shared", requires: []string{"aspect-usm_shared_allocations"}, body: onHost("shared_queries", 1, 1, 1, 1)},
			{name: "atomics/host", requires: []string{"aspect-usm_atomic_host_allocations", "atomic-scope-system"}, body: onHost("host_atomics", 0)},
			{name: "atomics/shared", requires: []string{"aspect-usm_atomic_shared_allocations", "atomic-scope-system"}, body: onHost("shared_atomics", 0)},
		}}},
	}
}

// onSYCL hands a plan, as numbers, to the interpreter in kernels/memory.cpp.
func onSYCL(name string, can abilities, kind, ordering int, requires ...string) executor {
	return executor{name, requires, can, func(t *suites.T, p *plan, output *suites.Buffer) {
		var words []int
		dependencies := p.dependencies()
		for i, s := range slices.Concat(p.first, p.body, p.last) {
			words = append(words, int(s.action), s.size[0], s.size[1], s.size[2], pick(s.isBox, 1, 0), s.pattern, s.margin)
			for _, side := range []place{s.to, s.from} {
				row, slice := side.pitches(s.size)
				words = append(words, side.memory, side.offset(s.size, 0, 0), row, slice)
			}
			waits := 0
			if inBody := i - len(p.first); ordering != syclInOrder && 0 <= inBody && inBody < len(p.body) {
				for _, earlier := range dependencies[inBody] {
					waits |= 1 << earlier
				}
			}
			words = append(words, waits)
		}
		header := []int{kind, ordering, len(p.sizes), len(p.first), len(p.body), len(p.last), p.replays}
		t.Run("run_plan", device.Range{}, integers(header), integers(p.sizes), integers(words), bytesOf(p.input), output)
	}}
}

func integers(values []int) *suites.Buffer {
	bits := make([]uint64, len(values))
	for i, value := range values {
		bits[i] = uint64(value)
	}
	return suites.In(suites.Int64, bits)
}

// onHost runs a host entry of kernels/memory.cpp, which stores the values.
func onHost(entry string, values ...uint64) func(*suites.T) {
	return func(t *suites.T) {
		out, want := suites.Out(suites.Uint32, len(values)), make([]suites.Want, len(values))
		for i, value := range values {
			want[i] = suites.Exactly(value)
		}
		t.Run(entry, device.Range{}, out)
		t.Compare(suites.Lanes{Actual: out, Want: want})
	}
}
