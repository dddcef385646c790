// Package cl calls one installable client driver (ICD), with no loader in between unless Load is given the loader.
//
// To bind another entry point, declare it with Slot in any file of this package and pass it to
// Platform.Call or Platform.Create. A constant whose line ends in a comment of its C name, and
// every Slot, is checked against the Khronos headers by this package's test.
package cl

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/conformance/conformance/internal/host"
)

// Handle is any OpenCL object.
type Handle uintptr

// Function is an entry point of the API.
type Function struct {
	Name string
	slot int
}

const notInTable = -1

// Slot is the entry point at a position in the dispatch table.
func Slot(position int, name string) Function { return Function{name, position} }

// Extension is an entry point that is looked up by name.
func Extension(name string) Function { return Function{name, notInTable} }

// Platform is an OpenCL platform together with its entry points.
type Platform struct {
	ID    Handle
	table unsafe.Pointer
	// lookUp is set for a driver of cl_khr_icd 2.0, whose table holds only a tag.
	lookUp uintptr
	// loader is set where calls go to the functions that it exports, and there is no table.
	loader    host.Library
	addresses sync.Map

	refusedRelease atomic.Pointer[error]
}

// Call calls a function that returns a status. An argument is nil, an integer, a bool, a pointer,
// a slice (passed as its first element's address, or NULL if empty) or a string (given a final NUL).
// Memory that the driver uses after the call must be kept alive by the caller.
func (p *Platform) Call(function Function, args ...any) error {
	status, err := p.Raw(function, args...)
	if err != nil {
		return err
	}
	return Error(function.Name, int32(status))
}

// Create calls a function that returns an object, adding its last argument, errcode_ret.
func (p *Platform) Create(function Function, args ...any) (Handle, error) {
	var status int32
	object, err := p.Raw(function, append(args, &status)...)
	if err == nil {
		err = Error(function.Name, status)
	}
	if err == nil && object == 0 {
		err = fmt.Errorf("%s returned CL_SUCCESS and no object", function.Name)
	}
	return Handle(object), err
}

// Release gives up an object, if there is one. It is mostly deferred, so a refusal is kept for RefusedRelease.
func (p *Platform) Release(function Function, object Handle) {
	if object == 0 {
		return
	}
	if err := p.Call(function, object); err != nil {
		p.refusedRelease.CompareAndSwap(nil, &err)
	}
}

// RefusedRelease returns the first error of Release since it was last called.
func (p *Platform) RefusedRelease() error {
	if err := p.refusedRelease.Swap(nil); err != nil {
		return *err
	}
	return nil
}

// Raw calls a function and returns its result as it is.
func (p *Platform) Raw(function Function, args ...any) (uintptr, error) {
	address := p.address(function)
	if address == 0 {
		return 0, fmt.Errorf("the driver has no %s", function.Name)
	}
	return invoke(address, args...), nil
}

func (p *Platform) address(function Function) uintptr {
	if function.slot != notInTable && p.lookUp == 0 && p.loader == 0 {
		return *(*uintptr)(unsafe.Add(p.table, function.slot*wordSize))
	}
	if known, ok := p.addresses.Load(function.Name); ok {
		return known.(uintptr)
	}
	var address uintptr
	switch {
	case function.slot == notInTable:
		address, _ = p.Raw(GetExtensionFunctionAddressForPlatform, p.ID, function.Name)
	case p.loader != 0:
		address, _ = p.loader.Symbol(function.Name)
	default:
		address = invoke(p.lookUp, p.ID, function.Name)
	}
	p.addresses.Store(function.Name, address)
	return address
}

const wordSize = int(unsafe.Sizeof(uintptr(0)))

func invoke(address uintptr, args ...any) uintptr {
	words := make([]uintptr, len(args))
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = append([]byte(text), 0)
		}
		words[i] = word(args[i])
	}
	result, _, _ := purego.SyscallN(address, words...)
	runtime.KeepAlive(args)
	return result
}

// word relies on Value.Pointer moving its target to the heap, where it stays in place.
func word(arg any) uintptr {
	switch value := reflect.ValueOf(arg); {
	case arg == nil, arg == false, value.Kind() == reflect.Slice && value.Len() == 0:
		return 0
	case arg == true:
		return 1
	case value.CanInt():
		return uintptr(value.Int())
	case value.CanUint():
		return uintptr(value.Uint())
	default:
		return value.Pointer()
	}
}
