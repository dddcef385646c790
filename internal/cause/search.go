package cause

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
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
		if s.failsWhateverTheVariant(name) {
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

// relatedOperations joins the operations that fail within the same limits and whose names are alike.
func (s *search) relatedOperations(operations map[string]*operation) []group {
	type kin struct {
		limits
		trait string
	}
	names := slices.Sorted(maps.Keys(operations))
	leaders := map[string]string{}
	leaderOf := func(name string) string {
		for leaders[name] != name {
			leaders[name], name = leaders[leaders[name]], leaders[name]
		}
		return name
	}
	operationCount := len(s.passed)
	for name := range s.failed {
		if s.passed[name] == nil {
			operationCount++
		}
	}
	limited, sharing, alike := map[string]limits{}, map[limits]int{}, map[limits]int{}
	for _, name := range names {
		limited[name] = s.limitsOf(name, operations[name])
		sharing[limited[name].withoutTheme()]++
		alike[limited[name]]++
	}
	firstWith := map[kin]string{}
	for _, name := range names {
		leaders[name] = name
		l := limited[name]
		p := s.places[operations[name].members[0]]
		traits := traitsOf(name, l, p.detail)
		most := operationCount / 2
		if p.isScenario {
			// Scenarios with no trait in common share a defect only if nearly all fail.
			traits, most = scenarioTraits(name, p.detail), operationCount*9/10
		}
		if sharing[l.withoutTheme()] >= max(wideSpread, most) {
			// What fails in most operations is not the fault of each.
			l, traits = l.withoutTheme(), []string{"most"}
		}
		// Wrong results for one type are often separate defects. Failures of whole tests, such as crashes, seldom are.
		if l.types != "" && len(operations[name].cases.counts) == 0 && alike[l] >= wideSpread {
			traits = append(traits, "limits")
		}
		for _, trait := range traits {
			if first, seen := firstWith[kin{l, trait}]; seen {
				leaders[leaderOf(name)] = leaderOf(first)
			} else {
				firstWith[kin{l, trait}] = name
			}
		}
	}
	for _, alikeInOneType := range s.byTypeAndDetail(names, operations) {
		for _, name := range alikeInOneType {
			leaders[leaderOf(name)] = leaderOf(alikeInOneType[0])
		}
	}
	families := map[string]set{}
	for _, name := range names {
		leader := leaderOf(name)
		if families[leader] == nil {
			families[leader] = set{}
		}
		families[leader][name] = true
	}
	var groups []group
	for leader, family := range families {
		g := group{extent: family.list() + limited[leader].String()}
		for name := range family {
			g.members = append(g.members, operations[name].members...)
		}
		groups = append(groups, g)
	}
	return groups
}

// byTypeAndDetail finds several operations that fail for the same one type, in the same way or on the same sub-cases.
// They tend to share code, as the sine and the cosine share the reduction of their argument.
func (s *search) byTypeAndDetail(names []string, operations map[string]*operation) map[[2]string][]string {
	alike := map[[2]string][]string{}
	for _, name := range names {
		o := operations[name]
		p := s.places[o.members[0]]
		if how := cmp.Or(p.detail, o.cases.first); len(o.types) == 1 && p.typ != "" && how != "" {
			key := [2]string{p.typ, how}
			alike[key] = append(alike[key], name)
		}
	}
	maps.DeleteFunc(alike, func(_ [2]string, names []string) bool { return len(names) < wideSpread })
	return alike
}

// traitsOf lists what may tie an operation to another with the same limits: the first or the last word
// of its name, or the limits themselves where they are too particular to be shared by chance.
func traitsOf(name string, l limits, detail string) []string {
	words := strings.Split(name[strings.LastIndex(name, "/")+1:], "_")
	traits := []string{"first " + words[0], "last " + words[len(words)-1]}
	if l.theme != "" || l.sizes != "" || l.variants != "" {
		traits = append(traits, "limits "+detail)
	}
	// Names that end in the same two letters go together if they have one detail, as sinpi and cospi may.
	if detail != "" && len(words) == 1 {
		traits = append(traits, detail+" "+name[max(0, len(name)-2):])
	}
	return traits
}

// scenarioTraits ties together the scenarios whose names end in the same two words, since they make
// one check on different objects, and those of one family in which the same call gives the same wrong error.
func scenarioTraits(name, detail string) []string {
	words := strings.Split(path.Base(name), "-")
	traits := []string{strings.Join(words[max(0, len(words)-2):], "-")}
	if detail != "" {
		family, _, _ := strings.Cut(name, "/")
		traits = append(traits, family+" "+detail)
	}
	return traits
}
