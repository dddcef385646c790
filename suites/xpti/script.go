package xpti

import (
	"encoding/binary"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/suites"
)

// script is the work of one thread. CUDA plays it as it is, and SYCL after encode.
type script struct {
	cuda.Script
	blocks int
}

// scriptKernels are numbered by their place here. Only SYCL has ungrouped, a launch over a plain range.
var scriptKernels = []string{"line", "plane", "space", "ungrouped", "numbered", "scalars", "pointers", "staged"}

func (s *script) add(step cuda.Step) { s.Steps = append(s.Steps, step) }

func (s *script) allocate(bytes int) cuda.Place {
	s.add(cuda.Step{Op: cuda.OpAllocate, Bytes: bytes})
	s.blocks++
	return cuda.Place{Block: s.blocks}
}

func (s *script) releaseAll() {
	for block := range s.blocks {
		s.add(cuda.Step{Op: cuda.OpRelease, To: cuda.Place{Block: block + 1}})
	}
}

func (s *script) launch(kernel string, shape device.Range, args ...cuda.StepArg) *cuda.Step {
	s.add(cuda.Step{Op: cuda.OpLaunch, Kernel: kernel, Range: shape, Args: args})
	return &s.Steps[len(s.Steps)-1]
}

func within(block cuda.Place, offset int) cuda.Place {
	return cuda.Place{Block: block.Block, Offset: offset}
}

func pointer(place cuda.Place) cuda.StepArg { return cuda.StepArg{Place: place} }

func line(groups, size int) device.Range {
	return device.Range{Global: []int{groups * size}, Local: []int{size}}
}

// workload writes the scripts of a test.
type workload func(t *suites.T) []*script

// alone is a workload of one thread, with a block for its kernels to write to.
func alone(write func(t *suites.T, s *script, out cuda.Place)) workload {
	return func(t *suites.T) []*script {
		s := new(script)
		write(t, s, s.allocate(256))
		s.releaseAll()
		return []*script{s}
	}
}

// launchRanges launches most kernels more than once, so that a report left over from an earlier launch shows.
func launchRanges(t *suites.T, s *script, out cuda.Place) {
	for _, shape := range append([]device.Range{line(70000, 2), line(1, min(1024, t.Info.MaxGroupSize)/4)}, ranges...) {
		kernel := scriptKernels[len(shape.Global)-1]
		if t.Info.Runtime == device.CUDA {
			shape.Offset = nil
		}
		if shape.Local == nil {
			kernel, shape.Offset = "ungrouped", nil
		}
		if shape.Local != nil || t.Info.Runtime == device.SYCL {
			s.launch(kernel, shape, pointer(out))
		}
	}
}

func launchScalars(t *suites.T, s *script, out cuda.Place) {
	random := t.Rand("values")
	for range 3 {
		args := []cuda.StepArg{pointer(out)}
		for _, size := range []int{1, 8, 2, 4, 1, 20} {
			data := make([]byte, size)
			for i := range data {
				data[i] = byte(random.Uint32())
			}
			args = append(args, cuda.StepArg{Data: data})
		}
		// The float is no NaN, which need not keep its bits.
		args[4].Data[3] &^= 1
		s.launch("scalars", line(2, 4), args...)
	}
}

func launchPointers(_ *suites.T, s *script, out cuda.Place) {
	second, third := s.allocate(4000), s.allocate(1<<20)
	s.launch("pointers", line(1, 1), pointer(out), pointer(second), pointer(third))
	s.launch("pointers", line(1, 1), pointer(within(third, 1<<20-4)), pointer(within(out, 12)), pointer(within(second, 400)))
	s.launch("pointers", line(1, 1), pointer(second), pointer(second), pointer(within(second, 4)))
}

func launchWithLocalMemory(_ *suites.T, s *script, out cuda.Place) {
	for _, bytes := range []int{8, 1000, 16 << 10} {
		s.launch("staged", line(1, 2), pointer(out)).Bytes = bytes
	}
}

func allocateSizes(_ *suites.T, s *script, _ cuda.Place) {
	for _, bytes := range []int{1, 100, 4097, 3<<20 + 1} {
		s.allocate(bytes)
	}
}

func copyAndFill(_ *suites.T, s *script, _ cuda.Place) {
	first, second, host := s.allocate(cuda.HostBytes), s.allocate(cuda.HostBytes), cuda.Place{}
	for i, bytes := range []int{cuda.HostBytes, 1, 1001} {
		s.add(cuda.Step{Op: cuda.OpCopy, To: within(first, 3*i), From: within(host, 5*i), Bytes: bytes})
		s.add(cuda.Step{Op: cuda.OpFill, To: within(second, 7*i), Value: byte(0xC1 - 0x50*i), Bytes: bytes})
		s.add(cuda.Step{Op: cuda.OpCopy, To: within(second, 9*i), From: within(first, 11*i), Bytes: bytes - bytes/3})
		s.add(cuda.Step{Op: cuda.OpCopy, To: within(host, 13*i), From: within(second, 15*i), Bytes: bytes - bytes/4})
	}
}

// severalThreads has several threads, with two queues each, launch the same kernel. Every launch has a range and a number of its own.
func severalThreads(*suites.T) []*script {
	const threads, launches = 4, 50
	var scripts []*script
	for thread := range threads {
		s := new(script)
		out := s.allocate(256 + thread)
		for i := range launches {
			number, stream := 1+thread*launches+i, i%2
			own := within(out, 128*stream)
			s.launch("numbered", line(number, 2), pointer(own), cuda.StepArg{Data: binary.LittleEndian.AppendUint32(nil, uint32(number))}).Stream = stream
			if i%5 == 0 {
				s.add(cuda.Step{Op: cuda.OpCopy, Stream: stream, To: own, Bytes: 1 + number/2})
			}
		}
		s.releaseAll()
		scripts = append(scripts, s)
	}
	return scripts
}

// encode gives the words that the player in kernels/script.cpp reads.
func (s *script) encode() []uint64 {
	var words []uint64
	put := func(numbers ...int) {
		for _, n := range numbers {
			words = append(words, uint64(n))
		}
	}
	put(0, cuda.HostBytes, len(s.Steps))
	for _, step := range s.Steps {
		put(int(step.Op), step.Stream, step.To.Block, step.To.Offset, step.From.Block, step.From.Offset, step.Bytes, int(step.Value))
		if step.Op != cuda.OpLaunch {
			continue
		}
		put(slices.Index(scriptKernels, step.Kernel))
		for _, sizes := range triples(step.Range) {
			put(sizes[:]...)
		}
		put(len(step.Args))
		for _, arg := range step.Args {
			if put(len(arg.Data)); arg.Data == nil {
				put(arg.Block, arg.Offset)
			}
			for chunk := range slices.Chunk(arg.Data, 8) {
				var word [8]byte
				copy(word[:], chunk)
				words = append(words, binary.LittleEndian.Uint64(word[:]))
			}
		}
	}
	words[0] = uint64(len(words) - 1)
	return words
}

// triples gives the global size, local size and offset in three dimensions. A local size that is left open is zero.
func triples(shape device.Range) [3][3]int {
	return [3][3]int{padded(shape.Global, 1), padded(shape.Local, min(1, len(shape.Local))), padded(shape.Offset, 0)}
}
