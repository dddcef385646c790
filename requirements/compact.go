package requirements

import (
	"slices"
	"strings"
)

// maxBraceBytes keeps a written pattern readable, and well inside what compilePattern accepts.
const maxBraceBytes = 240

// product stands for every name that takes one choice from each of its slash-separated segments.
type product [][]string

func (p product) String() string {
	segments := make([]string, len(p))
	for n, choices := range p {
		if segments[n] = strings.Join(choices, ","); len(choices) > 1 {
			segments[n] = "{" + segments[n] + "}"
		}
	}
	return strings.Join(segments, "/")
}

func (p product) size() int {
	size := 1
	for _, choices := range p {
		size *= len(choices)
	}
	return size
}

// compact returns few patterns that match the names and nothing else. They use braces and never a
// star, which would also cover tests that these results do not have.
func compact(names []string) []string {
	var products []product
	depth := 0
	for _, name := range slices.Compact(slices.SortedFunc(slices.Values(names), compareNaturally)) {
		var p product
		for segment := range strings.SplitSeq(name, "/") {
			if segment = escapeGlob(segment); strings.HasPrefix(segment, " ") {
				segment = `\` + segment
			}
			p = append(p, []string{segment})
		}
		products, depth = append(products, p), max(depth, len(p))
	}
	for segment := depth - 1; segment >= 0; segment-- {
		products = mergeAt(products, segment)
	}
	patterns := make([]string, len(products))
	for n, p := range products {
		patterns[n] = p.String()
	}
	return patterns
}

// mergeAt joins the products that differ only in one segment.
func mergeAt(products []product, segment int) []product {
	var merged []product
	open := map[string]product{}
	for _, p := range products {
		if segment >= len(p) || p[segment][0] == "" {
			merged = append(merged, p)
			continue
		}
		rest := slices.Clone(p)
		rest[segment] = []string{star}
		key := rest.String()
		into := open[key]
		if into == nil || into.size()+p.size() > maxAlternatives || len(strings.Join(into[segment], ",")) > maxBraceBytes ||
			len(into.String()) > maxPatternBytes/2 {
			merged, open[key] = append(merged, p), p
			continue
		}
		into[segment] = append(into[segment], p[segment]...)
	}
	return merged
}
