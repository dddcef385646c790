package assert

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// id is a position with the fastest dimension first.
type id [3]int

// failure is a work-item that fails an assert.
type failure struct {
	site
	global, local, group id
}

// message is one line that a runtime printed for a failed assert.
type message struct {
	site
	// place is the global id or, with byGroup, the work-group's.
	place, local id
	byGroup      bool
}

const triple = `\[(\d+), ?(\d+), ?(\d+)\]`

// messageLine has the two forms that runtimes print.
var messageLine = regexp.MustCompile(`^(.*?):(\d+): (.*): (global id|block): ` + triple + `, (?:local id|thread): ` + triple +
	" Assertion `(.*)` failed\\.?\\s*$")

func parse(line string) (message, bool) {
	m := messageLine.FindStringSubmatch(line)
	if m == nil {
		return message{}, false
	}
	return message{
		site:    site{file: m[1], line: number(m[2]), function: m[3], expression: m[11]},
		byGroup: m[4] == "block",
		place:   id{number(m[5]), number(m[6]), number(m[7])},
		local:   id{number(m[8]), number(m[9]), number(m[10])},
	}, true
}

var identifier = regexp.MustCompile(`\w+`)

// cites allows a folder before the file's name, and a signature around the function's.
func (m *message) cites(s site) bool {
	return m.line == s.line && m.expression == s.expression && strings.HasSuffix("/"+m.file, "/"+s.file) &&
		(s.function == "" || slices.Contains(identifier.FindAllString(m.function, -1), s.function))
}

// oracle knows which work-items fail which asserts.
type oracle struct {
	failures []failure
	// eitherOrder allows ids with the fastest dimension last, since SYCL does not say which it prints.
	eitherOrder bool
	// anyForm allows a message in neither of the known forms.
	anyForm bool
}

func (o *oracle) sites() (sites []site) {
	for _, f := range o.failures {
		if !slices.Contains(sites, f.site) {
			sites = append(sites, f.site)
		}
	}
	return sites
}

// judge accepts output that reports at least one failure, and nothing that did not happen.
//
// Work-items that fail at once may write into each other's lines. Up to the first such line every
// message has one writer and must be right; after it, even a whole line may be pieced together from
// several, and proves nothing. So the verdict on a correct runtime does not depend on timing.
func (o *oracle) judge(output string) error {
	err := o.judgeKnownForms(output)
	if err != nil && o.anyForm && !hasKnownForm(output) && o.reportsInAnyForm(output) {
		return nil
	}
	return err
}

func hasKnownForm(output string) bool {
	return slices.ContainsFunc(strings.Split(output, "\n"), messageLine.MatchString)
}

func (o *oracle) judgeKnownForms(output string) error {
	sites, several, reported := o.sites(), len(o.failures) > 1, false
	for line := range strings.Lines(output) {
		m, parsed := parse(line)
		if !parsed && !mentions(line, sites) {
			continue
		}
		cited := slices.IndexFunc(sites, m.cites)
		alone := cited >= 0 && strings.Count(line, sites[cited].file) == 1
		// Another writer only adds to the first line, so if that parses and lacks a site's text, it is whole and wrong.
		if several && !alone && (reported || !parsed || holdsAny(line, sites)) {
			break
		}
		switch {
		case !parsed:
			return fmt.Errorf("the line %q lacks part of a message about %v", line, sites[0])
		case cited < 0:
			return fmt.Errorf("the message cites %v, but what failed is %v", m.site, sites)
		case !o.failed(&m, sites[cited]):
			return fmt.Errorf("the message %q names a work-item that did not fail that assert; %s", line, o.example(sites[cited]))
		}
		reported = true
	}
	if reported || several && holdsAny(output, sites) {
		return nil
	}
	return errors.New("no message reports " + sites[0].String())
}

// mentions tells a damaged message from other output, such as a driver's warnings.
func mentions(line string, sites []site) bool {
	return strings.Contains(line, "Assertion") || slices.ContainsFunc(sites, func(s site) bool { return strings.Contains(line, s.file) })
}

func (o *oracle) failed(m *message, cited site) bool {
	for i := range o.failures {
		f := &o.failures[i]
		place := f.global
		if m.byGroup {
			place = f.group
		}
		same := m.place == place && m.local == f.local
		if (same || o.eitherOrder && m.place == reversed(place) && m.local == reversed(f.local)) && f.site == cited {
			return true
		}
	}
	return false
}

func reversed(i id) id { return id{i[2], i[1], i[0]} }

func (o *oracle) example(s site) string {
	f := o.failures[slices.IndexFunc(o.failures, func(f failure) bool { return f.site == s })]
	return fmt.Sprintf("one that did has global id %v and local id %v, in work-group %v", f.global, f.local, f.group)
}

func holdsAny(text string, sites []site) bool {
	return slices.ContainsFunc(sites, func(s site) bool { return scattered(text, s) })
}

// scattered reports whether text holds all that a message says of a site, in order, with anything between the bytes.
func scattered(text string, s site) bool {
	for _, b := range []byte(s.file + ":" + strconv.Itoa(s.line) + ": " + s.function + " Assertion `" + s.expression + "` failed") {
		at := strings.IndexByte(text, b)
		if at < 0 {
			return false
		}
		text = text[at+1:]
	}
	return true
}
