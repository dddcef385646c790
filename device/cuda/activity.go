package cuda

import (
	"errors"
	"unsafe"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/internal/host"
)

// Activity is one of CUPTI's activity records.
type Activity struct {
	Start, End uint64
	Work
}

// activityBufferBytes is small, so that a trace of many launches fills several buffers.
const activityBufferBytes = 16 << 10

// lendBuffer stores the address as a number. Storing a pointer would show the collector
// what CUPTI's variable held before, which may be a buffer that has since been freed.
func lendBuffer(address *uintptr, size, mostRecords *uint) {
	memory := make([]uint64, activityBufferBytes/8)
	watcher.mutex.Lock()
	defer watcher.mutex.Unlock()
	watcher.lent[&memory[0]] = true
	*address, *size, *mostRecords = uintptr(unsafe.Pointer(&memory[0])), activityBufferBytes, 0
}

func readBuffer(_ api.Context, _ uint32, buffer *uint64, _, valid uint) {
	var activities []Activity
	var record unsafe.Pointer
	var err error
	for valid > 0 {
		if err = watcher.cupti.NextRecord(unsafe.Pointer(buffer), valid, &record); err != nil {
			break
		}
		activities = append(activities, activityOf(record))
	}
	watcher.mutex.Lock()
	defer watcher.mutex.Unlock()
	delete(watcher.lent, buffer)
	if end, ok := errors.AsType[*device.APIError](err); ok && end.Code != api.ErrorLimit {
		watcher.err = err
	}
	if watcher.trace != nil {
		watcher.trace.Activities = append(watcher.trace.Activities, activities...)
	}
}

func activityOf(record unsafe.Pointer) Activity {
	switch *(*int32)(record) {
	case api.KindKernel:
		r := (*api.KernelRecord)(record)
		return Activity{r.Start, r.End, Work{
			Op: OpLaunch, Correlation: r.Correlation, Kernel: host.GoString(r.Name), Bytes: int(r.SharedBytes),
			Grid: [3]int{int(r.GridX), int(r.GridY), int(r.GridZ)}, Block: [3]int{int(r.BlockX), int(r.BlockY), int(r.BlockZ)},
		}}
	case api.KindMemcpy:
		r := (*api.CopyRecord)(record)
		return Activity{r.Start, r.End, Work{
			Op: OpCopy, Correlation: r.Correlation, Bytes: int(r.Bytes),
			ToHost: r.Direction == api.CopyDeviceToHost, FromHost: r.Direction == api.CopyHostToDevice,
		}}
	case api.KindMemset:
		r := (*api.FillRecord)(record)
		return Activity{r.Start, r.End, Work{Op: OpFill, Correlation: r.Correlation, Bytes: int(r.Bytes), Value: byte(r.Value)}}
	case api.KindMemory:
		r := (*api.MemoryRecord)(record)
		op := map[int32]Operation{api.MemoryAllocated: OpAllocate, api.MemoryReleased: OpRelease}[r.Operation]
		return Activity{r.Time, r.Time, Work{Op: op, Correlation: r.Correlation, To: r.Address, Bytes: int(r.Bytes)}}
	default:
		return Activity{}
	}
}
