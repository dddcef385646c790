package sort

import (
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// guardBytes is the least size of a guard zone. The CUDA kernels have it compiled in.
const guardBytes = 64

// scratch lays out one sorting group's temporary memory: size bytes between two guard zones.
type scratch struct {
	// place names a sub-case, unless the sort has only one place for its scratch memory.
	place               string
	before, size, after int
	// local has the kernel sort in work-group memory, and copy all of that out.
	local bool
}

func (s scratch) slice() int { return s.before + s.size + s.after }

func (j *job) scratches(length int) []scratch {
	switch j.sorter.library().calling {
	case withLocalArrays:
		return []scratch{{}}
	case withStaticScratch:
		// The kernel sizes its own TempStorage, and copies out only the zones.
		return []scratch{{before: guardBytes, after: guardBytes}}
	}
	size := j.memoryRequired(length)
	// A sort that asks for too little must spoil the zone and nothing else, so the zone
	// could hold counters for every work-item or a copy of all the data.
	after := guardBytes + max(j.lanes()*4<<j.digit, length*(j.key.Size()+j.value.Size()))
	lay := func(place string, before int, local bool) scratch {
		return scratch{place, before, size, after + -(before+size+after)&(guardBytes-1), local}
	}
	list := []scratch{lay("global", guardBytes, false), lay("unaligned", guardBytes+1, false)}
	if local := lay("local", guardBytes, true); j.segmentsInGroup()*local.slice() <= int(j.t.Info.LocalMemory)/2 {
		list = append(list, local)
	}
	return list
}

// memoryRequired asks the SYCL sorter, which answers only on the host.
func (j *job) memoryRequired(length int) int {
	if !j.sorter.ranged {
		length = j.lanes()
	}
	answer := suites.Out(suites.Uint64, 1)
	j.t.Run(j.kernel()+"_memory", device.Range{}, suites.Scalar(suites.Uint64, uint64(length)), answer)
	j.t.Compare(suites.Lanes{
		Actual: answer, Want: []suites.Want{suites.Between(0, float64(j.t.Info.MaxAllocation))},
		Where: func() string { return fmt.Sprintf("memory_required(%d)", length) },
	})
	return int(answer.At(0))
}

func (s scratch) check(t *suites.T, memory *suites.Buffer) {
	poison := suites.Poison(suites.Uint8)
	for start := 0; start < memory.Len(); start += s.slice() {
		for _, zone := range []struct {
			side        string
			start, size int
		}{{"before", start, s.before}, {"after", start + s.before + s.size, s.after}} {
			// Only the first spoilt byte, or else the last byte, is worth an oracle's answer.
			data, offset := memory.Bytes()[zone.start:], 0
			for offset < zone.size-1 && uint64(data[offset]) == poison {
				offset++
			}
			t.Compare(suites.Lanes{Actual: memory, At: []int{zone.start + offset}, Want: []suites.Want{suites.Exactly(poison)}, Where: func() string {
				return fmt.Sprintf("byte %d of the guard zone %s the scratch memory that the sort asked for", offset, zone.side)
			}})
		}
	}
}

// copies is the number of times that one of the suite's own kernels keeps its data in local memory.
func (v variant) copies() int { return 1 + int(flag(v.sorter.radix)) }

// countBytes is the local memory for a radix kernel's counters: one for each digit and a sum, for each lane.
func (v variant) countBytes(lanes int) int { return 4 * lanes * (1<<v.digit + 1) }
