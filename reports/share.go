package reports

import (
	"maps"
	"slices"
	"strings"
)

// sharing keeps one copy of what the results of a large file repeat.
type sharing struct {
	texts  map[string]string
	params map[string]map[string]string
	lists  map[string][]string
}

func newSharing() *sharing {
	return &sharing{texts: map[string]string{}, params: map[string]map[string]string{}, lists: map[string][]string{}}
}

func (s *sharing) share(r *Result) {
	for _, field := range []*string{&r.Test, &r.Suite, &r.Device, (*string)(&r.Code), &r.Unmet, &r.Cause, &r.Reason, &r.Spec} {
		*field = s.text(*field)
	}
	if r.Code == Unsupported {
		r.Message = s.text(r.Message)
	}
	// The decoder leaves room for its lists to grow.
	r.Failures = slices.Clone(r.Failures)
	for i := range r.Failures {
		failure := &r.Failures[i]
		failure.Case, failure.Kind, failure.Lanes = s.text(failure.Case), Kind(s.text(string(failure.Kind))), slices.Clone(failure.Lanes)
		if failure.Message == r.Message {
			// Equal texts were decoded twice, and one copy serves both.
			failure.Message = r.Message
		}
	}
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.Params)) {
		key.WriteString(name + "\x00" + r.Params[name] + "\x00")
	}
	r.Params = firstUnder(s.params, key.String(), r.Params)
	r.Requires = firstUnder(s.lists, strings.Join(r.Requires, "\x00"), slices.Clip(r.Requires))
	r.Features = firstUnder(s.lists, strings.Join(r.Features, "\x00"), slices.Clip(r.Features))
}

func (s *sharing) text(text string) string { return firstUnder(s.texts, text, text) }

func firstUnder[T any](known map[string]T, key string, value T) T {
	if first, found := known[key]; found {
		return first
	}
	known[key] = value
	return value
}
