package generate_test

import (
	"flag"
	"testing"

	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
)

var seeds = flag.Uint64("seeds", 300, "the number of programs to check")

func TestProgramsAreValid(t *testing.T) {
	for seed := range *seeds {
		p := generate.ForSeed(seed).Program()
		if err := interpret.Validate(p); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, printer.OpenCL.Source(p))
		}
	}
}
