package requirements

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
)

// Explain returns the smallest term that keeps the expression from holding, and a sentence that
// says what the device has instead. Both are empty if the expression holds.
func (e *Expr) Explain(f *Features) (term, message string) {
	if e.Holds(f) {
		return "", ""
	}
	unmet := e.unmet(f)
	term, message = unmet.String(), "needs "+unmet.String()
	if unmet.op == opNot {
		excluded := unmet.operands[0]
		if excluded.op == opTrue {
			return term, "unsupported on every device"
		}
		message = "unsupported on " + excluded.String()
	}
	var facts []string
	for _, leaf := range unmet.leaves(nil) {
		fact := leaf.fact(f)
		// "Unsupported on cpu" has already said that the device is one.
		repeats := unmet.op == opNot && f.Has(leaf.text) && strings.HasSuffix(fact, " "+leaf.text) && !strings.Contains(fact, ",")
		if !repeats && len(facts) < maxListed && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	if len(facts) > 0 {
		message += "; the device " + strings.Join(facts, " and ")
	}
	return term, message
}

func (e *Expr) unmet(f *Features) *Expr {
	switch {
	case e.op == opAll:
		return e.first(false, f).unmet(f)
	case e.op == opNot && e.operands[0].op == opAny:
		return negate(e.operands[0].first(true, f)).unmet(f)
	default:
		return e
	}
}

// kinships are the features that stand in for one another.
var kinships = []struct {
	members *regexp.Regexp
	// some takes the device's members, and none is said when it has none.
	some, none string
	// lastOnly is for versions, of which the last implies the others.
	lastOnly bool
}{
	{regexp.MustCompile(`^(cpu|gpu|accelerator|host)$`), "is %s", "has no type", false},
	{regexp.MustCompile(`^(` + strings.Join(featurelist.Backends, "|") + `)$`), "has the backend %s", "has no backend", false},
	{regexp.MustCompile(`^(linux|windows)$`), "is on %s", "names no system", false},
	{regexp.MustCompile(`^runtime-`), "has %s", "has no runtime", false},
	{regexp.MustCompile(`^sg-\d+$`), "has %s", "lists no sub-group size", false},
	{regexp.MustCompile(`^arch-`), "has %s", "names no architecture", false},
	{regexp.MustCompile(`^any-device-is-`), "runs with %s", "runs with no other", false},
	{regexp.MustCompile(`^target-`), "has %s", "has no target", false},
	{regexp.MustCompile(`^driver-`), "has %s", "names no driver", true},
	{regexp.MustCompile(`^opencl-\d`), "has %s", "has no OpenCL version", true},
	{regexp.MustCompile(`^opencl-c-\d`), "has %s", "has no OpenCL C version", true},
	{regexp.MustCompile(`^vulkan-\d`), "has %s", "has no Vulkan version", true},
	{regexp.MustCompile(`^sm-\d+$`), "has %s", "has no compute capability", true},
}

// fact completes "the device ..." with what bears on a name or pattern.
func (e *Expr) fact(f *Features) string {
	if e.op == opPattern {
		if matches := f.matching(e.pattern.MatchString); len(matches) > 0 {
			return "has " + abridge(matches)
		}
		return "has nothing like " + e.text
	}
	for _, kin := range kinships {
		if !kin.members.MatchString(e.text) {
			continue
		}
		members := f.matching(kin.members.MatchString)
		if len(members) == 0 {
			return kin.none
		}
		if kin.lastOnly {
			members = members[len(members)-1:]
		}
		return fmt.Sprintf(kin.some, abridge(members))
	}
	if f.Has(e.text) {
		return "has " + e.text
	}
	// Names that differ only in their last part, such as aspect-fp16 and aspect-fp64, are related.
	stem := strings.TrimRight(e.text, digits)
	if stem == e.text && strings.Count(stem, "_") >= 3 {
		stem = stem[:strings.LastIndex(stem, "_")]
	}
	related := f.matching(func(name string) bool { return strings.HasPrefix(name, cmp.Or(stem, e.text)) })
	if len(related) > 0 {
		return "has only " + abridge(related)
	}
	return "lacks " + e.text
}

const maxListed = 6

func abridge(names []string) string {
	if len(names) <= maxListed {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s, ... %s (%d in all)", strings.Join(names[:3], ", "), names[len(names)-1], len(names))
}
