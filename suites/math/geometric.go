package math

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/internal/reference"
	"github.com/conformance/conformance/suites/internal/elementwise"
)

// geometric is a built-in that takes its operands as whole vectors.
type geometric struct {
	name, text string
	// oracle gives one answer, or one for each element.
	oracle func(c *call, x, y []float64) []answer
	// limits has the ULP for each type, as a base and an increase for each element. Dot and cross have absolute limits instead.
	limits map[number.Type][2]float64
	// widths defaults to 1 to 4.
	widths       []int
	vectorResult bool
}

type growth = map[number.Type][2]float64

var everyType = growth{number.Half: {}, number.Float: {}, number.Double: {}}

var geometricTable = []geometric{
	{name: "dot", text: "dot(x, y)", oracle: dot, limits: everyType},
	{name: "cross", text: "cross(x, y)", oracle: cross, limits: everyType, widths: []int{3, 4}, vectorResult: true},
	{name: "length", text: "length(x)", oracle: distance, limits: growth{number.Half: {0.25, 0.5}, number.Float: {2.75, 0.5}, number.Double: {5.5, 1}}},
	{name: "distance", text: "distance(x, y)", oracle: distance, limits: growth{number.Half: {0, 2}, number.Float: {2.5, 2}, number.Double: {5.5, 2}}},
	{name: "normalize", text: "normalize(x)", oracle: normalize, vectorResult: true,
		limits: growth{number.Half: {1, 1}, number.Float: {2, 1}, number.Double: {4.5, 1}}},
	{name: "fast_length", text: "fast_length(x)", oracle: withSquaresInRange(distance), limits: growth{number.Float: {8191.5, 1}}},
	{name: "fast_distance", text: "fast_distance(x, y)", oracle: withSquaresInRange(distance), limits: growth{number.Float: {8191.5, 2}}},
	{name: "fast_normalize", text: "fast_normalize(x)", oracle: withSquaresInRange(normalize), vectorResult: true, limits: growth{number.Float: {8192, 1}}},
}

func allFinite(vectors ...[]float64) bool {
	return !slices.ContainsFunc(slices.Concat(vectors...), func(element float64) bool { return !isFinite(element) })
}

// sumOfProducts has an absolute limit of so many epsilons, times the square of the greatest operand.
func (c *call) sumOfProducts(x, y []float64, epsilons float64, operands ...[]float64) answer {
	var total, greatest float64
	for i := range x {
		total = math.FMA(x[i], y[i], total)
	}
	for _, element := range slices.Concat(operands...) {
		greatest = max(greatest, math.Abs(element))
	}
	if !allFinite(operands...) || 4*greatest*greatest > c.typ.Float(c.typ.Highest()-1) {
		return answer{}
	}
	if c.embedded {
		return answer{Want: stored(c.typ, number.Real{Hi: total})}
	}
	// The specification gives float's epsilon for double too. Each step may also underflow.
	epsilon := math.Ldexp(1, -min(c.typ.FractionBits(), number.Float.FractionBits()))
	underflow := c.typ.Float(1)
	if c.Flushes {
		underflow = c.leastNormal()
	}
	return answer{Want: around(total, epsilons*math.FMA(greatest*greatest, epsilon, underflow))}
}

func dot(c *call, x, y []float64) []answer {
	return []answer{c.sumOfProducts(x, y, float64(2*len(x)-1), x, y)}
}

func cross(c *call, x, y []float64) (answers []answer) {
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		answers = append(answers, c.sumOfProducts([]float64{x[j], -x[k]}, []float64{y[k], y[j]}, 3, x, y))
	}
	return append(answers, c.eitherZero(0))[:len(x)]
}

// distance is also length, for which y is zero.
func distance(c *call, x, y []float64) []answer {
	if !allFinite(x, y) {
		return nil
	}
	differences := make([]number.Real, len(x))
	for i := range x {
		differences[i] = reference.Subtract(x[i], y[i]).Real
		if c.Flushes && differences[i].IsOrdinary() && differences[i].Binade() < c.typ.MinExponent() {
			return nil
		}
	}
	return []answer{anySignOfZero(func(c *call) answer { return c.near(reference.Norm(differences...)) })(c)}
}

