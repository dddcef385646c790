package api

import (
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/internal/bind"
	"github.com/conformance/conformance/internal/host"
)

// Constants of CUPTI.
const (
	DomainDriverAPI  = 1
	SiteEnter        = 0
	FlushForced      = 1
	ErrorLimit       = 12
	KindMemcpy       = 1
	KindMemset       = 2
	KindKernel       = 10
	KindMemory       = 49
	CopyHostToDevice = 1
	CopyDeviceToHost = 2
	MemoryAllocated  = 1
	MemoryReleased   = 2
)

// CUPTI is libcupti. A failure is a *device.APIError.
type CUPTI struct {
	GetResultString func(code int32, text **byte) int32 `c:"cuptiGetResultString"`
	GetTimestamp    func(nanoseconds *uint64) error     `c:"cuptiGetTimestamp"`

	Subscribe    func(subscriber *uintptr, callback, data uintptr) error     `c:"cuptiSubscribe"`
	Unsubscribe  func(subscriber uintptr) error                              `c:"cuptiUnsubscribe"`
	EnableDomain func(enable uint32, subscriber uintptr, domain int32) error `c:"cuptiEnableDomain"`

	RegisterBufferCallbacks func(requested, completed uintptr) error                             `c:"cuptiActivityRegisterCallbacks"`
	ActivityEnable          func(kind int32) error                                               `c:"cuptiActivityEnable"`
	ActivityDisable         func(kind int32) error                                               `c:"cuptiActivityDisable"`
	ActivityFlushAll        func(flags uint32) error                                             `c:"cuptiActivityFlushAll"`
	NextRecord              func(buffer unsafe.Pointer, size uint, record *unsafe.Pointer) error `c:"cuptiActivityGetNextRecord"`
	DroppedRecords          func(context Context, stream uint32, dropped *uint) error            `c:"cuptiActivityGetNumDroppedRecords"`
}

// LoadCUPTI loads libcupti from a path.
func LoadCUPTI(library string) (*CUPTI, error) {
	c := new(CUPTI)
	return c, bind.Load(library, c, func(call string, code int32) error {
		var name *byte
		c.GetResultString(code, &name)
		return &device.APIError{Call: call, Code: int(code), Name: host.GoString(name)}
	})
}

// TracedDriver is the part of libcuda that only a trace needs.
type TracedDriver struct {
	MemcpyDtoDAsync func(to, from Address, size uint, stream Stream) error        `c:"cuMemcpyDtoDAsync_v2"`
	MemsetD8Async   func(to Address, value uint8, size uint, stream Stream) error `c:"cuMemsetD8Async"`
}

// LoadTracedDriver binds more of the library that d was loaded from, which the loader knows by its soname.
func (d *Driver) LoadTracedDriver() (*TracedDriver, error) {
	more := new(TracedDriver)
	return more, bind.Load(DriverLibrary, more, d.Failure)
}

// CallbackData describes a call of the driver to a subscriber.
type CallbackData struct {
	Site        int32          `c:"callbackSite"`
	Function    *byte          `c:"functionName"`
	Params      unsafe.Pointer `c:"functionParams"`
	Result      unsafe.Pointer `c:"functionReturnValue"`
	Symbol      *byte          `c:"symbolName"`
	Context     Context        `c:"context"`
	ContextID   uint32         `c:"contextUid"`
	Carried     *uint64        `c:"correlationData"`
	Correlation uint32         `c:"correlationId"`
}

// LaunchParams are the parameters of cuLaunchKernel.
type LaunchParams struct {
	Function    Function        `c:"f"`
	GridX       uint32          `c:"gridDimX"`
	GridY       uint32          `c:"gridDimY"`
	GridZ       uint32          `c:"gridDimZ"`
	BlockX      uint32          `c:"blockDimX"`
	BlockY      uint32          `c:"blockDimY"`
	BlockZ      uint32          `c:"blockDimZ"`
	SharedBytes uint32          `c:"sharedMemBytes"`
	Stream      Stream          `c:"hStream"`
	Parameters  *unsafe.Pointer `c:"kernelParams"`
}

// AllocParams are the parameters of cuMemAlloc_v2.
type AllocParams struct {
	Address *Address `c:"dptr"`
	Bytes   uint     `c:"bytesize"`
}

// FreeParams are the parameters of cuMemFree_v2.
type FreeParams struct {
	Address Address `c:"dptr"`
}

// UploadParams are the parameters of cuMemcpyHtoDAsync_v2.
type UploadParams struct {
	To    Address `c:"dstDevice"`
	From  uintptr `c:"srcHost"`
	Bytes uint    `c:"ByteCount"`
}

// DownloadParams are the parameters of cuMemcpyDtoHAsync_v2.
type DownloadParams struct {
	To    uintptr `c:"dstHost"`
	From  Address `c:"srcDevice"`
	Bytes uint    `c:"ByteCount"`
}

// CopyParams are the parameters of cuMemcpyDtoDAsync_v2.
type CopyParams struct {
	To    Address `c:"dstDevice"`
	From  Address `c:"srcDevice"`
	Bytes uint    `c:"ByteCount"`
}

// FillParams are the parameters of cuMemsetD8Async.
type FillParams struct {
	To    Address `c:"dstDevice"`
	Value uint8   `c:"uc"`
	Bytes uint    `c:"N"`
}

// KernelRecord is the start of a kernel's activity record, which CUDA 12 and 13 share, as they do the records below.
type KernelRecord struct {
	_           [4]uint32
	Start       uint64 `c:"start"`
	End         uint64 `c:"end"`
	_           [5]uint32
	GridX       int32 `c:"gridX"`
	GridY       int32 `c:"gridY"`
	GridZ       int32 `c:"gridZ"`
	BlockX      int32 `c:"blockX"`
	BlockY      int32 `c:"blockY"`
	BlockZ      int32 `c:"blockZ"`
	_           int32
	SharedBytes int32 `c:"dynamicSharedMemory"`
	_           [2]uint32
	Correlation uint32 `c:"correlationId"`
	_           int64
	Name        *byte `c:"name"`
}

// CopyRecord is the start of a copy's activity record.
type CopyRecord struct {
	_           uint32
	Direction   uint8  `c:"copyKind"`
	Bytes       uint64 `c:"bytes"`
	Start       uint64 `c:"start"`
	End         uint64 `c:"end"`
	_           [3]uint32
	Correlation uint32 `c:"correlationId"`
}

// FillRecord is the start of a memset's activity record.
type FillRecord struct {
	_           uint32
	Value       uint32 `c:"value"`
	Bytes       uint64 `c:"bytes"`
	Start       uint64 `c:"start"`
	End         uint64 `c:"end"`
	_           [3]uint32
	Correlation uint32 `c:"correlationId"`
}

// MemoryRecord is the start of the activity record of an allocation or a release.
type MemoryRecord struct {
	_           uint32
	Operation   int32 `c:"memoryOperationType"`
	_           uint32
	Correlation uint32 `c:"correlationId"`
	Address     uint64 `c:"address"`
	Bytes       uint64 `c:"bytes"`
	Time        uint64 `c:"timestamp"`
}
