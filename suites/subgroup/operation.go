package subgroup

import (
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
)

// operation is a row of the table.
type operation struct {
	name   string
	types  []number.Type
	traits trait
	oracle oracle.Func
	// fold stands in for oracle, types and values in a row that is repeated for each operator.
	fold   func(oracle.Operator) oracle.Func
	values func(number.Type) []inputs.Pattern
	// args is nil if the operation takes no index or distance.
	args []inputs.Pattern
	// block is the number of elements that a block transfer moves for each lane.
	block int
	// in holds the spellings. The first that fits is used.
	in []spelling
}

// trait is a set of facts about an operation.
type trait uint

const (
	// workGroup operations span the work-group.
	workGroup trait = 1 << iota
	// divergent operations need not be called by every lane.
	divergent
	// clustered operations take a cluster size, $n.
	clustered
	// paired operations take a second value, y.
	paired
	// wraps lets the argument reach twice the size of the group.
	wraps
	// takesBallot and givesBallot stand for four words in place of a scalar.
	takesBallot
	givesBallot
	// givesWord operations return an unsigned int, whatever they take.
	givesWord
	// sharedValue operations need the same value in every lane.
	sharedValue
	// localPartner and globalPartner make arg the index of a lane in scratch, or in target.
	localPartner
	globalPartner
	// readsBlock and writesBlock make arg the index of the sub-group's block in source, or in target.
	readsBlock
	writesBlock
	// startsEmpty operations give their first lane an identity, which CUDA defines only for sums.
	startsEmpty
	// meets operations are also tried in a loop that lanes leave at different times.
	meets
	// total operations are defined for any values, since they cannot overflow.
	total
	// logical and slowToBuild are set for some operators. They only steer how tests are packed.
	logical
	slowToBuild
)

func (o *operation) is(traits trait) bool { return o.traits&traits != 0 }

// spelling is how one facility writes an operation: an expression, or statements that set r.
//
// It may use the lane's value x, its argument arg, and its index i in the launch. In CUDA and
// SYCL x has type T, g is the group, and for a warp mask holds the lanes that make the call. The kernel's buffers are
// source and target, and scratch is local memory, in which the lane's own index is self. In a row that is
// repeated for each operator, $op is the operator's name and $fn its function object.
type spelling struct {
	*facility
	text string
	// types and operators are nil where the spelling has all of the row's.
	types     []number.Type
	operators []*operator
	// vector reports whether the spelling takes a vector type. It may be nil.
	vector func(t number.Type, width int) bool
	// sharedArgument is set where all lanes must pass the same argument, although the row lets it vary.
	sharedArgument bool
}

func (f *facility) as(text string) spelling { return spelling{facility: f, text: text} }

func (s spelling) of(types ...number.Type) spelling {
	s.types = types
	return s
}

func (s spelling) over(operators ...*operator) spelling {
	s.operators = operators
	return s
}

func (s spelling) vectors(has func(number.Type, int) bool) spelling {
	s.vector = has
	return s
}

func (s spelling) sharingArgument() spelling {
	s.sharedArgument = true
	return s
}

func (s *spelling) isExpression() bool { return !strings.HasSuffix(s.text, ";") }

func (s *spelling) takes(t number.Type, width int) bool {
	return (s.types == nil || slices.Contains(s.types, t)) && (width == 1 || s.vector != nil && s.vector(t, width))
}

// operator is what a reduction or scan combines values with.
type operator struct {
	name   string
	kind   oracle.Operator
	types  []number.Type
	values func(number.Type) []inputs.Pattern
	// cuda and sycl are function objects, empty where the language has none.
	cuda, sycl string
}

func always(patterns []inputs.Pattern) func(number.Type) []inputs.Pattern {
	return func(number.Type) []inputs.Pattern { return patterns }
}

// expand turns the table into one operation for each name.
func expand(table []operation) (expanded []*operation) {
	for _, row := range table {
		if row.fold == nil {
			expanded = append(expanded, &row)
			continue
		}
		for _, operator := range operators {
			if op := row.with(operator); len(op.in) > 0 {
				expanded = append(expanded, op)
			}
		}
	}
	return expanded
}

func (o operation) with(operator *operator) *operation {
	spellings := o.in
	o.name = strings.ReplaceAll(o.name, "$op", operator.name)
	o.oracle, o.values, o.in = o.fold(operator.kind), operator.values, nil
	if o.types == nil {
		o.types = operator.types
	}
	if operator != add {
		o.traits &^= meets
	} else {
		o.traits &^= startsEmpty
	}
	if operator.kind != oracle.Add && operator.kind != oracle.Mul {
		o.traits |= total
	}
	if operator.kind >= oracle.LogicalAnd {
		o.traits |= logical
	}
	if operator.kind >= oracle.And && strings.HasPrefix(o.name, "non_uniform_scan") {
		o.traits |= slowToBuild
	}
	for _, s := range spellings {
		function := operator.cuda
		if s.dialect == sycl {
			function = operator.sycl
		}
		if s.operators != nil && !slices.Contains(s.operators, operator) || s.dialect != openCL && function == "" {
			continue
		}
		s.text = strings.NewReplacer("$op", operator.name, "$fn", function).Replace(s.text)
		if o.is(logical) {
			if s.dialect == sycl {
				s.text = strings.Replace(s.text, ", x,", ", x != 0,", 1)
			}
			s.text += " != 0"
		}
		o.in = append(o.in, s)
	}
	return &o
}

// blockTransfers gives the rows of Intel's block reads and writes, whose names hold a type and a count.
func blockTransfers() (rows []operation) {
	suffixes := map[number.Type]string{number.Uint8: "_uc", number.Uint16: "_us", number.Uint32: "", number.Uint64: "_ul"}
	for _, block := range []int{1, 2, 4, 8, 16} {
		count, types := strconv.Itoa(block), unsigned
		switch block {
		case 1:
			count = ""
		case 16:
			types = unsigned[:1]
		}
		read := operation{name: "intel_block_read" + count, types: types, traits: readsBlock, oracle: oracle.Own, values: moved, block: block}
		write := read
		write.name, write.traits = "intel_block_write"+count, writesBlock
		for _, t := range types {
			read.in = append(read.in, intelBlock.as("intel_sub_group_block_read"+suffixes[t]+count+"(source + arg)").of(t))
			write.in = append(write.in, intelBlock.as("intel_sub_group_block_write"+suffixes[t]+count+"(target + arg, x);").of(t))
		}
		rows = append(rows, read, write)
	}
	return rows
}
