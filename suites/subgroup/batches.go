package subgroup

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// Past so many calls, the next type starts a new kernel.
const (
	switchedCalls = 36
	chainedCalls  = 72
)

// kernel holds many calls, which share its cost. A launch's arguments select the one whose result is stored.
type kernel struct {
	kernelKind
	name     string
	sections []signature
	calls    int
	// firsts gives the number of each call that is compiled.
	firsts map[callKey]int
	// scratch kernels take local memory.
	scratch bool
	latest  *check
	tests   []*suites.Test
	cost    time.Duration
	// layouts remembers how the kernel divided each shape.
	layouts map[layoutKey]*layout
}

// kernelKind is what the calls of a kernel have in common.
type kernelKind struct {
	program programKind
	dialect dialect
	size    size
	flow    flow
	// workGroup kernels record the ids of the work-group, and need no sub-groups.
	workGroup bool
	// anyTile kernels are told their size, since CUDA's coalesced groups are one type for every tile.
	anyTile bool
	// chained kernels make every call of a section and keep one result. The others switch to one call.
	chained bool
	// someLanes and whole keep a chained call from launches in which it is undefined.
	someLanes, whole bool
	// apart keeps calls from others, such as those for which a SYCL device would refuse the whole kernel.
	apart string
}

type callKey struct {
	op       *operation
	typ      number.Type
	width    int
	constant bool
	variants int
}

type programKind struct {
	name        string
	unoptimised bool
}

// signature describes the values that a section of a kernel loads and stores.
type signature struct {
	operand, result           number.Type
	operandWidth, resultWidth int
	// traits holds those that change how a value is loaded or stored.
	traits    trait
	partition bool
}

func (c *check) signature() signature {
	width := max(c.width, c.op.block)
	s := signature{c.typ, c.typ, width, width, c.op.traits & (paired | writesBlock), c.spelling.partition}
	if c.op.is(takesBallot) {
		s.operandWidth = 4
	}
	if c.op.is(givesBallot) {
		s.resultWidth = 4
	}
	if c.op.is(givesBallot | givesWord) {
		s.result = number.Uint32
	}
	return s
}

// carried is the signature that a section is compiled for. In OpenCL C the types of one width share a
// section and travel as unsigned bits, since on a CPU its loads and stores cost more to compile than a call.
func (c *check) carried() signature {
	s := c.signature()
	if c.spelling.dialect == openCL {
		s.operand, s.result = carrier(s.operand), carrier(s.result)
	}
	return s
}

func carrier(t number.Type) number.Type { return unsigned[bits.TrailingZeros(uint(t.Size()))] }

// packer shares tests out among kernels, and kernels among batches of even cost.
type packer struct {
	target *device.Info
	// chains is set for Intel's CPU compiler, which builds a chain several times faster than a switch, across whose
	// branches it must carry its mask of lanes. PoCL is several times slower with one.
	chains   bool
	open     map[kernelKind]*kernel
	programs []programKind
	kernels  map[programKind][]*kernel
}

func newPacker(target *device.Info) *packer {
	chains := target.Type == "cpu" && slices.Contains(target.Features(), "driver-intel")
	return &packer{target: target, chains: chains, open: map[kernelKind]*kernel{}, kernels: map[programKind][]*kernel{}}
}

func (p *packer) add(test *suites.Test) {
	c := test.Data.(*check)
	if c.spelling == nil {
		return
	}
	k := p.kernelFor(c)
	c.kernel = k
	section := c.carried()
	if c.section = slices.Index(k.sections, section); c.section < 0 {
		c.section, k.sections = len(k.sections), append(k.sections, section)
	}
	variants := len(c.variants())
	test.Cost = time.Duration(variants) * time.Millisecond
	key, compiled := callKey{c.op, c.typ, c.width, c.form == constantForm, variants}, false
	if c.first, compiled = k.firsts[key]; !compiled {
		c.first, k.firsts[key] = k.calls, k.calls
		k.calls += variants
		test.Cost += time.Duration(variants) * c.buildCost()
	}
	k.latest, k.scratch = c, k.scratch || c.op.is(localPartner)
	k.tests = append(k.tests, test)
	if c.size.listedBy(p.target) {
		k.cost += test.Cost
	}
}

