// Package fault says what a planted fault is. Each suite lists its own, and package
// selfcheck plants them between the suite and a real device.
package fault

import (
	"regexp"
	"slices"

	"github.com/conformance/conformance/device"
)

// Fault is a mistake that a compiler or driver might make.
//
// Faults also run on GPUs, so none may make a barrier divergent, break a lane
// mask, exceed a cooperative limit or write outside a buffer's guard zones.
type Fault struct {
	Name string
	// Mistake says what the faulty driver does.
	Mistake string
	// Tests matches the ids of the tests that the fault is planted in.
	Tests string
	// Runtimes limits the fault; with none it is for all.
	Runtimes []string
	// CPUOnly keeps a fault that could write out of bounds off other devices.
	CPUOnly bool
	// OnePerFamily plants the fault in only the first test of each family that Tests matches.
	OnePerFamily bool

	// Each of these may be nil.
	Text   Rewrite
	Flags  func(flags []string) []string
	Launch func(launch device.Launch, run func(device.Launch) error) error
	Answer func(query device.Query, answer *device.Answer)
	// Before changes an action before it is performed, and Action changes its results.
	Before func(action device.Action)
	Action func(action device.Action, err error) error
}

// Rewrite changes the text of one file of a program.
type Rewrite func(runtime, text string) string

// IsFor reports whether the fault may be planted on a device.
func (f *Fault) IsFor(info *device.Info) bool {
	return (f.Runtimes == nil || slices.Contains(f.Runtimes, info.Runtime)) && (!f.CPUOnly || info.Type == "cpu")
}

// Values for Fault.Runtimes.
var (
	OnOpenCL = []string{device.OpenCL}
	OnCUDA   = []string{device.CUDA}
	OnSYCL   = []string{device.SYCL}
	OnVulkan = []string{device.Vulkan}
	// OnC is for a fault in what only the languages that descend from C promise.
	OnC = []string{device.OpenCL, device.CUDA, device.SYCL}
)

// Replace rewrites by pairs of a regular expression and its replacement.
func Replace(pairs ...string) Rewrite {
	return func(_, text string) string {
		for i := 0; i < len(pairs); i += 2 {
			text = regexp.MustCompile(pairs[i]).ReplaceAllString(text, pairs[i+1])
		}
		return text
	}
}

// Answering changes the numbers in the answers to one question.
func Answering(name string, change func(query device.Query, value int64) int64) func(device.Query, *device.Answer) {
	return func(query device.Query, answer *device.Answer) {
		if query.Name == name {
			for i, value := range answer.Values {
				answer.Values[i] = change(query, value)
			}
		}
	}
}

// After changes the results of the actions of one type that succeeded.
func After[A device.Action](change func(A)) func(device.Action, error) error {
	return func(action device.Action, err error) error {
		if typed, ok := action.(A); ok && err == nil {
			change(typed)
		}
		return err
	}
}

// SwallowError is a refusal that the caller never hears of.
func SwallowError(launch device.Launch, run func(device.Launch) error) error {
	_ = run(launch)
	return nil
}
