package sycl

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ebitengine/purego"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
)

// hostArgument, request and question mirror the structs in cxx/launch.hpp and cxx/query.hpp.
type hostArgument struct {
	kind         device.ArgKind
	data         *byte
	size, origin int
}

type request struct {
	describe              uintptr
	global, local, offset [3]int
	cooperative           int
	arguments             *hostArgument
	argumentCount         int
}

type question struct {
	name       *byte
	describe   uintptr
	dimensions int
	local      [3]int
	localBytes int
}

// bridge is cxx/bridge.cpp, built by the compiler under test and loaded with its runtime.
type bridge struct {
	count func() *byte
	ask   func(index int, about *question) *byte
	run   func(index int, wanted *request) *byte
	free  func(*byte)
}

func loadBridge(s supplier, driver device.Driver) (*bridge, error) {
	path, err := s.bridgeObject()
	if err != nil && driver.Bundle != "" {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s cannot build a SYCL program: %w", driver.Path, err)
	}
	library, err := host.OpenLibrary(path)
	if err != nil {
		return nil, fmt.Errorf("the SYCL runtime of %s does not load: %w", driver.Path, err)
	}
	b := &bridge{}
	purego.RegisterLibFunc(&b.count, uintptr(library), "conformance_count")
	purego.RegisterLibFunc(&b.ask, uintptr(library), "conformance_ask")
	purego.RegisterLibFunc(&b.run, uintptr(library), "conformance_run")
	purego.RegisterLibFunc(&b.free, uintptr(library), "conformance_free")
	return b, nil
}

// errcNames is sycl::errc, by value.
var errcNames = strings.Fields(`success runtime kernel accessor nd_range event kernel_argument build invalid
	memory_allocation platform profiling feature_not_supported kernel_not_supported backend_mismatch`)

type reply struct {
	device.Answer
	Failed bool
	// Category and Code are those of a sycl::exception. Other exceptions have no Category.
	Category string
	Code     int
}

// decode takes over the reply to a call.
func (b *bridge) decode(call string, text *byte) (device.Answer, error) {
	defer b.free(text)
	var r reply
	if err := json.Unmarshal([]byte(host.GoString(text)), &r); err != nil {
		return device.Answer{}, fmt.Errorf("%s: %w", call, err)
	}
	if r.Failed {
		return device.Answer{}, r.err(call)
	}
	return r.Answer, nil
}

func (r *reply) err(call string) error {
	if r.Category == "" {
		return fmt.Errorf("%s: %s", call, r.Text)
	}
	name := r.Category
	if r.Category == "sycl" && r.Code >= 0 && r.Code < len(errcNames) {
		name = errcNames[r.Code]
	}
	if name == "build" {
		return &device.BuildError{Log: r.Text}
	}
	// SYCL has no code for a lost device, so after a backend's error the process is not trusted again.
	sticky := strings.Contains(r.Text, "DEVICE_LOST") || strings.Contains(r.Text, "DEVICE_REQUIRES_RESET") ||
		strings.Contains(r.Text, "CUDA_ERROR_") || strings.Contains(r.Text, "hipError") ||
		// This is all that the CUDA adapter says of a failed assert or an illegal address.
		strings.Contains(r.Text, "UR_RESULT_ERROR_UNKNOWN") && !strings.HasPrefix(strings.ToLower(r.Text), "opencl")
	return &device.APIError{Call: call, Code: r.Code, Name: name, Detail: r.Text, Sticky: sticky}
}
