package atomic

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/oracle"
	"github.com/conformance/conformance/suites"
)

// workload is the accesses of one launch, which happen in an unknown order, and their results.
type workload struct {
	typ   number.Type
	start []uint64
	// Access i applies operations[i], unless that is nil, to the cell places[i].
	operations                 []*operation
	places, operands, expected []uint64
	// isUniform is set if all accesses are alike, so that their order changes only who gets which value.
	isUniform bool

	cells, olds *suites.Buffer
}

func (w *workload) append(op *operation, place int, x, expected uint64) {
	w.operations, w.places = append(w.operations, op), append(w.places, uint64(place))
	w.operands, w.expected = append(w.operands, x), append(w.expected, expected)
}

// fullWidth draws a value in which every bit counts. Floats lie close enough for a sum to depend on both.
func fullWidth(random *rand.Rand, typ number.Type) uint64 {
	if typ.IsFloat() {
		return typ.FromFloat(math.Ldexp(1+float64(random.Float64()), random.IntN(8)-4)) | random.Uint64()&typ.SignBit()
	}
	return random.Uint64() & typ.Mask()
}

// draw gives a value for a shared cell. Floats are small whole numbers, whose sums are exact in any order.
func (w *workload) draw(random *rand.Rand) uint64 {
	if w.typ.IsFloat() {
		magnitude := 1 + random.IntN(pick(w.typ == number.Half, 4, 200))
		return w.typ.FromInt(int64(magnitude)) | random.Uint64()&w.typ.SignBit()
	}
	return fullWidth(random, w.typ)
}

// inOrder gives the cells' last values, and how often each value is returned, if the accesses happen one after another.
func (w *workload) inOrder() (last []uint64, returned map[uint64]int) {
	last, returned = slices.Clone(w.start), map[uint64]int{}
	for i, op := range w.operations {
		if op != nil {
			cell := &last[w.places[i]]
			if w.isUniform {
				returned[*cell]++
			}
			*cell = op.apply(w.typ, *cell, w.operands[i], w.expected[i])
		}
	}
	return last, returned
}

// checkCells judges the last values, as far as they can be without those that were returned.
func (w *workload) checkCells(t *suites.T) {
	last, _ := w.inOrder()
	wants := make([]suites.Want, len(last))
	for cell, value := range last {
		wants[cell] = suites.Exactly(value)
	}
	for i, op := range w.operations {
		cell := w.places[i]
		switch {
		case op == nil || op.commutes || w.isUniform:
		case op == store:
			wants[cell] = wants[cell].Or(suites.Exactly(w.operands[i]))
		default:
			wants[cell] = suites.Want{}
		}
	}
	t.Compare(suites.Lanes{Actual: w.cells, Want: wants, Where: func() string { return "the cell's last value" }})
}

// checkReturned asserts that some order of the accesses explains all that they returned.
func (w *workload) checkReturned(t *suites.T) {
	_, returned := w.inOrder()
	seen := map[uint64]int{}
	histories := make([]oracle.History, len(w.start))
	for i, op := range w.operations {
		if op != nil {
			old, history := w.olds.At(i), &histories[w.places[i]]
			history.Accesses = append(history.Accesses, oracle.Access{Item: i, Read: old, Wrote: op.apply(w.typ, old, w.operands[i], w.expected[i])})
			if w.isUniform {
				seen[old]++
			}
		}
	}
	for _, value := range slices.Sorted(maps.Keys(returned)) {
		if seen[value] != returned[value] {
			t.ExpectCount(w.olds, value, suites.Exactly(uint64(returned[value])), "the work-items get the values that the cell passes through")
		}
	}
	for cell, history := range histories {
		if history.Accesses != nil {
			history.First, history.Last = w.start[cell], w.cells.At(cell)
			problem := history.Judge(w.typ)
			t.Expect(problem == nil).To(gomega.BeTrueBecause("cell %d: %v", cell, problem))
		}
	}
}
