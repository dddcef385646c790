package cuda

import (
	"cmp"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/internal/arena"
	"github.com/conformance/conformance/device/internal/grid"
	"github.com/conformance/conformance/internal/host"
)

// kernel is a launch that is ready for the driver.
type kernel struct {
	api.KernelNode
	cooperative bool
}

func (g *gpu) Launch(launch device.Launch) error {
	return g.with(func() error {
		return g.run([]device.Launch{launch}, func(q *queue, kernels []kernel) error { return q.enqueue(&kernels[0]) })
	})
}

// run copies the buffers of launches in, lets submit enqueue the kernels, and copies the buffers back.
func (g *gpu) run(launches []device.Launch, submit func(*queue, []kernel) error) error {
	places, err := arena.LayOut(launches)
	if err != nil {
		return err
	}
	return g.withQueue(func(q *queue) error {
		if err := q.reserve(places.Size); err != nil {
			return err
		}
		kernels := make([]kernel, len(launches))
		for i := range launches {
			if kernels[i], err = g.prepare(&launches[i], places, q.arena); err != nil {
				return err
			}
		}
		for _, arg := range places.Buffers {
			copy(q.mirror[places.Offset(arg):], arg.Data)
		}
		if places.Size > 0 {
			err = g.cu.MemcpyHtoDAsync(q.arena, q.mirror, uint(places.Size), q.stream)
		}
		if err == nil {
			err = submit(q, kernels)
		}
		if err == nil && places.WrittenBytes > 0 {
			err = g.cu.MemcpyDtoHAsync(q.mirror, q.arena, uint(places.WrittenBytes), q.stream)
		}
		// Waiting is due after an error too: it frees the mirror, and it is when the driver prints a failed assert.
		err = cmp.Or(err, g.cu.StreamSynchronize(q.stream))
		host.FlushOutput()
		if err != nil {
			return err
		}
		for _, arg := range places.Buffers[:places.Written] {
			copy(arg.Data, q.mirror[places.Offset(arg):])
		}
		return nil
	})
}

func (g *gpu) prepare(launch *device.Launch, places *arena.Layout, base api.Address) (kernel, error) {
	blocks, block, err := grid.Of(launch.Range)
	if err != nil {
		return kernel{}, err
	}
	var parameters []unsafe.Pointer
	sharedBytes := 0
	for _, arg := range launch.Args {
		switch arg.Kind {
		case device.Local:
			sharedBytes += arg.Size
		case device.Scalar:
			parameters = append(parameters, unsafe.Pointer(&arg.Data[0]))
		default:
			parameters = append(parameters, unsafe.Pointer(new(base+api.Address(places.Offset(arg)+arg.Origin))))
		}
	}
	function, err := g.function(launch.Program, launch.Kernel, sharedBytes)
	return kernel{
		KernelNode: api.KernelNode{
			Function: function, SharedBytes: uint32(sharedBytes), Parameters: unsafe.SliceData(parameters),
			GridX: blocks[0], GridY: blocks[1], GridZ: blocks[2], BlockX: block[0], BlockY: block[1], BlockZ: block[2],
		},
		cooperative: launch.Cooperative,
	}, err
}

func (q *queue) enqueue(k *kernel) error {
	if k.cooperative {
		return q.cu.LaunchCooperativeKernel(k.Function, k.GridX, k.GridY, k.GridZ, k.BlockX, k.BlockY, k.BlockZ, k.SharedBytes, q.stream, k.Parameters)
	}
	return q.cu.LaunchKernel(k.Function, k.GridX, k.GridY, k.GridZ, k.BlockX, k.BlockY, k.BlockZ, k.SharedBytes, q.stream, k.Parameters, nil)
}
