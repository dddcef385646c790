package atomic

import (
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/suites"
)

// leastGroups is enough work-groups for every core of a small processor to get one.
const leastGroups = 8

// callRun is the test of one call.
type callRun struct {
	call
	usage    usage
	kernel   string
	code     int
	skipsNaN bool
}

func (r callRun) check(t *suites.T) {
	group := groupSize(t, r.kernel)
	if r.usage.pointer == usual.pointer {
		t.Case("alone", func() { r.checkAlone(t, group) })
	}
	if r.operation == initial || r.operation == weak {
		return
	}
	t.Case("same-operand", func() { r.checkContended(t, group, true) })
	if r.usage != oneOperand {
		t.Case("contended", func() { r.checkContended(t, group, false) })
	}
}

// launch runs a work-item for each access. With bySubGroup, the kernel gives each sub-group a cell instead, and says which.
func (r callRun) launch(t *suites.T, group int, w *workload, bySubGroup bool) (swapped *suites.Buffer) {
	items := len(w.places)
	places, swapped := suites.InOut(suites.Uint32, w.places), suites.Out(suites.Uint32, items)
	w.cells, w.olds = suites.InOut(r.typ, w.start), suites.Out(r.typ, items)
	t.Run(r.kernel, line(items/group, group), w.cells, places, suites.In(r.typ, w.operands), suites.InOut(r.typ, w.expected),
		w.olds, swapped, word(r.code), word(pick(bySubGroup, 1, 0)), suites.Local(group*r.typ.Size()))
	if bySubGroup {
		expect(t, places, "the sub-group's cell", func(i int) suites.Want {
			first := float64(i - i%group)
			return suites.Between(first, first+float64(group-1))
		})
		t.Given(places)
		w.places = places.Values()
	}
	return swapped
}

// checkAlone gives each work-item a cell, so that every pair of special values has a known result.
func (r callRun) checkAlone(t *suites.T, group int) {
	w := r.specialPairs(t.Rand("values"), group)
	swapped := r.launch(t, group, w, false)
	isExpected := func(i int) bool { return w.start[i] == w.expected[i] }
	failsSpuriously := func(i int) bool { return r.operation == weak && swapped.At(i) == 0 }
	if r.compares() && !r.isOld() {
		expect(t, swapped, "whether it swapped", func(i int) suites.Want {
			most := pick(isExpected(i), 1.0, 0)
			return suites.Between(pick(r.operation == weak, 0, most), most)
		})
	}
	if r.operation == weak {
		t.ExpectCount(swapped, 1, suites.Between(1, float64(swapped.Len())), "a weak compare-exchange must not always fail")
		t.Given(swapped)
	}
	if r.access != onlyWrites {
		expect(t, w.olds, "the returned value", func(i int) suites.Want { return suites.Exactly(w.start[i]) })
	}
	wants := make([]suites.Want, len(w.start))
	for i, old := range w.start {
		wants[i] = pick(failsSpuriously(i), suites.Exactly(old), r.want(r.typ, old, w.operands[i], w.expected[i]))
	}
	t.Compare(suites.Lanes{Actual: w.cells, Input: suites.In(r.typ, w.operands), Want: wants, Where: func() string { return "the cell" }})
}

func (r callRun) specialPairs(random *rand.Rand, group int) *workload {
	special := r.typ.Extremes()
	if r.skipsNaN || r.operation != minimum && r.operation != maximum {
		special = append(special, r.typ.NaNs()...)
	}
	w := &workload{typ: r.typ}
	for i := range (len(special)*len(special)/group + 2) * group {
		old, x := fullWidth(random, r.typ), fullWidth(random, r.typ)
		if i < len(special)*len(special) {
			old, x = special[i/len(special)], special[i%len(special)]
		}
		// Two in three differ from the cell: in the sign bit, or in any one.
		differences := []uint64{0, r.typ.SignBit(), 1 << random.IntN(r.typ.Bits())}
		w.start = append(w.start, old)
		w.append(r.operation, i, x, old^differences[i%3])
	}
	return w
}

// checkContended has many work-items meet at few cells, as far apart as the scope allows.
func (r callRun) checkContended(t *suites.T, group int, sameOperand bool) {
	random := t.Rand("values")
	w := &workload{typ: r.typ, isUniform: sameOperand}
	items := leastGroups * group
	first := w.draw(random)
	for range items {
		w.start = append(w.start, pick(sameOperand, first, w.draw(random)))
	}
	x := w.draw(random)
	for x == first {
		x = w.draw(random)
	}
	for i := range items {
		place := i - i%group
		if r.usage.pointer == usual.pointer {
			place = pick(r.spansGroups(), 0, place) + i%group%3
		}
		takesPart := r.usage != divergent || i%3 != 1
		w.append(pick(takesPart, r.operation, nil), place, pick(sameOperand, x, w.draw(random)), w.start[place])
	}
	swapped := r.launch(t, group, w, r.scope == subGroup)
	w.checkCells(t)
	if r.access == onlyWrites || r.usage == discarded {
		return
	}
	w.checkReturned(t)
	if r.compares() && !r.isOld() {
		t.Given(w.olds)
		expect(t, swapped, "whether it swapped", func(i int) suites.Want {
			return suites.Exactly(pick[uint64](w.operations[i] != nil && w.olds.At(i) == w.expected[i], 1, 0))
		})
	}
}

func expect(t *suites.T, actual *suites.Buffer, what string, want func(i int) suites.Want) {
	wants := slices.Repeat([]suites.Want{{}}, actual.Len())
	for i := range wants {
		wants[i] = want(i)
	}
	t.Compare(suites.Lanes{Actual: actual, Want: wants, Where: func() string { return what }})
}
