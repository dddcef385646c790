package opencl

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/conformance/conformance/device/opencl/internal/cl"
	"github.com/conformance/conformance/internal/host"
)

// Callback is one call of clSetEventCallback, and what came of it.
type Callback struct {
	// Status is the one that it is registered for. A Late one is registered after the command has ended.
	Status int
	Late   bool
	// Patience is how long it is waited for, after the event has been released.
	Patience time.Duration

	Calls []CallbackCall
}

// CallbackCall is one call of a Callback's function with that Callback's user data.
type CallbackCall struct {
	Status int
	// OwnEvent is set if it was given the event that it was registered with.
	OwnEvent bool
	At       time.Time
}

// A driver gets a ticket as user data, and its calls find their Go function by it.
// A process can make few C callbacks, and none is ever freed.
var (
	lastTicket atomic.Uintptr
	tickets    sync.Map

	eventCallback = sync.OnceValue(func() uintptr {
		return host.NewCallback(func(event cl.Handle, status int32, ticket uintptr) { redeem(ticket, event, status) })
	})
	nativeKernel = sync.OnceValue(func() uintptr {
		return host.NewCallback(func(ticket *uintptr) { redeem(*ticket, 0, 0) })
	})
)

func issueTicket(function func(cl.Handle, int32)) uintptr {
	ticket := lastTicket.Add(1)
	tickets.Store(ticket, function)
	return ticket
}

func redeem(ticket uintptr, event cl.Handle, status int32) {
	if function, ok := tickets.Load(ticket); ok {
		function.(func(cl.Handle, int32))(event, status)
	}
}

// nativeWork is how long a native kernel takes at least.
const nativeWork = 10 * time.Millisecond

func (s *stage) nativeTicket() uintptr {
	times := make(chan [2]time.Time, 1)
	ticket := issueTicket(func(cl.Handle, int32) {
		entered := time.Now()
		time.Sleep(nativeWork)
		times <- [2]time.Time{entered, time.Now()}
	})
	s.undo = append(s.undo, func() {
		tickets.Delete(ticket)
		if len(times) > 0 {
			inside := <-times
			s.command.Entered, s.command.Left = inside[0], inside[1]
		}
	})
	return ticket
}

// listener gathers the calls of a Command's callbacks, which come on any thread.
type listener struct {
	*stage
	event   cl.Handle
	issued  []uintptr
	arrived []chan struct{}

	mutex sync.Mutex
	calls [][]CallbackCall
}

func (s *stage) listen(event cl.Handle) *listener {
	count := len(s.command.Callbacks)
	l := &listener{stage: s, event: event, arrived: make([]chan struct{}, count), calls: make([][]CallbackCall, count)}
	l.register(false)
	return l
}

func (l *listener) register(late bool) {
	for i, callback := range l.command.Callbacks {
		if callback.Late != late {
			continue
		}
		l.arrived[i] = make(chan struct{})
		ticket := issueTicket(func(event cl.Handle, status int32) {
			l.mutex.Lock()
			defer l.mutex.Unlock()
			if l.calls[i] = append(l.calls[i], CallbackCall{int(status), event == l.event, time.Now()}); len(l.calls[i]) == 1 {
				close(l.arrived[i])
			}
		})
		l.issued = append(l.issued, ticket)
		l.call(cl.SetEventCallback, l.event, callback.Status, eventCallback(), ticket)
	}
}

func (l *listener) collect() {
	released := time.Now()
	for i, callback := range l.command.Callbacks {
		if l.err != nil {
			break
		}
		select {
		case <-l.arrived[i]:
		case <-time.After(time.Until(released.Add(callback.Patience))):
		}
	}
	for _, ticket := range l.issued {
		tickets.Delete(ticket)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for i, calls := range l.calls {
		l.command.Callbacks[i].Calls = slices.Clone(calls)
	}
}
