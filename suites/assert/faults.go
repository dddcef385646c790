package assert

import (
	"slices"

	"github.com/conformance/conformance/internal/fault"
)

var faults = []*fault.Fault{
	{
		Name: "assert-compiled-out", Mistake: "a failing assert does nothing",
		Tests: `^assert/`, OnePerFamily: true,
		Text: fault.Replace(`\b(nameless_)?assert\(.*!= \d+\);`, ";"),
	},
	{
		Name: "assert-only-item-0", Mistake: "only the first work-item's assert is heard",
		Tests: `^assert/one_kernel/`,
		Text:  fault.Replace(`assert\(fails\[i\] != 1\);`, "if (i == 0) { $0 }"),
	},
	{
		Name: "assert-line-off-by-one", Mistake: "the message names the line after the assert",
		Tests: `^assert/in_function`,
		Text:  fault.Replace(`assert\(value != 4\);`, "\n$0"),
	},
	{
		Name: "assert-line-in-16-bits", Mistake: "the line number is cut to 16 bits",
		Tests: `^assert/message/line_directive`,
		Text:  fault.Replace(`#line 70000`, "#line 4464"),
	},
	{
		Name: "assert-wrong-function", Mistake: "the message names the function that the assert was inlined into",
		Tests: `^assert/in_function`,
		Text:  fault.Replace(`\binner\(`, "inlined("),
	},
	{
		Name: "assert-text-cut-short", Mistake: "a long expression loses part of its text",
		Tests: `^assert/message/long_expression`,
		Text:  fault.Replace(`"long text long text `, `"`),
	},
	{
		Name: "assert-blames-neighbour", Mistake: "the message gives the ids of a work-item that did not fail",
		Tests: `^assert/one_kernel/[123]d`,
		Text:  fault.Replace(`(unsigned i = INDEX);(\s+assert\(fails\[i\] != 1\))`, "$1; if (i > 0) i--;$2"),
	},
	{
		Name: "assert-condition-in-int", Mistake: "a 64-bit condition is narrowed to int, so a true assert fails",
		Tests: `^assert/passing`,
		Text:  fault.Replace(`assert\((\(wide\).*)\);`, "assert((unsigned)($1));"),
	},
	{
		Name: "assert-ndebug-ignored", Mistake: "NDEBUG does not reach one translation unit's device code",
		Tests: `^assert/ndebug/`,
		Flags: func(flags []string) []string {
			return slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return flag == "-DNDEBUG" })
		},
	},
	{
		Name: "assert-error-swallowed", Mistake: "the message is printed, but the API reports success",
		Tests: `^assert/one_kernel/`, OnePerFamily: true, Runtimes: fault.OnCUDA,
		Launch: fault.SwallowError,
	},
}
