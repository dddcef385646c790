package assert

import (
	"fmt"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// scenario is what one process does, and usually dies of.
type scenario struct {
	name     string
	program  program
	requires []string
	steps    []step
	// together gives each step a host thread of its own. Otherwise they run in order, up to one that fails.
	together bool
	// reuse checks afterwards that a new process can use the device.
	reuse bool
}

// step is a launch of a kernel in kernels/.
type step struct {
	kernel string
	shape  device.Range
	// fails gives the number of the assert that a work-item fails, or 0. If it is nil, none does.
	fails func(item id) int
}

var (
	line      = device.Range{Global: []int{192}, Local: []int{64}}
	plane     = device.Range{Global: []int{24, 15}, Local: []int{8, 3}}
	cube      = device.Range{Global: []int{16, 9, 10}, Local: []int{4, 3, 5}}
	manyItems = device.Range{Global: []int{64, 32}, Local: []int{16, 4}}
	// Its ids do not fit in 16 bits, nor does its count of work-groups.
	long    = device.Range{Global: []int{3 * 70001}, Local: []int{3}}
	shifted = device.Range{Global: cube.Global, Local: cube.Local, Offset: []int{100001, 7, 2}}
)

// only fails one work-item, given without the launch's offset.
func only(number int, item id) func(id) int {
	return func(other id) int {
		if other == item {
			return number
		}
		return 0
	}
}

// inCube fails a work-item whose global, local and group ids all differ between dimensions and from each other.
func inCube(kernel string, number int) step { return step{kernel, cube, only(number, id{13, 8, 9})} }

// scattering fails two work-items in five, never the first of a work-group, with numbers in turn.
func scattering(numbers ...int) func(id) int {
	return func(item id) int {
		if item[0]%16 == 0 || (item[0]+2*item[1])%5 > 1 {
			return 0
		}
		return numbers[item[0]%len(numbers)]
	}
}

func passing(kernels ...string) (steps []step) {
	for _, kernel := range kernels {
		steps = append(steps, step{kernel, cube, nil})
	}
	return steps
}

func one(name string, p program, s step, requires ...string) scenario {
	return scenario{name: name, program: p, steps: []step{s}, requires: requires}
}

func scenarios(level suites.Level) []scenario {
	single, linked, unoptimised := program{}, program{linked: true}, program{unoptimised: true}
	all := []scenario{
		{name: "passing", steps: passing("first", "nested", "looping", "meeting", "wordy", "truthy")},
		one("one_kernel/first_item", single, step{"first", line, only(1, id{})}),
		one("one_kernel/1d", single, step{"first", long, only(1, id{210002})}),
		one("one_kernel/2d", single, step{"looping", plane, only(6, id{21, 13})}),
		one("one_kernel/3d", single, inCube("bare", 9)),
		one("one_kernel/offset", single, step{"first", shifted, only(1, id{13, 8, 9})}, "global-offset"),
		{name: "one_of_several", steps: append(passing("first", "second", "third"), inCube("second", 2), inCube("third", 3))},
		one("in_function", single, inCube("nested", 4)),
		one("after_barrier", single, inCube("meeting", 8)),
		// The others wait for the work-item that fails, which could hang a faulty GPU.
		one("before_barrier", single, inCube("meeting", 7), "cpu"),
		one("message/format_characters", single, inCube("wordy", 10)),
		one("message/long_expression", single, inCube("wordy", 11)),
		one("message/line_directive", single, inCube("renamed", 13)),
		one("message/no_function", single, inCube("nameless", 12), "runtime-opencl", "cl_intel_devicelib_assert"),
		one("many_items", single, step{"nested", manyItems, scattering(4, 5)}),
		{name: "simultaneous/one_fails", together: true, steps: append(passing("first", "second", "nested"), inCube("third", 3))},
		{name: "simultaneous/all_fail", together: true, steps: []step{
			{"first", manyItems, scattering(1)}, {"second", manyItems, scattering(2)}, inCube("third", 3), inCube("nested", 5),
		}},
		{name: "device_usable_afterwards", reuse: true, steps: []step{{"first", manyItems, func(id) int { return 1 }}}},
		one("unoptimised", unoptimised, inCube("nested", 4)),
		one("translation_units/function", linked, inCube("caller", 21)),
		one("translation_units/kernel", linked, inCube("library_kernel", 22)),
		{name: "ndebug/silent", program: linked, steps: passing("ndebug_kernel", "caller")},
		one("ndebug/in_callee", linked, inCube("caller", 20)),
		one("ndebug/in_caller", linked, inCube("ndebug_kernel", 21)),
	}
	if level == suites.Full {
		// A vectorised kernel must report the right lane, whichever it is.
		for _, lane := range []int{1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 33, 63} {
			all = append(all, one(fmt.Sprintf("lane/%d", lane), single, step{"first", line, only(1, id{64 + lane})}))
		}
		for _, s := range []step{inCube("looping", 6), inCube("meeting", 8), inCube("bare", 9)} {
			all = append(all, one("unoptimised/"+s.kernel, unoptimised, s))
		}
		all = append(all, one("translation_units/unoptimised", program{linked: true, unoptimised: true}, inCube("caller", 21)))
	}
	return all
}

// items visits a launch's work-items in the order of their linear ids, which leave out the offset.
func (s *step) items(visit func(item id, number int)) {
	size := padded(s.shape.Global, 1)
	for i := range s.shape.Items() {
		item, number := id{i % size[0], i / size[0] % size[1], i / size[0] / size[1]}, 0
		if s.fails != nil {
			number = s.fails(item)
		}
		visit(item, number)
	}
}

func padded(sizes []int, filler int) id {
	all := id{filler, filler, filler}
	copy(all[:], sizes)
	return all
}

// failures lists the work-items that a message may name.
func (s *scenario) failures(runtime string) (failures []failure) {
	sites := s.program.sites(runtime)
	for _, step := range s.steps {
		local, offset := padded(step.shape.Local, 1), padded(step.shape.Offset, 0)
		step.items(func(item id, number int) {
			if number == 0 {
				return
			}
			f := failure{site: sites[number]}
			for d := range item {
				f.global[d], f.local[d], f.group[d] = item[d]+offset[d], item[d]%local[d], item[d]/local[d]
			}
			failures = append(failures, f)
		})
		if failures != nil && !s.together {
			break
		}
	}
	return failures
}
