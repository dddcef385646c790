package oracle

import (
	"fmt"

	"github.com/conformance/conformance/internal/number"
)

// History is what became of a cell that work-items changed atomically, in an unknown order.
type History struct {
	First, Last uint64
	Accesses    []Access
}

// Access is the value that a work-item found in a cell, and the one that it left there.
type Access struct {
	Item        int
	Read, Wrote uint64
}

// Judge accepts a history if some order of its accesses leads from the first value to the last. That is
// an Euler path: each value is read as often as it is written, and can be reached from the first.
func (h History) Judge(typ number.Type) error {
	unread, successors := map[uint64]int{h.First: 1}, map[uint64][]uint64{}
	unread[h.Last]--
	for _, a := range h.Accesses {
		unread[a.Read]--
		unread[a.Wrote]++
		successors[a.Read] = append(successors[a.Read], a.Wrote)
	}
	// Counting alone would pass any value that an access leaves as it is, as a failed compare-exchange does.
	held := map[uint64]bool{}
	for queue := []uint64{h.First}; len(queue) > 0; queue = queue[1:] {
		if value := queue[0]; !held[value] {
			held[value] = true
			queue = append(queue, successors[value]...)
		}
	}
	for _, a := range h.Accesses {
		switch {
		case unread[a.Read] < 0:
			return fmt.Errorf("work-item %d read %s, which was read more often than it was written", a.Item, typ.Format(a.Read))
		case !held[a.Read]:
			return fmt.Errorf("work-item %d read %s, which the cell never held", a.Item, typ.Format(a.Read))
		}
	}
	if unread[h.Last] != 0 {
		return fmt.Errorf("no order of the work-items leaves %s", typ.Format(h.Last))
	}
	return nil
}
