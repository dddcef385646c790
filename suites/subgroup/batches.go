package subgroup

import (
	"fmt"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
)

// Past so many calls, the next type starts a new kernel.
const (
	switchedCalls = 36
	chainedCalls  = 72
)

// packer shares tests out among kernels, and kernels among batches of even cost.
type packer struct {
	target   *device.Info
	style    style
	open     map[kernelKind]*kernel
	programs []programKind
	kernels  map[programKind][]*kernel
}

func newPacker(target *device.Info) *packer {
	return &packer{target: target, style: styleFor(target), open: map[kernelKind]*kernel{}, kernels: map[programKind][]*kernel{}}
}

func (p *packer) add(test *suites.Test) {
	c := test.Data.(*check)
	if c.spelling == nil {
		return
	}
	k := p.kernelFor(c)
	c.kernel = k
	section := c.carried()
	if !slices.Contains(k.sections, section) {
		k.sections = append(k.sections, section)
	}
	c.section = slices.Index(k.sections, section)
	variants := len(c.variants())
	test.Cost = time.Duration(variants) * time.Millisecond
	key := callKey{c.op, c.typ, c.width, c.form == constantForm, variants}
	if _, compiled := k.firsts[key]; !compiled {
		k.firsts[key] = k.calls
		k.calls += variants
		test.Cost += time.Duration(variants) * c.buildCost()
	}
	c.first = k.firsts[key]
	k.latest = c
	k.scratch = k.scratch || c.op.Is(operations.LocalPartner)
	k.tests = append(k.tests, test)
	if c.size.listedBy(p.target) {
		k.cost += test.Cost
	}
}

func (p *packer) kernelFor(c *check) *kernel {
	kind := c.kernelKind(p.style)
	k, most := p.open[kind], switchedCalls
	if kind.chained {
		most = chainedCalls
	}
	if k == nil || k.calls >= most && (k.latest.typ != c.typ || k.latest.width != c.width) {
		siblings := p.kernels[kind.program]
		if siblings == nil {
			p.programs = append(p.programs, kind.program)
		}
		k = &kernel{kernelKind: kind, firsts: map[callKey]int{}, name: fmt.Sprintf("%s_%s_%d", kind.size, kind.flow, len(siblings))}
		p.open[kind], p.kernels[kind.program] = k, append(siblings, k)
	}
	return k
}

// buildCost is roughly what one call takes to compile.
func (c *check) buildCost() time.Duration {
	lanes := time.Duration(max(int(c.size), 8) * max(c.width, c.op.Block))
	switch c.spelling.Dialect {
	case operations.OpenCL:
		switch {
		case c.form.onlyCall:
			return 50 * time.Millisecond
		case c.op.Is(operations.SlowToBuild):
			return 5*time.Millisecond + lanes*lanes*60*time.Microsecond
		case c.kernel.chained:
			return 5*time.Millisecond + lanes*300*time.Microsecond
		}
		return 5*time.Millisecond + lanes*900*time.Microsecond
	case operations.SYCL:
		if c.width > 1 && c.op.Is(operations.Divergent) {
			return 60*time.Millisecond + lanes*lanes*40*time.Microsecond
		}
		return 60 * time.Millisecond
	default:
		return 10 * time.Millisecond
	}
}

func (p *packer) finish() {
	runtime := p.target.Runtime
	for _, program := range p.programs {
		// A filter on the size then touches few batches.
		slices.SortStableFunc(p.kernels[program], func(a, b *kernel) int { return int(a.size - b.size) })
		var total, spent time.Duration
		for _, k := range p.kernels[program] {
			total += k.cost
		}
		batches := make([]*suites.Batch, 1+total/languages[runtime].batchCost)
		for i := range batches {
			batches[i] = &suites.Batch{
				Name:   program.batchName(i),
				Source: func(tests []*suites.Test) device.Source { return source(runtime, program, tests) },
				Blames: blames,
			}
		}
		for _, k := range p.kernels[program] {
			batch := batches[(spent+k.cost/2)*time.Duration(len(batches))/(total+1)]
			spent += k.cost
			for _, test := range k.tests {
				test.Batch = batch
			}
		}
	}
}
