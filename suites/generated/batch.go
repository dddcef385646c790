package generated

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/suites"
)

// A batch is a span of seeds that share a worker. Each program is built alone, so that its verdict cannot
// depend on the others. Only where builds are slow do they share a source. That always holds the
// whole span, whichever tests were selected, so it is the same after a crash, in a shard and under a filter.
type batch struct {
	suites.Batch
	span
	// built holds the shared programs, and nil for a span that did not build.
	built map[span]device.Program
}

type span struct {
	first, count uint64
	// unoptimised programs cannot share a source with the others.
	unoptimised bool
}

// The lengths of spans. Few programs are unoptimised, so theirs are longer.
const (
	usualSpan       = 24
	sharedSpan      = 60
	unoptimisedSpan = 120
)

func (c *catalogue) batchOf(r *generate.Recipe) *batch {
	s := span{count: usualSpan}
	switch {
	case slices.Contains(c.found, r.Seed):
		// These seeds lie far apart. They share the worker of a span that is too short to share a source.
		return c.batchFor(span{first: c.found[0], count: 1})
	case c.traits.SlowBuilds && r.Unoptimised:
		s = span{count: unoptimisedSpan, unoptimised: true}
	case c.traits.SlowBuilds:
		s.count = sharedSpan
	}
	s.first = r.Seed - r.Seed%s.count
	return c.batchFor(s)
}

func (c *catalogue) batchFor(s span) *batch {
	if c.batches[s] == nil {
		c.batches[s] = &batch{Batch: suites.Batch{Name: fmt.Sprintf("%d+%d", s.first, s.count)}, span: s, built: map[span]device.Program{}}
	}
	return c.batches[s]
}

func (c *catalogue) source(programs ...*kernelgen.Program) device.Source {
	return device.Source{
		Files:       []device.File{{Name: name + c.traits.FileEnding, Text: c.language.Source(programs...)}},
		Unoptimised: programs[0].Unoptimised,
	}
}

// build gives a built program that holds the kernel. A span that does not build is halved, until the program to blame is alone.
func (p *program) build(t *suites.T, tree *kernelgen.Program) device.Program {
	shares := p.traits.SlowBuilds && !t.Shrinking()
	for s := p.batch.span; shares && s.count > 1; s = s.halfWith(p.recipe.Seed) {
		shared, tried := p.batch.built[s]
		if !tried {
			var err error
			if shared, err = t.Device().Build(p.source(p.members(s)...)); err != nil {
				shared = nil
			}
			p.batch.built[s] = shared
		}
		if shared != nil {
			return shared
		}
	}
	return t.Build(p.source(tree))
}

func (s span) halfWith(seed uint64) span {
	lower := s.count / 2
	if seed < s.first+lower {
		s.count = lower
	} else {
		s.first, s.count = s.first+lower, s.count-lower
	}
	return s
}

// members generates the programs of a span that the device can run.
func (c *catalogue) members(s span) (programs []*kernelgen.Program) {
	for i := range s.count {
		r := generate.ForSeed(s.first + i)
		if r.Unoptimised == s.unoptimised && c.supports(r) {
			programs = append(programs, r.Program())
		}
	}
	return programs
}
