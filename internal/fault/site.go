package fault

import (
	"regexp"
	"strings"
)

// AtSite rewrites the places that a kernel marks for faults, so that its layout is free to change:
//
//	/* site: NAME */ TEXT /* end */
//
// In replacement, ${text} stands for what the markers enclose.
func AtSite(name, replacement string) Rewrite {
	site := regexp.MustCompile(`(?s)/\* site: ` + regexp.QuoteMeta(name) + ` \*/(?P<text>.*?)/\* end \*/`)
	return func(_, text string) string { return site.ReplaceAllString(text, replacement) }
}

// Prepend puts lines at the start of a program, or after its #version, which must come first.
func Prepend(lines string) Rewrite {
	return func(_, text string) string {
		if version, rest, _ := strings.Cut(text, "\n"); strings.HasPrefix(version, "#version") {
			return version + "\n" + lines + rest
		}
		return lines + text
	}
}

// All applies several rewrites in turn.
func All(rewrites ...Rewrite) Rewrite {
	return func(runtime, text string) string {
		for _, rewrite := range rewrites {
			text = rewrite(runtime, text)
		}
		return text
	}
}
