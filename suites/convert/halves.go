package convert

import (
	"fmt"
	"math/rand/v2"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// halfChecks test the values that OpenCL's vload_half and vstore_half give. Every device
// has these, and none may flush a half or lack its infinities. See transfers.go for their addresses.
func halfChecks(runtime string) (checks []elementwise.Check) {
	halves := facility(device.OpenCL, transferLanguages[device.OpenCL].section)
	if !halves.IsIn(runtime) {
		return nil
	}
	checks = append(checks, elementwise.Check{
		Name: "vload_half_values", Type: number.Float.String(), Facility: halves, Batch: "halves",
		Inputs: func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
			return elementwise.OneRound(elementwise.Set{Name: "exhaustive", Lanes: elementwise.Cross(elementwise.Every(number.Half))})
		},
		Overloads: func(p elementwise.Plan) []elementwise.Overload {
			return halfOverloads(p, conversion{from: number.Half, to: number.Float}, "r = vload%s_half$n(0, xs + i);")
		},
	})
	for _, from := range []number.Type{number.Float, number.Double} {
		for _, m := range allModes {
			checks = append(checks, elementwise.Check{
				Name: "vstore_half_values" + m.suffix(), Type: from.String(), Facility: halves, Uses: []number.Type{from}, Batch: "halves",
				Inputs: inputs(from, number.Half),
				Overloads: func(p elementwise.Plan) []elementwise.Overload {
					// With no mode of its own, a store rounds as float does.
					c := newConversion(p, from, number.Float, m)
					c.to, c.destination = number.Half, elementwise.Arithmetic{}
					return halfOverloads(p, c, "vstore%s_half$n"+m.suffix()+"(x, 0, rs + i);")
				},
			})
		}
	}
	return checks
}

// halfOverloads takes code with a place for the letter of the aligned functions.
func halfOverloads(p elementwise.Plan, c conversion, code string) []elementwise.Overload {
	call := c.call("")
	overload := call.At()
	add := func(width int, letter, suffix string) {
		form := call.Form(width)
		form.Name, form.Code = form.Name+suffix, fmt.Sprintf(code, letter)
		form.Operands[0].Direct, form.Results[0].Direct = c.from == number.Half, c.to == number.Half
		overload.Forms = append(overload.Forms, form)
	}
	for _, width := range p.Widths() {
		add(width, "", "")
		if width > 1 {
			add(width, "a", "-aligned")
		}
	}
	return []elementwise.Overload{overload}
}
