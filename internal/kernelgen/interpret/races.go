package interpret

import kg "github.com/conformance/conformance/internal/kernelgen"

// epochs counts barriers, for each of the address spaces up to Global.
type epochs [kg.Global + 1]int32

func (e *epochs) advance(barrier *kg.Barrier) {
	if barrier.FencesLocal {
		e[kg.Local]++
	}
	if barrier.FencesGlobal {
		e[kg.Global]++
	}
}

// several stands for an id in an access that sums up those of different work-items.
const several = -1

// access says who touched a cell, and after how many barriers.
type access struct {
	happened              bool
	group, subGroup, item int16
	epoch, subGroupEpoch  int32
}

// precedes reports whether an earlier access, if there was one, is ordered before a later one.
func (a access) precedes(later access) bool {
	switch {
	case !a.happened:
		return true
	case a.group != later.group:
		return false
	case a.item == later.item || a.epoch < later.epoch:
		return true
	default:
		return a.subGroup == later.subGroup && a.subGroupEpoch < later.subGroupEpoch
	}
}

// and sums up two accesses as one, which precedes only what both of them precede.
func (a access) and(later access) access {
	if a.precedes(later) {
		return later
	}
	later.item = several
	if a.subGroup != later.subGroup {
		later.subGroup = several
	}
	if a.group != later.group {
		later.group = several
	}
	return later
}

// history is what has been done to a cell of shared memory.
type history struct {
	write, reads access
	// updates are atomics of one operation, which give the same result in any order.
	updates  access
	updateOp kg.Op
}

// visit gives a cell's history, and the access that the current work-item is about to make.
func (m *machine) visit(c cell) (*history, access) {
	if c.object.histories == nil {
		reject(Malformed, "a write to the read-only %s", c.object.variable.Name)
	}
	space, subGroup := c.object.variable.Space, m.seats[m.item].SubGroup
	return &c.object.histories[c.offset/c.object.granule], access{
		happened: true, group: int16(m.id), subGroup: int16(subGroup), item: int16(m.item),
		epoch: m.epoch[space], subGroupEpoch: m.subGroupEpochs[subGroup][space],
	}
}

func (m *machine) noteRead(c cell) {
	h, now := m.visit(c)
	c.requireOrder(now, h.write, h.updates)
	c.requireValue(h)
	h.reads = h.reads.and(now)
}

func (m *machine) noteWrite(c cell) {
	h, now := m.visit(c)
	c.requireOrder(now, h.write, h.reads, h.updates)
	*h = history{write: now}
}

func (m *machine) noteUpdate(c cell, op kg.Op) {
	h, now := m.visit(c)
	c.requireOrder(now, h.write, h.reads)
	c.requireValue(h)
	if h.updates.happened && op != h.updateOp {
		// The earlier updates must precede all that follows, as a write must.
		c.requireOrder(now, h.updates)
		h.write = h.updates
	}
	h.updates, h.updateOp = h.updates.and(now), op
}

func (c cell) requireOrder(now access, earlier ...access) {
	for _, before := range earlier {
		if !before.precedes(now) {
			reject(Race, "work-item %d of group %d, at byte %d of %s", now.item, now.group, c.offset, c.object.variable.Name)
		}
	}
}

func (c cell) requireValue(h *history) {
	if c.object.variable.Space == kg.Local && !h.write.happened {
		reject(Uninitialised, "byte %d of %s", c.offset, c.object.variable.Name)
	}
}
