package capability

import (
	"fmt"
	"math"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// operation is a row of floating-point arithmetic on the operands x, y and z.
type operation struct {
	name, text string
	// value is exact, or rounded so that rounding it again to half or float gives the correct result.
	value func(x, y, z float64) float64
	// These are the errors that OpenCL allows in half and in float. Double is always rounded correctly.
	halfULPs, floatULPs float64
	// embeddedULPs takes the place of floatULPs in the embedded profile.
	embeddedULPs float64
	// predicate marks a result of 0 or 1, and eitherZero one whose zero may have either sign.
	predicate, eitherZero bool
}

var operations = []operation{
	{name: "add", text: "x + y", value: func(x, y, _ float64) float64 { return x + y }},
	{name: "subtract", text: "x - y", value: func(x, y, _ float64) float64 { return x - y }},
	{name: "multiply", text: "x * y", value: func(x, y, _ float64) float64 { return x * y }},
	{name: "divide", text: "x / y", value: func(x, y, _ float64) float64 { return x / y }, halfULPs: 1, floatULPs: 2.5, embeddedULPs: 3},
	{name: "fma", text: "MATH(fma)(x, y, z)", value: math.FMA},
	{name: "sqrt", text: "MATH(sqrt)(x)", value: unary(math.Sqrt), halfULPs: 1.5, floatULPs: 3, embeddedULPs: 4},
	{name: "negate", text: "-x", value: func(x, _, _ float64) float64 { return -x }},
	{name: "floor", text: "MATH(floor)(x)", value: unary(math.Floor)},
	{name: "ceil", text: "MATH(ceil)(x)", value: unary(math.Ceil)},
	{name: "trunc", text: "MATH(trunc)(x)", value: unary(math.Trunc)},
	{name: "rint", text: "MATH(rint)(x)", value: unary(math.RoundToEven)},
	{name: "fmin", text: "MATH(fmin)(x, y)", value: fmin, eitherZero: true},
	{name: "less", text: "x < y", value: func(x, y, _ float64) float64 { return pick(x < y, 1.0, 0) }, predicate: true},
	{name: "equal", text: "x == y", value: func(x, y, _ float64) float64 { return pick(x == y, 1.0, 0) }, predicate: true},
}

// conversion stands for a change of type.
var conversion = operation{name: "convert", text: "CONVERT(Out, x)", value: func(x, _, _ float64) float64 { return x }}

func unary(f func(float64) float64) func(x, _, _ float64) float64 {
	return func(x, _, _ float64) float64 { return f(x) }
}

func fmin(x, y, _ float64) float64 {
	if math.IsNaN(x) || y < x {
		return y
	}
	return x
}

// computation is an operation at its types.
type computation struct {
	operation
	in, out suites.Type
	kernel  string
	code    int
}

var arithmeticSpec = byRuntime{
	clLanguage + "Relative Error as ULPs",
	cudaGuide + "Floating-Point Standard; CUDA Math API, Half Precision Intrinsics",
	sycl2020 + "Optional kernel features; Math functions",
}

func (c *catalogue) addArithmetic() {
	for _, typ := range number.Floats {
		shared := kernel{Template: "arithmetic", Name: "arithmetic_" + typ.String(), Params: map[string]any{"Half": typ == suites.Half}}
		var all []computation
		add := func(name string, op operation, in, out suites.Type) {
			job := computation{op, in, out, shared.Name, len(all)}
			all = append(all, job)
			c.add(suites.Test{
				ID: "arithmetic/" + name + "/" + typ.String(), Batch: c.compute,
				Params:   map[string]string{"op": name, "type": typ.String()},
				Requires: slices.Concat(in.Requires(), out.Requires()),
				Body:     job.checkOrdinary,
			}, arithmeticSpec, c.withRows(shared, job))
		}
		for _, op := range operations {
			if op.predicate {
				add(op.name, op, typ, suites.Int32)
			} else {
				add(op.name, op, typ, typ)
			}
		}
		plain := slices.Clone(all)
		for _, other := range number.All {
			if other != typ && (other.IsFloat() || other.Size() >= 4) {
				add("from_"+other.String(), conversion, other, typ)
			}
			if !other.IsFloat() && other.Size() >= 4 {
				add("to_"+other.String(), conversion, typ, other)
			}
		}
		c.add(suites.Test{
			ID: "arithmetic/denormals/" + typ.String(), Batch: c.compute,
			Params:   map[string]string{"op": "denormals", "type": typ.String()},
			Requires: append(typ.Requires(), fmt.Sprint("denorm-fp", typ.Bits())),
			Body: func(t *suites.T) {
				needNearestRounding(t, typ)
				for _, job := range plain {
					t.Case(job.name, func() { job.check(t, tinyOperands(t.Rand("operands"), typ), true) })
				}
			},
		}, arithmeticSpec, c.withRows(shared, plain...))
	}
}

func (c *catalogue) withRows(k kernel, jobs ...computation) kernel {
	for _, job := range jobs {
		k.Rows = append(k.Rows, row{job.code, job.text, runtimes.Spell(c.target.Runtime, job.in), runtimes.Spell(c.target.Runtime, job.out)})
	}
	return k
}

// needNearestRounding leaves out the OpenCL devices that may round half or float to zero, or have no infinity.
func needNearestRounding(t *suites.T, types ...suites.Type) {
	const infinitiesAndNearest = 1<<1 | 1<<2
	for _, typ := range types {
		query := map[suites.Type]string{suites.Half: "CL_DEVICE_HALF_FP_CONFIG", suites.Float: "CL_DEVICE_SINGLE_FP_CONFIG"}[typ]
		if query != "" && t.Info.Runtime == device.OpenCL {
			config := t.Ask(device.Query{Name: query})
			t.Precondition("round-to-nearest", config&infinitiesAndNearest == infinitiesAndNearest, fmt.Sprintf("%s is %#x", query, config))
		}
	}
}

func (job computation) checkOrdinary(t *suites.T) {
	needNearestRounding(t, job.in, job.out)
	t.Case("special", func() { job.check(t, specialOperands(job.in), false) })
	t.Case("random", func() { job.check(t, randomOperands(t.Rand("operands"), job.in), false) })
	t.Case("rounding", func() { job.check(t, roundingOperands(t.Rand("operands"), job.in, job.out), false) })
}

func (job computation) check(t *suites.T, in operands, denormals bool) {
	for _, column := range in {
		t.Simplify(job.in, column)
	}
	wants := make([]suites.Want, len(in[0]))
	for i := range wants {
		if job.name == conversion.name && !job.out.IsFloat() && !fitsInteger(job.in.Float(in[0][i]), job.out) {
			in[0][i] = 0
		}
		wants[i] = job.want([3]uint64{in[0][i], in[1][i], in[2][i]}, t.Info, denormals)
	}
	x, out := suites.In(job.in, in[0]), suites.Out(job.out, len(wants))
	group := modestGroup(t, job.kernel)
	shape := line((len(wants)+group-1)/group*group, group)
	t.Run(job.kernel, shape, x, suites.In(job.in, in[1]), suites.In(job.in, in[2]), out, word(len(wants)), word(job.code))
	// The first wrong lane is found here, so that the failure can show its other operands.
	for i := range wants {
		if !wants[i].Accepts(job.out, out.At(i)) {
			t.Compare(suites.Lanes{Actual: out, Want: wants, Input: x, Where: func() string {
				return fmt.Sprintf("%s with y = %s and z = %s", job.text, job.in.Format(in[1][i]), job.in.Format(in[2][i]))
			}})
		}
	}
	t.Compare(suites.Lanes{Actual: out, Want: wants})
}

// fitsInteger reports whether converting is defined. An unsigned type gets no negative fractions, to be safe.
func fitsInteger(value float64, typ suites.Type) bool {
	if typ.IsSigned() {
		return math.Abs(value) < math.Ldexp(1, typ.Bits()-1)
	}
	return value >= 0 && value < math.Ldexp(1, typ.Bits())
}

// want leaves a lane open if a denormal is involved and denormals is not set.
func (job computation) want(bits [3]uint64, target *device.Info, denormals bool) suites.Want {
	if !job.in.IsFloat() {
		return suites.Exactly(job.out.Round(job.in.Real(bits[0]), number.ToNearestEven))
	}
	x, y, z := job.in.Float(bits[0]), job.in.Float(bits[1]), job.in.Float(bits[2])
	value := job.value(x, y, z)
	exact := number.Real{Hi: value}
	if job.name == "fma" && job.out != suites.Double && isOrdinary(value) {
		exact = number.Sum(float64(x*y), z)
	}
	if !denormals && (isTiny(x, job.in) || isTiny(y, job.in) || isTiny(z, job.in) || job.out.IsFloat() && isTiny(value, job.out)) {
		return suites.Want{}
	}
	ulps := job.allowedULPs(target)
	switch {
	case job.out.IsSigned():
		return suites.Exactly(job.out.FromInt(int64(value)))
	case !job.out.IsFloat():
		return suites.Exactly(uint64(value))
	case math.IsNaN(value):
		return number.NaN()
	case value == 0 && job.eitherZero:
		return suites.Between(0, 0)
	case ulps > 0 && isOrdinary(value):
		return job.out.Within(exact, ulps)
	default:
		return suites.Exactly(job.out.Round(exact, number.ToNearestEven))
	}
}

// allowedULPs is 0 where the result must be rounded correctly, as all of these are on CUDA.
func (job computation) allowedULPs(target *device.Info) float64 {
	switch {
	case target.Runtime == device.CUDA:
		return 0
	case job.out == suites.Half:
		return job.halfULPs
	case job.out != suites.Float:
		return 0
	case target.Has("embedded-profile"):
		return job.embeddedULPs
	default:
		return job.floatULPs
	}
}

func isOrdinary(value float64) bool { return value != 0 && !math.IsInf(value, 0) && !math.IsNaN(value) }

func leastNormal(typ suites.Type) float64 { return typ.Float(1 << typ.FractionBits()) }

func isTiny(value float64, typ suites.Type) bool {
	return value != 0 && math.Abs(value) < leastNormal(typ)
}
