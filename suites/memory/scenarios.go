package memory

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// abilities are the steps that an executor has, besides plain copies and kernels.
type abilities struct {
	// patterns are the sizes that a fill's may have.
	patterns                []int
	boxes, maps, migrations bool
	// isRecorded is set if the body is recorded once and run twice, and deviceOnly if it cannot reach the host's memory.
	isRecorded, deviceOnly bool
}

var everyPattern = []int{1, 2, 4, 8, 16, 32, 64, 128}

// scenario is a row of the table of plans. Each of its cases draws one.
type scenario struct {
	name  string
	suits func(abilities) bool
	// requires holds tags by runtime.
	requires map[string][]string
	cases    func(abilities) []namedPlan
}

type namedPlan struct {
	name string
	draw func(*plan)
}

var sinceOpenCL12 = map[string][]string{device.OpenCL: {"opencl-1.2"}}

func hasBoxes(a abilities) bool { return a.boxes }

var scenarios = []scenario{
	{name: "copy", cases: func(abilities) []namedPlan {
		return []namedPlan{{"write", drawRuns(transfer, writing)}, {"read", drawRuns(transfer, reading)},
			{"between", drawRuns(transfer, between)}, {"within", drawRuns(transfer, within)}}
	}},
	{name: "kernel", cases: func(abilities) []namedPlan {
		return []namedPlan{{"between", drawRuns(mix, between)}, {"within", drawRuns(mix, within)}}
	}},
	{name: "fill", requires: sinceOpenCL12, cases: func(a abilities) (all []namedPlan) {
		for _, size := range a.patterns {
			all = append(all, namedPlan{fmt.Sprint(size), func(p *plan) { p.drawFills(size) }})
		}
		return all
	}},
	{name: "rect_write", suits: hasBoxes, cases: boxCases(writing)},
	{name: "rect_read", suits: hasBoxes, cases: boxCases(reading)},
	{name: "rect_copy", suits: hasBoxes, cases: boxCases(between)},
	{name: "rect_within", suits: hasBoxes, cases: func(abilities) []namedPlan {
		return []namedPlan{
			{"beside", drawNeighbours(0, false)}, {"below", drawNeighbours(1, false)}, {"behind", drawNeighbours(2, false)},
			{"ends-with-memory", drawNeighbours(0, true)},
		}
	}},
	{name: "map", suits: func(a abilities) bool { return a.maps }, cases: func(abilities) []namedPlan {
		return []namedPlan{{"read", drawMaps(reading, 0)}, {"write", drawMaps(writing, 0)}, {"write-part", drawMaps(writing, 5)}}
	}},
	{name: "migrate", suits: func(a abilities) bool { return a.migrations }, requires: sinceOpenCL12, cases: only(drawMigrations)},
	{name: "large", requires: sinceOpenCL12, cases: func(a abilities) []namedPlan {
		return []namedPlan{{"megabytes", func(p *plan) { p.drawLarge(a) }}}
	}},
	{name: "mixed", requires: sinceOpenCL12, cases: chain.cases},
}

// chain has steps of every kind that overlap, so that any two which change places give another result.
var chain = scenario{cases: func(a abilities) []namedPlan { return []namedPlan{{"chain", func(p *plan) { p.drawChain(a) }}} }}

func only(draw func(*plan)) func(abilities) []namedPlan {
	return func(abilities) []namedPlan { return []namedPlan{{"both-ways", draw}} }
}

// on makes the body of a test that draws each case so many times.
func (s scenario) on(e executor, draws int) func(*suites.T) {
	return func(t *suites.T) {
		for _, c := range s.cases(e.abilities) {
			t.Case(c.name, func() {
				random := t.Rand("plan")
				for range draws {
					p := &plan{random: random, replays: pick(e.isRecorded, 2, 1)}
					c.draw(p)
					output := suites.Out(suites.Uint8, p.outputSize)
					e.run(t, p, output)
					expectBytes(t, output, p.expected(), p.history)
				}
			})
		}
	}
}

// direction says where a step's two places are.
type direction int

const (
	writing direction = iota
	reading
	between
	within
)

// places makes new memory for both sides of some steps. Within one allocation, the destination follows the source with no gap.
func (p *plan) places(d direction, toSize, fromSize int) (to, from place) {
	switch d {
	case writing:
		return at(p.allocate(toSize), 0), p.source(fromSize)
	case reading:
		return p.sink(toSize), at(p.allocate(fromSize), 0)
	case between:
		return at(p.allocate(toSize), 0), at(p.allocate(fromSize), 0)
	default:
		memory := p.allocate(fromSize + toSize)
		return at(memory, fromSize), at(memory, 0)
	}
}

func (p place) plus(bytes int) place {
	p.base += bytes
	return p
}

