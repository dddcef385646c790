package memory

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/conformance/conformance/suites"
)

// action is what a step does. kernels/memory.cpp has the same numbers.
type action int

const (
	// transfer copies a box.
	transfer action = iota
	// fill repeats a pattern, which it takes from the input.
	fill
	// throughMap is a transfer that the host does itself, in a mapping of the allocation.
	throughMap
	// mix is a kernel that sets each byte to three times itself, plus the source's byte.
	mix
	// migrate is a hint that moves an allocation, and changes nothing in it.
	migrate
)

var actionNames = [...]string{transfer: "copy", fill: "fill", throughMap: "copy through a mapping", mix: "kernel", migrate: "migration"}

// The host's memory. Allocations count from 0.
const (
	hostInput  = -1
	hostOutput = -2
)

// place is a corner of a box. Its origin counts bytes, rows and slices from base, and a pitch of 0 means no gap.
type place struct {
	memory, base         int
	origin               [3]int
	rowPitch, slicePitch int
}

func at(memory, offset int) place { return place{memory: memory, base: offset} }

func (p place) onHost() bool { return p.memory < 0 }

func (p place) pitches(size [3]int) (row, slice int) {
	row = cmp.Or(p.rowPitch, size[0])
	return row, cmp.Or(p.slicePitch, row*size[1])
}

// offset is where a row of a box starts.
func (p place) offset(size [3]int, row, slice int) int {
	rowPitch, slicePitch := p.pitches(size)
	return p.base + p.origin[0] + (p.origin[1]+row)*rowPitch + (p.origin[2]+slice)*slicePitch
}

// end is one past a box's last byte.
func (p place) end(size [3]int) int { return p.offset(size, size[1]-1, size[2]-1) + size[0] }

// step is one command.
type step struct {
	action   action
	to, from place
	size     [3]int
	// isBox asks for the command that has pitches. Only then may a place have an origin, and in an allocation it has no base.
	isBox bool
	// pattern is the size of a fill's.
	pattern int
	// margin is how much more is mapped on each side than is used. A mapping for writing with none may discard the old contents.
	margin int
	// toHost is the direction of a migration.
	toHost bool
}

func run(length int) [3]int { return [3]int{length, 1, 1} }

// mapped is the side of a throughMap that lies in an allocation.
func (s *step) mapped() place { return pick(s.to.onHost(), s.from, s.to) }

func (s *step) String() string {
	name := func(p place) string {
		text := fmt.Sprintf("%s at %d", pick(p.onHost(), "the host", fmt.Sprint("allocation ", p.memory)), p.offset(s.size, 0, 0))
		return text + pick(s.isBox, fmt.Sprintf(" with pitches %d and %d", p.rowPitch, p.slicePitch), "")
	}
	size := pick(s.isBox, fmt.Sprintf("%dx%dx%d", s.size[0], s.size[1], s.size[2]), fmt.Sprint(s.size[0]))
	source := pick(s.action == fill, fmt.Sprint("with a pattern of ", s.pattern), "from "+name(s.from))
	return fmt.Sprintf("a %s of %s bytes to %s, %s", actionNames[s.action], size, name(s.to), source)
}

// plan is some allocations and the commands that work on them. The steps of first and last run
// in order, with a wait between them and those of body, which is what the test is about.
type plan struct {
	random            *rand.Rand
	sizes             []int
	input             []byte
	outputSize        int
	first, body, last []step
	// replays counts the runs of body.
	replays int
}

// alignment is that of the largest type, and so of the widest pattern.
const alignment = 128

// allocate adds an allocation that starts as random bytes.
func (p *plan) allocate(size int) int {
	memory := p.allocateBlank(size)
	p.first = append(p.first, step{to: at(memory, 0), from: p.source(size), size: run(size)})
	return memory
}

