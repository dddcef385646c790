package memory

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
)

var allAbilities = abilities{patterns: []int{1, 2, 3, 4, 12, 128}, boxes: true, maps: true, migrations: true}

func eachPlan(seeds uint64, check func(name string, p *plan)) {
	for _, s := range scenarios {
		for _, c := range s.cases(allAbilities) {
			for seed := range pick(s.name == "large", 1, seeds) {
				p := &plan{random: rand.New(rand.NewPCG(seed, 0)), replays: 1}
				c.draw(p)
				check(s.name+"/"+c.name, p)
			}
		}
	}
}

func offsets(p place, size [3]int) (all []int) {
	for z := range size[2] {
		for y := range size[1] {
			for x := range size[0] {
				all = append(all, p.offset(size, y, z)+x)
			}
		}
	}
	return all
}

func TestEveryStepIsLegal(t *testing.T) {
	g := NewWithT(t)
	eachPlan(10, func(name string, p *plan) {
		sizes := map[int]int{hostInput: len(p.input), hostOutput: p.outputSize}
		for memory, size := range p.sizes {
			sizes[memory] = size
		}
		for _, s := range p.steps() {
			g.Expect(slices.Min(s.size[:])).To(BeNumerically(">", 0), name)
			g.Expect(s.to.end(s.size)+s.margin).To(BeNumerically("<=", sizes[s.to.memory]), name)
			switch {
			case s.action == fill:
				g.Expect([]int{s.to.base % s.pattern, s.size[0] % s.pattern}).To(HaveEach(0), name)
				continue
			case s.to.memory == s.from.memory && s.isBox:
				written := offsets(s.to, s.size)
				g.Expect(slices.ContainsFunc(offsets(s.from, s.size), func(at int) bool { return slices.Contains(written, at) })).To(BeFalse(), name)
			case s.to.memory == s.from.memory && s.action != migrate:
				g.Expect(max(s.to.base-s.from.base, s.from.base-s.to.base)).To(BeNumerically(">=", s.size[0]), name)
			}
			g.Expect(s.from.end(s.size)).To(BeNumerically("<=", sizes[s.from.memory]), name)
		}
	})
}

func TestEveryStepButThoseOfAChainShowsInTheOutput(t *testing.T) {
	eachPlan(1, func(name string, p *plan) {
		want, body := p.expected(), p.body
		for i, s := range body {
			isHidden := s.action == migrate || s.size[0] == 1 || name == "mixed/chain" || name == "map/write" || name == "map/write-part"
			if p.body = slices.Delete(slices.Clone(body), i, i+1); !isHidden && slices.Equal(p.expected(), want) {
				t.Errorf("%s: nothing shows %v", name, &s)
			}
		}
	})
}

func TestAnyOrderThatKeepsTheDependenciesGivesTheSameOutput(t *testing.T) {
	g := NewWithT(t)
	for seed := range uint64(50) {
		p := &plan{random: rand.New(rand.NewPCG(seed, 1)), replays: 1}
		p.drawChain(allAbilities)
		want, body, waits := p.expected(), p.body, p.dependencies()
		var done []int
		p.body = nil
		for len(done) < len(body) {
			next := p.random.IntN(len(body))
			if !slices.Contains(done, next) && !slices.ContainsFunc(waits[next], func(earlier int) bool { return !slices.Contains(done, earlier) }) {
				done, p.body = append(done, next), append(p.body, body[next])
			}
		}
		g.Expect(slices.Equal(p.expected(), want)).To(BeTrue())
		slices.Reverse(p.body)
		g.Expect(slices.Equal(p.expected(), want)).To(BeFalse())
	}
}

func TestTheOracleOnAPlanWorkedByHand(t *testing.T) {
	p := &plan{input: []byte{1, 2, 3, 4, 5, 6, 7, 8}, sizes: []int{8}, outputSize: 9, replays: 1}
	p.body = []step{
		{action: fill, to: at(0, 0), from: at(hostInput, 6), size: run(8), pattern: 2},
		{to: place{rowPitch: 3, origin: [3]int{1, 1, 0}}, from: at(hostInput, 0), size: [3]int{1, 2, 1}, isBox: true},
		{action: mix, to: at(0, 0), from: at(0, 4), size: run(2)},
		{to: at(hostOutput, 0), from: at(0, 0), size: run(8)},
	}
	g := NewWithT(t)
	g.Expect(p.expected()).To(Equal([]byte{22, 32, 7, 8, 1, 8, 7, 2, 0xA5}))
	g.Expect(p.history(7)).To(ContainSubstring("last written by a copy of 1x2x1 bytes"))
}
