package suites

import (
	"fmt"

	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/reports"
)

// ExpectCount asserts how many elements of a buffer have some bits, and says why. It is for
// results that may come in any order, and a reproducer can repeat it.
func (t *T) ExpectCount(memory *Buffer, bits uint64, want Want, why string) {
	t.asserted = true
	var count uint64
	for _, value := range memory.Values() {
		if value == bits {
			count++
		}
	}
	if want.Accepts(Int64, count) {
		return
	}
	t.fail(trial.Failure{
		Kind: reports.KindMismatch,
		Message: fmt.Sprintf("%s: %s: expected %s in %s of %d results, actual in %d",
			t.place(""), why, memory.typ.Format(bits), want.Format(Int64), memory.Len(), count),
		Claim: &trial.Claim{Data: memory.arg.Data, Offset: memory.arg.Origin, Type: memory.typ, Want: want, Among: memory.Len(), Sought: bits},
	})
}

// NoteCount records how often something was seen that is neither right nor wrong, such as a weak outcome of a litmus test.
func (t *T) NoteCount(name string, count int) {
	if t.verdict.Counts == nil {
		t.verdict.Counts = map[string]int{}
	}
	t.verdict.Counts[name] += count
}
