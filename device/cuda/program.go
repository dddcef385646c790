package cuda

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/internal/host"
)

const linkLogBytes = 16 << 10

type program struct {
	module api.Module
	// image stays alive because the driver may load kernels from it lazily.
	image []byte
	// optIn guards the raising of a kernel's limit on dynamic shared memory.
	optIn sync.Mutex
}

func (g *gpu) Build(source device.Source) (device.Program, error) {
	images, err := compile(source, g.needs)
	if err != nil {
		return nil, err
	}
	p := &program{image: images[0]}
	err = g.with(func() (err error) {
		if len(images) > 1 {
			if p.image, err = g.link(source.Files, images); err != nil {
				return err
			}
		}
		return g.cu.ModuleLoadData(&p.module, p.image)
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (g *gpu) link(files []device.File, images [][]byte) ([]byte, error) {
	log := make([]byte, linkLogBytes)
	options, values := []int32{api.JITErrorLog, api.JITErrorLogSize}, make([]uintptr, 2)
	// The linker keeps these addresses until it is destroyed.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&log[0])
	pinner.Pin(&options[0])
	pinner.Pin(&values[0])
	values[0], values[1] = uintptr(unsafe.Pointer(&log[0])), linkLogBytes

	var linker api.Linker
	if err := g.cu.LinkCreate(uint32(len(options)), options, values, &linker); err != nil {
		return nil, err
	}
	defer func() { _ = g.cu.LinkDestroy(linker) }()
	rejected := func(err error) error {
		return &device.BuildError{Log: err.Error() + "\n" + host.GoStringIn(log)}
	}
	for i, image := range images {
		if err := g.cu.LinkAddData(linker, api.JITInputCubin, image, uint(len(image)), files[i].Name, 0, nil, nil); err != nil {
			return nil, rejected(err)
		}
	}
	var linked unsafe.Pointer
	var size uint
	if err := g.cu.LinkComplete(linker, &linked, &size); err != nil {
		return nil, rejected(err)
	}
	return bytes.Clone(unsafe.Slice((*byte)(linked), size)), nil
}

// function finds a kernel, and lets it have sharedBytes of dynamic shared memory.
func (g *gpu) function(built device.Program, name string, sharedBytes int) (api.Function, error) {
	p, ok := built.(*program)
	if !ok {
		return 0, errors.New("the program was not built by a CUDA device")
	}
	var function api.Function
	if err := g.cu.ModuleGetFunction(&function, p.module, name); err != nil {
		return 0, fmt.Errorf("the kernel %s: %w", name, err)
	}
	if sharedBytes == 0 {
		return function, nil
	}
	if sharedBytes < 0 || sharedBytes > math.MaxInt32 {
		return 0, fmt.Errorf("%d bytes of shared memory cannot be asked of CUDA", sharedBytes)
	}
	p.optIn.Lock()
	defer p.optIn.Unlock()
	attribute := api.FunctionAttributes["CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES"]
	var allowed int32
	if err := g.cu.FuncGetAttribute(&allowed, attribute, function); err != nil || sharedBytes <= int(allowed) {
		return function, err
	}
	return function, g.cu.FuncSetAttribute(function, attribute, int32(sharedBytes))
}
