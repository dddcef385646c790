package reduce_test

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
	"github.com/conformance/conformance/internal/kernelgen/reduce"
)

// skipsContinue stands for a compiler that drops every continue. It reports whether that changes the results.
func skipsContinue(p *kg.Program) bool {
	faulty, _ := kg.Decode(p.Encode())
	for _, body := range faulty.Bodies() {
		body.Remove(func(s kg.Stmt) bool {
			_, continues := s.(*kg.Continue)
			return continues
		})
	}
	right, _ := interpret.Run(p, 0, nil)
	wrong, err := interpret.Run(faulty, 0, nil)
	same, _ := Equal(right).Match(wrong)
	return err == nil && !same
}

func TestAMiscompilationReducesToAFewLines(t *testing.T) {
	g, reduced := NewWithT(t), 0
	for seed := uint64(0); reduced < 3; seed++ {
		recipe := generate.ForSeed(seed)
		original := recipe.Program()
		if recipe.Theme != "control" || !skipsContinue(original) {
			continue
		}
		reduced++
		before := printer.OpenCL.Kernels(original)
		job := reduce.Job{Language: printer.OpenCL, Stop: func() bool { return false }, Fails: func(candidate *kg.Program) bool {
			g.Expect(interpret.Validate(candidate)).To(Succeed())
			return skipsContinue(candidate)
		}}
		smallest := job.Run(original)
		text := printer.OpenCL.Kernels(smallest)
		g.Expect(skipsContinue(smallest)).To(BeTrue(), text)
		g.Expect(strings.Count(text, "\n")).To(BeNumerically("<=", 10), text)
		g.Expect(reduce.Outline(smallest)).To(HavePrefix("loop{jump}"), text)
		g.Expect(printer.OpenCL.Kernels(original)).To(Equal(before), "the original was changed")
	}
}

func TestStopEndsAReduction(t *testing.T) {
	tried := 0
	job := reduce.Job{Language: printer.OpenCL, Stop: func() bool { return tried == 3 }, Fails: func(*kg.Program) bool {
		tried++
		return false
	}}
	job.Run(generate.ForSeed(1).Program())
	NewWithT(t).Expect(tried).To(Equal(3))
}
