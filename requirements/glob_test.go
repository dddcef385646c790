package requirements

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func randomText(r *rand.Rand, pieces []string, most int) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

func TestPatternsAgreeWithRegexps(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	toRegexp := strings.NewReplacer(`\*`, `\*`, "*", ".*", "{", "(?:", "}", ")", ",", "|")
	var indexed []indexedGlob
	var oracles []*regexp.Regexp
	for n := range 300 {
		pattern := randomText(r, []string{"a", "b", "/", "*", `\*`, "{a,b/}", "{,a{b,*}}"}, 5)
		globs, err := compilePattern(pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range globs {
			indexed = append(indexed, indexedGlob{g, n})
		}
		oracles = append(oracles, regexp.MustCompile("^"+toRegexp.Replace(pattern)+"$"))
	}
	index := newGlobIndex(indexed)
	for range 500 {
		text := randomText(r, []string{"a", "b", "/", "*"}, 6)
		owners := index.owners(text)
		for n, oracle := range oracles {
			if slices.Contains(owners, n) != oracle.MatchString(text) {
				t.Fatalf("%q against %s", text, oracle)
			}
		}
	}
}

func TestPatternsThatShareTheirEndsAreFiledApart(t *testing.T) {
	var indexed []indexedGlob
	for n := range 1000 {
		indexed = append(indexed, indexedGlob{glob{"suite/", fmt.Sprintf("/x%d_", n), ".test"}, n})
	}
	for _, shelf := range newGlobIndex(indexed).shelves {
		for key, globs := range shelf.globs {
			if len(globs) > 1 {
				t.Fatalf("%d patterns are tried on every test with %q", len(globs), key)
			}
		}
	}
}

func TestCompactPatternsMatchExactlyTheirNames(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		var names, got []string
		for range r.IntN(60) {
			names = append(names, randomText(r, []string{"a", "b", "/", "/", "*", ",", " ", "{", `\`}, 5))
		}
		for _, pattern := range compact(names) {
			globs, err := compilePattern(pattern)
			if err != nil {
				t.Fatal(err)
			}
			for _, g := range globs {
				got = append(got, strings.Join(g, "<star>"))
			}
		}
		slices.Sort(names)
		if slices.Sort(got); !slices.Equal(got, slices.Compact(names)) {
			t.Fatalf("%q became %q", names, got)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add(`a/{b,c{d,*}}\*`, "a/cd*")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if globs, err := compilePattern(pattern); err == nil {
			matchesAny(globs, text)
		}
		if globs, err := compilePattern(escapeGlob(text)); err == nil && (!matchesAny(globs, text) || matchesAny(globs, text+"x")) {
			t.Fatalf("%q is not escaped", text)
		}
	})
}
