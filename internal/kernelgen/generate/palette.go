package generate

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

const (
	// hostAlignment and mostStructBytes keep arguments within the least that a device must take.
	hostAlignment   = 32
	mostStructBytes = 96
)

// palette holds the few types that one program uses, so that its values often meet others of their type.
type palette struct {
	integers, floats []*kg.Type
	vectors          []*kg.Type
	structs          []*kg.Type
	// aggregates holds the structs, and the arrays and unions.
	aggregates []*kg.Type
}

func (g *generator) choosePalette() {
	g.integers = []*kg.Type{kg.U32, kg.I32}
	if g.Has(NarrowIntegers) {
		for range 3 {
			g.integers = append(g.integers, kg.ScalarOf(oneOf(g.dice, number.Int8, number.Uint8, number.Int16, number.Uint16)))
		}
	}
	if g.Has(LongIntegers) {
		g.integers = append(g.integers, kg.ScalarOf(number.Int64), kg.ScalarOf(number.Uint64))
	}
	if g.Has(Floats) {
		g.floats = append(g.floats, kg.ScalarOf(number.Float))
	}
	if g.Has(Doubles) {
		g.floats = append(g.floats, kg.ScalarOf(number.Double))
	}
	for range when(g.Has(Vectors), 3) {
		g.vectors = append(g.vectors, kg.VectorOf(g.scalarType().Number, oneOf(g.dice, 2, 2, 3, 3, 4, 4, 4, 8, 16)))
	}
	for range when(g.Has(Structs), 2) {
		g.structs = append(g.structs, g.newStruct())
	}
	g.aggregates = slices.Clone(g.structs)
	for range when(g.Has(Arrays), 2) {
		g.aggregates = append(g.aggregates, g.newArray())
	}
	if g.Has(Unions) {
		g.aggregates = append(g.aggregates, g.newUnion())
	}
}

func (g *generator) integerType() *kg.Type { return oneOf(g.dice, g.integers...) }

func (g *generator) scalarType() *kg.Type {
	if g.Has(Floats) && g.oneIn(3) {
		return oneOf(g.dice, g.floats...)
	}
	return g.integerType()
}

func (g *generator) numericType() *kg.Type {
	if len(g.vectors) > 0 && !g.oneIn(3) {
		return oneOf(g.dice, g.vectors...)
	}
	return g.scalarType()
}

// storedType is one that a buffer or a struct can hold.
func (g *generator) storedType() *kg.Type {
	if len(g.structs) > 0 && g.oneIn(3) {
		return oneOf(g.dice, g.structs...)
	}
	if t := g.numericType(); t.Align() <= hostAlignment {
		return t
	}
	return g.scalarType()
}

// variableType is any type but a pointer.
func (g *generator) variableType() *kg.Type {
	return choose(g.dice, []choice[*kg.Type]{
		{8, g.numericType},
		{1, func() *kg.Type { return kg.Truth }},
		{when(len(g.aggregates) > 0, 6), func() *kg.Type { return oneOf(g.dice, g.aggregates...) }},
	})
}

func (g *generator) newStruct() *kg.Type {
	name, fields := g.globalName("Struct"), []*kg.Type{g.scalarType()}
	for range g.between(1, 4) {
		field := g.storedType()
		if g.Has(Arrays) && g.oneIn(3) {
			field = kg.ArrayOf(field, g.between(2, 4))
		}
		longer := append(slices.Clip(fields), field)
		if (&kg.Type{Kind: kg.Struct, Fields: longer}).Size() <= mostStructBytes {
			fields = longer
		}
	}
	return &kg.Type{Kind: kg.Struct, Name: name, Fields: fields}
}

func (g *generator) newArray() *kg.Type {
	const mostCells = 24
	elem := g.storedType()
	if g.oneIn(5) {
		elem = kg.ArrayOf(g.scalarType(), g.between(2, 3))
	}
	return kg.ArrayOf(elem, max(2, min(g.between(2, 9), mostCells/len(elem.Cells()))))
}

// newUnion views the same eight bytes as integers of different widths.
func (g *generator) newUnion() *kg.Type {
	views := []number.Type{number.Uint32, oneOf(g.dice, number.Uint8, number.Int8, number.Uint16, number.Int16), g.integerType().Number}
	union := &kg.Type{Kind: kg.Union, Name: g.globalName("Union")}
	for _, view := range views {
		field := kg.ScalarOf(view)
		if view.Size() < 8 {
			field = kg.ArrayOf(field, 8/view.Size())
		}
		union.Fields = slices.Insert(union.Fields, g.below(len(union.Fields)+1), field)
	}
	return union
}

func (g *generator) data(t *kg.Type) []uint64 {
	cells := make([]uint64, len(t.Cells()))
	for i, cell := range t.Cells() {
		cells[i] = g.number(cell.Number)
	}
	return cells
}

// number draws a value: a small one, one at an edge of its type or of a narrower one, or any.
func (g *generator) number(t number.Type) uint64 {
	if t.IsFloat() {
		magnitude := t.FromInt(int64(g.bits() >> g.between(64-floatBits, 64)))
		return magnitude | t.SignBit()*uint64(g.below(2))
	}
	switch g.below(4) {
	case 0:
		return uint64(g.below(10))
	case 1:
		edge := uint64(1) << oneOf(g.dice, 7, 8, 15, 16, 31, 32, t.Bits()-1, t.Bits())
		return (edge + uint64(g.below(3)) - 1) & t.Mask()
	default:
		return g.bits() & t.Mask()
	}
}

func isVector(t *kg.Type) bool { return t.Kind == kg.Vector }

func isScalar(t *kg.Type) bool { return t.Kind == kg.Scalar }

func isIntegerScalar(t *kg.Type) bool { return isScalar(t) && t.IsInteger() }

func isAssignable(t *kg.Type) bool { return t.Kind != kg.Array }
