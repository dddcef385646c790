package cuda

import (
	"bytes"
	"cmp"
	"fmt"
	"sync"
	"unsafe"

	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/cuda/internal/toolkit"
	"github.com/conformance/conformance/internal/host"
)

// Work is what CUPTI said about a Step. Fields that do not apply, or that it does not give, are zero.
type Work struct {
	Op Operation
	// Correlation is shared by the entry to a call, its exit and its activities.
	Correlation uint32
	Kernel      string
	Grid, Block [3]int
	Args        [][]byte
	To, From    uint64
	// ToHost and FromHost give a copy's direction.
	ToHost, FromHost bool
	Bytes            int
	Value            byte
}

// Call is a report to the subscriber of CUPTI's callbacks. Only an exit has the address of an allocation.
type Call struct {
	Function string
	Exit     bool
	// Thread is the system's id of the thread that got the report.
	Thread int
	Work
}

// watcher is CUPTI, of which a process has one, and the Trace that it reports to.
var watcher struct {
	// turn is held for the length of a Trace, and mutex while its results change.
	turn, mutex sync.Mutex
	cupti       *api.CUPTI
	onCall      uintptr
	trace       *Trace
	sizes       map[api.Function][]uint
	err         error
	// lent keeps the buffers that CUPTI holds alive.
	lent map[*uint64]bool
}

// startCUPTI loads the toolkit's CUPTI, unless an earlier trace did. The caller holds watcher.turn.
func startCUPTI(found *toolkit.Toolkit) error {
	if watcher.cupti != nil {
		return nil
	}
	path := found.Library("cupti")
	if path == "" {
		return fmt.Errorf("the toolkit in %s has no CUPTI", found.Root)
	}
	cupti, err := api.LoadCUPTI(path)
	if err != nil {
		return err
	}
	if err := cupti.RegisterBufferCallbacks(host.NewCallback(lendBuffer), host.NewCallback(readBuffer)); err != nil {
		return err
	}
	watcher.cupti, watcher.onCall, watcher.lent = cupti, host.NewCallback(onCall), map[*uint64]bool{}
	return nil
}

func reportTo(trace *Trace, sizes map[api.Function][]uint) (earlier error) {
	watcher.mutex.Lock()
	defer watcher.mutex.Unlock()
	earlier = watcher.err
	watcher.trace, watcher.sizes, watcher.err = trace, sizes, nil
	return earlier
}

// watch fills in the results while work runs. Sizes has those of each kernel's parameters.
func (t *Trace) watch(found *toolkit.Toolkit, sizes map[api.Function][]uint, work func() error) (err error) {
	watcher.turn.Lock()
	defer watcher.turn.Unlock()
	if err := startCUPTI(found); err != nil {
		return err
	}
	cupti := watcher.cupti
	_ = reportTo(t, sizes) // No trace was running that could have had an error.
	defer func() { err = cmp.Or(err, reportTo(nil, nil)) }()

	var subscriber uintptr
	if err := cupti.Subscribe(&subscriber, watcher.onCall, 0); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, cupti.Unsubscribe(subscriber), cupti.ActivityFlushAll(api.FlushForced)) }()
	for _, kind := range []int32{api.KindKernel, api.KindMemcpy, api.KindMemset, api.KindMemory} {
		if err := cupti.ActivityEnable(kind); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, cupti.ActivityDisable(kind)) }()
	}
	if err := cmp.Or(cupti.EnableDomain(1, subscriber, api.DomainDriverAPI), cupti.GetTimestamp(&t.Began)); err != nil {
		return err
	}
	var dropped uint
	err = cmp.Or(work(), cupti.GetTimestamp(&t.Ended), cupti.EnableDomain(0, subscriber, api.DomainDriverAPI),
		cupti.ActivityFlushAll(api.FlushForced), cupti.DroppedRecords(0, 0, &dropped))
	t.Dropped = int(dropped)
	return err
}

func onCall(_ uintptr, domain int32, _ uint32, data *api.CallbackData) {
	watcher.mutex.Lock()
	defer watcher.mutex.Unlock()
	if watcher.trace == nil || domain != api.DomainDriverAPI {
		return
	}
	call := Call{Function: host.GoString(data.Function), Exit: data.Site != api.SiteEnter, Thread: host.ThreadID()}
	switch call.Function {
	case "cuLaunchKernel":
		call.Work = launchWork((*api.LaunchParams)(data.Params))
		call.Kernel = host.GoString(data.Symbol)
	case "cuMemAlloc_v2":
		p := (*api.AllocParams)(data.Params)
		call.Work = Work{Op: OpAllocate, To: uint64(*p.Address), Bytes: int(p.Bytes)}
	case "cuMemFree_v2":
		call.Work = Work{Op: OpRelease, To: uint64((*api.FreeParams)(data.Params).Address)}
	case "cuMemcpyHtoDAsync_v2":
		p := (*api.UploadParams)(data.Params)
		call.Work = Work{Op: OpCopy, To: uint64(p.To), From: uint64(p.From), FromHost: true, Bytes: int(p.Bytes)}
	case "cuMemcpyDtoHAsync_v2":
		p := (*api.DownloadParams)(data.Params)
		call.Work = Work{Op: OpCopy, To: uint64(p.To), From: uint64(p.From), ToHost: true, Bytes: int(p.Bytes)}
	case "cuMemcpyDtoDAsync_v2":
		p := (*api.CopyParams)(data.Params)
		call.Work = Work{Op: OpCopy, To: uint64(p.To), From: uint64(p.From), Bytes: int(p.Bytes)}
	case "cuMemsetD8Async":
		p := (*api.FillParams)(data.Params)
		call.Work = Work{Op: OpFill, To: uint64(p.To), Value: p.Value, Bytes: int(p.Bytes)}
	}
	call.Correlation = data.Correlation
	watcher.trace.Calls = append(watcher.trace.Calls, call)
}

func launchWork(p *api.LaunchParams) Work {
	work := Work{
		Op: OpLaunch, Bytes: int(p.SharedBytes),
		Grid: [3]int{int(p.GridX), int(p.GridY), int(p.GridZ)}, Block: [3]int{int(p.BlockX), int(p.BlockY), int(p.BlockZ)},
	}
	if sizes := watcher.sizes[p.Function]; p.Parameters != nil {
		for i, value := range unsafe.Slice(p.Parameters, len(sizes)) {
			work.Args = append(work.Args, bytes.Clone(unsafe.Slice((*byte)(value), sizes[i])))
		}
	}
	return work
}
