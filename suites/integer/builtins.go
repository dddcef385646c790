package integer

import (
	"math/bits"

	"github.com/conformance/conformance/internal/number"
)

// builtin is a row of the table. Only name, oracle and in are required.
type builtin struct {
	name   string
	oracle func(*call) want
	// in spells the built-in for each runtime that has it, with the operands x, y, z and w.
	in []spelling
	// types are those that the row has tests for. The default is every integer type.
	types []number.Type
	// operands and result derive their types from the test's. The default is that type itself.
	operands []derived
	result   derived
	legalise legaliser
	// mixed names the operands that may also be scalars beside vectors, and scalars those that always are.
	mixed, scalars string
	// constants are values that y is also given as a literal.
	constants []float64
	// scalarOnly is set for a built-in that takes no vectors.
	scalarOnly bool
}

type derived = func(number.Type) number.Type

const (
	i32, u32 = number.Int32, number.Uint32
	i64, u64 = number.Int64, number.Uint64
)

var (
	words       = []number.Type{i32, u32}
	signedTypes = []number.Type{number.Int8, number.Int16, i32, i64}
	divisors    = []float64{2, 3, 7, 10, 64, 127}
	counts      = []float64{0, 1, 4, 7}
)

var operatorTable = []builtin{
	{name: "add", mixed: "y", oracle: func(c *call) want { return c.wrapped(c.x.plus(c.y)) }, in: []spelling{
		in(operators, "x + y"), simd("__vadd$n(x, y)"), glslOperator("x + y"),
	}},
	{name: "subtract", mixed: "x", oracle: func(c *call) want { return c.wrapped(c.x.minus(c.y)) }, in: []spelling{
		in(operators, "x - y"), simd("__vsub$n(x, y)"), glslOperator("x - y"),
	}},
	{name: "multiply", mixed: "y", constants: divisors, oracle: multiply, in: []spelling{
		in(operators, "x * y"), glslOperator("x * y"),
	}},
	{name: "divide", mixed: "y", constants: divisors, legalise: safeDivisor, oracle: divide, in: []spelling{
		in(operators, "x / y"), glslOperator("x / y"),
	}},
	{name: "remainder", mixed: "y", constants: divisors, legalise: safeDivisor, oracle: remainder, in: []spelling{
		in(operators, "x % y"), glslOperator("x % y").with(naturalOperands),
	}},
	{name: "modulo", types: signedTypes, constants: []float64{2, -3, 7, -64}, legalise: safeDivisor, oracle: modulo, in: []spelling{in(glslModulo, "x % y")}},
	// In OpenCL C such a division gives any value, but it must neither trap nor disturb other lanes.
	{name: "divide_by_zero", legalise: frequentZeroDivisor, oracle: divide, in: []spelling{in(clOperators, "x / y")}},
	{name: "negate", oracle: func(c *call) want { return c.wrapped(c.x.negated()) }, in: []spelling{
		in(operators, "-x"), simdSigned("__vneg$n(x)"), glslOperator("-x"),
	}},
	{name: "increment", oracle: func(c *call) want { return c.wrapped(c.x.plus(one)) }, in: []spelling{
		in(operators, "++x"), glslOperator("++x"),
	}},
	{name: "decrement", oracle: func(c *call) want { return c.wrapped(c.x.minus(one)) }, in: []spelling{
		in(operators, "(x--, x)"), glslOperator("(x--, x)"),
	}},

	{name: "and", mixed: "y", oracle: func(c *call) want { return c.bits(c.in[0] & c.in[1]) }, in: []spelling{
		in(operators, "x & y"), glslOperator("x & y"),
	}},
	{name: "or", oracle: func(c *call) want { return c.bits(c.in[0] | c.in[1]) }, in: []spelling{
		in(operators, "x | y"), glslOperator("x | y"),
	}},
	{name: "xor", oracle: func(c *call) want { return c.bits(c.in[0] ^ c.in[1]) }, in: []spelling{
		in(operators, "x ^ y"), glslOperator("x ^ y"),
	}},
	{name: "not", oracle: func(c *call) want { return c.bits(^c.in[0]) }, in: []spelling{
		in(operators, "~x"), glslOperator("~x"),
	}},
	{name: "shift_left", mixed: "y", constants: counts, oracle: func(c *call) want { return c.bits(c.in[0] << c.shiftCount()) }, in: []spelling{
		in(clOperators, "x << y"), in(cppOperators, "x << y").with(shiftWithoutOverflow), glslOperator("x << y").with(countBelowWidth),
	}},
	{name: "shift_right", mixed: "y", constants: counts, oracle: func(c *call) want { return c.exact(c.x.shiftedRight(c.shiftCount())) }, in: []spelling{
		in(clOperators, "x >> y"), in(cppOperators, "x >> y").with(countBelowWidth), glslOperator("x >> y").with(countBelowWidth),
	}},

	{name: "equal", result: signed, oracle: func(c *call) want { return c.truth(c.x == c.y) }, in: []spelling{
		in(operators, "x == y"), simd("__vcmpeq$n(x, y)"), glslOperator("$B(x == y)"),
	}},
	{name: "not_equal", result: signed, oracle: func(c *call) want { return c.truth(c.x != c.y) }, in: []spelling{
		in(operators, "x != y"), simd("__vcmpne$n(x, y)"), glslOperator("$B(x != y)"),
	}},
	{name: "less", result: signed, mixed: "y", oracle: func(c *call) want { return c.truth(c.x.less(c.y)) }, in: []spelling{
		in(operators, "x < y"), simdSigned("__vcmplts$n(x, y)"), simdUnsigned("__vcmpltu$n(x, y)"), glslOperator("$B(x < y)"),
	}},
	{name: "less_equal", result: signed, oracle: func(c *call) want { return c.truth(!c.y.less(c.x)) }, in: []spelling{
		in(operators, "x <= y"), simdSigned("__vcmples$n(x, y)"), simdUnsigned("__vcmpleu$n(x, y)"), glslOperator("$B(x <= y)"),
	}},
	{name: "greater", result: signed, oracle: func(c *call) want { return c.truth(c.y.less(c.x)) }, in: []spelling{
		in(operators, "x > y"), simdSigned("__vcmpgts$n(x, y)"), simdUnsigned("__vcmpgtu$n(x, y)"), glslOperator("$B(x > y)"),
	}},
	{name: "greater_equal", result: signed, oracle: func(c *call) want { return c.truth(!c.x.less(c.y)) }, in: []spelling{
		in(operators, "x >= y"), simdSigned("__vcmpges$n(x, y)"), simdUnsigned("__vcmpgeu$n(x, y)"), glslOperator("$B(x >= y)"),
	}},
	{name: "logical_and", result: signed, oracle: func(c *call) want { return c.truth(!c.x.isZero() && !c.y.isZero()) }, in: []spelling{
		in(operators, "x && y"),
	}},
	{name: "logical_or", result: signed, oracle: func(c *call) want { return c.truth(!c.x.isZero() || !c.y.isZero()) }, in: []spelling{
		in(operators, "x || y"),
	}},
	{name: "logical_not", result: signed, oracle: func(c *call) want { return c.truth(c.x.isZero()) }, in: []spelling{in(operators, "!x")}},
	{name: "conditional", types: number.All, operands: []derived{same, same, signed}, oracle: choose, in: []spelling{
		in(clOperators, "z ? y : x"),
	}},
}

