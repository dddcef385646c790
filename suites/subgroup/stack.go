package subgroup

import (
	"fmt"
	"slices"
	"sync"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/internal/oracle"
	"github.com/conformance/conformance/suites"
)

// stack is one launch: a layer for each trial, which is a copy of the shape, stacked along the last dimension.
type stack struct {
	*check
	signature
	layout  *layout
	variant variant
	// items is the number of work-items in one layer, and count that in all.
	items, count int
	// parts is the number of components that a lane passes.
	parts int

	// values is indexed by element, and the others by work-item. The oracle reads args,
	// and the kernel gets sent, which is the same unless it is an address.
	values, args, sent, active []uint64
	in, out, ids, rounds       *suites.Buffer

	// The rest is room for one row at a time.
	group      oracle.Group
	lanes      []uint64
	chosen, at []int
	want       []number.Want
}

// stacks keeps the slices of a stack from one launch to the next.
var stacks = sync.Pool{New: func() any { return new(stack) }}

func (s *stack) release() { stacks.Put(s) }

func resized[E any](slice []E, n int) []E {
	slice = slices.Grow(slice[:0], n)[:n]
	clear(slice)
	return slice
}

func newStack(t *suites.T, c *check, l *layout, v variant, trials []trial) *stack {
	s := stacks.Get().(*stack)
	s.check, s.signature, s.layout, s.variant = c, c.signature(), l, v
	s.items, s.count, s.parts = l.shape.Items(), l.shape.Items()*len(trials), s.operandWidth
	if c.op.Is(operations.Paired) {
		s.parts *= 2
	}
	s.values = resized(s.values, s.length(s.parts))
	s.args, s.sent, s.active = resized(s.args, s.count), resized(s.sent, s.count), resized(s.active, s.count)
	precision := fmt.Sprint("-fp", c.typ.Bits())
	isLoose := c.spelling.LooseArithmetic && !c.op.Is(operations.Total)
	denormals := c.typ.IsFloat() && (c.spelling.KeepsBits || t.Info.Has("denorm"+precision) && !isLoose)
	s.group.FiniteOnly = isLoose || t.Info.Has("finite-only"+precision)
	cuda := c.spelling.Dialect == operations.CUDAWarp || c.spelling.Dialect == operations.CUDATile
	s.group.Type, s.group.Denormals, s.group.KeepsOwn, s.group.NoIdentity = c.typ, denormals, cuda, cuda
	s.group.Cluster = 0
	if c.op.Is(operations.Clustered) {
		s.group.Cluster = v.literal
	}

	for n := range trials {
		next := &trials[n]
		r := inputs.Row{Type: c.typ, Rand: t.Rand(next.name), Position: next.start, Denormals: denormals}
		if r.Position < 0 {
			r.Position = r.Rand.IntN(1 << 16)
		}
		for index := range l.rows {
			s.fillRow(next, &r, n, index)
			r.Position++
		}
	}
	if !c.op.Is(operations.SharedValue) && !c.form.onlyCall {
		t.Simplify(c.typ, s.values)
	}
	return s
}

// fillRow chooses the active lanes, arguments and values of one row of a layer.
func (s *stack) fillRow(next *trial, r *inputs.Row, layer, index int) {
	items, base := s.layout.rows[index].items, layer*s.items
	s.lanes = resized(s.lanes, len(items))
	r.Bound, r.Component = s.bound(s.layout, len(items)), 0

	next.mask.Fill(r, s.lanes)
	s.chosen = s.chosen[:0]
	var mask uint64
	for lane, on := range s.lanes {
		if on != 0 {
			s.chosen = append(s.chosen, lane)
			mask |= 1 << (lane % warpLanes)
		}
	}
	for _, lane := range s.chosen {
		s.active[base+items[lane]] = mask
		if s.kernel.flow == uneven {
			s.active[base+items[lane]] = uint64(lane + 1)
		}
	}

	if next.args != nil {
		s.fill(next.args, r, s.lanes)
	}
	for lane, item := range items {
		arg := s.variant.literal
		if next.args != nil {
			arg = int(s.lanes[lane])
		}
		s.args[base+item], s.sent[base+item] = uint64(arg), uint64(s.address(layer, index, arg))
	}

	pattern := &next.values[0]
	if len(next.values) > 1 {
		pattern = &next.values[r.Rand.IntN(len(next.values))]
	}
	for r.Component = range s.parts {
		// The pattern is laid over the active lanes. The others hold values that would spoil the result.
		if len(s.chosen) < len(items) {
			s.op.Values(s.typ)[0].Fill(r, s.lanes)
			for lane, value := range s.lanes {
				s.values[s.operandAt(layer, index, lane, r.Component)] = value
			}
		}
		if len(s.chosen) > 0 {
			s.fill(pattern, r, s.lanes[:len(s.chosen)])
			for n, lane := range s.chosen {
				s.values[s.operandAt(layer, index, lane, r.Component)] = s.lanes[n]
			}
		}
	}
}