// lengths lie round the sizes at which a copy changes its method.
var lengths = []int{1, 2, 3, 4, 7, 8, 15, 16, 17, 31, 33, 63, 64, 65, 127, 128, 255, 257, 1023, 4096, 4099}

// drawRuns gives each length a slot of its own, so that no step hides another's mistake. The first
// starts at the first byte, and the last ends at the last.
func drawRuns(a action, d direction) func(*plan) {
	return func(p *plan) {
		var steps []step
		toEnd, fromEnd := 0, 0
		for i, length := range lengths {
			skew := func(end int) int { return pick(i == 0, 0, roundUp(end+1, 16)+p.random.IntN(2)*p.random.IntN(16)) }
			s := step{action: a, to: at(0, skew(toEnd)), from: at(0, skew(fromEnd)), size: run(length)}
			steps, toEnd, fromEnd = append(steps, s), s.to.end(s.size), s.from.end(s.size)
		}
		to, from := p.places(d, toEnd, fromEnd)
		for _, s := range steps {
			s.to, s.from = to.plus(s.to.base), from.plus(s.from.base)
			p.body = append(p.body, s)
		}
		if d == within {
			p.body = append(p.body, step{action: a, to: to, from: to.plus(-9), size: run(9)})
		}
	}
}

// drawFills includes patterns that repeat in part, which a driver may take for shorter ones.
func (p *plan) drawFills(size int) {
	var steps []step
	end := 0
	for i, count := range []int{1, 2, 3, 5, 17, 4, 4, 4, 4, 1 + 5000/size} {
		source := p.source(size)
		pattern := p.input[source.base:][:size]
		switch i {
		case 5:
			clear(pattern[:size-1])
		case 6:
			copy(pattern, slices.Repeat(pattern[:1], size-1))
		case 7:
			copy(pattern[size/2:], pattern[:max(0, size/2-1)])
		case 8:
			clear(pattern)
		}
		start := pick(i == 0, 0, end+size*(1+p.random.IntN(3)))
		steps, end = append(steps, step{action: fill, to: at(0, start), from: source, size: run(count * size), pattern: size}), start+count*size
	}
	p.allocate(end)
	p.body = steps
}

// layouts are the ways in which a box lies in memory. A driver has short cuts for those with few gaps.
var layouts = []struct {
	name string
	of   func(size [3]int) place
}{
	{"default-pitches", func([3]int) place { return place{} }},
	{"default-pitches-and-origin", func([3]int) place { return place{origin: [3]int{0, 0, 1}} }},
	{"tight", func(s [3]int) place { return place{rowPitch: s[0], slicePitch: s[0] * s[1], origin: [3]int{0, 0, 2}} }},
	{"gaps-between-slices", func(s [3]int) place {
		return place{rowPitch: s[0], slicePitch: s[0] * (s[1] + 2), origin: [3]int{0, 1, 1}}
	}},
	{"default-slice-pitch", func(s [3]int) place { return place{rowPitch: s[0] + 5, origin: [3]int{3, 0, 1}} }},
	{"gaps-everywhere", func(s [3]int) place {
		return place{rowPitch: s[0] + 7, slicePitch: (s[0] + 7) * (s[1] + 3), origin: [3]int{7, 3, 1}}
	}},
}

var boxSizes = [][3]int{{13, 5, 3}, {16, 4, 2}, {1, 6, 4}, {9, 1, 3}, {20, 7, 1}, {33, 1, 1}}

// boxCases pairs each layout of the destination with every layout of the source.
func boxCases(d direction) func(abilities) []namedPlan {
	return func(abilities) (all []namedPlan) {
		for i, layout := range layouts {
			all = append(all, namedPlan{layout.name, func(p *plan) {
				p.drawBoxes(d, i, boxSizes[0], false)
				p.drawBoxes(d, i, boxSizes[1+i%(len(boxSizes)-1)], false)
			}})
		}
		return append(all, namedPlan{"ends-with-memory", func(p *plan) {
			for i := range layouts {
				p.drawBoxes(d, i, boxSizes[0], true)
			}
		}})
	}
}

// room is the size of memory for a box: up to its last byte, or with a whole slice to spare.
func (p place) room(size [3]int, isFlush bool) int {
	return pick(isFlush, p.end(size), p.offset(size, 0, size[2]+1))
}

func (p *plan) drawBoxes(d direction, toLayout int, size [3]int, isFlush bool) {
	for _, fromLayout := range layouts {
		s := step{to: layouts[toLayout].of(size), from: fromLayout.of(size), size: size, isBox: true}
		to, from := p.places(d, s.to.room(size, isFlush), s.from.room(size, isFlush))
		s.to.memory, s.to.base, s.from.memory, s.from.base = to.memory, to.base, from.memory, from.base
		p.body = append(p.body, s)
	}
}

