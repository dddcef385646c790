package generated

import (
	"fmt"

	"github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/reduce"
	"github.com/conformance/conformance/suites"
)

// Reduce implements suites.Reducible.
func (p *program) Reduce(from []byte, fails func(suites.Variant) bool, stop func() bool) error {
	tree, err := p.tree(from)
	if err != nil {
		return err
	}
	job := reduce.Job{
		Language: p.language, Stop: stop,
		Fails: func(candidate *kernelgen.Program) bool { return fails(p.variantOf(candidate)) },
	}
	job.Run(tree)
	return nil
}

func (p *program) variantOf(tree *kernelgen.Program) suites.Variant {
	return suites.Variant{
		Data:    tree.Encode(),
		Kernel:  fmt.Sprintf("// global/local size %s\n%s", rangeOf(tree), p.language.Kernels(tree)),
		Outline: reduce.Outline(tree),
	}
}
