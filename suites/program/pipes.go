package program

import (
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/device/script"
	"github.com/conformance/conformance/suites"
	"github.com/conformance/conformance/suites/internal/clscript"
)

const pipesFeature = "__opencl_c_pipes"

// packets is how many a pipe holds.
const packets = 64

var pipes = table{
	name: "pipe", spec: "OpenCL API: Pipes; OpenCL C: Pipe Functions", requires: []string{since20(pipesFeature)}, kernels: "pipes",
	rows: []row{
		piping("query", queryPipe),
		piping("invalid", invalidPipes),
		piping("order", pipeKeepsOrder),
		piping("full-and-empty", fullAndEmptyPipe),
		piping("struct", pipeOfStructs),
		piping("work-items", pipeBetween("write_each", "read_each")),
		piping("reservations", pipeBetween("write_reserved", "read_reserved")),
		piping("work-group-reservations", pipeBetween("write_by_group", "read_by_group")),
	},
}

func piping(name string, write func(clCalls)) row {
	return row{name: name, verifies: []string{pipesFeature}, body: onOpenCL(write)}
}

func (s clCalls) pipe(packetSize, count int) script.Operand {
	return s.Object("pipe_object", "cl_mem", "clCreatePipe", opencl.Context, 0, packetSize, count, nil)
}

func queryPipe(s clCalls) {
	pipe := s.pipe(12, packets)
	s.ExpectNumber("packet-size", clscript.About("clGetPipeInfo", pipe), "CL_PIPE_PACKET_SIZE", suites.Uint32, 12)
	s.ExpectNumber("packets", clscript.About("clGetPipeInfo", pipe), "CL_PIPE_MAX_PACKETS", suites.Uint32, packets)
	s.ExpectNumber("type", clscript.About("clGetMemObjectInfo", pipe), "CL_MEM_TYPE", suites.Uint32, "CL_MEM_OBJECT_PIPE")
}

func invalidPipes(s clCalls) {
	s.pipe(0, packets)
	s.ExpectStatus("empty-packets", "CL_INVALID_PIPE_SIZE")
	s.pipe(4, 0)
	s.ExpectStatus("no-packets", "CL_INVALID_PIPE_SIZE")
	s.Number(clscript.About("clGetPipeInfo", s.output(1)), "CL_PIPE_PACKET_SIZE", suites.Uint32)
	s.ExpectStatus("buffer-as-pipe", "CL_INVALID_MEM_OBJECT")
}

// pipeKeepsOrder sends more packets in all than the pipe holds, so that its storage wraps round.
func pipeKeepsOrder(s clCalls) {
	const count = packets - 9
	pipe, write, read := s.pipe(4, packets), s.Kernel(script.Built, "write_run"), s.Kernel(script.Built, "read_run")
	for round, name := range []string{"first", "second", "third"} {
		written, out := s.output(3), s.output(count+1)
		s.Launch(write, 1, pipe, written, 1000*round, count)
		s.Launch(read, 1, pipe, out, count)
		s.expectInts(name+"/written", written, count, count, packets)
		s.expectInts(name+"/read", out, append(sequence(count, func(i int) int { return 1000*round + i }), count)...)
	}
}

func fullAndEmptyPipe(s clCalls) {
	pipe, written, out := s.pipe(4, packets), s.output(3), s.Buffer(ints(make([]int, packets+3)...))
	s.Launch(s.Kernel(script.Built, "write_run"), 1, pipe, written, 0, packets+2)
	s.expectInts("full", written, packets, packets, packets)
	s.Launch(s.Kernel(script.Built, "read_run"), 1, pipe, out, packets+2)
	s.expectInts("empty", out, append(sequence(packets, func(i int) int { return i }), 0, 0, packets)...)
}

func pipeOfStructs(s clCalls) {
	pipe, out := s.pipe(12, packets), s.output(packets)
	s.Launch(s.Kernel(script.Built, "write_records"), 1, pipe, packets)
	s.Launch(s.Kernel(script.Built, "read_records"), 1, pipe, out, packets)
	s.expectInts("result", out, sequence(packets, func(i int) int { return 1011 * i })...)
}

// pipeBetween has many work-items write the numbers below packets, and others count each number that they read.
func pipeBetween(writer, reader string) func(clCalls) {
	return func(s clCalls) {
		group := 8
		for _, kernel := range []string{writer, reader} {
			if s.T.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: kernel}) < int64(group) {
				group = 1
			}
		}
		pipe, counts := s.pipe(4, packets), s.Buffer(ints(make([]int, packets)...))
		s.LaunchGroups(s.Kernel(script.Built, writer), packets, group, pipe)
		s.LaunchGroups(s.Kernel(script.Built, reader), packets, group, pipe, counts)
		s.expectInts("each-once", counts, sequence(packets, func(int) int { return 1 })...)
	}
}
