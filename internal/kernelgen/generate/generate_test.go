package generate_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	kg "github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
	"github.com/conformance/conformance/internal/number"
)

var validated = flag.Uint64("validate", 120, "the number of programs that are checked with every size of sub-group")

// released is the number of programs that the hash covers: those of the level full.
const released = 480

func TestProgramsAreValid(t *testing.T) {
	// These are not among the released ones, which the hash has interpreted.
	for seed := uint64(released); seed < released+*validated; seed++ {
		p := generate.ForSeed(seed).Program()
		if err := interpret.Validate(p); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, printer.OpenCL.Source(p))
		}
	}
}

// Test ids and users' lists of known defects name these programs. If this fails, undo the change, or make it a new Version.
func TestReleasedProgramsNeverChange(t *testing.T) {
	g, hash := NewWithT(t), sha256.New()
	for seed := range uint64(released) {
		recipe := generate.ForSeed(seed)
		p := recipe.Program()
		fmt.Fprintln(hash, *recipe)
		for _, language := range []*printer.Language{printer.OpenCL, printer.CUDA, printer.SYCL} {
			unspelt := func(name string) bool { return kg.Operation(name).Spell(language.Dialect, number.Uint32, 1) == nil }
			if !slices.ContainsFunc(recipe.Collectives, unspelt) {
				fmt.Fprint(hash, language.Kernels(p))
			}
		}
		for _, v := range p.Globals {
			fmt.Fprintln(hash, v.Data)
		}
		outputs, err := interpret.Run(p, int(seed)%p.Launches, interpret.Consecutive(p.Shape, 16))
		g.Expect(err).To(Succeed(), "seed %d", seed)
		for _, name := range slices.Sorted(maps.Keys(outputs)) {
			hash.Write(outputs[name])
		}
	}
	g.Expect(generate.Version).To(Equal(1))
	g.Expect(fmt.Sprintf("%x", hash.Sum(nil))).To(Equal("fe222df78cc1be84540e624f2c4e677d5389ee7a927cc71b7375e49c14b68c12"))
}

func TestTheDefaultLevelUsesTheWholeGrammar(t *testing.T) {
	ops, forms, statements := map[kg.Op]bool{}, map[kg.LoopForm]bool{}, map[string]bool{}
	for seed := range uint64(240) {
		p := generate.ForSeed(seed).Program()
		p.EachExpr(func(e *kg.Expr) { ops[e.Op] = true })
		p.EachStmt(func(s kg.Stmt) {
			statements[fmt.Sprintf("%T", s)] = true
			if loop, ok := s.(*kg.Loop); ok {
				forms[loop.Form] = true
			}
		})
	}
	g := NewWithT(t)
	for op := kg.Literal; op <= kg.SubGroupSize; op++ {
		g.Expect(ops).To(HaveKey(op))
	}
	g.Expect(forms).To(HaveLen(int(kg.GotoLoop) + 1))
	g.Expect(statements).To(HaveLen(13))
}
