package kerneltest

import (
	"regexp"
	"strings"

	"github.com/conformance/conformance/internal/directive"
)

// entry is a section's title, or a key with its value, once comments are cut and continued lines are joined.
type entry struct {
	line                int
	section, key, value string
}

var (
	sectionLine = regexp.MustCompile(`^\s*\[\s*(\w[\w ]*?)\s*\]\s*(#.*)?$`)
	keyLine     = regexp.MustCompile(`^\s*(?://\s*)?(\w+)\s*:(.*)$`)
)

// isProgram reports whether a section holds a program, whose lines are taken as they are.
func isProgram(section string) bool {
	return section == "program source" || section == "program binary"
}

// entriesOf reads a header that starts on the line firstLine of its file.
func entriesOf(header string, firstLine int) ([]entry, error) {
	lines := strings.Split(header, "\n")
	var entries []entry
	for i := 0; i < len(lines); i++ {
		e := entry{line: firstLine + i}
		if title := sectionLine.FindStringSubmatch(lines[i]); title != nil {
			e.section = title[1]
			start := i + 1
			for isProgram(e.section) && i+1 < len(lines) && !sectionLine.MatchString(lines[i+1]) {
				i++
			}
			e.value = strings.Join(lines[start:i+1], "\n")
			entries = append(entries, e)
			continue
		}
		var joined strings.Builder
		for continued := true; continued && i < len(lines); {
			text, _, _ := strings.Cut(lines[i], "#")
			text, continued = strings.CutSuffix(strings.TrimRight(text, " \t"), `\`)
			joined.WriteString(text)
			if continued {
				i++
			}
		}
		text := strings.TrimSpace(joined.String())
		if text == "" {
			continue
		}
		pair := keyLine.FindStringSubmatch(text)
		if pair == nil {
			return nil, directive.Errorf(e.line, "expected [section] or key: value, and found %.60q", text)
		}
		e.key, e.value = pair[1], strings.TrimSpace(pair[2])
		entries = append(entries, e)
	}
	return entries, nil
}
