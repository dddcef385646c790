package operations

import (
	"github.com/conformance/conformance/internal/inputs"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
)

// The sets of types and patterns that the table refers to.
var (
	conditions   = []number.Type{number.Int32}
	words        = []number.Type{number.Uint32}
	exchanged    = []number.Type{number.Uint8, number.Int32, number.Uint64}
	unsigned     = []number.Type{number.Uint8, number.Uint16, number.Uint32, number.Uint64}
	narrow       = []number.Type{number.Int8, number.Uint8, number.Int16, number.Uint16}
	wideIntegers = []number.Type{number.Int32, number.Uint32, number.Int64, number.Uint64}
	matched      = []number.Type{number.Int32, number.Uint32, number.Int64, number.Uint64, number.Float, number.Double}
	wide         = []number.Type{number.Int32, number.Uint32, number.Int64, number.Uint64, number.Half, number.Float, number.Double}

	unused     = always(inputs.Unused)
	moved      = always(inputs.Moved)
	ordered    = always(inputs.Ordered)
	bitwise    = always(inputs.Bitwise)
	predicates = always(inputs.Predicates)
	compared   = always(inputs.Compared)
	ballots    = always(inputs.Ballots)
)

var (
	add     = &operator{"add", oracle.Add, number.All, inputs.Sums, "cg::plus<T>()", "sycl::plus<T>()", "Add"}
	minimum = &operator{"min", oracle.Min, number.All, ordered, "cg::less<T>()", "sycl::minimum<T>()", "Min"}
	maximum = &operator{"max", oracle.Max, number.All, ordered, "cg::greater<T>()", "sycl::maximum<T>()", "Max"}
	and     = &operator{"and", oracle.And, number.Integers, bitwise, "cg::bit_and<T>()", "sycl::bit_and<T>()", "And"}
	or      = &operator{"or", oracle.Or, number.Integers, bitwise, "cg::bit_or<T>()", "sycl::bit_or<T>()", "Or"}
	xor     = &operator{"xor", oracle.Xor, number.Integers, bitwise, "cg::bit_xor<T>()", "sycl::bit_xor<T>()", "Xor"}

	operators = []*operator{
		add, minimum, maximum, and, or, xor,
		{"mul", oracle.Mul, number.All, inputs.Products, "multiplies<T>()", "sycl::multiplies<T>()", "Mul"},
		{"logical_and", oracle.LogicalAnd, conditions, predicates, "", "sycl::logical_and<bool>()", "And"},
		{"logical_or", oracle.LogicalOr, conditions, predicates, "", "sycl::logical_or<bool>()", "Or"},
		{"logical_xor", oracle.LogicalXor, conditions, predicates, "", "", "Xor"},
	}
)

func everyVector(number.Type, int) bool { return true }

func glslVector(_ number.Type, width int) bool { return width <= 4 }

func intelVector(t number.Type, width int) bool {
	return t.Bits() <= 32 && t != number.Half && (t.Bits() > 8 || width != 3)
}

// viaLocal and viaGlobal pass x to another lane through memory. The second barrier frees the memory.
func viaLocal(barrier string) string {
	return "scratch[self] = x; " + barrier + "; r = scratch[arg]; " + barrier + ";"
}

func viaGlobal(barrier string) string {
	return "target[i] = x; " + barrier + "; r = target[arg]; " + barrier + ";"
}
