package repro

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// headline leaves out what every rejected build starts with.
func headline(message string) string {
	return text.Headline(strings.TrimPrefix(message, "the build failed:\n"))
}

// cComment is safe after two slashes, where a backslash at the end would swallow the next line.
func cComment(comment string) string {
	return strings.TrimRight(strings.ReplaceAll(text.Printable(comment), "\n", " "), "\\?/ \t")
}

func cString(text string) string {
	var out strings.Builder
	for i, b := range []byte(text) {
		switch {
		case b == '\n':
			out.WriteString(`\n`)
		case b == '"' || b == '\\' || b == '?' && i > 0 && text[i-1] == '?':
			out.Write([]byte{'\\', b})
		case b < ' ' || b > '~':
			fmt.Fprintf(&out, `\%03o`, b)
		default:
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}

// cLines is a string literal with a line for each line of text.
func cLines(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, "\n") + "\n") {
		lines = append(lines, "  "+cString(line))
	}
	return strings.Join(lines, "\n")
}

func cList(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, ", ")
}
