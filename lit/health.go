package lit

import (
	"context"
	"sync"

	"github.com/conformance/conformance/reports"
)

// health stops the work on a device that a crash or a hang has left unusable.
type health struct {
	// check may be nil.
	check func(ctx context.Context, device string) error

	mutex sync.Mutex
	lost  map[string]error
}

// problem says why a device is no longer used, or is nil.
func (h *health) problem(device string) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.lost[device]
}

// admit reports whether a result counts, which those that follow the loss of their device do not.
func (h *health) admit(ctx context.Context, device string, result reports.Result) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.lost[device] != nil {
		return false
	}
	if h.check != nil && (result.Kind == reports.KindCrash || result.Kind == reports.KindTimeout) {
		h.lost[device] = h.check(ctx, device)
	}
	return true
}
