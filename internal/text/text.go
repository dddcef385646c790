// Package text clips and escapes what a driver, a test or a user wrote, so that
// it stays text in a terminal, in XML, in Markdown and in a shell command.
package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out what a terminal would obey or XML 1.0 forbids, and keeps the rest.
func Printable(s string) string {
	return spellOut(strings.ReplaceAll(s, "\r\n", "\n"), unprintable)
}

// ValidUTF8 spells out the bytes that are not UTF-8, as in \xe9, so that different names stay different.
func ValidUTF8(s string) string {
	return spellOut(s, func(rune) bool { return false })
}

func spellOut(s string, unwanted func(rune) bool) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unwanted) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && (r == utf8.RuneError || unwanted(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case unwanted(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func unprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", " ")

// OneLine makes a name printable and keeps it on its line.
func OneLine(s string) string { return lineBreaks.Replace(Printable(s)) }

// Indent puts prefix before each line, and ends the last one.
func Indent(s, prefix string) string {
	s = strings.TrimRight(s, "\n")
	if s == "" {
		return ""
	}
	return prefix + strings.ReplaceAll(s, "\n", "\n"+prefix) + "\n"
}

// Some joins the first few names, and counts the others.
func Some(names []string, few int) string {
	list := OneLine(strings.Join(names[:min(few, len(names))], ", "))
	if len(names) > few {
		list += fmt.Sprintf(" and %d more", len(names)-few)
	}
	return list
}

// Plural gives "1 test" or "2 tests".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Wrap joins words into lines of at most so many columns.
func Wrap(words []string, columns int) string {
	var out strings.Builder
	column := 0
	for i, word := range words {
		switch {
		case i == 0:
		case column+1+len(word) > columns:
			out.WriteByte('\n')
			column = 0
		default:
			out.WriteByte(' ')
			column++
		}
		out.WriteString(word)
		column += len(word)
	}
	return out.String()
}

// Bracketed makes an aside of words, to be added to a sentence. No words make no aside.
func Bracketed(words string) string {
	if words == "" {
		return ""
	}
	return " (" + words + ")"
}
