package capability

import (
	"fmt"

	"github.com/conformance/conformance/suites"
)

// history is what became of a cell that work-items changed atomically, in an unknown order.
type history struct {
	first, last uint64
	accesses    []access
}

// access is the value that a work-item found in a cell, and the one that it left there.
type access struct {
	item        int
	read, wrote uint64
}

// judge accepts a history if some order of its accesses leads from the first value to the last. That is
// an Euler path: each value is read as often as it is written, and can be reached from the first.
func (h history) judge(typ suites.Type) error {
	unread, successors := map[uint64]int{h.first: 1}, map[uint64][]uint64{}
	unread[h.last]--
	for _, a := range h.accesses {
		unread[a.read]--
		unread[a.wrote]++
		successors[a.read] = append(successors[a.read], a.wrote)
	}
	// Counting alone would pass any value that an access leaves as it is, as a failed compare-exchange does.
	held := map[uint64]bool{}
	for queue := []uint64{h.first}; len(queue) > 0; queue = queue[1:] {
		if value := queue[0]; !held[value] {
			held[value], queue = true, append(queue, successors[value]...)
		}
	}
	for _, a := range h.accesses {
		switch {
		case unread[a.read] < 0:
			return fmt.Errorf("work-item %d read %s, which was read more often than it was written", a.item, typ.Format(a.read))
		case !held[a.read]:
			return fmt.Errorf("work-item %d read %s, which the cell never held", a.item, typ.Format(a.read))
		}
	}
	if unread[h.last] != 0 {
		return fmt.Errorf("no order of the work-items leaves %s", typ.Format(h.last))
	}
	return nil
}