// fill lays a pattern over lanes. Where it is not known which work-item is which lane, all get the value of one.
func (s *stack) fill(pattern *inputs.Pattern, r *inputs.Row, lanes []uint64) {
	pattern.Fill(r, lanes)
	if s.form.onlyCall {
		value := lanes[r.Rand.IntN(len(lanes))]
		for lane := range lanes {
			lanes[lane] = value
		}
	}
}

// address is what the kernel is sent for an argument.
func (s *stack) address(layer, index, arg int) int {
	switch {
	case s.op.Is(operations.LocalPartner):
		return s.layout.local[s.layout.rows[index].items[arg]]
	case s.op.Is(operations.GlobalPartner):
		return layer*s.items + s.layout.rows[index].items[arg]
	case s.op.Block > 0:
		return s.blockAt(layer, index, 0, 0)
	default:
		return arg
	}
}

// blockAlignment is the number of bytes that a block write's address must be a multiple of.
const blockAlignment = 16

func (s *stack) blockLength() int {
	unit := blockAlignment / s.typ.Size()
	return (s.layout.max*s.op.Block + unit - 1) / unit * unit
}

// length is the number of elements in a buffer that holds some components for each lane.
func (s *stack) length(components int) int {
	if s.op.Block > 0 {
		return s.count / s.items * len(s.layout.rows) * s.blockLength()
	}
	return s.count * components
}

// blockAt places a lane's component in its sub-group's block, where components are a sub-group apart.
func (s *stack) blockAt(layer, index, lane, component int) int {
	return (layer*len(s.layout.rows)+index)*s.blockLength() + component*s.layout.max + lane
}

// planeAt places a component among the same component of all lanes, which compiles to the simplest loads.
func (s *stack) planeAt(layer, index, lane, component int) int {
	return component*s.count + layer*s.items + s.layout.rows[index].items[lane]
}

func (s *stack) operandAt(layer, index, lane, part int) int {
	if s.op.Is(operations.ReadsBlock) {
		return s.blockAt(layer, index, lane, part)
	}
	return s.planeAt(layer, index, lane, part)
}

func (s *stack) resultAt(layer, index, lane, component int) int {
	if s.op.Is(operations.WritesBlock) {
		return s.blockAt(layer, index, lane, component)
	}
	return s.planeAt(layer, index, lane, component)
}

func (s *stack) launch(t *suites.T, call int) {
	shape := s.layout.shape
	if s.kernel.flow != looped {
		shape.Global = slices.Clone(shape.Global)
		shape.Global[len(shape.Global)-1] *= s.count / s.items
	}
	s.in, s.out = suites.In(s.operand, s.values), suites.Out(s.result, s.length(s.resultWidth))
	s.ids = suites.Out(number.Uint16, layoutFields*shape.Items())
	if s.kernel.flow == uneven {
		s.rounds = suites.Out(number.Uint32, s.count)
	}
	s.start(t, shape, s.rounds, s.in, s.out, s.ids, suites.In(number.Int32, s.sent), suites.In(number.Uint32, s.active),
		word(s.section), word(call), word(s.count))
}
