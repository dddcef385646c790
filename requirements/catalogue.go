package requirements

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/conformance/conformance/internal/text"
)

//go:embed features/*.txt
var featureFiles embed.FS

// Catalogue knows which feature names exist, so that a misspelt one is an error and not a
// silent skip. It is safe for concurrent use.
type Catalogue struct {
	names        map[string]bool
	families     []*regexp.Regexp
	allowUnknown bool
	tags         sync.Map // the text of a test's tags → parsedTags
}

var builtin = sync.OnceValue(func() *Catalogue {
	c, err := readCatalogue(featureFiles)
	if err != nil {
		panic(err)
	}
	return c
})

// Builtin returns the catalogue of the features that devices can have.
func Builtin() *Catalogue { return builtin() }

func readCatalogue(files fs.FS) (*Catalogue, error) {
	paths, err := fs.Glob(files, "features/*.txt")
	if err != nil {
		return nil, err
	}
	places := map[string]string{}
	for _, path := range paths {
		content, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		for n, line := range strings.Split(string(content), "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			place := fmt.Sprintf("%s:%d", path, n+1)
			name, _, described := strings.Cut(line, "\t")
			if !described {
				return nil, fmt.Errorf("%s: want a name, a tab and a description", place)
			}
			if first, taken := places[name]; taken {
				return nil, fmt.Errorf("%s: feature %q is already defined at %s", place, name, first)
			}
			places[name] = place
		}
	}
	empty := &Catalogue{names: map[string]bool{}}
	return empty.With(slices.AppendSeq(slices.Collect(maps.Keys(places)), maps.Keys(aliases))...), nil
}

var familyWildcards = strings.NewReplacer(`\*`, ".+", "<N>", "[0-9]+")

// With returns a catalogue that also knows the names. A name with * (any text) or <N> (a number)
// stands for a family.
func (c *Catalogue) With(names ...string) *Catalogue {
	wider := &Catalogue{names: maps.Clone(c.names), families: slices.Clone(c.families), allowUnknown: c.allowUnknown}
	for _, name := range names {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(name, "?"))
		if pattern := familyWildcards.Replace(quoted); pattern != quoted {
			wider.families = append(wider.families, regexp.MustCompile("^"+pattern+"$"))
		} else {
			wider.names[name] = true
		}
	}
	return wider
}

// AllowUnknown returns a catalogue that, like lit, takes any name as a feature.
func (c *Catalogue) AllowUnknown() *Catalogue {
	open := c.With()
	open.allowUnknown = true
	return open
}

// UnknownFeatureError is a name that the catalogue does not know.
type UnknownFeatureError struct {
	// Suggestion is a known name that is close to Name, or empty.
	Name, Suggestion string
}

func (e *UnknownFeatureError) Error() string {
	return fmt.Sprintf("unknown feature %q%s", e.Name, text.DidYouMean(e.Suggestion))
}

func (c *Catalogue) knows(name string) bool {
	return c.names[name] || slices.ContainsFunc(c.families, func(family *regexp.Regexp) bool { return family.MatchString(name) })
}

var numberAtEnd = regexp.MustCompile(`[-_]?([0-9][0-9.]*)$`)

func (c *Catalogue) check(name string) error {
	if c.allowUnknown || c.knows(name) {
		return nil
	}
	// Families cannot be searched by distance, so try the usual slips first.
	lower := strings.ToLower(name)
	for _, guess := range []string{
		lower, strings.ReplaceAll(lower, "-", "_"), strings.ReplaceAll(lower, "_", "-"),
		numberAtEnd.ReplaceAllString(lower, "-$1"), "aspect-" + lower, "runtime-" + lower,
	} {
		if c.knows(guess) {
			return &UnknownFeatureError{name, guess}
		}
	}
	return &UnknownFeatureError{name, text.Closest(lower, slices.Sorted(maps.Keys(c.names)))}
}
