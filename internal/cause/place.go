package cause

import (
	"regexp"
	"slices"
	"strings"
)

// place is where a test lies among the others of its suite. A part that it does not have is empty.
type place struct {
	operation, typ, size string
	// variant is the rest of the id, such as "partial".
	variant string
}

var (
	typeName = regexp.MustCompile(`^(u?int(8|16|32|64)|half|float|double)(x\d+)?$`)
	sizeName = regexp.MustCompile(`^sg(\d+|any)$`)
	number   = regexp.MustCompile(`^\d+$`)
)

func placeOf(test Test) place {
	parts := strings.Split(test.ID, "/")
	parts = parts[min(1, len(parts)-1):]
	end := 1 + max(0, slices.Index(parts, test.Params["op"]))
	p := place{operation: strings.Join(parts[:end], "/")}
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
		p.operation, rest = p.operation+"/"+rest[0], rest[1:]
	}
	p.variant = strings.Join(rest, "/")
	return p
}

// operation gathers some tests of one operation.
type operation struct {
	members                []int
	types, sizes, variants set
	// cases counts the sub-cases by their theme.
	cases map[string]int
}

func record(operations map[string]*operation, p place, index int, cases []string) {
	o := operations[p.operation]
	if o == nil {
		o = &operation{types: set{}, sizes: set{}, variants: set{}, cases: map[string]int{}}
		operations[p.operation] = o
	}
	o.members = append(o.members, index)
	o.types[p.typ], o.sizes[p.size], o.variants[p.variant] = true, true, true
	for _, name := range cases {
		o.cases[themeOf(name)]++
	}
}

var word = regexp.MustCompile(`[A-Za-z]{3,}`)

// themeOf is the first word of the last part of a sub-case's name: "truthy" in 64/16/truthy-2.
func themeOf(subCase string) string {
	return word.FindString(subCase[strings.LastIndex(subCase, "/")+1:])
}

// theme is what most of the failing sub-cases are about. It is empty if they differ.
func (o *operation) theme() string {
	total := 0
	for _, count := range o.cases {
		total += count
	}
	for theme, count := range o.cases {
		if 2*count > total {
			return theme
		}
	}
	return ""
}
