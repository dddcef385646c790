package interpret

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
)

func (m *machine) scalar(e *kg.Expr) uint64 { return m.eval(e, 0) }

func (m *machine) holds(condition *kg.Expr) bool { return m.scalar(condition) != 0 }

// eval gives cell i of an expression's value for the current work-item.
func (m *machine) eval(e *kg.Expr, i int) uint64 {
	switch e.Op {
	case kg.Literal:
		return e.Bits
	case kg.Var, kg.Index, kg.Field, kg.Swizzle:
		return m.load(m.cellOf(e, i))
	case kg.Address:
		m.pointers = append(m.pointers, m.locate(e.Args[0]))
		return uint64(len(m.pointers) - 1)
	case kg.Compose:
		return m.eval(e.Part(i))
	case kg.Splat:
		return m.scalar(e.Args[0])
	case kg.Convert:
		return convert(e.Args[0].Type.Number, e.Type.Number, m.eval(e.Args[0], i))
	case kg.Select:
		if m.holds(e.Args[0]) {
			return m.eval(e.Args[1], i)
		}
		return m.eval(e.Args[2], i)
	case kg.AndThen:
		return bit(m.holds(e.Args[0]) && m.holds(e.Args[1]))
	case kg.OrElse:
		return bit(m.holds(e.Args[0]) || m.holds(e.Args[1]))
	case kg.Not:
		return bit(!m.holds(e.Args[0]))
	case kg.Any, kg.All:
		return m.vote(e)
	}
	if e.Op.IsQuery() {
		return uint64(m.answer(e.Op, e.Member))
	}
	var operands [3]uint64
	for n, arg := range e.Args {
		operands[n] = m.eval(arg, i)
	}
	return combine(e, operands[0], operands[1], operands[2])
}

// combine applies an operation that evaluates all its operands, to one component of each.
func combine(e *kg.Expr, a, b, c uint64) uint64 {
	t := e.Args[0].Type.Number
	switch {
	case e.Op == kg.Bits:
		return a
	case e.Op == kg.Blend && isSet(e.Args[0], a):
		return b
	case e.Op == kg.Blend:
		return c
	case e.Op.IsComparison() && e.Type.Kind == kg.Vector:
		return bit(compare(e.Op, t, a, b)) * e.Type.Number.Mask()
	case e.Op.IsComparison():
		return bit(compare(e.Op, t, a, b))
	case t.IsFloat():
		return floating(e.Op, t, a, b, c)
	default:
		return integer(e.Op, t, a, b)
	}
}

// isSet reads a component of a mask. The languages differ on values other than -1 and 0.
func isSet(mask *kg.Expr, component uint64) bool {
	if component != 0 && component != mask.Type.Number.Mask() {
		reject(Undefined, "a mask holds %#x", component)
	}
	return component != 0
}

func (m *machine) vote(e *kg.Expr) uint64 {
	mask, set := e.Args[0], 0
	for i := range mask.Type.Len {
		if isSet(mask, m.eval(mask, i)) {
			set++
		}
	}
	if e.Op == kg.Any {
		return bit(set > 0)
	}
	return bit(set == mask.Type.Len)
}

func (m *machine) answer(query kg.Op, d int) int {
	shape, seat := m.program.Shape, m.seats[m.item]
	localSize, groupCount := 1, 1
	if d < len(shape.Local) {
		localSize, groupCount = shape.Local[d], shape.Groups[d]
	}
	switch query {
	case kg.LocalID:
		return kg.Coordinate(m.item, shape.Local, d)
	case kg.GroupID:
		return kg.Coordinate(m.id, shape.Groups, d)
	case kg.GlobalID:
		return m.answer(kg.GroupID, d)*localSize + m.answer(kg.LocalID, d)
	case kg.LocalSize:
		return localSize
	case kg.GroupCount:
		return groupCount
	case kg.GlobalSize:
		return localSize * groupCount
	case kg.SubGroupID:
		return seat.SubGroup
	case kg.LaneID:
		return seat.Lane
	default:
		return len(m.subGroups[seat.SubGroup])
	}
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
