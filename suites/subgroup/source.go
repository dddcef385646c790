package subgroup

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
)

// programText and its parts are what the templates named collectives render.
type programText struct {
	Half, Double, Tiles, NonUniform bool
	// SharesID compiles get_sub_group_id once, which costs a vectoriser more than most calls do.
	SharesID bool
	Kernels  []*kernelText
}

type kernelText struct {
	Name                        string
	Size                        int
	Flow                        flow
	WorkGroup, Scratch, AnyTile bool
	Chained                     bool
	Sections                    []*sectionText
}

// sectionText loads a value, makes one of its calls and stores the result.
type sectionText struct {
	Index                     int
	Operand, Result           string
	OperandWidth, ResultWidth int
	// OperandBits and ResultBits are the whole values, in OpenCL C.
	OperandBits, ResultBits string
	Paired, Stores          bool
	Partition, Scratch      bool
	Calls                   []callText
}

type callText struct {
	Index     int
	Statement string
	// Element, Operand and Result are the call's own types, where its section carries them as bits.
	Element, Operand, Result string
	// Total calls are defined for any operand, so a chain need not give them 0 when another is chosen.
	Total bool
	// Moves is set for a call that only passes bits from lane to lane. In OpenCL C it too keeps its operand.
	Moves bool
	op    *operations.Operation
}

// Like lists the calls of one operation. Its argument is valid in each, and with the same
// argument the compiler can merge those whose types differ only in name.
func (s *sectionText) Like(call callText) (indices []int) {
	for _, other := range s.Calls {
		if other.op == call.op {
			indices = append(indices, other.Index)
		}
	}
	return indices
}

func source(runtime string, kind programKind, tests []*suites.Test) device.Source {
	var program programText
	texts := map[*kernel]*kernelText{}
	for _, test := range tests {
		c := test.Data.(*check)
		k := c.kernel
		if texts[k] == nil {
			texts[k] = &kernelText{Name: k.name, Size: int(k.size), Flow: k.flow, WorkGroup: k.workGroup, Scratch: k.scratch, AnyTile: k.anyTile, Chained: k.chained}
			program.Kernels = append(program.Kernels, texts[k])
		}
		texts[k].include(c, runtime)
		program.SharesID = program.SharesID || kind.vectorised && !k.workGroup && k.flow != uneven
		program.Half = program.Half || c.typ == number.Half
		program.Double = program.Double || c.typ == number.Double
		program.Tiles = program.Tiles || k.dialect == operations.CUDATile
		program.NonUniform = program.NonUniform || c.spelling.Program == operations.NonUniformGroups
	}
	built := kernels.Source(runtime, "collectives", program)
	built.Unoptimised = kind.unoptimised
	return built
}

func (k *kernelText) include(c *check, runtime string) {
	at := slices.IndexFunc(k.Sections, func(s *sectionText) bool { return s.Index == c.section })
	if at < 0 {
		s := c.carried()
		at, k.Sections = len(k.Sections), append(k.Sections, &sectionText{
			Index: c.section, Operand: runtimes.Spell(runtime, s.operand), Result: runtimes.Spell(runtime, s.result),
			OperandWidth: s.operandWidth, ResultWidth: s.resultWidth,
			OperandBits: vectorOf(s.operand, s.operandWidth), ResultBits: vectorOf(s.result, s.resultWidth),
			Paired: s.traits&operations.Paired != 0, Stores: s.traits&operations.WritesBlock == 0, Partition: s.partition,
		})
	}
	section := k.Sections[at]
	if slices.ContainsFunc(section.Calls, func(call callText) bool { return call.Index == c.first }) {
		return
	}
	section.Scratch = section.Scratch || c.op.Is(operations.LocalPartner)
	s := c.signature()
	for i, v := range c.variants() {
		section.Calls = append(section.Calls, callText{
			Index: c.first + i, Statement: c.statement(v), Element: runtimes.Spell(runtime, s.operand), Total: c.op.Is(operations.Total),
			Moves: c.op.Args != nil && !c.op.Is(operations.TakesBallot), op: c.op,
			Operand: vectorOf(s.operand, s.operandWidth), Result: vectorOf(s.result, s.resultWidth),
		})
	}
}

// vectorOf names a type of OpenCL C.
func vectorOf(t number.Type, width int) string {
	if width == 1 {
		return runtimes.Spell(device.OpenCL, t)
	}
	return runtimes.Spell(device.OpenCL, t) + strconv.Itoa(width)
}

var argumentName = regexp.MustCompile(`\barg\b`)

func (c *check) statement(v variant) string {
	literal := strconv.Itoa(v.literal)
	text := strings.ReplaceAll(c.spelling.Text, "$n", literal)
	if c.form == constantForm {
		text = argumentName.ReplaceAllLiteralString(text, literal)
	}
	if c.spelling.IsExpression() {
		return "r = " + text + ";"
	}
	return text
}

var functionName = regexp.MustCompile(`\w*(sub|work)_group_\w+`)

// mangled is how the Itanium ABI writes each type in a function's symbol.
var mangled = [...]string{
	number.Int8: "c", number.Uint8: "h", number.Int16: "s", number.Uint16: "t", number.Int32: "i", number.Uint32: "j",
	number.Int64: "l", number.Uint64: "m", number.Half: "Dh", number.Float: "f", number.Double: "d",
}

// blames recognises a log that misses the very OpenCL C function, or overload, that a test calls.
func blames(log string, test *suites.Test) bool {
	c := test.Data.(*check)
	name := functionName.FindString(c.spelling.Text)
	if c.spelling.Dialect != operations.OpenCL || name == "" {
		return false
	}
	operand := ""
	if len(c.op.Types) > 1 && c.op.Block == 0 {
		if c.width > 1 {
			operand = "Dv" + strconv.Itoa(c.width) + "_"
		}
		operand += mangled[c.typ]
	}
	misses := func(name string) bool {
		return strings.Contains(log, "Cannot find symbol _Z"+strconv.Itoa(len(name))+name+operand)
	}
	// PoCL renames some built-in functions.
	return misses(name) || misses("_cl_"+name) || strings.Contains(log, "undeclared identifier '"+name+"'")
}
