package cause

import (
	"fmt"
	"maps"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// search groups the tests that failed with one symptom.
type search struct {
	failed, passed map[string]*operation
	places         []place
}

// group is the tests of one cause, and a phrase for what they have in common.
type group struct {
	members []int
	extent  string
}

// wideSpread is the number of operations from which a variant, and not an operation, is taken to be at fault.
const wideSpread = 3

func (s *search) groups() []group {
	byVariant := s.widespreadVariants()
	rest := map[string]*operation{}
	variantMembers := map[string][]int{}
	for name, o := range s.failed {
		for _, i := range o.members {
			family := variantFamily(s.places[i].variant)
			if byVariant[family][name] {
				variantMembers[family] = append(variantMembers[family], i)
			} else {
				record(rest, s.places[i], i, nil)
				rest[name].cases = o.cases
			}
		}
	}
	groups := s.relatedOperations(rest)
	for family, members := range variantMembers {
		groups = append(groups, group{members, fmt.Sprintf("the /%s tests of %s", family, byVariant[family].list())})
	}
	return groups
}

// variantFamily puts "partial-rows" with "partial".
func variantFamily(variant string) string {
	family, _, _ := strings.Cut(variant, "-rows")
	return family
}

// widespreadVariants gives the variants that fail in several operations which otherwise work, with those operations.
func (s *search) widespreadVariants() map[string]set {
	operations := map[string]set{}
	for name, o := range s.failed {
		// An operation that fails in just one sub-case has a defect of its own. A failure outside any sub-case has the ending ".".
		if s.failsWhateverTheVariant(name) || len(o.cases.endings) == 1 && !o.cases.endings["."] {
			continue
		}
		for variant := range o.variants {
			family := variantFamily(variant)
			if operations[family] == nil {
				operations[family] = set{}
			}
			operations[family][name] = true
		}
	}
	maps.DeleteFunc(operations, func(_ string, names set) bool { return len(names) < wideSpread })
	return operations
}

func (s *search) failsWhateverTheVariant(name string) bool {
	failing := s.failed[name].variants
	if failing[""] {
		return true
	}
	return len(failing) > 1 && len(onlyIn(s.passing(name).variants, failing)) == 0
}

func (s *search) passing(name string) *operation {
	if o := s.passed[name]; o != nil {
		return o
	}
	return &operation{}
}

func onlyIn(a, b set) set {
	only := maps.Clone(a)
	maps.DeleteFunc(only, func(name string, _ bool) bool { return b[name] })
	return only
}

// limits is what an operation's failures are confined to. A part is empty where they are not confined.
type limits struct{ types, sizes, variants, theme string }

func (s *search) limitsOf(name string, o *operation) limits {
	passing := s.passing(name)
	l := limits{theme: o.cases.theme()}
	if len(onlyIn(passing.types, o.types)) > 0 {
		l.types = o.types.key()
	}
	// A wrong answer is right for a size or two by chance, so those do not count.
	if len(onlyIn(passing.sizes, o.sizes)) >= len(o.sizes) {
		l.sizes = o.sizes.key()
	}
	if !o.variants[""] && len(onlyIn(passing.variants, o.variants)) > 0 {
		l.variants = o.variants.key()
	}
	return l
}

func (l limits) withoutTheme() limits {
	l.theme = ""
	return l
}

func (l limits) String() string {
	var phrase string
	for _, part := range [][2]string{{", for ", l.types}, {", at ", l.sizes}, {", as /", l.variants}} {
		if part[1] != "" {
			phrase += part[0] + inWords(strings.Split(part[1], ","))
		}
	}
	return phrase
}

func inWords(names []string) string {
	if len(names) <= 2 {
		return strings.Join(names, " and ")
	}
	return text.Some(names, namedInFull)
}
