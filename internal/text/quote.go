package text

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// assignment matches the start of NAME=value and of --flag=value.
var assignment = regexp.MustCompile(`^[-\w]+=`)

// ShellWords spells words for a shell, with quotes only where they are needed.
func ShellWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		name := assignment.FindString(word)
		// Only a NUL cannot be quoted, and no argument, path or variable holds one.
		value, _ := syntax.Quote(word[len(name):], syntax.LangBash)
		quoted[i] = name + value
	}
	return strings.Join(quoted, " ")
}

// CodeSpan keeps a line from being read as Markdown, HTML or a mention.
func CodeSpan(s string) string {
	fence := fenceFor(s, 1)
	if len(fence) > 1 || s == "" {
		s = " " + s + " "
	}
	return fence + OneLine(s) + fence
}

// CodeBlock does the same for several lines.
func CodeBlock(s string) string {
	fence := fenceFor(s, 3)
	return fence + "\n" + strings.TrimRight(Printable(s), "\n") + "\n" + fence
}

// fenceFor is longer than any run of backticks in s.
func fenceFor(s string, least int) string {
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
