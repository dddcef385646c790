package sort

import (
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/suites"
)

// A factor is a choice that sends a sort down different code.
const (
	byKey = iota
	byDirection
	byScope
	byRadix
	byRanged
	byArray
	byPairs
	// bySorter says more than byRadix and byRanged together, and so costs more kernels to pair with the key.
	bySorter
	factors
)

// choice holds a level for each factor.
type choice [factors]uint8

func (c choice) shape() shapeOfSort {
	return shapeOfSort{direction: direction(c[byDirection]), bySubGroup: c[byScope] == 1, arrays: c[byArray] == 1, pairs: c[byPairs] == 1}
}

// choices lists every combination that a runtime offers.
func choices(runtime string) []choice {
	var all []choice
	for index, s := range sorters[:sortersInCover] {
		if s.runtime != runtime {
			continue
		}
		for key := range keysInCover {
			for direction := range custom + 1 {
				for bits := range uint8(8) {
					c := choice{
						byKey: uint8(key), byDirection: uint8(direction), bySorter: uint8(index),
						byScope: bits & 1, byArray: bits >> 1 & 1, byPairs: bits >> 2,
						byRadix: flag(s.radix), byRanged: flag(s.ranged),
					}
					if s.offers(c.shape()) {
						all = append(all, c)
					}
				}
			}
		}
	}
	return all
}

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// interactions lists the sets of factors whose every combination a level covers.
func interactions(runtime string, level suites.Level) [][]int {
	var sets [][]int
	for a := range bySorter {
		for b := range a {
			sets = append(sets, []int{a, b})
		}
	}
	sets = append(sets, []int{bySorter, byScope}, []int{bySorter, byDirection}, []int{bySorter, byArray, byPairs})
	if libraries[runtime].everyKey || level == suites.Full {
		sets = append(sets, []int{bySorter, byScope, byKey})
	}
	if level == suites.Full {
		sets = append(sets, []int{bySorter, byDirection, byKey}, []int{bySorter, byScope, byDirection, byArray, byPairs})
	}
	return sets
}

// extend adds to picked, greedily, until it has every combination of each set of factors that all has.
func extend(picked, all []choice, sets [][]int) []choice {
	type combination struct {
		set    int
		levels choice
	}
	numbers := map[combination]int{}
	combinations := make([][]int, len(all))
	for i, c := range all {
		for index, set := range sets {
			key := combination{set: index}
			for _, factor := range set {
				key.levels[factor] = c[factor]
			}
			if _, seen := numbers[key]; !seen {
				numbers[key] = len(numbers)
			}
			combinations[i] = append(combinations[i], numbers[key])
		}
	}
	covered := make([]bool, len(numbers))
	mark := func(i int) {
		for _, n := range combinations[i] {
			covered[n] = true
		}
	}
	for _, c := range picked {
		mark(slices.Index(all, c))
	}
	for {
		best, most := 0, 0
		// Starting somewhere else each time spreads the ties over all levels.
		for step := range all {
			i, gain := (step+97*len(picked))%len(all), 0
			for _, n := range combinations[i] {
				gain += int(flag(!covered[n]))
			}
			if gain > most {
				best, most = i, gain
			}
		}
		if most == 0 {
			return picked
		}
		mark(best)
		picked = append(picked, all[best])
	}
}

// cover picks a runtime's choices. Those of the full level start with those of the default one.
func cover(runtime string, level suites.Level) []choice {
	all := choices(runtime)
	picked := extend(nil, all, interactions(runtime, suites.Premerge))
	if level == suites.Full {
		picked = extend(picked, all, interactions(runtime, level))
	}
	return picked
}

// roundRobin counts how often each parameter has been chosen, so that its values are taken in turn.
type roundRobin map[string]int

func (r roundRobin) next(parameter string, count int) int {
	r[parameter]++
	return (r[parameter] - 1) % count
}

// variants lists a runtime's kernels. Parameters outside the cover are assigned round-robin.
func variants(runtime string, level suites.Level) []variant {
	var list []variant
	if runtime == device.SYCL {
		// A digit that does not divide the key, and keys that outweigh their counters,
		// are apart from the cover, so that a mistake with them hides no other.
		radix := sorters[slices.IndexFunc(sorters, func(s *sorter) bool { return s.runtime == runtime && s.name == "radix" })]
		list = append(list, variant{sorter: radix, key: number.Uint16, items: 1, digit: 3}, variant{sorter: radix, key: number.Uint64, items: 5, digit: 2})
	}
	turns := roundRobin{}
	for _, c := range cover(runtime, level) {
		list = append(list, newVariant(sorters[c[bySorter]], keyTypes[c[byKey]], c.shape(), turns.next))
	}
	for _, v := range additions(runtime) {
		if !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	return list
}
