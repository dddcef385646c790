package cooperative

import (
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// matrixLanguage is how a runtime multiplies matrices.
type matrixLanguage struct {
	spec     string
	requires []string
	// types spells the elements that are no ordinary type of the language, and extensions has what each needs.
	types, extensions map[string]string
	// lacks holds the elements that the language's compiler refuses.
	lacks []string
}

var matrixLanguages = map[string]matrixLanguage{
	device.CUDA: {spec: cudaGuide + "Warp Matrix Functions", types: map[string]string{"bfloat16": "__nv_bfloat16", "tf32": "precision::tf32"}},
	device.Vulkan: {
		spec: "Vulkan, Cooperative Matrices", requires: []string{"vk-cooperativeMatrix", "vk-vulkanMemoryModel", "vk-computeFullSubgroups"},
		types:      map[string]string{"bfloat16": "bfloat16_t", "e4m3": "floate4m3_t", "e5m2": "floate5m2_t"},
		extensions: map[string]string{"bfloat16": "GL_EXT_bfloat16", "e4m3": "GL_EXT_float_e4m3", "e5m2": "GL_EXT_float_e5m2"},
		lacks:      []string{"int64", "uint64", "double"},
	},
}

// element is the type of a matrix's numbers.
type element struct {
	// held is the type in memory.
	held    suites.Type
	isFloat bool
	encode  func(whole int64) uint64
}

func elementNamed(name string) element {
	asHalf := number.Half.FromInt
	switch name {
	case "bfloat16":
		return element{suites.Uint16, true, number.BFloat16.FromInt}
	case "tf32":
		return element{suites.Float, true, suites.Float.FromInt}
	case "e5m2":
		return element{suites.Uint8, true, func(whole int64) uint64 { return asHalf(whole) >> 8 }}
	case "e4m3":
		// Its exponent is biased by 8 less than half's.
		return element{suites.Uint8, true, func(whole int64) uint64 { return asHalf(whole)>>8&0x80 | max(asHalf(whole)&0x7FFF>>7, 64) - 64 }}
	}
	typ, _ := number.Named(name)
	return element{typ, typ.IsFloat(), typ.FromInt}
}

// matrixForm is a way to use a multiplication, and a sub-case. A, B, C and D are each row or column, the order in memory.
type matrixForm struct {
	Name, A, B, C, D string
	// Rounds is the number of times that the product is added. Doubles then doubles each element by itself.
	Rounds  int
	Doubles bool
}

var matrixForms = []matrixForm{
	{"rows", "row", "row", "row", "row", 1, false},
	{"columns", "column", "column", "column", "column", 1, false},
	{"transposing", "row", "column", "row", "column", 1, false},
	{"accumulating", "column", "row", "column", "row", 3, false},
	{"elements", "row", "row", "row", "row", 1, true},
}

// multiplication is what the templates named matrix render. Each sub-group has a Slab of elements in each
// buffer, in which rows or columns lie Stride apart.
type multiplication struct {
	device.Matrix
	Name, Left, Right, Sum string
	LeftBytes, RightBytes  int
	Stride, Slab           int
	Extensions             []string
	Forms                  []matrixForm
}

func matrixTests(target *device.Info) (tests []*suites.Test) {
	language := matrixLanguages[target.Runtime]
	batch := &suites.Batch{Name: "matrix", Source: func(tests []*suites.Test) device.Source {
		var all []multiplication
		for _, test := range tests {
			all = append(all, test.Data.(multiplication))
		}
		return templates.Source(target.Runtime, "matrix", all)
	}}
	for _, listed := range target.Matrices() {
		// Neither language can spell another result than its accumulator, and the oracle sums in ordinary types.
		sum, isOrdinary := number.Named(listed.C)
		isLacking := slices.ContainsFunc(language.lacks, func(name string) bool { return name == listed.A || name == listed.B || name == listed.C })
		if listed.C != listed.Result || !isOrdinary || isLacking {
			continue
		}
		m := language.describe(target.Runtime, listed)
		tests = append(tests, &suites.Test{
			ID: "cooperative/matrix/" + m.Shape() + "/" + m.Types(), Spec: language.spec, Params: map[string]string{"op": "matrix", "type": m.A},
			Requires: slices.Concat([]string{m.Feature()}, language.requires, sum.Requires()),
			Batch:    batch, Cost: 200 * time.Millisecond, Data: m, Body: m.check,
		})
	}
	return tests
}

func (l matrixLanguage) describe(runtime string, listed device.Matrix) multiplication {
	// This keeps every row aligned, with some padding.
	const unit = 32
	m := multiplication{Matrix: listed, Name: strings.ReplaceAll(listed.Feature(), "-", "_"), Forms: matrixForms}
	spell := func(name string) string {
		if extension := l.extensions[name]; extension != "" {
			m.Extensions = append(m.Extensions, extension)
		}
		return cmp.Or(l.types[name], runtimes.Spell(runtime, elementNamed(name).held))
	}
	m.Left, m.Right, m.Sum = spell(m.A), spell(m.B), spell(m.C)
	m.LeftBytes, m.RightBytes = elementNamed(m.A).held.Size(), elementNamed(m.B).held.Size()
	m.Stride = (max(m.M, m.N, m.K)/unit + 1) * unit
	m.Slab = m.Stride * max(m.M, m.N, m.K)
	return m
}

// The launch has two work-groups of two sub-groups.
const matrixProblems = 4

func (m multiplication) check(t *suites.T) {
	lanes := int(t.Ask(device.Query{Name: device.SubGroupSize, Kernel: m.Name}))
	shape := device.Range{Global: []int{matrixProblems * lanes}, Local: []int{2 * lanes}}
	for code, form := range m.Forms {
		t.Case(form.Name+"/small", func() { m.multiply(t, shape, code, false) })
		// Neither API says how precisely floats are summed, so only integers have extremes to try.
		if !elementNamed(m.C).isFloat && !form.Doubles {
			t.Case(form.Name+"/extreme", func() { m.multiply(t, shape, code, true) })
		}
	}
}

// draw gives a whole number. Small ones keep every sum exact, in any type and order.
func (e element) draw(random *rand.Rand, extreme, isSum bool) int64 {
	switch {
	case extreme && isSum:
		// These lie near the ends of the range.
		edge := []uint64{e.held.Lowest() + random.Uint64N(100), e.held.Highest() - random.Uint64N(100)}[random.IntN(2)]
		return valueOf(e.held, edge)
	case extreme:
		return valueOf(e.held, random.Uint64()&e.held.Mask()) >> (e.held.Bits() - 8)
	case e.isFloat || e.held.IsSigned():
		return random.Int64N(5) - 2
	default:
		return random.Int64N(4)
	}
}

func valueOf(typ suites.Type, bits uint64) int64 {
	if typ.IsSigned() {
		return typ.Int(bits)
	}
	return int64(bits)
}

func (m multiplication) index(problem, row, column int, order string) int {
	if order == "column" {
		row, column = column, row
	}
	return problem*m.Slab + row*m.Stride + column
}

func (m multiplication) multiply(t *suites.T, shape device.Range, code int, extreme bool) {
	form, sum := m.Forms[code], elementNamed(m.C)
	var values [3][]int64
	var buffers []*suites.Buffer
	// The padding is filled too, so that a wrong stride shows.
	for i, name := range []string{m.A, m.B, m.C} {
		e, random, bits := elementNamed(name), t.Rand(fmt.Sprint("operand", i)), make([]uint64, matrixProblems*m.Slab)
		for at := range bits {
			values[i] = append(values[i], e.draw(random, extreme, i == 2))
			bits[at] = e.encode(values[i][at])
		}
		buffers = append(buffers, suites.In(e.held, bits))
	}
	out := suites.Out(sum.held, matrixProblems*m.Slab)
	t.Run(m.Name, shape, append(buffers, out, suites.Scalar(suites.Uint32, uint64(code)))...)

	wants := slices.Repeat([]suites.Want{suites.Exactly(suites.Poison(sum.held))}, out.Len())
	for cell := range matrixProblems * m.M * m.N {
		problem, row, column := cell/(m.M*m.N), cell/m.N%m.M, cell%m.N
		var product int64
		for k := range m.K {
			product += values[0][m.index(problem, row, k, form.A)] * values[1][m.index(problem, k, column, form.B)]
		}
		wants[m.index(problem, row, column, form.D)] = m.want(form, product, values[2][m.index(problem, row, column, form.C)])
	}
	t.Compare(suites.Lanes{Actual: out, Want: wants, Where: func() string { return fmt.Sprintf("in %s order, with a stride of %d", form.D, m.Stride) }})
}

// want is one element of the result. Integers wrap, unless they saturate.
func (m multiplication) want(form matrixForm, product, start int64) suites.Want {
	typ := elementNamed(m.C).held
	bounded := func(value *big.Int) *big.Int {
		lowest, highest := big.NewInt(valueOf(typ, typ.Lowest())), new(big.Int).SetUint64(typ.Highest())
		return slices.MaxFunc([]*big.Int{lowest, slices.MinFunc([]*big.Int{value, highest}, (*big.Int).Cmp)}, (*big.Int).Cmp)
	}
	total, term := big.NewInt(start), big.NewInt(product)
	if !typ.IsFloat() && !typ.IsSigned() {
		total.SetUint64(uint64(start))
	}
	if m.Saturates && bounded(term).Cmp(term) != 0 {
		return suites.Want{}
	}
	for range form.Rounds {
		if total.Add(total, term); m.Saturates {
			total = bounded(total)
		}
	}
	if form.Doubles {
		total.Add(total, total)
	}
	if typ.IsFloat() {
		return suites.Between(float64(total.Int64()), float64(total.Int64()))
	}
	return suites.Exactly(total.And(total, new(big.Int).SetUint64(typ.Mask())).Uint64())
}
