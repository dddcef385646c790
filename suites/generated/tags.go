package generated

import (
	"slices"

	"strconv"

	"github.com/conformance/conformance/internal/kernelgen"
	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/number"
	"github.com/conformance/conformance/requirements"
)

// featureTags holds the tags that a feature needs on every runtime.
var featureTags = map[generate.Feature]string{
	generate.NarrowIntegers: "!lacks-int8 && !lacks-int16",
	generate.LongIntegers:   "!lacks-int64",
	generate.Floats:         "!embedded-profile",
	generate.Doubles:        "aspect-fp64 && !lacks-int64",
	generate.SubGroups:      "sub-groups",
}

// tags gives what a program needs. They come from its recipe, so that listing the suite generates nothing.
func (c *catalogue) tags(r *generate.Recipe) (requires, unsupported []string) {
	requires = slices.Clone(c.requires)
	for _, byFeature := range []map[generate.Feature]string{featureTags, c.featureTags} {
		for feature, tag := range byFeature {
			if r.Has(feature) {
				requires = append(requires, tag)
			}
		}
	}
	if r.SubGroupSize != 0 && c.language.RequiresSubGroupSize {
		requires = append(requires, "reqd-sub-group-size", "sg-"+strconv.Itoa(r.SubGroupSize))
	}
	leavesEarly := r.Has(generate.Jumps|generate.Gotos) || r.Has(generate.Helpers) && r.Has(generate.Returns)
	if c.reconvergence != "" && (r.Has(generate.SubGroups) || r.Has(generate.Barriers) && leavesEarly) {
		requires = append(requires, c.reconvergence)
	}
	expressible := (c.language.PunsUnions || !r.Has(generate.Unions)) && !r.Has(c.lacks)
	for _, operation := range r.Collectives {
		spelling := kernelgen.Operation(operation).Spell(c.language.Dialect, number.Uint32, 1)
		if spelling == nil {
			expressible = false
			break
		}
		requires = append(requires, spelling.Requires...)
	}
	if !expressible {
		unsupported = []string{"runtime-" + c.info.Runtime}
	}
	slices.Sort(requires)
	return slices.Compact(requires), unsupported
}

// supports reports whether the device meets a program's tags.
func (c *catalogue) supports(r *generate.Recipe) bool {
	requires, unsupported := c.tags(r)
	tags, err := requirements.Builtin().Tags(requires, unsupported, nil)
	return err == nil && !tags.Judge(requirements.NewFeatures(c.info.Features()...)).Skip
}
