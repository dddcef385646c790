package convert

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// mode is the rounding that a conversion names, if it names one.
type mode struct {
	named    bool
	rounding number.Rounding
}

var (
	namedModes = []mode{{true, number.ToNearestEven}, {true, number.TowardZero}, {true, number.Upward}, {true, number.Downward}}
	allModes   = append([]mode{{}}, namedModes...)
)

// suffix ends a test's name, and that of OpenCL's function.
func (m mode) suffix() string {
	if m.named {
		return "_" + m.rounding.String()
	}
	return ""
}

func (m mode) cudaSuffix() string { return [...]string{"_rn", "_rz", "_ru", "_rd"}[m.rounding] }

// request is a conversion that a language may or may not have.
type request struct {
	from, to  number.Type
	mode      mode
	saturates bool
}

func (r request) name() string {
	if r.saturates {
		return "_sat" + r.mode.suffix()
	}
	return r.mode.suffix()
}

// language is how a runtime converts.
type language struct {
	section string
	// function spells a conversion at a width, or gives nothing if the language lacks it.
	function func(r request, width int) string
	// cast spells the conversion of a scalar by a cast, or gives nothing if its rounding is not specified.
	cast func(to number.Type) string
	// isShader is set where a mode is a control of the whole shader, and the default is either neighbour.
	isShader bool
}

func anyCast(number.Type) string { return "($R)x" }

var languages = map[string]language{
	device.OpenCL: {
		section:  "OpenCL C: Explicit Conversions",
		function: func(r request, _ int) string { return "convert_$R" + r.name() + "(x)" },
		cast:     anyCast,
	},
	device.SYCL: {section: "SYCL 2020: Vector types; Rounding modes", function: syclFunction, cast: func(to number.Type) string {
		// Only a vec promises how it rounds to half.
		if to == number.Half {
			return ""
		}
		return anyCast(to)
	}},
	device.CUDA: {section: "CUDA Math API: Type Casting Intrinsics; Half Precision Conversion", function: cudaFunction, cast: anyCast},
	device.Vulkan: {
		section: "Vulkan: Precision and Operation of SPIR-V Instructions", function: glslConstructor, cast: func(number.Type) string { return "" }, isShader: true,
	},
}

func glslConstructor(r request, _ int) string {
	hasControl := r.to.IsFloat() && r.mode.rounding <= number.TowardZero
	if r.from == r.to || r.saturates || r.mode.named && !hasControl {
		return ""
	}
	return "$R(x)"
}

func (r request) facility(runtime string) elementwise.Facility {
	own := facility(runtime, languages[runtime].section)
	switch {
	case !languages[runtime].isShader || !r.to.IsFloat():
		return own
	case r.mode.named:
		own = own.Directing("#pragma float_controls " + r.mode.rounding.String()).Needing(fmt.Sprint(r.mode.rounding, "-fp", r.to.Bits()))
	}
	return own.Directing(keepEveryValue)
}

const keepEveryValue = "#pragma float_controls special_values denormals"

func syclFunction(r request, width int) string {
	rounding := "automatic"
	if r.mode.named {
		rounding = r.mode.rounding.String()
	}
	method := "convert<$E, sycl::rounding_mode::" + rounding + ">()"
	switch {
	case r.saturates:
		return ""
	case width == 1:
		return "sycl::vec<$X, 1>(x)." + method + "[0]"
	default:
		return "x." + method
	}
}

var cudaNames = map[number.Type]string{
	number.Int16: "short", number.Uint16: "ushort", number.Int32: "int", number.Uint32: "uint", number.Int64: "ll", number.Uint64: "ull",
	number.Half: "half", number.Float: "float", number.Double: "double",
}

// cudaIntrinsics lists, for each source, the destinations that have an intrinsic for every rounding mode.
var cudaIntrinsics = map[number.Type][]number.Type{
	number.Int16: {number.Half}, number.Uint16: {number.Half},
	number.Int32: {number.Half, number.Float}, number.Uint32: {number.Half, number.Float},
	number.Int64: number.Floats, number.Uint64: number.Floats,
	number.Half:   {number.Int16, number.Uint16, number.Int32, number.Uint32, number.Int64, number.Uint64},
	number.Float:  {number.Int32, number.Uint32, number.Int64, number.Uint64, number.Half},
	number.Double: {number.Int32, number.Uint32, number.Int64, number.Uint64, number.Float},
}

func cudaFunction(r request, _ int) string {
	if r.saturates || !r.mode.named || !slices.Contains(cudaIntrinsics[r.from], r.to) {
		return ""
	}
	return fmt.Sprintf("__%s2%s%s(x)", cudaNames[r.from], cudaNames[r.to], r.mode.cudaSuffix())
}

// conversionChecks has every pair of types, with each rounding and saturation. Between integers
// a mode changes nothing, so there the modes are sub-cases instead of tests.
func conversionChecks(runtime string) (checks []elementwise.Check) {
	for _, from := range number.All {
		for _, to := range number.All {
			modes, saturations := allModes, []bool{false, true}
			if !from.IsFloat() && !to.IsFloat() {
				modes = modes[:1]
			}
			if to.IsFloat() {
				saturations = saturations[:1]
			}
			for _, saturates := range saturations {
				for _, m := range modes {
					r := request{from, to, m, saturates}
					if languages[runtime].function(r, 1) != "" || r.cast(runtime) != "" {
						checks = append(checks, r.check(runtime))
					}
				}
			}
		}
	}
	return checks
}

func (r request) cast(runtime string) string {
	if r.mode.named || r.saturates {
		return ""
	}
	return languages[runtime].cast(r.to)
}

func (r request) check(runtime string) elementwise.Check {
	batch := "from-" + r.from.String()
	if r.from.IsFloat() && r.saturates {
		batch += "-saturated"
	}
	return elementwise.Check{
		Name: r.to.String() + r.name(), Type: r.from.String(), Uses: []number.Type{r.from, r.to}, Batch: batch,
		Facility:  r.facility(runtime),
		Inputs:    inputs(r.from, r.to),
		Overloads: func(p elementwise.Plan) []elementwise.Overload { return []elementwise.Overload{r.overload(p)} },
	}
}

func (r request) overload(p elementwise.Plan) elementwise.Overload {
	c := newConversion(p, r.from, r.to, r.mode)
	c.saturates = r.saturates
	overload := c.call("").At()
	add := func(text string, width int, name string) {
		if text != "" {
			form := c.call(text).Form(width)
			form.Name = name
			overload.Forms = append(overload.Forms, form)
		}
	}
	spell := languages[p.Target.Runtime].function
	for _, width := range p.Widths() {
		add(spell(r, width), width, elementwise.FormName(width))
	}
	add(r.cast(p.Target.Runtime), 1, "cast")
	for n := 0; !r.from.IsFloat() && !r.to.IsFloat() && n < len(namedModes); n++ {
		r.mode = namedModes[n]
		for _, width := range elementwise.Sample(p, p.Widths(), n) {
			add(spell(r, width), width, elementwise.FormName(width)+"-"+r.mode.rounding.String())
		}
	}
	return overload
}