func (p *packer) kernelFor(c *check) *kernel {
	kind := kernelKind{
		program: programKind{c.spelling.program, c.form.unoptimised},
		dialect: c.spelling.dialect, size: c.size, flow: c.form.flowOf(c.op, c.spelling), workGroup: c.op.is(workGroup),
	}
	if kind.chained = p.chains && kind.flow != uneven && c.mayChain(); kind.chained {
		kind.someLanes, kind.whole = kind.flow == guarded && c.op.is(divergent) && !c.spelling.converged, c.spelling.whole
	}
	if kind.dialect == cudaTile && c.spelling.partition {
		kind.size, kind.anyTile = anySize, true
	}
	if c.spelling.alone {
		kind.program.name += "-" + c.size.String() + strings.ReplaceAll(c.form.suffix, "/", "-")
	}
	// A hang costs one timeout in a batch of its own, and two in a shared one. A SYCL program costs too much to spare.
	if kind.flow == uneven && kind.dialect == openCL {
		kind.program.name += fmt.Sprint("-uneven-", c.op.name, "-", c.typ, "-", c.size)
	}
	if kind.dialect == sycl {
		for _, tag := range slices.Concat(c.spelling.requires, c.typ.Requires()) {
			kind.apart += tag
		}
		if kind.workGroup && c.op.is(logical) {
			kind.apart += c.op.name
		}
	}
	// Compile time grows faster than a kernel does, above all with wide values.
	if width := max(c.width, c.op.block); kind.dialect == openCL && width >= 4 {
		kind.apart = fmt.Sprint(c.typ.Size(), "x", width)
	} else if kind.dialect == sycl && width >= 4 {
		kind.apart += typeName(c.typ, width)
	}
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

// mayChain reports whether the call is defined, and has no effect, when it is made for another's sake with 0 for its
// operand and argument. Vectors are left out, since the time to compile a chain of them grows with its square.
func (c *check) mayChain() bool {
	literalMayNotFit := c.form == constantForm || c.op.is(clustered) && c.size == anySize
	return c.spelling.isExpression() && c.width == 1 && c.op.block == 0 && !literalMayNotFit
}

// buildCost is roughly what one call takes to compile.
func (c *check) buildCost() time.Duration {
	lanes := time.Duration(max(int(c.size), 8) * max(c.width, c.op.block))
	switch c.spelling.dialect {
	case openCL:
		switch {
		case c.op.is(slowToBuild):
			return 5*time.Millisecond + lanes*lanes*60*time.Microsecond
		case c.kernel.chained:
			return 5*time.Millisecond + lanes*300*time.Microsecond
		}
		return 5*time.Millisecond + lanes*900*time.Microsecond
	case sycl:
		if c.width > 1 && c.op.is(divergent) {
			return 60*time.Millisecond + lanes*lanes*40*time.Microsecond
		}
		return 60 * time.Millisecond
	default:
		return 10 * time.Millisecond
	}
}

// batchCost is what a batch should cost, beside the fixed price of a program.
var batchCost = map[string]time.Duration{device.OpenCL: 7 * time.Second, device.CUDA: 3 * time.Second, device.SYCL: 45 * time.Second}

func (p *packer) finish() {
	runtime := p.target.Runtime
	for _, program := range p.programs {
		// A filter on the size then touches few batches.
		slices.SortStableFunc(p.kernels[program], func(a, b *kernel) int { return int(a.size - b.size) })
		var total, spent time.Duration
		for _, k := range p.kernels[program] {
			total += k.cost
		}
		batches := make([]*suites.Batch, 1+total/batchCost[runtime])
		for i := range batches {
			batches[i] = &suites.Batch{
				Name:   fmt.Sprint(program.name, "-", i),
				Source: func(tests []*suites.Test) device.Source { return source(runtime, program, tests) },
				Blames: blames,
			}
			if program.unoptimised {
				batches[i].Name += "-O0"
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