func normalize(c *call, x, _ []float64) (answers []answer) {
	if slices.ContainsFunc(x, math.IsNaN) {
		return slices.Repeat([]answer{{Want: number.NaN()}}, len(x))
	}
	if !allFinite(x) {
		x = slices.Clone(x)
		for i, element := range x {
			x[i] = 0
			if math.IsInf(element, 0) {
				x[i] = math.Copysign(1, element)
			}
		}
	}
	length := reference.Hypot(x...)
	for _, element := range x {
		if element == 0 {
			answers = append(answers, c.eitherZero(0))
		} else {
			answers = append(answers, c.near(reference.Ratio(element, length)))
		}
	}
	return answers
}

// withSquaresInRange is for the fast_ functions, which square their elements without care.
func withSquaresInRange(rule func(c *call, x, y []float64) []answer) func(c *call, x, y []float64) []answer {
	return func(c *call, x, y []float64) []answer {
		for i := range x {
			magnitude := math.Abs(x[i] - y[i])
			if inRange := magnitude == 0 || 0x1p-62 < magnitude && magnitude < 0x1p62; !inRange {
				return nil
			}
		}
		return rule(c, x, y)
	}
}

func (g geometric) check(facility elementwise.Facility, typ number.Type) elementwise.Check {
	operands := slices.Repeat([]number.Type{typ}, elementwise.Arity(g.text))
	widths := g.widths
	if widths == nil {
		widths = []int{1, 2, 3, 4}
	}
	return elementwise.Check{
		Name: g.name, Type: typ.String(), Facility: facility, Uses: []number.Type{typ}, Batch: typ.String() + "-geometric",
		Inputs: geometricInputs(typ, operands),
		Overloads: func(p elementwise.Plan) (overloads []elementwise.Overload) {
			for _, width := range widths {
				form := elementwise.Call{Text: g.text, Operands: operands, Results: []number.Type{typ}}.Form(width)
				if !g.vectorResult {
					form.Results[0].Width = 1
				}
				overloads = append(overloads, elementwise.Overload{
					Forms: []elementwise.Form{form}, Lanes: form.Stride, Oracles: []elementwise.Oracle{g.judge(p, typ, width)},
				})
			}
			return overloads
		},
	}
}

func (g geometric) judge(p elementwise.Plan, typ number.Type, width int) elementwise.Oracle {
	c := newCall(p, typ)
	c.accuracy = ulps(math.FMA(g.limits[typ][1], float64(width), g.limits[typ][0]))
	if c.embedded && typ != number.Double {
		c.accuracy = ulps(unbounded)
	}
	return func(lanes []elementwise.Operands, answers []answer) {
		x, y := make([]float64, width), make([]float64, width)
		for i, lane := range lanes[:width] {
			if c.Flushes && (number.IsDenormal(typ, lane[0]) || number.IsDenormal(typ, lane[1])) {
				return
			}
			x[i], y[i] = typ.Float(lane[0]), typ.Float(lane[1])
		}
		if !c.FiniteOnly || allFinite(x, y) {
			copy(answers, g.oracle(c, x, y))
		}
	}
}

func geometricInputs(typ number.Type, operands []number.Type) func(elementwise.Plan, *rand.Rand) elementwise.Rounds {
	return func(p elementwise.Plan, random *rand.Rand) elementwise.Rounds {
		d := drawer{random, typ, operands}
		// Every vector of four special elements is there, beside a vector of ones.
		var special []elementwise.Operands
		plainest := []uint64{0, typ.FromInt(-1), typ.Highest() - 1, typ.Highest(), typ.Lowest(), typ.NaNs()[0]}
		for _, vector := range elementwise.Cross(plainest, plainest, plainest, plainest) {
			for _, element := range vector {
				special = append(special, elementwise.Operands{element, typ.FromInt(int64(len(operands) - 1))})
			}
		}
		// Whole vectors of tiny or huge elements show a square that underflows or overflows.
		scaled := func(d drawer, progress float64) [4]float64 {
			exponent := int(math.FMA(progress, float64(typ.MaxExponent())-d.leastExponent(), d.leastExponent()))
			return [4]float64{math.Ldexp(d.between(-1, 1), exponent), math.Ldexp(d.between(-1, 1), exponent)}
		}
		ordinary := func(d drawer, _ float64) [4]float64 { return [4]float64{d.between(-10, 10), d.between(-10, 10)} }
		sets := []elementwise.Set{
			{Name: "binades", Lanes: d.aimedLanes(p.Count(2*randomLanes), scaled)},
			{Name: "aimed", Lanes: d.aimedLanes(p.Count(randomLanes), ordinary)},
		}
		return elementwise.OneRound(append(sets, elementwise.Mixed(random, p.Count(randomLanes), sets...), elementwise.Set{Name: "special", Lanes: special})...)
	}
}
