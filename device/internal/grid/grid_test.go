package grid

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestRangesBecomeGrids(t *testing.T) {
	g := NewWithT(t)
	grid, block, err := Of(device.Range{Global: []int{8, 6}, Local: []int{4, 2}})
	g.Expect([][3]uint32{grid, block}, err).To(Equal([][3]uint32{{2, 3, 1}, {4, 2, 1}}))
	grid, block, err = Of(device.Range{Global: []int{67, 6, 1000}})
	g.Expect([][3]uint32{grid, block}, err).To(Equal([][3]uint32{{67, 1, 100}, {1, 6, 10}}))

	for _, shape := range []device.Range{
		{},
		{Global: []int{7}, Local: []int{2}},
		{Global: []int{8}, Local: []int{0}},
		{Global: []int{8, 8}, Local: []int{8}},
		{Global: []int{1, 1, 1, 1}},
		{Global: []int{1<<32 + 1}, Local: []int{1}},
		{Global: []int{8}, Offset: []int{1}},
	} {
		_, _, err := Of(shape)
		g.Expect(err).To(HaveOccurred(), "%v", shape)
	}
}
