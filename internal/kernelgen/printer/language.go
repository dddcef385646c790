// Package printer writes a generated program in a kernel language.
//
// What differs between the languages is data: a Language, in a file for each. Its texts are
// templates in which $0, $1 and so on stand for operands, and $T for the type of the result.
package printer

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
)

// Language is how one kernel language spells a program.
type Language struct {
	// Dialect chooses among the spellings of collective operations.
	Dialect operations.Dialect
	// PunsUnions is set if a union may be read through another member than the one that was written.
	PunsUnions bool
	// RequiresSubGroupSize is set if a kernel can ask for a size of sub-group. Elsewhere it takes the device's own.
	RequiresSubGroupSize bool

	// isShader is set for GLSL, which has rules of its own in shader.go.
	isShader bool

	// preludes holds the texts that go before a kernel, each with the word in a kernel that needs it.
	preludes []prelude

	numbers map[number.Type]string
	// suffixes end the literals of a type. Those of the other types are casts.
	suffixes map[number.Type]string
	// vectorType names a vector, from its component $0 and its length $1.
	vectorType string
	// vectorDefinition, if set, defines the vector type $T, of alignment $2.
	vectorDefinition string
	// scalarises is set if vectors have no operators, so that each component is computed apart.
	scalarises bool
	// vectorValue is a vector of the components $0, and structValue a struct or union of the initialisers $0.
	vectorValue, structValue string
	// component is component $1 of the vector $0, and swizzle those listed in $1.
	component, swizzle string
	// componentFormat and componentSeparator make that list. swizzleValue turns the swizzle $0 into a vector.
	componentFormat, componentSeparator, swizzleValue string

	// operators replaces or adds to those of C. vectorOperators does the same for vector operands alone.
	operators, vectorOperators map[kg.Op]string
	// vectorTruncation, if set, converts a vector of floats to integers.
	vectorTruncation string
	// dimensions spells each dimension, which is $0 in a query.
	dimensions [3]string
	// spaces qualifies what a pointer points to.
	spaces map[kg.Space]string
	// genericAddress is the address of $0, as a pointer that may be to any space.
	genericAddress string
	restrict       string
	// volatileValue, if set, reads the volatile variable $0.
	volatileValue string

	// kernel starts the kernel $0, with the parameters $1 and the attribute $2, which comes from subGroupSize.
	kernel, subGroupSize string
	// function starts each helper, and context is a first parameter and argument that each needs.
	function                          string
	inlining                          map[kg.Inlining]string
	contextParameter, contextArgument string
	// table qualifies constant data.
	table string
	// localParameter declares the argument $0 of local memory for elements $T, and localArray an array $0 in the kernel.
	// A language has at least one of them. localStart, if set, makes a pointer $0 of the parameter.
	localParameter, localStart, localArray string

	// barrier and subGroupBarrier take a list of fences.
	barrier, subGroupBarrier                string
	localFence, globalFence, fenceSeparator string
	// atomics apply to the place $0 the operand $1. A comparison expects $2, and $3 comes from atomicSpaces.
	atomics      map[kg.Op]string
	atomicSpaces map[kg.Space]string
	// workGroup and subGroup are the group objects that collective operations take, if they do.
	workGroup, subGroup string
	// wholeMask stands for all lanes. partition declares $0 as the lanes for which $1 holds.
	wholeMask, partition string
}

type prelude struct {
	// neededBy is a regular expression. The empty one matches every kernel.
	neededBy, text string
}

// cOperators are the operations that all the languages spell as C does.
var cOperators = map[kg.Op]string{
	kg.Convert: "($T)$0", kg.Select: "$0 ? $1 : $2",
	kg.Add: "$0 + $1", kg.Sub: "$0 - $1", kg.Mul: "$0 * $1", kg.Div: "$0 / $1", kg.Rem: "$0 % $1", kg.Negate: "-$0",
	kg.And: "$0 & $1", kg.Or: "$0 | $1", kg.Xor: "$0 ^ $1", kg.Complement: "~$0",
	kg.ShiftLeft: "$0 << $1", kg.ShiftRight: "$0 >> $1",
	kg.Less: "$0 < $1", kg.LessEqual: "$0 <= $1", kg.Equal: "$0 == $1", kg.NotEqual: "$0 != $1",
	kg.AndThen: "$0 && $1", kg.OrElse: "$0 || $1", kg.Not: "!$0",
}

var assignments = map[kg.Op]string{kg.Set: "=", kg.Add: "+=", kg.Sub: "-=", kg.Xor: "^=", kg.Or: "|="}

// shortNumbers are the names that the preludes of the C++ languages define.
var shortNumbers = map[number.Type]string{
	number.Int8: "i8", number.Uint8: "u8", number.Int16: "i16", number.Uint16: "u16", number.Int32: "int", number.Uint32: "u32",
	number.Int64: "i64", number.Uint64: "u64", number.Float: "float", number.Double: "double",
}