// drawNeighbours copies a box to and from the one that touches it along an axis. Their ranges of addresses may overlap, but they do not.
func drawNeighbours(axis int, isFlush bool) func(*plan) {
	return func(p *plan) {
		for i, size := range boxSizes {
			near := place{rowPitch: 2*size[0] + i%2, origin: [3]int{i % 2, 0, i % 2}}
			near.slicePitch = near.rowPitch * 2 * size[1]
			far := near
			far.origin[axis] += size[axis]
			near.memory = p.allocate(far.room(size, isFlush))
			far.memory = near.memory
			p.body = append(p.body, step{to: pick(i < 3, far, near), from: pick(i < 3, near, far), size: size, isBox: true})
		}
	}
}

// drawMaps runs a kernel before and after each mapping, so that data must travel both ways where the device has a copy of its own.
func drawMaps(d direction, margin int) func(*plan) {
	return func(p *plan) {
		const size = 5000
		memory, other := p.allocate(size), p.allocate(size)
		stir := step{action: mix, to: at(memory, 0), from: at(other, 0), size: run(size)}
		for _, span := range [][2]int{{0, size}, {1, 11}, {129, 1000}, {4090, 12}, {size - 13, 13}, {2048, 64}} {
			length := span[1] - 2*margin
			s := step{action: throughMap, to: at(memory, span[0]+margin), from: at(memory, span[0]+margin), size: run(length), margin: margin}
			if d == writing {
				s.from = p.source(length)
			} else {
				s.to = p.sink(length)
			}
			p.body = append(p.body, stir, s)
		}
		p.body = append(p.body, stir)
	}
}

func drawMigrations(p *plan) {
	const size = 9000
	memory, other := p.allocate(size), p.allocate(size)
	for _, toHost := range []bool{true, false, false, true} {
		p.body = append(p.body,
			step{action: mix, to: at(memory, 0), from: at(other, 0), size: run(size)},
			step{action: migrate, to: at(memory, 0), from: at(memory, 0), size: run(size), toHost: toHost},
			step{to: at(other, 100), from: at(memory, 7), size: run(4000)})
	}
}

// drawLarge has sizes that a driver divides among threads or staging buffers, with a remainder.
func (p *plan) drawLarge(a abilities) {
	widest := slices.Max(a.patterns)
	size := roundUp(2<<20+4321, widest)
	first, second := p.allocateBlank(size), p.allocateBlank(size)
	p.body = []step{
		{action: fill, to: at(first, 0), from: p.source(widest), size: run(size), pattern: widest},
		{action: fill, to: at(second, 0), from: p.source(1), size: run(size), pattern: 1},
		{to: at(first, 3), from: p.source(70_001), size: run(70_001)},
	}
	// Copying what is there already spreads random bytes over the whole.
	for done := 70_004; done < size-500; done *= 2 {
		p.body = append(p.body, step{to: at(first, done), from: at(first, 1), size: run(min(done-1, size-500-done))})
	}
	p.body = append(p.body, step{to: at(second, 5), from: at(first, 2), size: run(size - 11)})
}

func (p *plan) drawChain(a abilities) {
	const size, allocations, steps = 2048, 4, 48
	for range allocations {
		p.allocate(size)
	}
	for len(p.body) < steps {
		order, length := p.random.Perm(allocations), 200+p.random.IntN(1000)
		s := step{action: mix, to: at(order[0], p.random.IntN(size-length)), from: at(order[1], p.random.IntN(size-length)), size: run(length)}
		switch choice := p.random.IntN(12); {
		case choice == 0:
			s.action = transfer
		case choice == 1:
			s.action, s.pattern = fill, a.patterns[p.random.IntN(len(a.patterns))]
			s.from, s.size[0], s.to.base = p.source(s.pattern), length-length%s.pattern, s.to.base-s.to.base%s.pattern
		case choice == 2 && a.boxes:
			s.action, s.isBox, s.size = transfer, true, boxSizes[0]
			s.to = place{memory: order[0], rowPitch: 40, slicePitch: 400, origin: [3]int{p.random.IntN(20), 2, 1}}
			s.from = place{memory: order[1], rowPitch: 32, slicePitch: 256, origin: [3]int{1, p.random.IntN(3), 3}}
		case choice == 3 && !a.deviceOnly:
			s.action, s.from = pick(a.maps && length%2 == 0, throughMap, transfer), p.source(length)
		case choice <= 5 && !a.deviceOnly:
			s.action, s.to = pick(a.maps && length%2 == 0, throughMap, transfer), p.sink(length)
		case choice == 6 && a.migrations:
			s.action, s.to, s.from, s.size, s.toHost = migrate, at(order[0], 0), at(order[0], 0), run(size), length%2 == 0
		}
		p.body = append(p.body, s)
	}
}
