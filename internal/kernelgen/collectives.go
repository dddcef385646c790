package kernelgen

import (
	"slices"

	"github.com/conformance/conformance/internal/operations"
)

// Operation finds a row in the table of collective operations. It panics on an unknown name, which no program holds.
func Operation(name string) *operations.Operation {
	at := slices.IndexFunc(operations.All, func(op *operations.Operation) bool { return op.Name == name })
	if at < 0 {
		panic("there is no collective operation " + name)
	}
	return operations.All[at]
}

// SpansWorkGroup tells the collective operations of a work-group from those of a sub-group.
func SpansWorkGroup(name string) bool { return Operation(name).Is(operations.WorkGroup) }

// SharesLane reports whether, in some language, all lanes must pass the same index or distance to the operation.
func SharesLane(name string) bool {
	op := Operation(name)
	return !op.Is(operations.Divergent) || slices.ContainsFunc(op.Spellings, func(s operations.Spelling) bool { return s.SharedArgument })
}
