package cuda

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/script"
)

// gpu is an open device. Its fields from cu to context may be used only inside with.
type gpu struct {
	needs   needs
	library string
	started func() error

	cu      *api.Driver
	handle  int32
	context api.Context

	mutex sync.Mutex
	idle  []*queue
}

// action is a device.Action of this package. Perform calls it inside with.
type action interface {
	perform(*gpu) error
}

func open(info *device.Info) (device.Device, error) {
	wanted, err := needsOf(info)
	if err != nil {
		return nil, err
	}
	g := &gpu{needs: wanted, library: info.Driver.Path}
	ordinal := int32(info.Index)
	g.started = sync.OnceValue(func() error { return g.start(ordinal) })
	// Making a context takes as long as a small build, so the two overlap. The first call reports a failure.
	go func() { _ = g.started() }()
	return g, nil
}

func (g *gpu) start(ordinal int32) (err error) {
	if g.cu, err = startDriver(g.library); err != nil {
		return err
	}
	if err := g.cu.DeviceGet(&g.handle, ordinal); err != nil {
		return err
	}
	return g.cu.PrimaryCtxRetain(&g.context, g.handle)
}

// with runs work on one thread that has the device's context, which is a property of threads.
func (g *gpu) with(work func() error) error {
	if err := g.started(); err != nil {
		return err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := g.cu.CtxSetCurrent(g.context); err != nil {
		return err
	}
	return work()
}

func (g *gpu) Perform(request device.Action) error {
	if calls, isScript := request.(*script.Script); isScript {
		return g.with(func() error { return g.runScript(calls) })
	}
	known, ok := request.(action)
	if !ok {
		return fmt.Errorf("CUDA cannot perform %s", request.Describe())
	}
	return g.with(func() error { return known.perform(g) })
}

func (g *gpu) Close() error {
	return g.with(func() (err error) {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		for _, q := range g.idle {
			err = cmp.Or(err, q.destroy())
		}
		g.idle = nil
		return cmp.Or(err, g.cu.PrimaryCtxRelease(g.handle))
	})
}
