package reduce

import (
	"fmt"
	"slices"
	"strings"

	kg "github.com/conformance/conformance/internal/kernelgen"
)

// Outline sums up a reduced program as its control flow and its unusual parts, as in "barrier if{return} barrier".
// It leaves out names, numbers and plain arithmetic, which differ between programs that show the same defect.
func Outline(p *kg.Program) string {
	parts := []string{outlineOf(p, p.Body)}
	if traits := traitsOf(p); len(traits) > 0 {
		parts = append(parts, "with "+strings.Join(traits, ", "))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func outlineOf(p *kg.Program, block kg.Block) string {
	var words []string
	for _, s := range block {
		var inner []string
		for _, body := range s.Parts().Blocks {
			inner = append(inner, outlineOf(p, *body))
		}
		inside := "{" + strings.Join(strings.Fields(strings.Join(inner, " ")), " ") + "}"
		switch s := s.(type) {
		case *kg.If, *kg.Switch:
			words = append(words, "if"+inside)
		case *kg.Loop:
			words = append(words, "loop"+inside)
		case *kg.Region:
			words = append(words, "block"+inside)
		case *kg.Call:
			words = append(words, "call{"+outlineOf(p, p.Function(s.Function).Body)+"}")
		case *kg.Break, *kg.Continue:
			words = append(words, "jump")
		case *kg.Return:
			words = append(words, "return")
		case *kg.Barrier:
			words = append(words, "barrier")
		case *kg.Atomic:
			words = append(words, "atomic")
		case *kg.Collective:
			words = append(words, s.Operation)
		}
	}
	return strings.Join(slices.Compact(words), " ")
}

func traitsOf(p *kg.Program) (traits []string) {
	note := func(holds bool, trait string) {
		if holds {
			traits = append(traits, trait)
		}
	}
	note(p.Unoptimised, "no optimisation")
	note(p.SubGroupSize != 0, "a required sub-group size")
	note(p.UsesSubGroups(), "sub-groups")
	for _, v := range p.Globals {
		note(v.Space == kg.Private && v.Type.Kind == kg.Struct, "a struct argument")
		note(v.Space == kg.Constant, "constant data")
	}
	p.EachExpr(func(e *kg.Expr) {
		note(e.Type.Kind == kg.Vector, "vectors")
		note(e.Type.Kind == kg.Union, "a union")
		note(e.Type.Kind == kg.Pointer, "pointers")
		note(e.Type.IsNumeric() && e.Type.Number.IsFloat(), "floats")
		note(namedOps[e.Op] != "", fmt.Sprint(namedOps[e.Op], " of ", e.Type.Number))
	})
	slices.Sort(traits)
	return slices.Compact(traits)
}

// namedOps are the operations that a compiler implements apart, so that each can have a defect of its own.
var namedOps = map[kg.Op]string{
	kg.Div: "division", kg.Min: "min", kg.Max: "max", kg.PopCount: "popcount", kg.LeadingZeros: "clz", kg.MulHigh: "mul_hi",
	kg.Rotate: "rotate", kg.AddSat: "add_sat", kg.SubSat: "sub_sat", kg.Fma: "fma", kg.Clamp: "clamp",
}
