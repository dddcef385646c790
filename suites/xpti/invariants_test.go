package xpti

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device/cuda"
)

// sampleFacts has every operation, as if each script had been played.
func sampleFacts() []fact {
	var facts []fact
	for thread, s := range append(severalThreads(nil), alone(copyAndFill)(nil)[0], alone(launchWithLocalMemory)(nil)[0]) {
		for block := range s.blocks + 1 {
			s.Addresses = append(s.Addresses, uint64(thread+1)<<32|uint64(block)<<24)
		}
		facts = append(facts, s.facts()...)
	}
	return facts
}

func TestEachAspectNoticesItsOwnFaultsInAnyOrder(t *testing.T) {
	faults := map[*aspect][]func(*fact){
		names:       {func(f *fact) { f.kernel += "s" }},
		shapes:      {func(f *fact) { f.shape[0][2]++ }, func(f *fact) { f.shape[1][1]++ }, func(f *fact) { f.shape[2][0]++ }},
		arguments:   {func(f *fact) { f.args = f.args[1:] }, func(f *fact) { f.args = append([][]byte{f.args[0][:4]}, f.args[1:]...) }},
		localMemory: {func(f *fact) { f.bytes++ }},
		identities:  {func(f *fact) { f.id[1]++ }},
		allocations: {func(f *fact) { f.to++ }},
		sizes:       {func(f *fact) { f.bytes++ }},
		addresses:   {func(f *fact) { f.to++ }},
		directions:  {func(f *fact) { f.toHost = !f.toHost }},
	}
	g, done, random := NewWithT(t), sampleFacts(), rand.New(rand.NewPCG(1, 2))
	for _, a := range []*aspect{names, shapes, arguments, localMemory, identities, allocations, sizes, addresses, directions} {
		for range 10 {
			seen := slices.Clone(done)
			random.Shuffle(len(seen), func(i, j int) { seen[i], seen[j] = seen[j], seen[i] })
			g.Expect(a.disagreement(done, seen)).To(BeEmpty(), a.name)

			at := slices.IndexFunc(seen, func(f fact) bool { return a.words[f.op] != nil })
			g.Expect(a.disagreement(done, slices.Concat(seen[:at], seen[at+1:]))).To(HavePrefix("not reported"), a.name)
			g.Expect(a.disagreement(done, append(slices.Clone(seen), seen[at]))).To(HavePrefix("reported but not done"), a.name)
			faults[a][random.IntN(len(faults[a]))](&seen[at])
			g.Expect(a.disagreement(done, seen)).To(And(HavePrefix("not reported"), ContainSubstring("reported but not done")), a.name)
		}
		g.Expect(a.disagreement(nil, nil)).NotTo(BeEmpty(), "an aspect that is about nothing must not pass")
	}
}

func TestMarksMustPairUp(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var marks []mark
		for span := range 1 + random.IntN(6) {
			begin := mark{what: "the task", id: id{7, uint64(span)}, thread: random.IntN(3)}
			end := begin
			end.end = true
			at := random.IntN(len(marks) + 1)
			marks = slices.Insert(marks, at, begin)
			marks = slices.Insert(marks, at+1+random.IntN(len(marks)-at), end)
		}
		g.Expect(unpaired(marks)).To(BeEmpty())

		at := random.IntN(len(marks))
		g.Expect(unpaired(slices.Concat(marks[:at], marks[at+1:]))).NotTo(BeEmpty(), "a mark is lost")
		g.Expect(unpaired(slices.Concat(marks[:at+1], marks[at:]))).NotTo(BeEmpty(), "a mark comes twice")
		marks[at].thread += 3
		g.Expect(unpaired(marks)).To(ContainSubstring("another"))
	}
	g.Expect(unpaired(nil)).NotTo(BeEmpty())
}

func TestLaunchesMustNotShareAnID(t *testing.T) {
	g := NewWithT(t)
	facts := []fact{{op: cuda.OpLaunch, id: id{1, 1}}, {op: cuda.OpLaunch, id: id{1, 2}}, {op: cuda.OpOther, id: id{1, 1}}}
	g.Expect(sharedID(facts)).To(BeEmpty())
	g.Expect(sharedID(append(facts, facts[1]))).NotTo(BeEmpty())
}
