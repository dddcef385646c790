package reduce

import (
	"slices"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// fewerLaunches keeps the data of one launch.
func fewerLaunches(p *kg.Program) (edits []edit) {
	if p.Launches == 1 {
		return nil
	}
	for launch := range p.Launches {
		edits = append(edits, func() {
			p.Launches = 1
			for _, v := range p.Globals {
				if v.Data != nil {
					v.Data = [][]uint64{v.Data[launch%len(v.Data)]}
				}
			}
		})
	}
	return edits
}

// smallerShapes tries a line of few work-items, and then fewer groups.
func smallerShapes(p *kg.Program) (edits []edit) {
	offer := func(shape kg.Shape) {
		if shape.Items() < p.Shape.Items() || shape.Items() == p.Shape.Items() && len(shape.Local) < len(p.Shape.Local) {
			edits = append(edits, func() { p.Shape = shape })
		}
	}
	for _, size := range []int{2, 4, 8, kg.SubGroupMultiple, p.Shape.GroupItems()} {
		offer(kg.Shape{Local: []int{size}, Groups: []int{1}})
	}
	offer(kg.Shape{Local: p.Shape.Local, Groups: slices.Repeat([]int{1}, len(p.Shape.Local))})
	offer(kg.Shape{Local: []int{2}, Groups: []int{2}})
	return edits
}

// plainerProgram drops qualifiers and options, simplifies the data, and cuts the buffers to what is used.
func plainerProgram(p *kg.Program) (edits []edit) {
	offer := func(e edit) { edits = append(edits, e) }
	offer(func() { p.Unoptimised = false })
	offer(func() { p.SubGroupSize = 0 })
	offer(func() {
		for _, v := range p.Globals {
			v.Restrict = false
		}
		p.EachStmt(func(s kg.Stmt) {
			if v := s.Parts().Declares; v != nil {
				v.Volatile = false
			}
		})
	})
	for _, f := range p.Functions {
		offer(func() { f.Inlining = kg.MayInline })
	}
	offer(func() {
		for _, v := range p.Globals {
			shorten(p, v)
		}
	})
	for _, v := range p.Globals {
		offer(func() { shorten(p, v) })
		offer(func() {
			for _, cells := range v.Data {
				clear(cells)
			}
		})
	}
	return edits
}

// shorten leaves an array of the kernel's with one element for each work-item.
func shorten(p *kg.Program, v *kg.Variable) {
	if v.Space == kg.Private || v.Type.Len <= p.Shape.Items() {
		return
	}
	v.Type = kg.ArrayOf(v.Type.Elem, p.Shape.Items())
	for launch, cells := range v.Data {
		v.Data[launch] = cells[:len(v.Type.Cells())]
	}
	p.EachExpr(func(e *kg.Expr) {
		if e.Name == v.Name {
			e.Type = v.Type
		}
	})
}
