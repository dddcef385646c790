package repro

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestOnlyLaunchesThatOverlappedRunTogether(t *testing.T) {
	p, calls := &program{Language: &device.Reproducer{HasThreads: true}}, map[callID]*call{}
	for i, process := range []int{1, 1, 1, 2} {
		c := &call{ID: callID{process, i}, Launches: make([]launch, 1)}
		c.joinOverlap(calls)
		if i == 0 {
			c.Outcome = &outcome{}
		}
		calls[c.ID], p.Steps = c, append(p.Steps, &step{call: c})
	}
	g := NewWithT(t)
	g.Expect(p.Overlapping(p.Steps[0])).To(BeEmpty(), "it returned before the others began")
	g.Expect(p.Overlapping(p.Steps[2])).To(Equal(p.Steps[1:3]))
	g.Expect(p.Overlapping(p.Steps[3])).To(BeEmpty(), "it is of another process")
}
