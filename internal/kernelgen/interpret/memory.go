package interpret

import (
	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/number"
)

// object is the memory of one variable.
type object struct {
	variable *kg.Variable
	bytes    []byte
	// stride is the distance between the copies that the work-items have of a private variable, and otherwise 0.
	stride int
	// histories has an entry for each granule of bytes, if the object is shared and can be written.
	histories []history
	granule   int
}

func newShared(v *kg.Variable, bytes []byte) *object {
	o := &object{variable: v, bytes: bytes}
	if v.Space == kg.Constant || v.ReadOnly {
		return o
	}
	o.granule = v.Type.Align()
	for _, cell := range v.Type.Elem.Cells() {
		o.granule = min(o.granule, cell.Number.Size())
	}
	o.histories = make([]history, len(bytes)/o.granule)
	return o
}

// private finds the memory of a private variable. Since no helper calls itself, one copy for each work-item is enough.
func (m *machine) private(v *kg.Variable) *object {
	o := m.objects[v.Name]
	if o == nil {
		o = &object{variable: v, stride: v.Type.Size(), bytes: make([]byte, v.Type.Size()*m.program.Shape.GroupItems())}
		m.objects[v.Name] = o
	}
	return o
}

// reference is a position in an object. End is that of the array which it is an element of, or else of the value itself.
type reference struct {
	object      *object
	offset, end int
}

func whole(o *object, offset int, t *kg.Type) reference {
	return reference{o, offset, offset + t.Size()}
}

// own is the current work-item's view of a whole variable.
func (m *machine) own(o *object) reference { return whole(o, m.item*o.stride, o.variable.Type) }

// locate finds a place that is no swizzle.
func (m *machine) locate(place *kg.Expr) reference {
	if place.Op == kg.Var {
		return m.own(m.objects[place.Name])
	}
	base := place.Args[0]
	if place.Op == kg.Field {
		outer := m.locate(base)
		return whole(outer.object, outer.offset+base.Type.Offset(place.Member), place.Type)
	}
	var at reference
	if base.Type.Kind == kg.Pointer {
		at = m.pointers[m.scalar(base)]
	} else {
		outer := m.locate(base)
		at = whole(outer.object, outer.offset, base.Type)
	}
	index, size := m.scalar(place.Args[1]), place.Type.Size()
	negative := place.Args[1].Type.Number.Less(index, 0)
	if negative || index >= uint64((at.end-at.offset)/size) {
		reject(OutOfBounds, "element %d in %s", index, at.object.variable.Name)
	}
	at.offset += int(index) * size
	return at
}

// cell is one scalar in memory.
type cell struct {
	object *object
	offset int
	number number.Type
}

// cellOf finds one of the scalars of any place.
func (m *machine) cellOf(place *kg.Expr, i int) cell {
	if place.Op == kg.Swizzle {
		return m.cellOf(place.Args[0], place.Components[i])
	}
	return m.locate(place).cell(place.Type, i)
}

func (r reference) cell(t *kg.Type, i int) cell {
	c := t.Cells()[i]
	return cell{r.object, r.offset + c.Offset, c.Number}
}

func (c cell) get() uint64 { return c.number.Load(c.object.bytes[c.offset:], 0) }

func (c cell) set(bits uint64) { c.number.Store(c.object.bytes[c.offset:], 0, bits) }

func (m *machine) load(c cell) uint64 {
	if c.object.histories != nil {
		m.noteRead(c)
	}
	return c.get()
}

func (m *machine) store(c cell, bits uint64) {
	if c.object.stride == 0 {
		m.noteWrite(c)
	}
	c.set(bits)
}

// initialise gives the current work-item's copy of a private variable its value.
func (m *machine) initialise(o *object, value *kg.Expr) {
	at := m.own(o)
	for i := range value.Type.Cells() {
		at.cell(value.Type, i).set(m.eval(value, i))
	}
}
