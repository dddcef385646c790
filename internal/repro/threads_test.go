package repro

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestOnlyLaunchesThatOverlappedShareACrowd(t *testing.T) {
	p, calls := &program{Device: &device.Info{Runtime: device.OpenCL}}, map[callID]*call{}
	for i, process := range []int{1, 1, 1, 2} {
		c := &call{ID: callID{process, i}, Launches: make([]launch, 1)}
		c.joinCrowd(calls)
		if i == 0 {
			c.Outcome = &outcome{}
		}
		calls[c.ID], p.Steps = c, append(p.Steps, &step{call: c})
	}
	g := NewWithT(t)
	g.Expect(p.Crowd(p.Steps[0])).To(BeEmpty(), "it returned before the others began")
	g.Expect(p.Crowd(p.Steps[2])).To(Equal(p.Steps[1:3]))
	g.Expect(p.Crowd(p.Steps[3])).To(BeEmpty(), "it is of another process")
}
