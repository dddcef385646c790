package atomic

import (
	"fmt"
	"slices"
	"strings"
)

// An outcome packs what the reads of a litmus test saw: a word for each thread that reads, and in it a byte for each read.
type outcome = uint64

// shift is where the instruction at an index of a thread puts what it read.
func (s shape) shift(thread, index int) int {
	isRead := func(i instruction) bool { return i.value == 0 }
	bits := 0
	for _, earlier := range s.threads[:thread] {
		if slices.ContainsFunc(earlier, isRead) {
			bits += 32
		}
	}
	for _, earlier := range s.threads[thread][:index] {
		if isRead(earlier) {
			bits += 8
		}
	}
	return bits
}

// interleavings gives the outcomes of running the threads in every possible turn, with only the accesses to some locations.
func (s shape) interleavings(locations ...int) map[outcome]bool {
	outcomes := map[outcome]bool{}
	var explore func(next [4]int, memory [2]int, seen outcome)
	explore = func(next [4]int, memory [2]int, seen outcome) {
		isDone := true
		for thread, instructions := range s.threads {
			index := next[thread]
			if index == len(instructions) {
				continue
			}
			isDone = false
			i, nextAfter, memoryAfter, seenAfter := instructions[index], next, memory, seen
			nextAfter[thread]++
			switch {
			case !slices.Contains(locations, i.location):
			case i.value != 0:
				memoryAfter[i.location] = i.value
			case !i.isPlain || uint8(seen>>s.shift(thread, index-1)) != 0:
				seenAfter |= outcome(memory[i.location]) << s.shift(thread, index)
			}
			explore(nextAfter, memoryAfter, seenAfter)
		}
		if isDone {
			outcomes[seen] = true
		}
	}
	explore([4]int{}, [2]int{}, 0)
	return outcomes
}

// allowed gives the outcomes that accesses of some strength may have. If they are too weak for the
// shape, each location still has one order of its own.
func (s shape) allowed(have strength) map[outcome]bool {
	if have >= s.needs {
		return s.interleavings(x, y)
	}
	outcomes := map[outcome]bool{}
	for ofX := range s.interleavings(x) {
		for ofY := range s.interleavings(y) {
			outcomes[ofX|ofY] = true
		}
	}
	return outcomes
}

// describe puts an outcome in words.
func (s shape) describe(seen outcome) string {
	var reads []string
	for thread, instructions := range s.threads {
		for index, i := range instructions {
			if i.value == 0 {
				reads = append(reads, fmt.Sprintf("thread %d reads %s = %d", thread, locationNames[i.location], uint8(seen>>s.shift(thread, index))))
			}
		}
	}
	return strings.Join(reads, ", ")
}

var locationNames = [2]string{x: "x", y: "y"}
