// Package api holds the raw bindings of the CUDA driver API, of NVRTC and of CUPTI.
package api

import (
	"maps"
	"slices"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/bind"
	"github.com/conformance/conformance/internal/host"
)

type (
	// Context is a CUcontext.
	Context uintptr
	// Module is a CUmodule.
	Module uintptr
	// Function is a CUfunction.
	Function uintptr
	// Stream is a CUstream.
	Stream uintptr
	// Linker is a CUlinkState.
	Linker uintptr
	// Graph is a CUgraph.
	Graph uintptr
	// GraphExec is a CUgraphExec.
	GraphExec uintptr
	// Node is a CUgraphNode.
	Node uintptr
)

// Address is a CUdeviceptr.
type Address uint64

// KernelNode is a launch as a graph holds it.
type KernelNode struct {
	Function    Function        `c:"func"`
	GridX       uint32          `c:"gridDimX"`
	GridY       uint32          `c:"gridDimY"`
	GridZ       uint32          `c:"gridDimZ"`
	BlockX      uint32          `c:"blockDimX"`
	BlockY      uint32          `c:"blockDimY"`
	BlockZ      uint32          `c:"blockDimZ"`
	SharedBytes uint32          `c:"sharedMemBytes"`
	Parameters  *unsafe.Pointer `c:"kernelParams"`
	Extra       *unsafe.Pointer `c:"extra"`
	Kernel      uintptr         `c:"kern"`
	Context     Context         `c:"ctx"`
}

// NodeAttribute is the union of the values of a kernel node's attributes.
type NodeAttribute struct {
	Cooperative int32 `c:"cooperative"`
	_           [7]uint64
}

// Driver is libcuda. A failure is a *device.APIError.
type Driver struct {
	Init           func(flags uint32) error            `c:"cuInit"`
	GetVersion     func(version *int32) error          `c:"cuDriverGetVersion"`
	GetErrorName   func(code int32, text **byte) int32 `c:"cuGetErrorName"`
	GetErrorString func(code int32, text **byte) int32 `c:"cuGetErrorString"`

	DeviceGetCount     func(count *int32) error                       `c:"cuDeviceGetCount"`
	DeviceGet          func(gpu *int32, ordinal int32) error          `c:"cuDeviceGet"`
	DeviceGetName      func(name []byte, length, gpu int32) error     `c:"cuDeviceGetName"`
	DeviceGetAttribute func(value *int32, attribute, gpu int32) error `c:"cuDeviceGetAttribute"`
	DeviceTotalMem     func(bytes *uint, gpu int32) error             `c:"cuDeviceTotalMem_v2"`
	PrimaryCtxRetain   func(context *Context, gpu int32) error        `c:"cuDevicePrimaryCtxRetain"`
	PrimaryCtxRelease  func(gpu int32) error                          `c:"cuDevicePrimaryCtxRelease_v2"`
	CtxSetCurrent      func(context Context) error                    `c:"cuCtxSetCurrent"`

	LinkCreate   func(count uint32, options []int32, values []uintptr, linker *Linker) error                                                 `c:"cuLinkCreate_v2"`
	LinkAddData  func(linker Linker, kind int32, data []byte, size uint, name string, count uint32, options []int32, values []uintptr) error `c:"cuLinkAddData_v2"`
	LinkComplete func(linker Linker, image *unsafe.Pointer, size *uint) error                                                                `c:"cuLinkComplete"`
	LinkDestroy  func(linker Linker) error                                                                                                   `c:"cuLinkDestroy"`

	ModuleLoadData    func(module *Module, image []byte) error                                        `c:"cuModuleLoadData"`
	ModuleGetFunction func(function *Function, module Module, name string) error                      `c:"cuModuleGetFunction"`
	FuncGetAttribute  func(value *int32, attribute int32, function Function) error                    `c:"cuFuncGetAttribute"`
	FuncSetAttribute  func(function Function, attribute, value int32) error                           `c:"cuFuncSetAttribute"`
	MaxActiveBlocks   func(blocks *int32, function Function, blockSize int32, sharedBytes uint) error `c:"cuOccupancyMaxActiveBlocksPerMultiprocessor"`

	MemGetInfo      func(free, total *uint) error                                 `c:"cuMemGetInfo_v2"`
	MemAlloc        func(address *Address, size uint) error                       `c:"cuMemAlloc_v2"`
	MemFree         func(address Address) error                                   `c:"cuMemFree_v2"`
	MemHostAlloc    func(memory *unsafe.Pointer, size uint, flags uint32) error   `c:"cuMemHostAlloc"`
	MemFreeHost     func(memory []byte) error                                     `c:"cuMemFreeHost"`
	MemcpyHtoDAsync func(to Address, from []byte, size uint, stream Stream) error `c:"cuMemcpyHtoDAsync_v2"`
	MemcpyDtoHAsync func(to []byte, from Address, size uint, stream Stream) error `c:"cuMemcpyDtoHAsync_v2"`

	StreamCreate       func(stream *Stream, flags uint32) error `c:"cuStreamCreate"`
	StreamDestroy      func(stream Stream) error                `c:"cuStreamDestroy_v2"`
	StreamSynchronize  func(stream Stream) error                `c:"cuStreamSynchronize"`
	StreamBeginCapture func(stream Stream, mode int32) error    `c:"cuStreamBeginCapture_v2"`
	StreamEndCapture   func(stream Stream, graph *Graph) error  `c:"cuStreamEndCapture"`

	LaunchKernel            func(function Function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes uint32, stream Stream, parameters, extra *unsafe.Pointer) error `c:"cuLaunchKernel"`
	LaunchCooperativeKernel func(function Function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes uint32, stream Stream, parameters *unsafe.Pointer) error        `c:"cuLaunchCooperativeKernel"`

	GraphCreate            func(graph *Graph, flags uint32) error                                            `c:"cuGraphCreate"`
	GraphClone             func(clone *Graph, graph Graph) error                                             `c:"cuGraphClone"`
	GraphDestroy           func(graph Graph) error                                                           `c:"cuGraphDestroy"`
	GraphAddKernelNode     func(node *Node, graph Graph, after []Node, count uint, kernel *KernelNode) error `c:"cuGraphAddKernelNode_v2"`
	GraphGetNodes          func(graph Graph, nodes []Node, count *uint) error                                `c:"cuGraphGetNodes"`
	KernelNodeGetAttribute func(node Node, attribute int32, value *NodeAttribute) error                      `c:"cuGraphKernelNodeGetAttribute"`
	KernelNodeSetAttribute func(node Node, attribute int32, value *NodeAttribute) error                      `c:"cuGraphKernelNodeSetAttribute"`
	GraphInstantiate       func(exec *GraphExec, graph Graph, flags uint64) error                            `c:"cuGraphInstantiateWithFlags"`
	GraphLaunch            func(exec GraphExec, stream Stream) error                                         `c:"cuGraphLaunch"`
	GraphExecDestroy       func(exec GraphExec) error                                                        `c:"cuGraphExecDestroy"`
}

// LoadDriver loads libcuda from a path or by name.
func LoadDriver(library string) (*Driver, error) {
	d := new(Driver)
	return d, bind.Load(library, d, d.Failure)
}

// Failure is the error for a status that a call returned.
func (d *Driver) Failure(call string, code int32) error {
	var name, detail *byte
	d.GetErrorName(code, &name)
	d.GetErrorString(code, &detail)
	return &device.APIError{
		Call: call, Code: int(code), Name: host.GoString(name), Detail: host.GoString(detail),
		Sticky: slices.Contains(slices.Collect(maps.Values(stickyErrors)), int64(code)),
	}
}
