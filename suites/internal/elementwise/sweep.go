package elementwise

import (
	"fmt"
	"math/rand/v2"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Sweep tries a check whose one operand has 32 bits on all of its values. The highest
// 10 bits choose the test, so that each is short, and its id gives its first value.
func Sweep(suite string, target *device.Info, check Check) []*suites.Test {
	const perTest, perRound = 1 << 22, 1 << 16
	c := catalogue{suite: suite, target: target, batches: map[string]*suites.Batch{}}
	for first := uint64(0); first < 1<<32; first += perTest {
		// A batch holds a sixteenth of the sweep, so that several workers can share it.
		check.Variant, check.Batch = fmt.Sprintf("sweep-%08x", first), fmt.Sprintf("%s-%s-sweep-%x", check.Name, check.Type, first>>28)
		check.Inputs = func(Plan, *rand.Rand) Rounds {
			return func(yield func([]Set) bool) {
				lanes := make([]Operands, perRound)
				for start := first; start < first+perTest; start += perRound {
					for i := range lanes {
						lanes[i][0] = start + uint64(i)
					}
					if !yield([]Set{{Name: "exhaustive", Lanes: lanes}}) {
						return
					}
				}
			}
		}
		c.add(check, false)
	}
	return c.tests
}
