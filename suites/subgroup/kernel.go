package subgroup

import (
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

type callKey struct {
	op       *operations.Operation
	typ      number.Type
	width    int
	constant bool
	variants int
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
