package repro

import (
	"slices"
)

// Overlapping gives the steps that run from threads at the same time as s, s among them. It is empty if s runs alone,
// as it does where its status is what is judged.
func (p *program) Overlapping(s *step) []*step {
	if s.overlap == nil || !p.Language.HasThreads || p.Check.Statuses != nil {
		return nil
	}
	overlap := slices.DeleteFunc(slices.Clone(p.Steps), func(other *step) bool { return other.overlap != s.overlap })
	if len(overlap) < 2 {
		return nil
	}
	return overlap
}

// Threaded reports whether any steps run at the same time.
func (p *program) Threaded() bool {
	return slices.ContainsFunc(p.Steps, func(s *step) bool { return p.Overlapping(s) != nil })
}
