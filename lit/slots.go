package lit

import (
	"context"
	"slices"
	"sync"
)

// slots bounds the batches that run at once, in all and on each device.
type slots struct {
	limit, limitPerDevice int

	mutex    sync.Mutex
	freed    *sync.Cond
	busy     int
	onDevice map[string]int
}

func newSlots(limit, limitPerDevice int) *slots {
	s := &slots{limit: max(1, limit), limitPerDevice: limitPerDevice, onDevice: map[string]int{}}
	s.freed = sync.NewCond(&s.mutex)
	return s
}

func (s *slots) hasRoomFor(b *batch) bool {
	isFull := func(device string) bool { return s.limitPerDevice > 0 && s.onDevice[device] >= s.limitPerDevice }
	return s.busy < s.limit && !slices.ContainsFunc(b.devices, isFull)
}

func (s *slots) count(b *batch, change int) {
	s.busy += change
	for _, device := range b.devices {
		s.onDevice[device] += change
	}
}

// takeFirst waits until one of the batches has room, takes its slot and returns its position.
func (s *slots) takeFirst(waiting []*batch) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for {
		if s.busy < s.limit {
			if at := slices.IndexFunc(waiting, s.hasRoomFor); at >= 0 {
				s.count(waiting[at], 1)
				return at
			}
		}
		s.freed.Wait()
	}
}

func (s *slots) tryTake(b *batch) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.hasRoomFor(b) {
		return false
	}
	s.count(b, 1)
	return true
}

func (s *slots) release(b *batch) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.count(b, -1)
	s.freed.Signal()
}

// runAll calls run for each batch, in order as far as the limits allow, and waits for them all.
func (s *slots) runAll(ctx context.Context, waiting []*batch, run func(context.Context, *batch)) {
	var running sync.WaitGroup
	for len(waiting) > 0 {
		at := s.takeFirst(waiting)
		b := waiting[at]
		// Shifting the head, which is mostly empty, keeps a long queue linear.
		copy(waiting[1:], waiting[:at])
		waiting = waiting[1:]
		running.Go(func() {
			defer s.release(b)
			run(context.WithValue(ctx, borrowerKey{}, borrower{s, b}), b)
		})
	}
	running.Wait()
}

// borrower is a running batch that may borrow idle slots.
type borrower struct {
	*slots
	batch *batch
}

type borrowerKey struct{}

// Both lets an executor run two parts of its batch at once, if the run has a slot to spare.
// Otherwise it runs them one after the other.
func Both(ctx context.Context, first, second func()) {
	b, mayBorrow := ctx.Value(borrowerKey{}).(borrower)
	if !mayBorrow || !b.tryTake(b.batch) {
		first()
		second()
		return
	}
	var borrowed sync.WaitGroup
	borrowed.Go(func() {
		defer b.release(b.batch)
		second()
	})
	first()
	borrowed.Wait()
}
