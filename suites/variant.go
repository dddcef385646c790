package suites

// Reducible is the Data of a test whose very kernel can be shrunk, as a generated one can.
type Reducible interface {
	// Reduce offers ever smaller variants of the test to fails, and goes on from each for which that
	// returns true. It starts from the variant whose Data is from, or from the test itself if that is nil.
	// It returns early once stop returns true.
	Reduce(from []byte, fails func(Variant) bool, stop func() bool) error
}

// Variant is a smaller form of a test.
type Variant struct {
	// Data is what T.Variant gives the test's body.
	Data []byte
	// Kernel is its text, for people.
	Kernel string
	// Outline leaves out names, numbers and plain arithmetic. Variants that show one defect tend to have the same.
	Outline string
}

// Variant is the Data of the variant that the body must run in place of the test. It is nil except while a failure is being shrunk.
func (t *T) Variant() []byte {
	if t.Shrinking() {
		return t.session.Witness.Variant()
	}
	return nil
}
