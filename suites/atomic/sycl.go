package atomic

import (
	"fmt"

	"github.com/conformance/conformance/internal/number"
)

var sycl = dialect{
	operationsSpec: "SYCL 2020, Atomic references", modelSpec: "SYCL 2020, SYCL memory model",
	call: func(c call, args arguments) (string, []string) {
		// DPC++ has only the arithmetic for 16 bits.
		isHalf, isArithmetic := c.typ == number.Half, c.operation == add || c.operation == sub || c.operation == minimum || c.operation == maximum
		if c.isOld() || isHalf && !isArithmetic {
			return "", nil
		}
		var more []string
		if c.style == explicit {
			more = []string{"memory_scope::" + string(c.scope)}
		}
		// A device that lacks seq_cst, as AMD's do, may refuse even a reference whose default order is never used.
		defaultOrder := pick(c.style == implicit, seqCst, relaxed)
		reference := "reference<%s, memory_order::" + string(defaultOrder) + ", address_space::" + string(c.space) + "_space>(%s)"
		return referenceCall(c, args, reference, "memory_order::", more...), pick(isHalf, []string{"aspect-ext_oneapi_atomic16"}, nil)
	},
	fence: func(o order, s scope, _ space) string {
		return fmt.Sprintf("sycl::atomic_fence(memory_order::%s, memory_scope::%s)", o, s)
	},
}
