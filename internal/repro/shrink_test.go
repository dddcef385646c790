package repro

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func never() bool { return false }

func TestSmallerShapesAreLegalAndAscend(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var shape device.Range
		for range 1 + random.IntN(3) {
			local := 1 + random.IntN(40)
			shape.Local, shape.Global = append(shape.Local, local), append(shape.Global, local*(1+random.IntN(3)))
		}
		legal := func(s device.Range) bool { return s.Local[0]%3 != 1 }
		smaller := smallerShapes(shape, legal)
		g.Expect(slices.IsSortedFunc(append(smaller, shape), compareShapes)).To(BeTrue())
		for _, s := range smaller {
			g.Expect(legal(s) && s.GroupItems() <= shape.GroupItems() && s.Items()%s.GroupItems() == 0).To(BeTrueBecause("%v is from %v", s, shape))
		}
	}
}

func TestOnlyTheValuesThatMatterSurvive(t *testing.T) {
	const count = 1000
	s := shrinker{best: &finding{values: make([]simplicity, count)}, spent: never}
	attempts := 0
	s.try = func(p plan) *finding {
		if attempts++; p.Values[17] != arbitrary || p.Values[900] == zero {
			return nil
		}
		return &finding{plan: p, values: p.Values}
	}
	s.shrink()
	want := slices.Repeat([]simplicity{zero}, count)
	want[17], want[900] = arbitrary, one
	g := NewWithT(t)
	g.Expect(s.best.values).To(Equal(want))
	g.Expect(attempts).To(BeNumerically("<", 50))
}

func TestAnotherFailureIsNoShrinking(t *testing.T) {
	shape := device.Range{Global: []int{16}, Local: []int{16}}
	s := shrinker{spent: never, best: &finding{
		failure: failure{Signal: "SIGSEGV"}, suspects: []string{"innocent", "guilty"},
		shape: &shapeChoice{shape, smallerShapes(shape, func(device.Range) bool { return true })},
	}}
	s.try = func(p plan) *finding {
		found := *s.best
		if found.plan = p; p.Case != "guilty" || p.Shape != nil && p.Shape.GroupItems() < 6 {
			found.Signal = "SIGABRT"
		}
		return &found
	}
	s.shrink()
	NewWithT(t).Expect(s.best.plan.Case + " " + s.best.plan.Shape.String()).To(Equal("guilty 6/6"))
}

func TestAHangOnAGPUIsNotShrunk(t *testing.T) {
	// The job has no harness, so any attempt would panic.
	job, hang := &Job{Device: &device.Info{Type: "gpu"}}, &finding{failure: failure{Kind: "timeout"}, fatal: true, suspects: []string{"a"}}
	job.MaxTime = 1 << 40
	NewWithT(t).Expect(job.shrink(t.Context(), hang)).To(BeIdenticalTo(hang))
}