// allocateBlank adds an allocation that the body must overwrite whole.
func (p *plan) allocateBlank(size int) int {
	memory := len(p.sizes)
	p.sizes = append(p.sizes, size)
	p.last = append(p.last, step{to: p.sink(size), from: at(memory, 0), size: run(size)})
	return memory
}

// source adds random bytes to the input.
func (p *plan) source(size int) place {
	start := len(p.input)
	for range roundUp(size, alignment) {
		p.input = append(p.input, byte(p.random.Uint32()))
	}
	return at(hostInput, start)
}

// sink adds room to the output, with a gap after it that nothing may write to.
func (p *plan) sink(size int) place {
	start := p.outputSize
	p.outputSize += roundUp(size+1, alignment)
	return at(hostOutput, start)
}

// contents is what an allocation starts as. It is nil for a blank one.
func (p *plan) contents(memory int) []byte {
	for _, s := range p.first {
		if s.to.memory == memory {
			return p.input[s.from.base:][:s.size[0]]
		}
	}
	return nil
}

// steps lists all commands in an order in which they may run.
func (p *plan) steps() []step {
	return slices.Concat(p.first, slices.Repeat(p.body, p.replays), p.last)
}

// expected is the output, which starts as poison.
func (p *plan) expected() []byte {
	memories := map[int][]byte{hostInput: p.input, hostOutput: bytes.Repeat([]byte{byte(suites.Poison(suites.Uint8))}, p.outputSize)}
	for memory, size := range p.sizes {
		memories[memory] = make([]byte, size)
	}
	for _, s := range p.steps() {
		s.apply(memories)
	}
	return memories[hostOutput]
}

func (s *step) apply(memories map[int][]byte) {
	for row := range s.size[1] * s.size[2] {
		y, z := row%s.size[1], row/s.size[1]
		to, from := memories[s.to.memory][s.to.offset(s.size, y, z):][:s.size[0]], memories[s.from.memory][s.from.offset(s.size, y, z):]
		switch s.action {
		case transfer, throughMap:
			copy(to, from)
		case fill:
			for done := copy(to, from[:s.pattern]); done < len(to); done *= 2 {
				copy(to[done:], to[:done])
			}
		case mix:
			for i := range to {
				to[i] = 3*to[i] + from[i]
			}
		case migrate:
		}
	}
}

// sourceOf reports whether the step writes a byte of its destination, and from which byte of its source.
func (s *step) sourceOf(memory, offset int) (from int, isWritten bool) {
	for row := range pick(s.to.memory == memory && s.action != migrate, s.size[1]*s.size[2], 0) {
		y, z := row%s.size[1], row/s.size[1]
		if x := offset - s.to.offset(s.size, y, z); 0 <= x && x < s.size[0] {
			return s.from.offset(s.size, y, z) + x, true
		}
	}
	return 0, false
}

// history says how a byte of the output should have got its value.
func (p *plan) history(offset int) string {
	memory, text := hostOutput, fmt.Sprintf("byte %d of the output, which nothing writes", offset)
	for _, s := range slices.Backward(p.steps()) {
		from, isWritten := s.sourceOf(memory, offset)
		switch {
		case isWritten && memory == hostOutput:
			memory, offset = s.from.memory, from
			text = fmt.Sprintf("byte %d of allocation %d, read by %v", offset, memory, &s)
		case isWritten:
			return fmt.Sprintf("%s, and last written by %v", text, &s)
		}
	}
	return text
}

// dependencies lists, for each step of the body, the earlier ones that it must wait for.
func (p *plan) dependencies() [][]int {
	waits := make([][]int, len(p.body))
	writer, readers := map[int][]int{}, map[int][]int{}
	for i, s := range p.body {
		waits[i] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(writer[s.from.memory], writer[s.to.memory], readers[s.to.memory]))))
		if !s.from.onHost() {
			readers[s.from.memory] = append(readers[s.from.memory], i)
		}
		if !s.to.onHost() {
			writer[s.to.memory], readers[s.to.memory] = []int{i}, nil
		}
	}
	return waits
}
