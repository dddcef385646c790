package atomic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/number"
)

// referenceCall spells a call through an atomic_ref, as CUDA and SYCL both have it. In reference, %s is the
// type and then the cell. After a call's operands come the orders, with the prefix, and then more arguments.
func referenceCall(c call, args arguments, reference, orderPrefix string, more ...string) string {
	target := fmt.Sprintf(reference, "T", "*"+args.pointer)
	method, list := "fetch_"+c.name, []string{args.operand}
	isWord := !c.typ.IsFloat() && c.typ.Size() >= 4
	switch c.name {
	case "load":
		method, list = c.name, nil
	case "store", "exchange":
		method = c.name
	case "compare_exchange", "compare_exchange_weak":
		method, list = pick(c.operation == strong, "compare_exchange_strong", c.name), []string{args.expected, args.operand}
	case "add", "sub", "min", "max":
	case "and", "or", "xor":
		method = pick(isWord, method, "")
	case "inc", "dec":
		return pick(isWord && c.style == implicit, target+pick(c.name == "inc", "++", "--"), "")
	case "add_pointer":
		method, list = pick(c.typ == number.Uint64, "fetch_add", ""), []string{"(i64)" + args.operand}
		target = "(u64)" + fmt.Sprintf(reference, "i32 *", "*(i32 **)"+args.pointer)
	default:
		method = ""
	}
	if method == "" || c.typ == number.Uint16 {
		return ""
	}
	if c.style != implicit {
		list = append(list, orderPrefix+string(c.order))
		if c.compares() {
			list = append(list, orderPrefix+string(onFailure[c.order]))
		}
	}
	return withOldValue(c, args, fmt.Sprintf("%s.%s(%s)", target, method, strings.Join(slices.Concat(list, more), ", ")))
}
