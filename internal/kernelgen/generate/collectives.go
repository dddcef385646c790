package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// collective says how to call a row of the table in package operations. The rows are
// named here, and not searched for, so that a new one does not change any program.
type collective struct {
	name    string
	feature Feature
	operand operand
	lane    lane
	// result is the spread of what it gives.
	result spread
}

type operand int

const (
	unsignedWord operand = iota // for sums, which must not overflow
	anyWord
	predicate
	movedValue
)

type lane int

const (
	noLane lane = iota
	sharedLane
	ownLane
	sharedMask
)

var collectives = []collective{
	{"broadcast", SubGroups, movedValue, sharedLane, subGroupUniform},
	{"shuffle", SubGroups, movedValue, ownLane, varying},
	{"shuffle_xor", SubGroups, movedValue, sharedMask, varying},
	{"any", SubGroups, predicate, noLane, subGroupUniform},
	{"all", SubGroups, predicate, noLane, subGroupUniform},
	{"reduce_add", SubGroups, unsignedWord, noLane, subGroupUniform},
	{"reduce_min", SubGroups, anyWord, noLane, subGroupUniform},
	{"reduce_max", SubGroups, anyWord, noLane, subGroupUniform},
	{"scan_inclusive_add", SubGroups, unsignedWord, noLane, varying},
	{"scan_exclusive_max", SubGroups, anyWord, noLane, varying},

	{"broadcast_first", PartialSubGroups, movedValue, noLane, varying},
	{"non_uniform_any", PartialSubGroups, predicate, noLane, varying},
	{"non_uniform_reduce_add", PartialSubGroups, unsignedWord, noLane, varying},
	{"non_uniform_reduce_xor", PartialSubGroups, anyWord, noLane, varying},
	{"non_uniform_scan_exclusive_add", PartialSubGroups, unsignedWord, noLane, varying},

	{"work_group_any", WorkGroupCollectives, predicate, noLane, uniform},
	{"work_group_all", WorkGroupCollectives, predicate, noLane, uniform},
	{"work_group_broadcast", WorkGroupCollectives, movedValue, sharedLane, uniform},
	{"work_group_reduce_add", WorkGroupCollectives, unsignedWord, noLane, uniform},
	{"work_group_reduce_max", WorkGroupCollectives, anyWord, noLane, uniform},
	{"work_group_scan_inclusive_add", WorkGroupCollectives, unsignedWord, noLane, varying},
	{"work_group_scan_exclusive_min", WorkGroupCollectives, anyWord, noLane, varying},
}

// chooseCollectives takes only a few, since each that a device or language lacks keeps the program from it.
func (r *Recipe) chooseCollectives(d dice) {
	take := func(feature Feature, count int) {
		offered := filter(collectives, func(c collective) bool {
			// OpenCL C spells this broadcast in another way for each number of dimensions.
			return c.feature == feature && (c.name != "work_group_broadcast" || len(r.Shape.Local) == 1)
		})
		for range when(r.Has(feature), count) {
			r.Collectives = append(r.Collectives, oneOf(d, offered...).name)
		}
	}
	take(SubGroups, 2)
	take(PartialSubGroups, 1)
	take(WorkGroupCollectives, 2)
	if r.Has(SubGroups) && r.Has(LocalExchange|GlobalExchange) {
		r.Collectives = append(r.Collectives, "broadcast")
	}
}

// openCollectives lists those that whole groups would reach here.
func (g *generator) openCollectives(s *scope) []collective {
	return filter(collectives, func(c collective) bool {
		reached := s.flow == uniform || s.flow == subGroupUniform && c.feature != WorkGroupCollectives
		return reached && slices.Contains(g.Collectives, c.name)
	})
}

func (g *generator) collective(s *scope) kg.Block {
	c := oneOf(g.dice, g.openCollectives(s)...)
	call := &kg.Collective{Operation: c.name, Value: g.operandOf(s, c), Lane: g.laneOf(s, c)}
	call.Result = &kg.Variable{Name: g.name("c"), Type: call.Value.Type}
	if c.feature == PartialSubGroups {
		// With no short circuit in it, there is one way to the call, which all its lanes take together.
		call.Guard = g.plainWord(s, varying).With(kg.And, 3).With(oneOf(g.dice, kg.Less, kg.NotEqual), g.between(1, 3))
	}
	s.keep(call.Result, c.result)
	return kg.Block{call, g.fold(s, word(call.Result.Ref()))}
}

func (g *generator) operandOf(s *scope, c collective) *kg.Expr {
	// Compilers rewrite a collective whose operand they know to be uniform.
	operand := g.expr(s, oneOf(g.dice, varying, g.someSpread()))
	switch c.operand {
	case unsignedWord:
		return operand.value(kg.U32)
	case predicate:
		return operand.condition().As(kg.I32)
	case movedValue:
		// Narrower types need extensions of their own.
		if t := g.scalarType(); t.Number.Bits() >= 32 {
			return operand.value(t)
		}
	}
	return operand.value(oneOf(g.dice, kg.U32, kg.I32))
}

// laneOf names a lane that exists in a group of any size.
func (g *generator) laneOf(s *scope, c collective) *kg.Expr {
	size, shared := kg.Query(kg.SubGroupSize, 0), subGroupUniform
	if c.feature == WorkGroupCollectives {
		size, shared = s.size.Ref(), uniform
	}
	switch c.lane {
	case sharedLane:
		return kg.Apply(kg.Rem, g.plainWord(s, shared), size)
	case ownLane:
		return kg.Apply(kg.Rem, g.plainWord(s, varying), size)
	case sharedMask:
		lowestBit := kg.Apply(kg.And, size, kg.Apply(kg.Negate, size))
		return kg.Apply(kg.And, g.plainWord(s, shared), lowestBit.With(kg.Sub, 1))
	default:
		return nil
	}
}

// subGroupExchange passes values through memory between two sub-group barriers.
func (g *generator) subGroupExchange(s *scope) kg.Block {
	r := oneOf(g.dice, g.slottedByID(s)...)
	fence := func() kg.Stmt {
		return &kg.Barrier{SubGroup: true, FencesLocal: r.space() == kg.Local, FencesGlobal: r.space() == kg.Global}
	}
	// Which work-items share a sub-group is up to the device, so a lane has to say who it is.
	partner := &kg.Collective{
		Operation: "broadcast", Result: &kg.Variable{Name: g.name("partner"), Type: kg.U32},
		Value: s.lid.Ref(), Lane: g.laneOf(s, collective{lane: sharedLane}),
	}
	received := g.fold(s, digest(g.words(r.element(partner.Result.Ref()))))
	return kg.Block{partner, g.assignTo(s, r), fence(), received, fence()}
}
