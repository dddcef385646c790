package repro

import (
	"slices"

	"github.com/conformance/conformance/device"
)

// Crowd gives the steps that run from threads at the same time as s, s among them. It is empty if s runs alone,
// as it does where its status is what is judged.
func (p *program) Crowd(s *step) []*step {
	if s.crowd == nil || p.Device.Runtime != device.OpenCL || p.Check.Statuses != nil {
		return nil
	}
	crowd := slices.DeleteFunc(slices.Clone(p.Steps), func(other *step) bool { return other.crowd != s.crowd })
	if len(crowd) < 2 {
		return nil
	}
	return crowd
}

// Threaded reports whether any steps run at the same time.
func (p *program) Threaded() bool {
	return slices.ContainsFunc(p.Steps, func(s *step) bool { return p.Crowd(s) != nil })
}
