package cause

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// partition is a union-find over the names of operations.
type partition map[string]string

func (p partition) leader(name string) string {
	if parent, joined := p[name]; joined {
		p[name] = p.leader(parent)
		return p[name]
	}
	return name
}

func (p partition) join(name, to string) {
	if a, b := p.leader(name), p.leader(to); a != b {
		p[a] = b
	}
}

// relatedOperations joins the operations that fail within the same limits and whose names are alike.
func (s *search) relatedOperations(operations map[string]*operation) []group {
	names := slices.Sorted(maps.Keys(operations))
	limited := map[string]limits{}
	for _, name := range names {
		limited[name] = s.limitsOf(name, operations[name])
	}
	related := partition{}
	s.joinByTraits(related, names, operations, limited)
	for _, alike := range slices.Concat(s.byTypeAndDetail(names, operations), s.wholeFamilies(names, operations)) {
		for _, name := range alike {
			related.join(name, alike[0])
		}
	}
	families := map[string]set{}
	for _, name := range names {
		leader := related.leader(name)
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

func (s *search) operationCount() int {
	count := len(s.passed)
	for name := range s.failed {
		if s.passed[name] == nil {
			count++
		}
	}
	return count
}

func (s *search) joinByTraits(related partition, names []string, operations map[string]*operation, limited map[string]limits) {
	type kin struct {
		limits
		trait string
	}
	sharing, alike, operationCount := map[limits]int{}, map[limits]int{}, s.operationCount()
	for _, l := range limited {
		sharing[l.withoutTheme()]++
		alike[l]++
	}
	firstWith := map[kin]string{}
	for _, name := range names {
		l := limited[name]
		p := s.places[operations[name].members[0]]
		traits, most := traitsOf(name, l, p.detail), operationCount/2
		if p.isScenario {
			// Scenarios with no trait in common share a defect only if nearly all fail.
			traits, most = scenarioTraits(name, p.detail, p.subject), operationCount*9/10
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
				related.join(name, first)
			} else {
				firstWith[kin{l, trait}] = name
			}
		}
	}
}

// widespread gives the lists that are long enough to be no coincidence, in a fixed order.
func widespread(lists map[string][]string) (long [][]string) {
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		if len(lists[key]) >= wideSpread {
			long = append(long, lists[key])
		}
	}
	return long
}

// wholeFamilies finds the scenarios that differ only in the last part of their names, where none of them passes.
func (s *search) wholeFamilies(names []string, operations map[string]*operation) [][]string {
	families := map[string][]string{}
	for _, name := range names {
		if family := path.Dir(name); s.places[operations[name].members[0]].isScenario && strings.Contains(family, "/") {
			families[family] = append(families[family], name)
		}
	}
	for name := range s.passed {
		delete(families, path.Dir(name))
	}
	return widespread(families)
}

// byTypeAndDetail finds several operations that fail for the same one type, in the same way or on the same sub-cases.
// They tend to share code, as the sine and the cosine share the reduction of their argument.
func (s *search) byTypeAndDetail(names []string, operations map[string]*operation) [][]string {
	alike := map[string][]string{}
	for _, name := range names {
		o := operations[name]
		p := s.places[o.members[0]]
		if how := cmp.Or(p.detail, o.cases.first); len(o.types) == 1 && p.typ != "" && how != "" {
			key := p.typ + " " + how
			alike[key] = append(alike[key], name)
		}
	}
	return widespread(alike)
}

// traitsOf lists what may tie an operation to another with the same limits: the first or the last word
// of its name, or the limits themselves where they are too particular to be shared by chance.
func traitsOf(name string, l limits, detail string) []string {
	words := strings.Split(name[strings.LastIndex(name, "/")+1:], "_")
	// Conversions to two integer types tend to share their code.
	if integerName.MatchString(name) {
		words = []string{"integer"}
	}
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

// scenarioTraits ties together the scenarios whose names end in the same two words and that fail in like sub-cases,
// since they make one check on different objects, and those of one family in which the same call gives the same wrong error.
func scenarioTraits(name, detail, subject string) []string {
	words := strings.Split(path.Base(name), "-")
	traits := []string{strings.Join(words[max(0, len(words)-2):], "-") + " " + subject}
	if detail != "" {
		family, _, _ := strings.Cut(name, "/")
		traits = append(traits, family+" "+detail)
	}
	return traits
}
