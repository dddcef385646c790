package capability

import (
	"fmt"
	"slices"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/oracle"
	"github.com/conformance/conformance/suites"
)

// atomic is a read-modify-write of the cell p with the operand x, which yields the old value.
type atomic struct {
	name string
	text byRuntime
	glsl string
	// next is the cell's new value. Only a compare-exchange looks at expected.
	next func(typ suites.Type, old, x, expected uint64) uint64
	// ordered is set if the cell's last value depends on the order of the work-items.
	ordered bool
}

var atomics = []atomic{
	{name: "add", glsl: "atomicAdd(p, x)", text: byRuntime{"ATOMIC(add)(p, x)", "atomicAdd((U *)p, x)", "REF(p).fetch_add(x)"},
		next: func(_ suites.Type, old, x, _ uint64) uint64 { return old + x }},
	{name: "sub", glsl: "atomicAdd(p, -x)", text: byRuntime{"ATOMIC(sub)(p, x)", "atomicAdd((U *)p, -(U)x)", "REF(p).fetch_sub(x)"},
		next: func(_ suites.Type, old, x, _ uint64) uint64 { return old - x }},
	{name: "and", glsl: "atomicAnd(p, x)", text: byRuntime{"ATOMIC(and)(p, x)", "atomicAnd((U *)p, x)", "REF(p).fetch_and(x)"},
		next: func(_ suites.Type, old, x, _ uint64) uint64 { return old & x }},
	{name: "or", glsl: "atomicOr(p, x)", text: byRuntime{"ATOMIC(or)(p, x)", "atomicOr((U *)p, x)", "REF(p).fetch_or(x)"},
		next: func(_ suites.Type, old, x, _ uint64) uint64 { return old | x }},
	{name: "xor", glsl: "atomicXor(p, x)", text: byRuntime{"ATOMIC(xor)(p, x)", "atomicXor((U *)p, x)", "REF(p).fetch_xor(x)"},
		next: func(_ suites.Type, old, x, _ uint64) uint64 { return old ^ x }},
	{name: "min", glsl: "atomicMin(p, x)", text: byRuntime{"ATOMIC(min)(p, x)", "atomicMin(p, x)", "REF(p).fetch_min(x)"},
		next: func(typ suites.Type, old, x, _ uint64) uint64 { return pick(typ.Less(x, old), x, old) }},
	{name: "max", glsl: "atomicMax(p, x)", text: byRuntime{"ATOMIC(max)(p, x)", "atomicMax(p, x)", "REF(p).fetch_max(x)"},
		next: func(typ suites.Type, old, x, _ uint64) uint64 { return pick(typ.Less(old, x), x, old) }},
	{name: "exchange", glsl: "atomicExchange(p, x)", text: byRuntime{"ATOMIC(xchg)(p, x)", "atomicExch((U *)p, x)", "REF(p).exchange(x)"},
		next: func(_ suites.Type, _, x, _ uint64) uint64 { return x }, ordered: true},
	{name: "compare_exchange", glsl: "atomicCompSwap(p, expected, x)", text: byRuntime{
		"ATOMIC(cmpxchg)(p, expected, x)", "atomicCAS((U *)p, expected, x)", "(REF(p).compare_exchange_strong(expected, x), expected)"},
		next: func(_ suites.Type, old, x, expected uint64) uint64 { return pick(old == expected, x, old) }, ordered: true},
}

// atomicRun is an atomic at a type and in an address space.
type atomicRun struct {
	atomic
	typ    suites.Type
	kernel string
	code   int
	local  bool
	looped bool
}

func (c *catalogue) addAtomics() {
	runtime := c.target.Runtime
	spec := byRuntime{clLanguage + "Atomic Functions", cudaGuide + "Atomic Functions", sycl2020 + "Atomic references"}
	for _, typ := range []suites.Type{suites.Int32, suites.Uint32, suites.Int64, suites.Uint64} {
		wide := typ.Size() == 8
		for code, op := range atomics {
			forms := []string{"global", "local"}
			// A loop round the atomic breaks some compilers wholesale, so it is a test of its own.
			if op.name == "add" && !typ.IsSigned() {
				forms = append(forms, "global-loop")
			}
			for _, form := range forms {
				looped := form == "global-loop"
				k := kernel{
					Template: "atomics", Name: pick(looped, "looped_", "") + "atomics_" + typ.String(),
					Rows:   []row{{Code: code, Text: pick(c.isShading, op.glsl, op.text.of(runtime))}},
					Params: map[string]any{"T": runtimes.Spell(runtime, typ), "Wide": wide, "Looped": looped},
				}
				c.addShared(suites.Test{
					ID: fmt.Sprintf("atomic/%s/%v/%s", op.name, typ, form), Batch: c.compute,
					Params:   map[string]string{"op": "atomic " + op.name, "type": typ.String()},
					Requires: pick(wide, []string{"aspect-atomic64", "!lacks-int64"}, nil),
					Body:     atomicRun{op, typ, k.Name, code, form == "local", looped}.check,
				}, spec, "Atomic Operations", k)
			}
		}
	}
}

