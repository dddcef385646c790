package api

import "github.com/conformance/conformance/device/internal/bind"

// Libc is the C library, through whose streams the driver prints for kernels.
type Libc struct {
	Flush func(stream uintptr) int32 `c:"fflush"`
}

// LoadLibc loads the C library.
func LoadLibc() (*Libc, error) {
	c := new(Libc)
	return c, bind.Load("libc.so.6", c, nil)
}
