package convert

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// packingTable has GLSL's functions that pack floats into the fields of a word.
var packingTable = []struct {
	name, function string
	field          number.Type
}{
	{"unorm8", "Unorm4x8", number.Uint8}, {"snorm8", "Snorm4x8", number.Int8},
	{"unorm16", "Unorm2x16", number.Uint16}, {"snorm16", "Snorm2x16", number.Int16}, {"half", "Half2x16", number.Half},
}

// packingChecks try each field of the word in a form of its own, with the others set, so that a carry or a sign that spills shows.
func packingChecks(runtime string) (checks []elementwise.Check) {
	packing := facility(device.Vulkan, "GLSL: Floating-Point Pack and Unpack Functions")
	if !packing.IsIn(runtime) {
		return nil
	}
	for _, row := range packingTable {
		bits, fields := row.field.Bits(), 4/row.field.Size()
		forms := func(from, to number.Type, want func(uint64) number.Want, code func(field int) string) func(elementwise.Plan) []elementwise.Overload {
			call := callOf("", from, to, want)
			overload := call.At()
			for field := range fields {
				form := call.Form(1)
				form.Name, form.Code = fmt.Sprint("field-", field), code(field)
				overload.Forms = append(overload.Forms, form)
			}
			return func(elementwise.Plan) []elementwise.Overload { return []elementwise.Overload{overload} }
		}
		checks = append(checks, elementwise.Check{
			Name: "pack_" + row.name, Type: "float", Facility: packing, Batch: "packing", Inputs: packedInputs(row.field),
			Overloads: forms(number.Float, number.Uint32, packed(row.field), func(field int) string {
				return fmt.Sprintf("vec%d v = vec%[1]d(-1);\nv[%d] = x;\nr = pack%s(v) >> %d & %d;", fields, field, row.function, field*bits, row.field.Mask())
			}),
		}, elementwise.Check{
			Name: "unpack_" + row.name, Type: "float", Facility: packing, Batch: "packing",
			Inputs: func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
				return elementwise.OneRound(elementwise.Set{Name: "exhaustive", Lanes: elementwise.Cross(elementwise.Every(row.field))})
			},
			Overloads: forms(number.Uint32, number.Float, unpacked(row.field), func(field int) string {
				return fmt.Sprintf("r = unpack%s(bitfieldInsert(0xBBBBBBBBu, x, %d, %d))[%d];", row.function, field*bits, bits, field)
			}),
		})
	}
	return checks
}

func packedInputs(field number.Type) func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
	if field.IsFloat() {
		return inputs(number.Float, field)
	}
	return func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		spread := elementwise.Draw(p.Count(4*randomLanes), []number.Type{number.Float}, func(typ number.Type) uint64 {
			return typ.FromFloat(float64(2.5*random.Float64()) - 1.25)
		})
		return elementwise.OneRound(elementwise.Set{Name: "edges", Lanes: elementwise.Cross(edges(number.Float, field))}, elementwise.Set{Name: "random", Lanes: spread})
	}
}

// lax is the arithmetic of the packing functions, which no float control binds.
var lax = elementwise.Arithmetic{Flushes: true, FiniteOnly: true}

func packed(field number.Type) func(uint64) number.Want {
	return func(bits uint64) number.Want {
		x := number.Float.Float(bits)
		switch {
		case math.IsNaN(x) || math.IsInf(x, 0) || field.IsFloat() && math.Abs(x) > field.Float(field.Highest()-1):
			return undefined
		case field.IsFloat():
			want := number.Exactly(field.Round(number.Real{Hi: x}, number.Downward)).Or(number.Exactly(field.Round(number.Real{Hi: x}, number.Upward)))
			if math.Abs(x) < math.Ldexp(1, field.MinExponent()) {
				return want.Or(number.Masked(0, ^field.SignBit()))
			}
			return want
		}
		highest := float64(field.Highest())
		scaled := highest * min(max(x, math.Copysign(min(1, float64(field.Lowest())), -1)), 1)
		// The product is rounded, and a half may then go either way.
		reach := 0.5 + float64(highest*0x1p-23)
		return number.Exactly(field.FromInt(int64(math.Ceil(float64(scaled) - reach)))).Or(number.Exactly(field.FromInt(int64(math.Floor(float64(scaled) + reach)))))
	}
}

func unpacked(field number.Type) func(uint64) number.Want {
	return func(bits uint64) number.Want {
		bits &= field.Mask()
		if field.IsFloat() {
			return conversion{from: field, to: number.Float, source: lax, destination: lax, inShader: true}.want(bits)
		}
		value := max(-1, field.Real(bits).Hi/float64(field.Highest()))
		if value == 0 {
			return number.Between(0, 0)
		}
		// It is a division.
		return number.Float.Within(number.Real{Hi: value}, 2.5)
	}
}
