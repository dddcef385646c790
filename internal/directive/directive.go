// Package directive reads lit's directives, such as RUN and REQUIRES, from a test's file.
package directive

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// The keywords of directives. Like lit, Parse finds them anywhere in a line.
const (
	Run         = "RUN:"
	Define      = "DEFINE:"
	Redefine    = "REDEFINE:"
	Requires    = "REQUIRES:"
	Unsupported = "UNSUPPORTED:"
	XFail       = "XFAIL:"
	IntelDriver = "REQUIRES-INTEL-DRIVER:"
	retries     = "ALLOW_RETRIES:"
	end         = "END."
)

var keywords = []string{Run, Define, Redefine, Requires, Unsupported, XFail, IntelDriver, retries, end}

// Directive is a keyword and its text, with continuation lines joined.
type Directive struct {
	Line          int
	Keyword, Text string
}

// Script is the directives of a file.
type Script struct {
	// Steps are the RUN, DEFINE and REDEFINE directives, and Tags the others, in the file's order.
	Steps, Tags []Directive
	Retries     int
}

// Error is a mistake on a line.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Errorf makes an *Error.
func Errorf(line int, format string, args ...any) error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Parse reads the directives up to END. Its error is an *Error.
func Parse(text string) (*Script, error) {
	s := &Script{}
	// A continued directive is joined at the end, so that a long one takes linear time.
	var steps, tags []pieces
	number, sawRetries := 0, false
	for line := range strings.Lines(text) {
		number++
		keyword, rest := find(line)
		rest = strings.TrimRight(rest, " \t\r\n\v\f")
		if strings.Contains(rest, "\r") {
			return nil, Errorf(number, "lines end in a bare carriage return; save the file with LF or CRLF")
		}
		if keyword == end && rest == "" {
			break
		}
		switch keyword {
		case Run, Define, Redefine:
			steps = extend(steps, len(steps)-1, Directive{number, keyword, withLineNumbers(rest, number)})
		case Requires, Unsupported, XFail, IntelDriver:
			last := len(tags) - 1
			for last >= 0 && tags[last].Keyword != keyword && len(tags)-last < len(keywords) {
				last--
			}
			tags = extend(tags, last, Directive{number, keyword, rest})
		case retries:
			count, err := strconv.Atoi(strings.TrimSpace(rest))
			if err != nil || count < 0 || sawRetries {
				return nil, Errorf(number, "%s takes a whole number, once in a file", retries)
			}
			s.Retries, sawRetries = count, true
		}
	}
	var stepsErr, tagsErr error
	s.Steps, stepsErr = join(steps)
	s.Tags, tagsErr = join(tags)
	for _, err := range []error{stepsErr, tagsErr, s.check()} {
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func find(line string) (keyword, rest string) {
	first := len(line)
	for _, candidate := range keywords {
		if at := strings.Index(line, candidate); at >= 0 && at < first {
			first, keyword, rest = at, candidate, line[at+len(candidate):]
		}
	}
	return keyword, rest
}

type pieces struct {
	Directive
	texts []string
}

func (p pieces) open() bool { return strings.HasSuffix(p.texts[len(p.texts)-1], `\`) }

// extend adds d to all[last] if that waits for it, and else to the end.
func extend(all []pieces, last int, d Directive) []pieces {
	if last >= 0 && all[last].Keyword == d.Keyword && all[last].open() {
		all[last].texts = append(all[last].texts, d.Text)
		return all
	}
	return append(all, pieces{d, []string{d.Text}})
}

func join(all []pieces) ([]Directive, error) {
	directives := make([]Directive, len(all))
	for n, p := range all {
		if p.open() {
			return nil, Errorf(p.Line, `the directive ends in \, but no %s line continues it`, p.Keyword)
		}
		separator := ""
		for i, text := range p.texts {
			p.texts[i] = strings.TrimSuffix(text, `\`)
			if p.Keyword != Define && p.Keyword != Redefine {
				continue
			}
			if separator, p.texts[i] = " ", strings.TrimSpace(p.texts[i]); text == "" && i > 0 {
				return nil, Errorf(p.Line, "the continuation of this %s is empty", p.Keyword)
			}
		}
		p.Text = strings.TrimSpace(strings.Join(p.texts, separator))
		directives[n] = p.Directive
	}
	return directives, nil
}

var lineNumber = regexp.MustCompile(`%\(line(?: *([-+]) *(\d+))?\)`)

func withLineNumbers(text string, number int) string {
	if !strings.Contains(text, "%(line") {
		return text
	}
	return lineNumber.ReplaceAllStringFunc(text, func(use string) string {
		parts := lineNumber.FindStringSubmatch(use)
		offset, _ := strconv.Atoi(parts[1] + parts[2]) // 0 where there is none
		return strconv.Itoa(number + offset)
	})
}

var definition = regexp.MustCompile(`^(%\{[_a-zA-Z][-_:0-9a-zA-Z]*\})\s*=\s*(.*)$`)

// Definition splits the text of a DEFINE or a REDEFINE.
func (d Directive) Definition() (name, value string) {
	parts := definition.FindStringSubmatch(d.Text)
	return parts[1], parts[2]
}

func (s *Script) check() error {
	for _, step := range s.Steps {
		if step.Keyword != Run && !definition.MatchString(step.Text) {
			return Errorf(step.Line, "expected %s %%{name} = value, where the name has letters, digits, -, _ and :", step.Keyword)
		}
	}
	return nil
}
