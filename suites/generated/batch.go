package generated

import (
	"fmt"
	"sync"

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

	once   sync.Once
	shared device.Program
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
	unoptimisedSpan = 240
)

func (c *catalogue) batchOf(r *generate.Recipe) *batch {
	s := span{count: usualSpan}
	switch {
	case c.traits.SlowBuilds && r.Unoptimised:
		s = span{count: unoptimisedSpan, unoptimised: true}
	case c.traits.SlowBuilds:
		s.count = sharedSpan
	}
	s.first = r.Seed - r.Seed%s.count
	if c.batches[s] == nil {
		c.batches[s] = &batch{Batch: suites.Batch{Name: fmt.Sprintf("%d+%d", s.first, s.count)}, span: s}
	}
	return c.batches[s]
}

func (c *catalogue) source(programs ...*kernelgen.Program) device.Source {
	return device.Source{
		Files:       []device.File{{Name: name + c.traits.FileEnding, Text: c.language.Source(programs...)}},
		Flags:       c.sharedFlags,
		Unoptimised: programs[0].Unoptimised,
	}
}

// build gives a built program that holds the kernel.
func (p *program) build(t *suites.T, tree *kernelgen.Program) device.Program {
	if !p.traits.SlowBuilds || t.Shrinking() {
		return t.Build(p.source(tree))
	}
	opened := t.Device()
	p.batch.once.Do(func() {
		// If the span does not build, each program is built alone, and so the one to blame fails.
		if shared, err := opened.Build(p.source(p.members(p.batch.span)...)); err == nil {
			p.batch.shared = shared
		}
	})
	if p.batch.shared == nil {
		return t.Build(p.source(tree))
	}
	return p.batch.shared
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
