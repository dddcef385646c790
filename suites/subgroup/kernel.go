package subgroup

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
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
	dialect operations.Dialect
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
	op       *operations.Operation
	typ      number.Type
	width    int
	constant bool
	variants int
}

type programKind struct {
	name        string
	unoptimised bool
	// vectorised programs are for the compiler that takes chains.
	vectorised bool
}

// signature describes the values that a section of a kernel loads and stores.
type signature struct {
	operand, result           number.Type
	operandWidth, resultWidth int
	// traits holds those that change how a value is loaded or stored.
	traits    operations.Trait
	partition bool
}

func (c *check) signature() signature {
	width := max(c.width, c.op.Block)
	s := signature{c.typ, c.typ, width, width, c.op.Traits & (operations.Paired | operations.WritesBlock), c.spelling.Partition}
	if c.op.Is(operations.TakesBallot) {
		s.operandWidth = 4
	}
	if c.op.Is(operations.GivesBallot) {
		s.resultWidth = 4
	}
	if c.op.Is(operations.GivesBallot | operations.GivesWord) {
		s.result = number.Uint32
	}
	return s
}

// carried is the signature that a section is compiled for. In OpenCL C the types of one width share a
// section and travel as unsigned bits, since on a CPU its loads and stores cost more to compile than a call.
func (c *check) carried() signature {
	s := c.signature()
	if c.spelling.Dialect == operations.OpenCL {
		s.operand, s.result = carrier(s.operand), carrier(s.result)
	}
	return s
}

var unsignedOfSize = map[int]number.Type{1: number.Uint8, 2: number.Uint16, 4: number.Uint32, 8: number.Uint64}

func carrier(t number.Type) number.Type { return unsignedOfSize[t.Size()] }

// kernelKind decides which calls the check may share a kernel with.
func (c *check) kernelKind(chains bool) kernelKind {
	kind := kernelKind{
		program: programKind{c.spelling.Program, c.form.unoptimised, chains && !c.form.unoptimised},
		dialect: c.spelling.Dialect, size: c.size, flow: c.form.flowOf(c.op, c.spelling), workGroup: c.op.Is(operations.WorkGroup),
	}
	if kind.chained = chains && kind.flow != uneven && c.mayChain(); kind.chained {
		kind.someLanes, kind.whole = kind.flow == guarded && c.op.Is(operations.Divergent) && !c.spelling.Converged, c.spelling.Whole
	}
	if kind.dialect == operations.CUDATile && c.spelling.Partition {
		kind.size, kind.anyTile = anySize, true
	}
	if c.spelling.MayCrashCompiler {
		kind.program.name += "-" + c.size.String() + strings.ReplaceAll(c.form.suffix, "/", "-")
	}
	// A hang costs one timeout in a batch of its own, and two in a shared one. A SYCL program costs too much to spare.
	if kind.flow == uneven && kind.dialect == operations.OpenCL {
		kind.program.name += fmt.Sprint("-uneven-", c.op.Name, "-", c.typ, "-", c.size)
	}
	if kind.dialect == operations.SYCL {
		for _, tag := range slices.Concat(c.spelling.Requires, c.typ.Requires()) {
			kind.apart += tag
		}
		if kind.workGroup && c.op.Is(operations.Logical) {
			kind.apart += c.op.Name
		}
	}
	// Compile time grows faster than a kernel does, above all with wide values.
	if width := max(c.width, c.op.Block); kind.dialect == operations.OpenCL && width >= 4 {
		kind.apart = fmt.Sprint(c.typ.Size(), "x", width)
	} else if kind.dialect == operations.SYCL && width >= 4 {
		kind.apart += typeName(c.typ, width)
	}
	return kind
}

// mayChain reports whether the call is defined, and has no effect, when it is made for another's sake with 0 for its
// operand and argument. Vectors are left out, since the time to compile a chain of them grows with its square.
func (c *check) mayChain() bool {
	literalMayNotFit := c.form == constantForm || c.op.Is(operations.Clustered) && c.size == anySize
	return c.spelling.IsExpression() && c.width == 1 && c.op.Block == 0 && !literalMayNotFit
}
