package cause

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// place is where a test lies among the others of its suite. A part that it does not have is empty.
type place struct {
	operation, typ, size string
	// variant is the rest of the id, such as "partial".
	variant string
	// isScenario is set for a test that is an operation by itself.
	isScenario bool
	detail     string
	// subject is what the first failing sub-case of a scenario checks.
	subject string
}

var (
	typeName    = regexp.MustCompile(`^(u?int(8|16|32|64)|half|float|double)(x\d+)?$`)
	integerName = regexp.MustCompile(`^u?int(8|16|32|64)$`)
	sizeName    = regexp.MustCompile(`^(sg(\d+|any)|wg[\dx]*)$`)
	number      = regexp.MustCompile(`^\d+$`)
	version     = regexp.MustCompile(`^v\d+$`)
)

func placeOf(test Test) place {
	parts := strings.Split(test.ID, "/")
	parts = parts[min(1, len(parts)-1):]
	end := 1 + max(0, slices.Index(parts, test.Params["op"]))
	p := place{operation: strings.Join(parts[:end], "/"), detail: test.Detail}
	if p.detail != "" && onlyAtSpecialInputs(test) {
		p.detail += " at special inputs"
	}
	if version.MatchString(p.operation) {
		p.operation = "the " + p.operation + " programs"
	}
	var rest []string
	for _, part := range parts[end:] {
		switch {
		case p.typ == "" && (part == test.Params["type"] || typeName.MatchString(part)):
			p.typ = part
		case sizeName.MatchString(part):
			p.size = part
		case !number.MatchString(part):
			rest = append(rest, part)
		}
	}
	// A test with no type and no size is a scenario, which has little in common with the others of its family.
	if test.Params["op"] != "" && len(test.Params) == 1 && p.typ+p.size == "" && len(rest) > 0 {
		p.subject = firstSubject(test)
		p.operation, p.isScenario = p.operation+"/"+strings.Join(rest, "/"), true
		return p
	}
	p.variant = strings.Join(rest, "/")
	return p
}

func (p place) hasOnlyType() bool { return p.typ != "" && p.size == "" && p.variant == "" }

func (p place) hasTypeAndVariant() bool { return p.typ != "" && p.size == "" && p.variant != "" }

// operation gathers some tests of one operation.
type operation struct {
	members                []int
	types, sizes, variants set
	cases                  *caseWords
}

func record(operations map[string]*operation, p place, index int, cases []string) {
	o := operations[p.operation]
	if o == nil {
		o = &operation{types: set{}, sizes: set{}, variants: set{}, cases: &caseWords{counts: map[string]int{}, endings: set{}}}
		operations[p.operation] = o
	}
	o.members = append(o.members, index)
	o.types[p.typ], o.sizes[p.size], o.variants[p.variant] = true, true, true
	// The sub-cases of scenarios have general names, such as "status", which tie none to another.
	if p.isScenario {
		return
	}
	if len(o.members) == 1 {
		o.cases.first = strings.Join(cases, " ")
	}
	for _, name := range cases {
		o.cases.add(name)
	}
}

// caseWords counts the words in the names of failing sub-cases.
type caseWords struct {
	total  int
	counts map[string]int
	// first lists the failing sub-cases of the first test.
	first string
	// endings holds the last parts of the names.
	endings set
}

// word leaves out types, shapes and constants, which the names also hold.
var word = regexp.MustCompile(`^[a-z]{3,}`)

// add takes the first word of each part of a name: "truthy" in 64/16/truthy-2.
func (c *caseWords) add(name string) {
	c.total++
	c.endings[path.Base(name)] = true
	for part := range strings.SplitSeq(name, "/") {
		if first := word.FindString(part); first != "" {
			c.counts[first]++
		}
	}
}

// theme is what most of the failing sub-cases are about. It is empty if they differ.
func (c *caseWords) theme() string {
	common := set{}
	for word, count := range c.counts {
		if 3*count > 2*c.total {
			common[word] = true
		}
	}
	return common.key()
}
