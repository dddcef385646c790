package integer

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// This file has the built-ins in which a lane of the result depends on other lanes.

func vectorChecks(runtime string) []elementwise.Check {
	var checks []elementwise.Check
	for _, typ := range number.All {
		if typ.IsSigned() {
			checks = append(checks, signTest("any", typ), signTest("all", typ))
		}
		checks = append(checks, shuffle("shuffle", typ, 1), shuffle("shuffle2", typ, 2), swizzle(typ))
	}
	return slices.DeleteFunc(checks, func(check elementwise.Check) bool { return !check.Facility.IsIn(runtime) })
}

func vectorCheck(name string, typ number.Type, facility elementwise.Facility) elementwise.Check {
	return elementwise.Check{Name: name, Type: typ.String(), Facility: facility, Uses: []number.Type{typ, typ.Unsigned()}, Batch: batchOf(typ)}
}

// signTest is any or all, which look at the highest bits of a vector.
func signTest(name string, typ number.Type) elementwise.Check {
	check := vectorCheck(name, typ, relational)
	check.Overloads = func(p elementwise.Plan) (overloads []elementwise.Overload) {
		for _, width := range p.Widths() {
			form := elementwise.Call{Text: name + "(x)", Operands: []number.Type{typ}, Results: []number.Type{i32}}.Form(width)
			form.Results[0].Width = 1
			overloads = append(overloads, acrossLanes(form, func(lanes []elementwise.Operands, _ int) uint64 {
				negatives := 0
				for _, lane := range lanes[:width] {
					negatives += int(lane[0] >> (typ.Bits() - 1))
				}
				if negatives == width || negatives > 0 && name == "any" {
					return 1
				}
				return 0
			}))
		}
		return overloads
	}
	check.Inputs = func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		// In each run of 16 lanes all signs are equal, except for at most one.
		lanes := make([]elementwise.Operands, p.Count(1024))
		for i := range lanes {
			run := i / 16
			negative := (run%2 == 0) != (i%16 == run/2%17)
			lanes[i][0] = random.Uint64() & typ.Highest()
			if negative {
				lanes[i][0] |= typ.SignBit()
			}
		}
		return elementwise.OneRound(elementwise.Set{Name: "one-differs", Lanes: lanes}, edgeSet([]number.Type{typ}))
	}
	return check
}

// shuffle picks lanes from one or two vectors by a mask, of which only the low bits count.
func shuffle(name string, typ number.Type, sources int) elementwise.Check {
	widths := []int{2, 4, 8, 16}
	operands := append(slices.Repeat([]number.Type{typ}, sources), typ.Unsigned())
	text := name + []string{1: "(x, y)", 2: "(x, y, z)"}[sources]
	check := vectorCheck(name, typ, clShuffles)
	check.Inputs, check.KernelPerForm = elementwise.MovableInputs(1024, operands...), true
	check.Overloads = func(elementwise.Plan) (overloads []elementwise.Overload) {
		for _, from := range widths {
			for _, to := range widths {
				form := elementwise.Call{Text: text, Operands: operands, Results: []number.Type{typ}}.Form(from)
				form.Name, form.Stride = fmt.Sprintf("v%d-to-v%d", from, to), max(from, to)
				form.Operands[sources].Width, form.Results[0].Width = to, to
				overloads = append(overloads, acrossLanes(form, func(lanes []elementwise.Operands, lane int) uint64 {
					chosen := int(lanes[lane][sources] % uint64(sources*from))
					return lanes[chosen%from][chosen/from]
				}))
			}
		}
		return overloads
	}
	return check
}

// swizzleTable has the lanes of x that each selector gives.
var swizzleTable = []struct {
	name  string
	width int
	lanes []int
	text  map[string]string
}{
	{"lo", 16, []int{0, 1, 2, 3, 4, 5, 6, 7}, map[string]string{device.OpenCL: "x.lo", device.SYCL: "x.lo()"}},
	{"hi", 8, []int{4, 5, 6, 7}, map[string]string{device.OpenCL: "x.hi", device.SYCL: "x.hi()"}},
	{"even", 3, []int{0, 2}, map[string]string{device.OpenCL: "x.even", device.SYCL: "x.even()"}},
	{"odd", 16, []int{1, 3, 5, 7, 9, 11, 13, 15}, map[string]string{device.OpenCL: "x.odd", device.SYCL: "x.odd()"}},
	{"reversed", 3, []int{2, 1, 0}, map[string]string{device.OpenCL: "x.zyx", device.SYCL: "x.swizzle<2, 1, 0>()", device.Vulkan: "x.zyx"}},
	{"repeated", 2, []int{1, 1, 0, 1}, map[string]string{device.OpenCL: "x.yyxy", device.SYCL: "x.swizzle<1, 1, 0, 1>()", device.Vulkan: "x.yyxy"}},
	{"numbered", 16, []int{15, 3, 10}, map[string]string{device.OpenCL: "x.sF3a", device.SYCL: "x.swizzle<15, 3, 10>()"}},
	{"assigned", 4, []int{3, 1, 0, 3}, map[string]string{
		device.OpenCL: "(x.zx = x.xw, x)", device.SYCL: "(x.swizzle<2, 0>() = sycl::vec<$E, 2>(x.swizzle<0, 3>()), x)",
		device.Vulkan: "(x.zx = x.xw, x)",
	}},
}

func swizzle(typ number.Type) elementwise.Check {
	check := vectorCheck("swizzle", typ, swizzles)
	check.Inputs = elementwise.MovableInputs(512, typ)
	check.Overloads = func(p elementwise.Plan) (overloads []elementwise.Overload) {
		for _, row := range swizzleTable {
			if row.text[p.Target.Runtime] == "" {
				continue
			}
			form := elementwise.Call{Text: row.text[p.Target.Runtime], Operands: []number.Type{typ}, Results: []number.Type{typ}}.Form(row.width)
			form.Name, form.Stride = row.name, max(form.Stride, len(row.lanes))
			form.Results[0].Width = len(row.lanes)
			overloads = append(overloads, acrossLanes(form, func(lanes []elementwise.Operands, lane int) uint64 {
				return lanes[row.lanes[lane]][0]
			}))
		}
		return overloads
	}
	return check
}

// acrossLanes is the overload of one form, whose oracle sees all the lanes of a work-item.
func acrossLanes(form elementwise.Form, bits func(lanes []elementwise.Operands, lane int) uint64) elementwise.Overload {
	oracle := func(lanes []elementwise.Operands, answers []elementwise.Answer) {
		for lane := range form.Results[0].Width {
			answers[lane].Want = number.Exactly(bits(lanes, lane))
		}
	}
	return elementwise.Overload{Forms: []elementwise.Form{form}, Lanes: form.Stride, Oracles: []elementwise.Oracle{oracle}}
}
