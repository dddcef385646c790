// Package operations is the table of sub-group and work-group operations: the types that each
// takes, its oracle, the inputs that are worth trying, and how each kernel language spells it.
package operations

import (
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
)

// Operation is a row of the table.
type Operation struct {
	Name   string
	Types  []number.Type
	Traits Trait
	Oracle oracle.Func
	// fold stands in for Oracle, Types and Values in a row that is repeated for each operator.
	fold   func(oracle.Operator) oracle.Func
	Values func(number.Type) []inputs.Pattern
	// Args is nil if the operation takes no index or distance.
	Args []inputs.Pattern
	// Block is the number of elements that a block transfer moves for each lane.
	Block int
	// Spellings are tried in order. The first that fits is used.
	Spellings []Spelling
}

// Trait is a set of facts about an operation.
type Trait uint

const (
	// WorkGroup operations span the work-group.
	WorkGroup Trait = 1 << iota
	// Divergent operations need not be called by every lane.
	Divergent
	// Clustered operations take a cluster size, $n.
	Clustered
	// Paired operations take a second value, y.
	Paired
	// Wraps lets the argument reach twice the size of the group.
	Wraps
	// TakesBallot operations take four words in place of a scalar.
	TakesBallot
	// GivesBallot operations give four words.
	GivesBallot
	// GivesWord operations return an unsigned int, whatever they take.
	GivesWord
	// SharedValue operations need the same value in every lane.
	SharedValue
	// LocalPartner makes arg the index of a lane in scratch.
	LocalPartner
	// GlobalPartner makes arg the index of a lane in target.
	GlobalPartner
	// ReadsBlock makes arg the index of the sub-group's block in source.
	ReadsBlock
	// WritesBlock makes arg the index of the sub-group's block in target.
	WritesBlock
	// StartsEmpty operations give their first lane an identity, which CUDA defines only for sums.
	StartsEmpty
	// Synchronises marks the barriers and sums, which stand for all the calls at which lanes wait for each other.
	Synchronises
	// Total operations are defined for any values, since they cannot overflow.
	Total
	// LaneMask operations take nothing, and give a mask that follows from the lane's own id.
	LaneMask
	// Logical operations combine predicates.
	Logical
	// SlowToBuild operations take a vectorising compiler a time that grows with the square of the size.
	SlowToBuild
)

// Is reports whether the operation has any of the traits.
func (o *Operation) Is(traits Trait) bool { return o.Traits&traits != 0 }

// Has reports whether some language that descends from C has the operation for a type. Width is the length of a vector, or 1.
func (o *Operation) Has(t number.Type, width int) bool {
	return slices.Contains(o.Types, t) && slices.ContainsFunc(o.Spellings, func(s Spelling) bool { return s.Dialect != GLSL && s.takes(t, width) })
}

// Spell finds how a dialect writes the operation for a type. It is nil where the dialect cannot.
func (o *Operation) Spell(dialect Dialect, t number.Type, width int) *Spelling {
	for i := range o.Spellings {
		if s := &o.Spellings[i]; s.Dialect == dialect && s.takes(t, width) {
			return s
		}
	}
	return nil
}

// Spelling is how one facility writes an operation: an expression, or statements that set r.
//
// It may use the lane's value x, its argument arg, and its index i in the launch. In CUDA and
// SYCL x has type T, g is the group, and for a warp mask holds the lanes that make the call. The kernel's buffers are
// source and target, and scratch is local memory, in which the lane's own index is self. In a row that is
// repeated for each operator, $op is the operator's name and $fn its function object. In GLSL an expression
// may be a bool, and its user converts it.
type Spelling struct {
	*Facility
	Text string
	// types and operators are nil where the spelling has all of the row's.
	types     []number.Type
	operators []*operator
	// vector reports whether the spelling takes a vector type. It may be nil.
	vector func(t number.Type, width int) bool
	// SharedArgument is set where all lanes must pass the same argument, although the row lets it vary.
	SharedArgument bool
}

func (f *Facility) as(text string) Spelling { return Spelling{Facility: f, Text: text} }

func (s Spelling) of(types ...number.Type) Spelling {
	s.types = types
	return s
}

func (s Spelling) over(operators ...*operator) Spelling {
	s.operators = operators
	return s
}

