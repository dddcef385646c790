// Package determinism holds the tests that one seed gives the same inputs and the same expected values on every processor.
//
// On arm64, Go may fuse x*y + z into one instruction that rounds once. Write float64(x*y) + z to forbid that, or math.FMA to ask for it.
package determinism
