package elementwise

import (
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

var sum = Call{
	Text: "add$n(x, y)", Operands: []number.Type{number.Int32, number.Int32}, Results: []number.Type{number.Int32},
	Oracles: []func(Operands) Answer{func(in Operands) Answer { return Answer{Want: number.Exactly(in[0] + in[1])} }},
}

func TestArityCountsOnlyOperands(t *testing.T) {
	for text, arity := range map[string]int{"exp(x)": 1, "x.zyx": 1, "hypot(x, y)": 2, "z ? y : x": 3, "f(x, y, z, w)": 4} {
		NewWithT(t).Expect(Arity(text)).To(Equal(arity), text)
	}
}

func TestEachLanguageGetsItsOwnSpelling(t *testing.T) {
	g := NewWithT(t)
	g.Expect(expand(device.OpenCL, sum.Form(3))).To(Equal("r = add3(x, y);"))
	cast := Call{Text: "abs(($R)x.lo())", Operands: sum.Operands, Results: sum.Results}
	g.Expect(expand(device.SYCL, cast.Form(2))).To(Equal("r = sycl::abs((sycl::vec<std::int32_t, 2>)x.lo());"))
}

func TestScanFindsAWrongLaneButIgnoresPadding(t *testing.T) {
	g := NewWithT(t)
	overload := sum.WithScalars("y", 3)
	lanes := []Operands{{1, 10}, {2, 20}, {3, 30}, {4, 40}, {5, 50}, {6, 60}, {7, 70}, {8, 80}}
	scan := func(results ...uint64) finding {
		o := outcome{trial: newTrial(&overload, lanes), form: overload.Forms[0], results: []*suites.Buffer{suites.InOut(number.Int32, results)}}
		return o.scan(0, len(lanes))
	}
	g.Expect(scan(11, 12, 13, 0, 55, 56, 57, 0).wrong).To(BeFalse())
	g.Expect(scan(11, 12, 13, 0, 55, 66, 77, 0)).To(Equal(finding{lane: 5, wrong: true}))
}

func TestASweepHasEveryValueOnce(t *testing.T) {
	g := NewWithT(t)
	tests := Sweep("math", &device.Info{Runtime: device.OpenCL}, Check{Name: "sin", Type: "float"})
	g.Expect(tests).To(HaveLen(1024))
	last := tests[1023].Data.(*job)
	next := uint64(1023 << 22)
	for sets := range last.Inputs(last.plan, nil) {
		for _, lane := range sets[0].Lanes {
			if lane[0] != next {
				t.Fatalf("%#x follows %#x", lane[0], next-1)
			}
			next++
		}
	}
	g.Expect(next).To(Equal(uint64(1 << 32)))
}

func TestARoundThatNeedsTooManyWorkGroupsIsDividedWithoutLoss(t *testing.T) {
	g := NewWithT(t)
	overload := sum.WithScalars("y", 3)
	sets := []Set{{Name: "few", Lanes: make([]Operands, 5)}, {Name: "many", Lanes: Cross(Every(number.Uint16), []uint64{1, 2})}}
	partsOn := func(runtime string) [][]Set {
		j := job{plan: Plan{Target: &device.Info{Runtime: runtime}}}
		return j.launchable(&overload, sets)
	}
	g.Expect(partsOn(device.OpenCL)).To(HaveLen(1))

	joined := map[string][]Operands{}
	for _, part := range partsOn(device.Vulkan) {
		g.Expect(part).To(HaveLen(1))
		g.Expect(len(part[0].Lanes)).To(BeNumerically("<=", 65535))
		g.Expect(len(joined[part[0].Name])%overload.groupLanes()).To(BeZero(), "a part starts inside a work-group")
		joined[part[0].Name] = append(joined[part[0].Name], part[0].Lanes...)
	}
	for _, set := range sets {
		g.Expect(slices.Equal(joined[set.Name], set.Lanes)).To(BeTrue(), set.Name)
	}
}
