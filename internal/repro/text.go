package repro

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// The functions of this file keep what a driver or a test said from being read as code, markup or terminal commands.

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

func headline(text string) string {
	line, _, _ := strings.Cut(strings.TrimPrefix(text, "the build failed:\n"), "\n")
	return printable(fmt.Sprintf("%.300s", line))
}

// cComment is safe after two slashes, where a backslash at the end would swallow the next line.
func cComment(text string) string {
	return strings.TrimRight(strings.ReplaceAll(printable(text), "\n", " "), "\\?/ \t")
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

var plainWord = regexp.MustCompile(`^[\w./:,=+-]+$`)

func shellWords(words []string) (string, error) {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; plainWord.MatchString(word) {
			continue
		}
		var err error
		if quoted[i], err = syntax.Quote(word, syntax.LangPOSIX); err != nil {
			return "", err
		}
	}
	return strings.Join(quoted, " "), nil
}

// fenceFor is longer than any run of backticks in text.
func fenceFor(text string, least int) string {
	fence := strings.Repeat("`", least)
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

func markdownBlock(text string) string {
	fence := fenceFor(text, 3)
	return fence + "\n" + strings.TrimRight(printable(text), "\n") + "\n" + fence
}

func markdownCode(text string) string {
	text = strings.ReplaceAll(printable(text), "\n", " ")
	fence := fenceFor(text, 1)
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}
