package opencl

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl/internal/cl"
	"github.com/conformance/conformance/internal/host"
)

// kernelKey holds the number of arguments so that no launch inherits a freed buffer from an earlier one.
type kernelKey struct {
	program     *program
	name        string
	args        int
	cooperative bool
}

func (d *openDevice) Launch(launch device.Launch) error {
	if err := checkRange(launch.Range); err != nil {
		return err
	}
	defer host.FlushOutput()
	return d.withQueue(func(q *queue) error {
		kernel, err := d.cachedKernel(q, launch)
		if err != nil {
			return err
		}
		buffers, err := d.setArgs(kernel, launch.Args)
		defer d.releaseBuffers(buffers)
		if err != nil {
			return err
		}
		event, err := d.enqueue(q.handle, kernel, launch.Range)
		if err != nil {
			return err
		}
		defer d.api.Release(cl.ReleaseEvent, event)
		if err := d.readBack(q.handle, buffers); err != nil {
			return err
		}
		return d.outcome(event)
	})
}

// checkRange refuses only what would make the driver read past an array. The rest is the driver's to judge.
func checkRange(shape device.Range) error {
	for _, sizes := range [][]int{shape.Local, shape.Offset} {
		if len(sizes) != 0 && len(sizes) != len(shape.Global) {
			return fmt.Errorf("the parts of the range %v differ in their number of dimensions", shape)
		}
	}
	return nil
}

func (d *openDevice) cachedKernel(q *queue, launch device.Launch) (cl.Handle, error) {
	built, _ := launch.Program.(*program)
	key := kernelKey{built, launch.Kernel, len(launch.Args), launch.Cooperative}
	if kernel, ok := q.kernels[key]; ok {
		return kernel, nil
	}
	kernel, err := d.newKernel(launch.Program, launch.Kernel)
	if err != nil {
		return 0, err
	}
	if launch.Cooperative {
		if err := d.makeConcurrent(kernel); err != nil {
			d.api.Release(cl.ReleaseKernel, kernel)
			return 0, err
		}
	}
	q.kernels[key] = kernel
	return kernel, nil
}

func (d *openDevice) makeConcurrent(kernel cl.Handle) error {
	if !d.claims.has(concurrentDispatch) {
		return errors.New("a cooperative launch needs " + concurrentDispatch)
	}
	dispatch := uint32(cl.DispatchTypeConcurrent)
	return d.api.Call(cl.SetKernelExecInfo, kernel, cl.KernelExecInfoDispatchType, unsafe.Sizeof(dispatch), &dispatch)
}

// enqueue starts a kernel and returns its event, which the caller releases.
func (d *openDevice) enqueue(queue, kernel cl.Handle, shape device.Range) (cl.Handle, error) {
	var event cl.Handle
	err := d.api.Call(cl.EnqueueNDRangeKernel, queue, kernel, len(shape.Global), shape.Offset, shape.Global, shape.Local, 0, nil, &event)
	if err != nil {
		return 0, detailed(err, "range "+shape.String())
	}
	return event, nil
}

// readBack copies the results out and waits, once, for everything in the queue.
func (d *openDevice) readBack(queue cl.Handle, buffers []buffer) error {
	var err error
	for _, b := range buffers {
		if b.result != nil && err == nil {
			err = d.api.Call(cl.EnqueueReadBuffer, queue, b.whole, false, b.padding, len(b.result), b.result, 0, nil, nil)
		}
	}
	if failed := d.api.Call(cl.Finish, queue); failed != nil {
		err = sticky(failed)
	}
	runtime.KeepAlive(buffers)
	return err
}

// outcome is the error with which a finished kernel ended, if any.
func (d *openDevice) outcome(event cl.Handle) error {
	var status int32
	if err := d.api.Call(cl.GetEventInfo, event, cl.EventCommandExecutionStatus, unsafe.Sizeof(status), &status, nil); err != nil {
		return err
	}
	return sticky(cl.Error("the kernel", min(status, 0)))
}

// sticky marks a command that ended abnormally, after which OpenCL promises nothing about the context.
func sticky(err error) error {
	if refusal, ok := errors.AsType[*device.APIError](err); ok {
		refusal.Sticky = true
	}
	return err
}
