package suites

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/conformance/conformance/device"
)

// sharedProgram is a program that holds the text of several tests.
type sharedProgram struct {
	device.Program
	source device.Source
	// rejected holds the kernels that failed to compile at their first use, and explained those that did so for one test alone.
	rejected  map[string]error
	explained map[string]bool
}

// unexplained keeps a rejection from vanishing because no single test shows it.
func (s *sharedProgram) unexplained() error {
	if s == nil {
		return nil
	}
	for _, kernel := range slices.Sorted(maps.Keys(s.rejected)) {
		if !s.explained[kernel] {
			return fmt.Errorf("a kernel of several tests does not compile, though that of each test alone does; %w", s.rejected[kernel])
		}
	}
	return nil
}

func isRejection(err error) bool { return errors.As(err, new(*device.BuildError)) }

// use makes a call with a program. SYCL compiles a kernel for the device at its first use, where another
// test's part of it may be what spoils it. The test then goes on with a program of its own.
func (t *T) use(program device.Program, kernel string, call func(device.Program) error) error {
	shared := t.shared
	if shared == nil || program != shared.Program {
		return call(program)
	}
	if t.alone == nil {
		err := call(program)
		if !isRejection(err) {
			return err
		}
		own := t.test.Batch.Source([]*Test{t.test})
		if reflect.DeepEqual(own, shared.source) {
			return err
		}
		shared.rejected[kernel] = err
		t.alone = &build{}
		t.alone.program, t.alone.err = t.Device().Build(own)
	}
	err := t.alone.err
	if err == nil {
		err = call(t.alone.program)
	}
	if t.alone.err != nil || isRejection(err) {
		shared.explained[kernel] = true
	}
	return err
}