func (s Spelling) vectors(has func(number.Type, int) bool) Spelling {
	s.vector = has
	return s
}

func (s Spelling) sharingArgument() Spelling {
	s.SharedArgument = true
	return s
}

// IsExpression tells an expression from statements that set r.
func (s *Spelling) IsExpression() bool { return !strings.HasSuffix(s.Text, ";") }

func (s *Spelling) takes(t number.Type, width int) bool {
	return (s.types == nil || slices.Contains(s.types, t)) && (width == 1 || s.vector != nil && s.vector(t, width))
}

// operator is what a reduction or scan combines values with.
type operator struct {
	name   string
	kind   oracle.Operator
	types  []number.Type
	values func(number.Type) []inputs.Pattern
	// cuda and sycl are function objects, empty where the language has none. glsl ends the name of a function.
	cuda, sycl, glsl string
}

func always(patterns []inputs.Pattern) func(number.Type) []inputs.Pattern {
	return func(number.Type) []inputs.Pattern { return patterns }
}

// expand turns the table into one operation for each name.
func expand(table []Operation) (expanded []*Operation) {
	for _, row := range table {
		if row.fold == nil {
			expanded = append(expanded, &row)
			continue
		}
		for _, operator := range operators {
			if op := row.with(operator); len(op.Spellings) > 0 {
				expanded = append(expanded, op)
			}
		}
	}
	return expanded
}

func (o Operation) with(operator *operator) *Operation {
	spellings := o.Spellings
	o.Name = strings.ReplaceAll(o.Name, "$op", operator.name)
	o.Oracle, o.Values, o.Spellings = o.fold(operator.kind), operator.values, nil
	if o.Types == nil {
		o.Types = operator.types
	}
	if operator != add {
		o.Traits &^= Synchronises
	} else {
		o.Traits &^= StartsEmpty
	}
	if operator.kind != oracle.Add && operator.kind != oracle.Mul {
		o.Traits |= Total
	}
	if operator.kind >= oracle.LogicalAnd {
		o.Traits |= Logical
	}
	if operator.kind >= oracle.And && strings.HasPrefix(o.Name, "non_uniform_scan") {
		o.Traits |= SlowToBuild
	}
	for _, s := range spellings {
		function := map[Dialect]string{CUDAWarp: operator.cuda, CUDATile: operator.cuda, SYCL: operator.sycl, GLSL: operator.glsl}[s.Dialect]
		if s.operators != nil && !slices.Contains(s.operators, operator) || s.Dialect != OpenCL && function == "" {
			continue
		}
		s.Text = strings.NewReplacer("$op", operator.name, "$fn", function).Replace(s.Text)
		if o.Is(Logical) && s.Dialect == GLSL {
			s.Text, s.vector = strings.Replace(s.Text, "(x", "(x != 0", 1), nil
		} else if o.Is(Logical) {
			if s.Dialect == SYCL {
				s.Text = strings.Replace(s.Text, ", x,", ", x != 0,", 1)
			}
			s.Text += " != 0"
		}
		o.Spellings = append(o.Spellings, s)
	}
	return &o
}

// blockTransfers gives the rows of Intel's block reads and writes, whose names hold a type and a count.
func blockTransfers() (rows []Operation) {
	suffixes := map[number.Type]string{number.Uint8: "_uc", number.Uint16: "_us", number.Uint32: "", number.Uint64: "_ul"}
	for _, block := range []int{1, 2, 4, 8, 16} {
		count, types := strconv.Itoa(block), unsigned
		switch block {
		case 1:
			count = ""
		case 16:
			types = unsigned[:1]
		}
		read := Operation{Name: "intel_block_read" + count, Types: types, Traits: ReadsBlock, Oracle: oracle.Own, Values: moved, Block: block}
		write := read
		write.Name, write.Traits = "intel_block_write"+count, WritesBlock
		for _, t := range types {
			read.Spellings = append(read.Spellings, intelBlock.as("intel_sub_group_block_read"+suffixes[t]+count+"(source + arg)").of(t))
			write.Spellings = append(write.Spellings, intelBlock.as("intel_sub_group_block_write"+suffixes[t]+count+"(target + arg, x);").of(t))
		}
		rows = append(rows, read, write)
	}
	return rows
}
