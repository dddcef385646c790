package reports

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

var categoryTitles = [categories]string{
	regressed:      "Regressions",
	newlyFailing:   "New failures, in tests that did not run before",
	stoppedRunning: "Stopped running",
	fixed:          "Fixed",
	partlyFixed:    "Partly fixed",
	lessAccurate:   "Less accurate, but within the limit",
	unsteady:       "Flaky",
	reclassified:   "Red only because an expectation changed",
	startedRunning: "Started running",
}

// markdownSection bounds a section in bytes, so that the whole fits GitHub's 65,536 for a comment.
const markdownSection = 6000

// markdownLines bounds the lines of one entry.
const markdownLines = 8

// section is a titled list. Its entries are made by a function that quotes foreign text for the format.
type section struct {
	title   string
	count   int
	grave   bool
	entries []string
}

// WriteText lists every change. Its last line gives the totals.
func (d *Difference) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, s := range d.sections(text.OneLine) {
		fmt.Fprintf(out, "%s (%d):\n%s\n", s.title, s.count, text.Indent(strings.Join(s.entries, "\n"), "  "))
	}
	fmt.Fprintln(out, d.totals())
	return out.Flush()
}

// WriteMarkdown writes the changes for a pull request, with long lists cut short.
func (d *Difference) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	verdict := "no regression and no lost coverage"
	if d.Failed() {
		verdict = "regressions or lost coverage"
	}
	fmt.Fprintf(out, "## Conformance: %s\n\n%s\n", verdict, d.totals())
	for _, s := range d.sections(text.CodeSpan) {
		open := ""
		if s.grave {
			open = " open"
		}
		fmt.Fprintf(out, "\n<details%s><summary>%s (%d)</summary>\n\n", open, s.title, s.count)
		room := markdownSection
		for i, entry := range s.entries {
			lines := strings.Split(entry, "\n  ")
			if len(lines) > markdownLines {
				lines = append(lines[:markdownLines], fmt.Sprintf("and %d more", len(lines)-markdownLines))
			}
			entry = "- " + strings.Join(lines, "\n  - ") + "\n"
			if room -= len(entry); room < 0 {
				fmt.Fprintf(out, "- and %d more, which `conformance diff` lists as text\n", len(s.entries)-i)
				break
			}
			fmt.Fprint(out, entry)
		}
		fmt.Fprint(out, "\n</details>\n")
	}
	return out.Flush()
}

func (d *Difference) totals() string {
	return fmt.Sprintf("%d regressed, %d stopped running, %d fixed, %d started running, %d still failing", d.regressions(),
		len(d.changes[stoppedRunning]), len(d.changes[fixed]), len(d.changes[startedRunning]), d.stillFailing)
}

func (d *Difference) sections(quote func(string) string) []section {
	notes := section{title: "Notes", count: len(d.notes), grave: true}
	for _, note := range d.notes {
		notes.entries = append(notes.entries, quote(text.Headline(note)))
	}
	devices := section{title: "Devices", count: len(d.devices), grave: true}
	for _, device := range d.devices {
		devices.entries = append(devices.entries, device.describe(quote))
	}
	var sections []section
	add := func(s section) {
		if s.count > 0 {
			sections = append(sections, s)
		}
	}
	add(notes)
	add(devices)
	for kind, changes := range d.changes {
		s := section{title: categoryTitles[kind], count: len(changes), grave: category(kind) <= stoppedRunning}
		for _, group := range byCause(changes) {
			s.entries = append(s.entries, describeGroup(group, quote))
		}
		add(s)
	}
	builds := section{title: "Builds that became much slower", count: len(d.slower)}
	for _, build := range d.slower {
		builds.entries = append(builds.entries, build.describe(quote))
	}
	add(builds)
	return sections
}

// byCause puts together the changes with the same verdicts and cause: that of the newer run, or for a fix of the older.
func byCause(changes []change) [][]change {
	var groups [][]change
	positions := map[[4]string]int{}
	for _, c := range changes {
		key := [4]string{c.device, c.cause(), c.before.verdictOrAbsent(), c.after.verdictOrAbsent()}
		at, known := positions[key]
		if !known || c.cause() == "" {
			at, positions[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

func (c change) cause() string {
	for _, result := range []*Result{c.after, c.before} {
		if result.misbehaved() {
			return result.Cause
		}
	}
	return ""
}

func (r *Result) verdictOrAbsent() string {
	if r == nil {
		return "absent"
	}
	return r.verdict()
}

func describeGroup(group []change, quote func(string) string) string {
	content := group[0].describe(quote)
	if cause := group[0].cause(); cause != "" {
		content += "\n  cause: " + quote(cause)
	}
	for _, other := range group[1:] {
		content += "\n  also " + quote(other.test)
	}
	return content
}

func (c change) describe(quote func(string) string) string {
	verdict := func(result *Result) string {
		if result == nil {
			return "absent"
		}
		return quote(result.verdict())
	}
	content := fmt.Sprintf("%s on %s: %s -> %s", quote(c.test), quote(c.device), verdict(c.before), verdict(c.after))
	if c.detail != "" {
		content += "\n  " + quote(c.detail)
	}
	return content
}

func (c deviceChange) describe(quote func(string) string) string {
	switch {
	case c.after == nil:
		return fmt.Sprintf("%s vanished: %s", quote(c.id), quote(strings.TrimSpace(c.before.Name+" "+c.before.driver())))
	case c.before == nil:
		return fmt.Sprintf("%s is new: %s", quote(c.id), quote(strings.TrimSpace(c.after.Name+" "+c.after.driver())))
	}
	content := quote(c.id)
	for _, field := range [][3]string{{"driver", c.before.driver(), c.after.driver()}, {"name", c.before.Name, c.after.Name}} {
		if field[1] != field[2] {
			content += fmt.Sprintf("\n  %s: %s -> %s", field[0], quote(field[1]), quote(field[2]))
		}
	}
	if c.replaced() {
		content += "\n  the driver was a named one, and is now an installed one: " + quote(c.after.library())
	}
	if len(c.lost) > 0 {
		content += "\n  lost: " + quote(strings.Join(compactFeatures(c.lost), " "))
	}
	if len(c.gained) > 0 {
		content += "\n  gained: " + quote(strings.Join(compactFeatures(c.gained), " "))
	}
	return content
}
