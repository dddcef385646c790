package subgroup

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/operations"
	"github.com/conformance/conformance/suites"
)

// programText and its parts are what the templates named collectives render.
type programText struct {
	Half, Tiles, NonUniform bool
	// SharesID compiles get_sub_group_id once, which costs a vectoriser more than most calls do.
	SharesID bool
	Kernels  []*kernelText
}

type kernelText struct {
	Name                        string
	Size                        int
	Flow                        flow
	WorkGroup, Scratch, AnyTile bool
	Chained, SharesID           bool
	// OnlyCall kernels record no ids, since that would take further sub-group calls.
	OnlyCall bool
	// NoInline keeps the function of the call from being merged into the kernel.
	NoInline bool
	// HasFloats and Extensions say what a shader must ask for.
	HasFloats  bool
	Extensions []string
	Sections   []*sectionText
}

// sectionText loads a value, makes one of its calls and stores the result.
type sectionText struct {
	Kernel                    *kernelText
	Index                     int
	Operand, Result           string
	OperandWidth, ResultWidth int
	// OperandBits and ResultBits are the whole values, in OpenCL C and GLSL.
	OperandBits, ResultBits string
	Paired, Stores          bool
	Partition, Scratch      bool
	PassesThroughTarget     bool
	Calls                   []callText
}

type callText struct {
	Section *sectionText
	Index   int
	// Name is that of the call's own function, in OpenCL C.
	Name      string
	Statement string
	// Element, Operand and Result are the call's own types, where its section carries them as bits.
	Element, Operand, Result string
	// Total calls are defined for any operand, so a chain need not give them 0 when another is chosen.
	Total bool
	// TakesAnyOperand is also set for a call that only passes bits from lane to lane.
	TakesAnyOperand          bool
	UsesBuffers, UsesScratch bool
	// ChecksLane gives the function of a mask query a second sub-group call. A compiler that cannot
	// build a query alone then fails the test of that, only-call-in-function, and the others still see the mask.
	ChecksLane bool
	op         *operations.Operation
}

// SameOperationIsChosen is the condition that the launch selects some call of this one's operation. The argument is
// valid in each of them, and with the same argument the compiler can merge those whose types differ only in name.
func (c callText) SameOperationIsChosen() string {
	var conditions []string
	for _, other := range c.Section.Calls {
		if other.op == c.op {
			conditions = append(conditions, "call == "+strconv.Itoa(other.Index))
		}
	}
	return strings.Join(conditions, " || ")
}

func source(runtime string, kind programKind, tests []*suites.Test) device.Source {
	var program programText
	texts := map[*kernel]*kernelText{}
	for _, test := range tests {
		c := test.Data.(*check)
		if texts[c.kernel] == nil {
			texts[c.kernel] = c.kernel.text()
			program.Kernels = append(program.Kernels, texts[c.kernel])
		}
		texts[c.kernel].include(c, runtime)
		program.SharesID = program.SharesID || texts[c.kernel].SharesID
		program.Half = program.Half || c.typ == number.Half
		program.Tiles = program.Tiles || c.kernel.dialect == operations.CUDATile
		program.NonUniform = program.NonUniform || c.spelling.Program == operations.NonUniformGroups
	}
	built := kernels.Source(runtime, "collectives", program)
	built.Unoptimised = kind.unoptimised
	return built
}

func (k *kernel) text() *kernelText {
	return &kernelText{
		Name: k.name, Size: int(k.size), Flow: k.flow,
		WorkGroup: k.workGroup, Scratch: k.scratch, AnyTile: k.anyTile, Chained: k.chained,
		OnlyCall: k.program.onlyCalls,
		NoInline: k.noInline,
		SharesID: k.program.sharesID && !k.program.onlyCalls && !k.workGroup && k.flow != uneven,
	}
}

// sectionFor finds the section that holds a check's call, or adds it.
func (k *kernelText) sectionFor(c *check, runtime string) *sectionText {
	for _, section := range k.Sections {
		if section.Index == c.section {
			return section
		}
	}
	s := c.carried()
	section := &sectionText{
		Kernel: k, Index: c.section, Operand: runtimes.Spell(runtime, s.operand), Result: runtimes.Spell(runtime, s.result),
		OperandWidth: s.operandWidth, ResultWidth: s.resultWidth,
		OperandBits: vectorOf(runtime, s.operand, s.operandWidth), ResultBits: vectorOf(runtime, s.result, s.resultWidth),
		Paired: s.traits&operations.Paired != 0, Stores: s.traits&operations.WritesBlock == 0, Partition: s.partition,
	}
	k.Sections = append(k.Sections, section)
	return section
}

func (k *kernelText) include(c *check, runtime string) {
	section := k.sectionFor(c, runtime)
	if slices.ContainsFunc(section.Calls, func(call callText) bool { return call.Index == c.first }) {
		return
	}
	section.Scratch = section.Scratch || c.op.Is(operations.LocalPartner)
	section.PassesThroughTarget = section.PassesThroughTarget || c.op.Is(operations.GlobalPartner)
	k.HasFloats = k.HasFloats || c.typ.IsFloat()
	if extension := c.spelling.Extension; extension != "" && !slices.Contains(k.Extensions, extension) {
		k.Extensions = append(k.Extensions, extension)
	}
	s := c.signature()
	movesBits := c.op.Args != nil && !c.op.Is(operations.TakesBallot)
	for i, v := range c.variants() {
		section.Calls = append(section.Calls, callText{
			Section: section, Index: c.first + i, op: c.op,
			Name:      fmt.Sprintf("%s_call_%d", k.Name, c.first+i),
			Statement: c.statement(v),
			Element:   runtimes.Spell(runtime, s.operand),
			Operand:   vectorOf(runtime, s.operand, s.operandWidth), Result: vectorOf(runtime, s.result, s.resultWidth),
			Total:           c.op.Is(operations.Total),
			TakesAnyOperand: c.op.Is(operations.Total) || movesBits,
			UsesBuffers:     c.op.Is(operations.GlobalPartner | operations.ReadsBlock | operations.WritesBlock),
			UsesScratch:     c.op.Is(operations.LocalPartner),
			ChecksLane:      c.asksForMask() && !k.OnlyCall,
		})
	}
}

// vectorOf names a type of GLSL for a shader, and otherwise of OpenCL C.
func vectorOf(runtime string, t number.Type, width int) string {
	if languages[runtime].usual == operations.GLSL {
		return vulkan.Spell(t, width)
	}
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
	if c.spelling.IsExpression() && c.spelling.Dialect == operations.GLSL {
		text = "R(" + text + ")"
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
