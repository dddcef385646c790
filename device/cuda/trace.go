package cuda

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"unsafe"

	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
)

// Trace is an Action that runs Scripts at once, each on a thread of its own, while CUPTI watches.
// Whatever else uses the device meanwhile shows in the results.
type Trace struct {
	Program device.Program
	Scripts []Script

	// Calls are the entries to and exits from the driver, in the order in which they were reported.
	Calls []Call
	// Activities are the records of kernels, copies, fills, allocations and releases.
	Activities []Activity
	// Dropped counts the records that CUPTI admits to have lost.
	Dropped int
	// Began and Ended are CUPTI's clock before and after the scripts.
	Began, Ended uint64
}

// Script is the work of one thread.
type Script struct {
	Steps []Step

	// Addresses gives the address of each block: the host's, then that of each allocation in turn.
	Addresses []uint64
}

// Operation is what a Step does.
type Operation int

// The operations.
const (
	// OpOther is any call of the driver that no Step makes as its purpose.
	OpOther Operation = iota
	// OpAllocate makes the script's next block, of Bytes bytes.
	OpAllocate
	// OpRelease waits for the script's streams and frees the block of To.
	OpRelease
	// OpCopy copies Bytes bytes from From to To.
	OpCopy
	// OpFill sets Bytes bytes at To to Value.
	OpFill
	// OpLaunch runs Kernel over Range with Args, and with Bytes bytes of dynamic shared memory.
	OpLaunch
)

// HostBytes is the size of a script's block 0, which is on the host.
const HostBytes = 1 << 16

// Place is a byte in one of a script's blocks.
type Place struct{ Block, Offset int }

// Step is one request to the driver.
type Step struct {
	Op Operation
	// Stream picks the first or the second of the script's streams.
	Stream   int
	To, From Place
	Bytes    int
	Value    byte
	Kernel   string
	Range    device.Range
	Args     []StepArg
}

// StepArg is a kernel's argument: Data by value or, if there is none, a pointer to a Place.
type StepArg struct {
	Data []byte
	Place
}

// Describe names the request in messages.
func (t *Trace) Describe() string { return fmt.Sprintf("a trace of %d threads", len(t.Scripts)) }

func (t *Trace) perform(g *gpu) error {
	traced, err := g.cu.LoadTracedDriver()
	if err != nil {
		return err
	}
	c, err := compilerFor(g.needs)
	if err != nil {
		return err
	}
	// Loading a kernel allocates and copies, so it is done before CUPTI watches.
	sizes := map[api.Function][]uint{}
	for _, script := range t.Scripts {
		for _, step := range script.Steps {
			if step.Op != OpLaunch {
				continue
			}
			function, err := g.function(t.Program, step.Kernel, step.Bytes)
			if err != nil {
				return err
			}
			if sizes[function] == nil {
				sizes[function] = step.parameterSizes()
			}
		}
	}
	return t.watch(c.toolkit, sizes, func() error {
		var threads errgroup.Group
		for i := range t.Scripts {
			p := &player{gpu: g, traced: traced, program: t.Program, script: &t.Scripts[i]}
			threads.Go(func() error { return g.with(p.play) })
		}
		return threads.Wait()
	})
}

// parameterSizes says how much of each argument the subscriber may read. CUPTI gives only their addresses.
func (s *Step) parameterSizes() (sizes []uint) {
	for _, arg := range s.Args {
		size := uint(len(arg.Data))
		if arg.Data == nil {
			size = uint(unsafe.Sizeof(api.Address(0)))
		}
		sizes = append(sizes, size)
	}
	return sizes
}

// player runs one Script.
type player struct {
	*gpu
	traced  *api.TracedDriver
	program device.Program
	script  *Script
	streams [2]api.Stream
	host    []byte
}

func (p *player) play() (err error) {
	for i := range p.streams {
		if err := p.cu.StreamCreate(&p.streams[i], api.StreamNonBlocking); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, p.cu.StreamSynchronize(p.streams[i]), p.cu.StreamDestroy(p.streams[i])) }()
	}
	p.host = make([]byte, HostBytes)
	p.script.Addresses = []uint64{uint64(uintptr(unsafe.Pointer(&p.host[0])))}
	for i := range p.script.Steps {
		if err := p.take(&p.script.Steps[i]); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) at(place Place) api.Address {
	return api.Address(p.script.Addresses[place.Block]) + api.Address(place.Offset)
}

func (p *player) take(step *Step) error {
	stream, size := p.streams[step.Stream], uint(step.Bytes)
	switch {
	case step.Op == OpAllocate:
		var address api.Address
		err := p.cu.MemAlloc(&address, size)
		p.script.Addresses = append(p.script.Addresses, uint64(address))
		return err
	case step.Op == OpRelease:
		return cmp.Or(p.cu.StreamSynchronize(p.streams[0]), p.cu.StreamSynchronize(p.streams[1]), p.cu.MemFree(p.at(step.To)))
	case step.Op == OpCopy && step.From.Block == 0:
		return p.cu.MemcpyHtoDAsync(p.at(step.To), p.host[step.From.Offset:][:size], size, stream)
	case step.Op == OpCopy && step.To.Block == 0:
		return p.cu.MemcpyDtoHAsync(p.host[step.To.Offset:][:size], p.at(step.From), size, stream)
	case step.Op == OpCopy:
		return p.traced.MemcpyDtoDAsync(p.at(step.To), p.at(step.From), size, stream)
	case step.Op == OpFill:
		return p.traced.MemsetD8Async(p.at(step.To), step.Value, size, stream)
	case step.Op == OpLaunch:
		launch := device.Launch{Program: p.program, Kernel: step.Kernel, Range: step.Range, Args: []device.Arg{{Kind: device.Local, Size: step.Bytes}}}
		for _, arg := range step.Args {
			if arg.Data == nil {
				arg.Data = binary.NativeEndian.AppendUint64(nil, uint64(p.at(arg.Place)))
			}
			launch.Args = append(launch.Args, device.Arg{Kind: device.Scalar, Data: arg.Data})
		}
		prepared, err := p.prepare(&launch, nil, 0)
		if err != nil {
			return err
		}
		return (&queue{cu: p.cu, stream: stream}).enqueue(&prepared)
	default:
		return fmt.Errorf("%d is not an operation of a step", step.Op)
	}
}
