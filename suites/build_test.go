package suites

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// store is a compiler that rejects the word bad, or once it is closed, the bundle that it filled.
type store struct {
	device.Device
	outcomes map[string]error
	closed   bool
}

func (s *store) Build(source device.Source) (device.Program, error) {
	text := source.Files[0].Text
	if _, found := s.outcomes[text]; s.closed && !found {
		return nil, device.ErrNoProgram
	}
	if s.outcomes[text] = nil; strings.Contains(text, "bad") {
		s.outcomes[text] = &device.BuildError{Log: text}
	}
	return text, s.outcomes[text]
}

func TestAnyPartOfABatchGetsFromABundleWhatTheWholeGot(t *testing.T) {
	g := NewWithT(t)
	batch := &Batch{Source: func(tests []*Test) device.Source {
		text := ""
		for _, test := range tests {
			text += test.ID + " "
		}
		return device.Source{Files: []device.File{{Text: text}}}
	}}
	var tests []*Test
	for id := range strings.FieldsSeq("a b bad c d unbuilt") {
		tests = append(tests, &Test{ID: id, Batch: batch})
	}
	programs := &store{outcomes: map[string]error{}}
	open := func() (device.Device, error) { return programs, nil }
	// The first group is stale: the bundle lacks its program.
	groups := [][]*Test{{tests[0], tests[4]}}
	record := func(tests []*Test) error { groups = append(groups, tests); return nil }
	whole := (&Session{Open: open, Record: record}).build(tests[:5])
	g.Expect(whole[tests[2]].err).To(Equal(&device.BuildError{Log: "bad "}))

	programs.closed = true
	runner := &Session{Open: open, Recorded: func(*Batch) ([][]*Test, error) { return groups, nil }}
	for choice := 1; choice < 1<<len(tests); choice++ {
		var part []*Test
		for i, test := range tests {
			if choice>>i&1 == 1 {
				part = append(part, test)
			}
		}
		builds := runner.build(part)
		for _, test := range part {
			if test.ID == "unbuilt" {
				g.Expect(builds[test].err).To(MatchError(device.ErrNoProgram))
			} else {
				g.Expect(builds[test]).To(Equal(whole[test]))
			}
		}
	}
}
