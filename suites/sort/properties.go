package sort

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/ordering"
	"github.com/conformance/conformance/suites"
)

// property is one test of a kernel.
type property struct {
	name     string
	requires []string
	check    func(*suites.T, variant)
}

// propertiesOf lists the tests of a kernel. The slow ones go to the first kernel of each sorter that can take them.
func propertiesOf(v variant, taken map[string]bool) []property {
	s := v.sorter
	first := func(name string) bool {
		isFirst := !taken[s.name+name]
		taken[s.name+name] = true
		return isFirst
	}
	list := []property{{name: "keys", check: checkKeys}}
	if s.radix && !v.key.IsFloat() {
		list = append(list, property{name: "mask", check: checkMasks})
	}
	if s.ranged {
		list = append(list, property{name: "empty", check: func(t *suites.T, v variant) { newJob(t, v, v.shapes()[0]).sort(0) }})
	}
	if v.size > 0 && s.library().partialSubGroups {
		list = append(list, property{name: "partial", check: checkPartial})
	}
	// The rest choose the size of the work-group.
	if v.size > 0 || v.block[0] > 0 {
		return list
	}
	if s.library().limitOfEveryKernel || v.key.Size() == 8 && first("limit") {
		list = append(list, property{name: "limit", check: checkLimit})
	}
	if s.ranged && first("empty") {
		// Dividing -1 keys among such a group gives each work-item a share that would hang a GPU.
		list = append(list, property{"empty_odd_group", []string{"cpu"}, func(t *suites.T, v variant) { newJob(t, v, v.shapes()[1]).sort(0) }})
	}
	return list
}

// shapes lists ordinary work-groups. The first is a power of two where the kernel allows.
func (v variant) shapes() [][]int {
	switch {
	case v.block[0] > 0:
		return [][]int{v.block[:]}
	case v.sorter.library().calling == withStaticScratch:
		return [][]int{{96}}
	case v.sorter.library().calling == withLocalArrays && v.size > 0:
		return [][]int{{2 * v.size}}
	case v.sorter.library().calling == withLocalArrays:
		// Some drivers compile a kernel again for each shape.
		return [][]int{{16}, {3, 1, 3}}
	case v.size > 0:
		return [][]int{{v.size}, {3 * v.size}}
	default:
		return [][]int{{64}, {37}, {1}, {2}, {5, 3}, {4, 3, 2}, {256}}
	}
}

// lengths lists the numbers of keys for a group of lanes work-items, the longest last.
func (v variant) lengths(lanes int) []int {
	tile := lanes * v.items
	if !v.sorter.ranged {
		return []int{tile}
	}
	lengths := []int{1, 2, 3, tile/2 + 1, tile - 1, tile}
	switch {
	case v.sorter.library().calling == askingForScratch:
		lengths = append(lengths, tile+1, 2*tile, 7*tile+5)
	case v.sorter.library().calling == withLocalArrays && v.size == 0:
		lengths = []int{1, 2, tile, 4*tile + 3}
	default:
		lengths = slices.DeleteFunc(lengths, func(n int) bool { return n > tile })
	}
	slices.Sort(lengths)
	return slices.Compact(slices.DeleteFunc(lengths, func(n int) bool { return n == 0 }))
}

func checkKeys(t *suites.T, v variant) {
	for i, local := range v.shapes() {
		// Only the first shape is a precondition.
		if shape := (device.Range{Global: local}); i == 0 || shape.Items() <= groupLimit(t, v) {
			t.Case(shape.String(), newJob(t, v, local).sortEachLength)
		}
	}
}

func (j *job) sortEachLength() {
	for _, length := range j.lengths(j.lanes()) {
		name := fmt.Sprint(length)
		if length < j.lanes() {
			name = "short/" + name
		}
		j.t.Case(name, func() { j.sort(length) })
	}
}

func checkPartial(t *suites.T, v variant) {
	for _, size := range []int{1, v.size - 1, 2*v.size + 3} {
		j := newJob(t, v, []int{size})
		t.Case(fmt.Sprint(size), j.sortEachLength)
	}
}

func checkMasks(t *suites.T, v variant) {
	all, half := v.key.Mask(), v.key.Bits()/2
	masks := []struct {
		name string
		bits uint64
	}{
		{"low_half", all >> half},
		{"high_half", all << half & all},
		{"one_digit", 1<<v.digit - 1},
		{"inner_bits", all >> 2 << 1},
		{"two_runs", all &^ (all >> 4 << 2)},
	}
	if v.sorter.library().oneRunOfBits {
		masks = masks[:len(masks)-1]
	}
	j := newJob(t, v, v.shapes()[0])
	j.patterns = ordering.Patterns[:1]
	for _, mask := range masks {
		j.order.Mask = mask.bits
		t.Case(mask.name, func() { j.sort(slices.Max(v.lengths(j.lanes()))) })
	}
}

// mostKeys bounds a sort whose length only memory limits.
const mostKeys = 20000

func checkLimit(t *suites.T, v variant) {
	lanes := min(groupLimit(t, v), t.Info.MaxGroupShape[0])
	length := lanes * v.items
	if v.sorter.ranged {
		length = mostKeys
	}
	if v.sorter.library().calling == withLocalArrays {
		// Counters get at most half of local memory and keys the rest, less some for the driver's own use.
		free := int(t.Info.LocalMemory) - 1024
		lanes = min(lanes, free/2/v.countBytes(1))
		length = min(length, (free-v.countBytes(lanes))/(v.copies()*(v.key.Size()+v.value.Size())))
	}
	j := newJob(t, v, []int{lanes})
	j.patterns = ordering.Patterns[:1]
	j.sort(length)
}

func groupLimit(t *suites.T, v variant) int {
	return int(t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: v.kernel()}))
}