var functionTable = []builtin{
	{name: "abs", oracle: func(c *call) want { return c.exact(c.x.abs()) }, in: []spelling{
		in(clFunctions, "abs(x)").giving(unsigned), in(syclFunctions, "abs(x)"),
		cuda("abs(x)", i32), cuda("llabs(x)", i64), simdSigned("__vabs$n(x)"), glsl("abs(x)", signedTypes...),
	}},
	{name: "abs_diff", oracle: func(c *call) want { return c.exact(c.x.minus(c.y).abs()) }, in: []spelling{
		in(clFunctions, "abs_diff(x, y)").giving(unsigned), in(syclFunctions, "abs_diff(x, y)"),
		simdSigned("__vabsdiffs$n(x, y)").giving(unsigned), simdUnsigned("__vabsdiffu$n(x, y)"),
	}},
	{name: "add_sat", oracle: func(c *call) want { return c.saturated(c.x.plus(c.y)) }, in: []spelling{
		in(functions, "add_sat(x, y)"), simdSigned("__vaddss$n(x, y)"), simdUnsigned("__vaddus$n(x, y)"),
	}},
	{name: "sub_sat", oracle: func(c *call) want { return c.saturated(c.x.minus(c.y)) }, in: []spelling{
		in(functions, "sub_sat(x, y)"), simdSigned("__vsubss$n(x, y)"), simdUnsigned("__vsubus$n(x, y)"),
	}},
	{name: "mad_sat", oracle: func(c *call) want { return c.saturated(c.x.times(c.y).plus(c.z)) }, in: []spelling{
		in(functions, "mad_sat(x, y, z)"),
	}},
	{name: "hadd", oracle: func(c *call) want { return c.exact(c.x.plus(c.y).shiftedRight(1)) }, in: []spelling{
		in(functions, "hadd(x, y)"), cuda("__hadd(x, y)", i32), cuda("__uhadd(x, y)", u32), simdUnsigned("__vhaddu$n(x, y)"),
	}},
	{name: "rhadd", oracle: func(c *call) want { return c.exact(c.x.plus(c.y).plus(one).shiftedRight(1)) }, in: []spelling{
		in(functions, "rhadd(x, y)"), cuda("__rhadd(x, y)", i32), cuda("__urhadd(x, y)", u32), simdUnsigned("__vavgu$n(x, y)"),
	}},
	{name: "mul_hi", oracle: func(c *call) want { return c.exact(c.highHalf()) }, in: []spelling{
		in(functions, "mul_hi(x, y)"),
		cuda("__mulhi(x, y)", i32), cuda("__umulhi(x, y)", u32), cuda("__mul64hi(x, y)", i64), cuda("__umul64hi(x, y)", u64),
		glsl("(imulExtended(x, y, r, x), r)", i32), glsl("(umulExtended(x, y, r, x), r)", u32),
	}},
	{name: "mad_hi", oracle: func(c *call) want { return c.wrapped(c.highHalf().plus(c.z)) }, in: []spelling{in(functions, "mad_hi(x, y, z)")}},
	{name: "mul24", types: words, legalise: factorsOf24Bits, oracle: multiply, in: []spelling{
		in(functions, "mul24(x, y)"), cuda("__mul24(x, y)", i32), cuda("__umul24(x, y)", u32),
	}},
	{name: "mad24", types: words, legalise: factorsOf24Bits, oracle: func(c *call) want { return c.wrapped(c.x.times(c.y).plus(c.z)) }, in: []spelling{
		in(functions, "mad24(x, y, z)"),
	}},
	{name: "sad", types: words, result: unsigned, operands: []derived{same, same, unsigned},
		oracle: func(c *call) want { return c.wrapped(c.x.minus(c.y).abs().plus(c.z)) }, in: []spelling{
			cuda("__sad(x, y, z)", i32), cuda("__usad(x, y, z)", u32),
		}},

	{name: "min", mixed: "y", oracle: func(c *call) want { return c.exact(least(c.x, c.y)) }, in: []spelling{
		in(functions, "min(x, y)"), cuda("min(x, y)", i32, u32, i64, u64), simdSigned("__vmins$n(x, y)"), simdUnsigned("__vminu$n(x, y)"),
		glsl("min(x, y)"),
	}},
	{name: "max", mixed: "y", oracle: func(c *call) want { return c.exact(greatest(c.x, c.y)) }, in: []spelling{
		in(functions, "max(x, y)"), cuda("max(x, y)", i32, u32, i64, u64), simdSigned("__vmaxs$n(x, y)"), simdUnsigned("__vmaxu$n(x, y)"),
		glsl("max(x, y)"),
	}},
	{name: "clamp", mixed: "yz", legalise: orderedBounds, oracle: func(c *call) want { return c.exact(least(greatest(c.x, c.y), c.z)) }, in: []spelling{
		in(functions, "clamp(x, y, z)"), glsl("clamp(x, y, z)"),
	}},

	{name: "clz", oracle: func(c *call) want { return c.count(c.typ.Bits() - bits.Len64(c.in[0])) }, in: []spelling{
		in(functions, "clz(x)"), cuda("__clz(x)", i32, u32), cuda("__clzll(x)", i64, u64),
	}},
	{name: "ctz", oracle: func(c *call) want { return c.count(min(bits.TrailingZeros64(c.in[0]), c.typ.Bits())) }, in: []spelling{
		in(functions.Since("2.0"), "ctz(x)"),
	}},
	{name: "ffs", oracle: firstSet, in: []spelling{
		cuda("__ffs(x)", i32, u32), cuda("__ffsll(x)", i64, u64), glsl("$R(findLSB(x) + 1)", words...),
	}},
	{name: "find_msb", result: signed, oracle: highestBit, in: []spelling{glsl("findMSB(x)", words...)}},
	{name: "sign", oracle: sign, in: []spelling{glsl("sign(x)", signedTypes...)}},
	{name: "add_carry", oracle: func(c *call) want { return c.bits((c.in[0] + c.in[1]) >> 32) }, in: []spelling{glsl("(uaddCarry(x, y, r), r)", u32)}},
	{name: "sub_borrow", oracle: func(c *call) want { return c.bits((c.in[0] - c.in[1]) >> 63) }, in: []spelling{glsl("(usubBorrow(x, y, r), r)", u32)}},
	{name: "mix", oracle: func(c *call) want { return c.bits(c.in[min(c.in[2], 1)]) }, in: []spelling{glsl("mix(x, y, z != 0)")}},
	{name: "popcount", oracle: func(c *call) want { return c.count(bits.OnesCount64(c.in[0])) }, in: []spelling{
		in(functions.Since("1.2"), "popcount(x)"), cuda("__popc(x)", i32, u32), cuda("__popcll(x)", i64, u64),
		glsl("$R(bitCount(x))", words...),
	}},
	{name: "rotate", constants: []float64{0, 1, 8, 16, 32, 63}, oracle: rotateLeft, in: []spelling{in(functions, "rotate(x, y)")}},
	{name: "upsample", types: []number.Type{number.Int8, number.Uint8, number.Int16, number.Uint16, i32, u32},
		operands: []derived{same, unsigned}, result: doubled,
		oracle: func(c *call) want { return c.bits(c.in[0]<<c.typ.Bits() | c.in[1]) }, in: []spelling{in(functions, "upsample(x, y)")}},
	{name: "byte_perm", oracle: permuteBytes, in: []spelling{cuda("__byte_perm(x, y, z)", u32)}},
	{name: "funnelshift_l", oracle: func(c *call) want { return c.bits(c.joined() << (c.in[2] % 32) >> 32) }, in: []spelling{
		cuda("__funnelshift_l(x, y, z)", u32),
	}},
	{name: "funnelshift_lc", oracle: func(c *call) want { return c.bits(c.joined() << min(c.in[2], 32) >> 32) }, in: []spelling{
		cuda("__funnelshift_lc(x, y, z)", u32),
	}},
	{name: "funnelshift_r", oracle: func(c *call) want { return c.bits(c.joined() >> (c.in[2] % 32)) }, in: []spelling{
		cuda("__funnelshift_r(x, y, z)", u32),
	}},
	{name: "funnelshift_rc", oracle: func(c *call) want { return c.bits(c.joined() >> min(c.in[2], 32)) }, in: []spelling{
		cuda("__funnelshift_rc(x, y, z)", u32),
	}},

	{name: "bit_reverse", oracle: func(c *call) want { return c.bits(bits.Reverse64(c.in[0]) >> (64 - c.typ.Bits())) }, in: []spelling{
		in(clBitFields, "bit_reverse(x)"), cuda("__brev(x)", u32), cuda("__brevll(x)", u64), glsl("bitfieldReverse(x)", words...),
	}},
	{name: "bitfield_insert", operands: []derived{same, same, word, word}, scalars: "zw", legalise: fieldAt(2), oracle: insertField, in: []spelling{
		in(clBitFields, "bitfield_insert(x, y, z, w)"), glsl("bitfieldInsert(x, y, int(z), int(w))", words...),
	}},
	{name: "bitfield_extract_signed", operands: []derived{same, word, word}, scalars: "yz", result: signed, legalise: fieldAt(1),
		oracle: extractField, in: []spelling{
			in(clBitFields, "bitfield_extract_signed(x, y, z)"), glsl("bitfieldExtract(x, int(y), int(z))", i32),
		}},
	{name: "bitfield_extract_unsigned", operands: []derived{same, word, word}, scalars: "yz", result: unsigned, legalise: fieldAt(1),
		oracle: extractField, in: []spelling{
			in(clBitFields, "bitfield_extract_unsigned(x, y, z)"), glsl("bitfieldExtract(x, int(y), int(z))", u32),
		}},

	{name: "bitselect", types: number.All, oracle: func(c *call) want { return c.bits(c.in[0]&^c.in[2] | c.in[1]&c.in[2]) }, in: []spelling{
		in(relational, "bitselect(x, y, z)"),
	}},
	{name: "select", types: number.All, operands: []derived{same, same, signed}, oracle: choose, in: []spelling{in(relational, "select(x, y, z)")}},
	{name: "select_unsigned", types: number.All, operands: []derived{same, same, unsigned}, oracle: choose, in: []spelling{
		in(relational, "select(x, y, z)"),
	}},
}
