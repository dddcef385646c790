package opencl

import (
	"os"

	"github.com/conformance/conformance/device"
)

// installed lists the drivers that a loader finds when no variable names any.
func (r finder) installed() []device.Driver {
	if _, err := os.Stat(r.vendors); os.IsNotExist(err) {
		return nil
	}
	return fromVendors(r.vendors, false)
}