func (r atomicRun) check(t *suites.T) {
	group := modestGroup(t, r.kernel)
	t.Case("alone", func() { r.checkAlone(t, group) })
	t.Case("contended", func() { r.checkContended(t, group) })
	if r.looped {
		t.Case("sustained", func() { r.checkSustained(t, group) })
	}
}

// checkSustained adds to one cell for long enough that a CPU's threads really overlap.
func (r atomicRun) checkSustained(t *suites.T, group int) {
	// A simulator gets through far fewer.
	rounds := pick(t.Info.Family == "oclgrind", 8, 2000)
	operands := randomValues(t, "operands", r.typ, 16*group)
	cell, _ := r.launch(t, group, 1, rounds, []uint64{0}, operands, operands)
	var sum uint64
	for _, x := range operands {
		sum += x * uint64(rounds)
	}
	expectValues(t, cell, sum&r.typ.Mask())
}

// launch has work-item i use cell i%spread, among its own work-group's cells if they are in local memory.
func (r atomicRun) launch(t *suites.T, group, spread, rounds int, start, operands, expected []uint64) (cells, old *suites.Buffer) {
	cells, old = suites.InOut(r.typ, start), suites.Out(r.typ, len(operands))
	t.Run(r.kernel, line(len(operands), group), cells, suites.In(r.typ, operands), suites.In(r.typ, expected), old,
		word(spread), word(pick(r.local, 1, 0)), word(r.code), word(rounds), suites.Local(group*r.typ.Size()))
	return cells, old
}

// checkAlone gives each work-item a cell, so that every pair of extreme values has one right result.
func (r atomicRun) checkAlone(t *suites.T, group int) {
	special := specialOperands(r.typ)
	items := (len(special[0])/group + 2) * group
	start := slices.Concat(special[0], randomValues(t, "cells", r.typ, items-len(special[0])))
	operands := slices.Concat(special[1], randomValues(t, "operands", r.typ, items-len(special[1])))
	expected := make([]uint64, items)
	for i := range expected {
		// Every other one differs from the cell in a single bit.
		expected[i] = start[i] ^ uint64(i%2)<<(i/2%r.typ.Bits())
	}
	cells, old := r.launch(t, group, pick(r.local, group, items), 1, start, operands, expected)
	t.Compare(suites.Lanes{
		Actual: old, Want: exactly(items, func(i int) uint64 { return start[i] }),
		Where: func() string { return "the returned value" },
	})
	t.Compare(suites.Lanes{
		Actual: cells, Input: suites.In(r.typ, operands),
		Want:  exactly(items, func(i int) uint64 { return r.next(r.typ, start[i], operands[i], expected[i]) & r.typ.Mask() }),
		Where: func() string { return "the cell" },
	})
}

// checkContended has many work-items meet at few cells, in any order.
func (r atomicRun) checkContended(t *suites.T, group int) {
	const groups = 16
	items, spread := groups*group, min(3, group)
	cellOf := func(i int) int { return pick(r.local, i/group*spread+i%group%spread, i%spread) }
	start := randomValues(t, "cells", r.typ, pick(r.local, groups*spread, spread))
	operands, expected := randomValues(t, "operands", r.typ, items), make([]uint64, items)
	for i := range expected {
		expected[i] = start[cellOf(i)]
	}
	cells, old := r.launch(t, group, spread, 1, start, operands, expected)

	histories := make([]oracle.History, len(start))
	for cell, value := range start {
		histories[cell] = oracle.History{First: value, Last: cells.At(cell)}
	}
	last := slices.Clone(start)
	for i, x := range operands {
		cell := cellOf(i)
		wrote := r.next(r.typ, old.At(i), x, expected[i]) & r.typ.Mask()
		histories[cell].Accesses = append(histories[cell].Accesses, oracle.Access{Item: i, Read: old.At(i), Wrote: wrote})
		last[cell] = r.next(r.typ, last[cell], x, expected[i]) & r.typ.Mask()
	}
	if !r.ordered {
		expectValues(t, cells, last...)
	}
	for cell, h := range histories {
		problem := h.Judge(r.typ)
		t.Expect(problem == nil).To(BeTrueBecause("cell %d: %v", cell, problem))
	}
}
