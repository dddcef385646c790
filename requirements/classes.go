package requirements

import (
	"maps"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/featurelist"
)

// deviceClass is the devices in some results that no expression can tell apart.
type deviceClass struct {
	features *Features
	// broad names the driver's family, the runtime and the type. It has no version, so that a later
	// driver meets the same entries and its fixes show. exact adds what excludes the other classes.
	broad, exact *Expr
	seen         map[string]Observation
}

func classify(observations []Observation) []*deviceClass {
	var classes []*deviceClass
	byFeatures := map[*Features]*deviceClass{}
	for _, o := range observations {
		class := byFeatures[o.Device]
		if class == nil {
			n := slices.IndexFunc(classes, func(c *deviceClass) bool { return maps.Equal(c.features.set, o.Device.set) })
			if n < 0 {
				n, classes = len(classes), append(classes, &deviceClass{features: o.Device, seen: map[string]Observation{}})
			}
			class, byFeatures[o.Device] = classes[n], classes[n]
		}
		if twin, found := class.seen[o.Test]; found {
			o.Passed, o.Failures = o.Passed || twin.Passed, slices.Concat(twin.Failures, o.Failures)
		}
		class.seen[o.Test] = o
	}
	for _, class := range classes {
		class.name(classes)
	}
	return classes
}

func named(name string) *Expr { return &Expr{op: opName, text: name} }

// spellable lists the features that an expectation file can name.
func spellable(f *Features) []string {
	return f.matching(func(name string) bool { return word.FindString(name) == name && Builtin().knows(name) })
}

func (c *deviceClass) name(all []*deviceClass) {
	own := spellable(c.features)
	drivers := slices.DeleteFunc(slices.Clone(own), func(name string) bool { return !strings.HasPrefix(name, "driver-") })
	slices.SortStableFunc(drivers, func(a, b string) int { return len(a) - len(b) })
	// A SYCL device has two families: the compiler's and the driver's.
	names := slices.DeleteFunc(slices.Clone(drivers), func(name string) bool {
		return slices.ContainsFunc(drivers, func(family string) bool { return strings.HasPrefix(name, family+"-") })
	})
	has := func(features ...string) []string {
		return slices.DeleteFunc(slices.Clone(features), func(name string) bool { return !slices.Contains(own, name) })
	}
	runtimes := slices.DeleteFunc(slices.Clone(own), func(name string) bool { return !strings.HasPrefix(name, "runtime-") })
	// A backend says more only where it is not the runtime itself.
	backends := slices.DeleteFunc(has(featurelist.Backends...), func(name string) bool { return len(runtimes) == 0 || slices.Contains(runtimes, "runtime-"+name) })
	names = slices.Concat(names, runtimes, has("cpu", "gpu", "accelerator", "host"), backends)
	var terms []*Expr
	for _, name := range names {
		terms = append(terms, named(name))
	}
	if len(terms) == 0 {
		terms = []*Expr{{op: opTrue, text: "true"}}
	}
	c.broad = combine(opAll, terms)
	c.exact = c.broad
	for _, other := range all {
		if !c.exact.Holds(other.features) {
			continue
		}
		for _, name := range idsLast(slices.Concat(drivers, own, spellable(other.features))) {
			if c.features.Has(name) == other.features.Has(name) {
				continue
			}
			term := named(name)
			if !c.features.Has(name) {
				term = negate(term)
			}
			c.exact = both(c.exact, term)
			break
		}
	}
}

// idsLast makes a device's id the last resort for telling it from another.
func idsLast(names []string) []string {
	isID := func(name string) bool { return strings.HasPrefix(name, featurelist.OfID("")) }
	ids := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isID(name) })
	return append(slices.DeleteFunc(names, isID), ids...)
}

// both returns a && b without repeating a term. Nil stands for true.
func both(a, b *Expr) *Expr {
	var terms []*Expr
	for _, e := range []*Expr{a, b} {
		if e == nil {
			continue
		}
		parts := []*Expr{e}
		if e.op == opAll {
			parts = e.operands
		}
		for _, part := range parts {
			if !slices.ContainsFunc(terms, func(term *Expr) bool { return term.String() == part.String() }) {
				terms = append(terms, part)
			}
		}
	}
	return combine(opAll, terms)
}

// namesAbsent reports whether the expression offers an alternative that none of the classes meets.
func (e *Expr) namesAbsent(classes []*deviceClass) bool {
	return e != nil && e.op != opNot && slices.ContainsFunc(e.operands, func(operand *Expr) bool {
		return operand.namesAbsent(classes) || !slices.ContainsFunc(classes, func(c *deviceClass) bool { return operand.Holds(c.features) })
	})
}
