package script

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	bracedName = regexp.MustCompile(`^%\{[_a-zA-Z][-_:0-9a-zA-Z]*\}`)
	nameEnding = regexp.MustCompile(`^[_a-zA-Z]\w*`)
	// Tests name their temporary files %t1, %ta and %t_image.
	wordEnding = regexp.MustCompile(`^[a-zA-Z]{2}\w*`)
)

// undefinedName gives the name that rest starts with, if it looks like a substitution and is none.
// Match is the longest defined name there, or empty.
func undefinedName(rest, match string, value Substitution) string {
	if match == "" {
		return bracedName.FindString(rest)
	}
	// An option such as -std= is meant to have more text after it.
	isPrefix := value.Template != "" && strings.ContainsAny(value.Template[len(value.Template)-1:], "=/:-_, ")
	if isPrefix || !isWordByte(match[len(match)-1]) || strings.HasSuffix(match, "-") {
		return ""
	}
	ending := nameEnding
	if paths[match] != nil && strings.HasSuffix(match, "t") {
		ending = wordEnding
	}
	if more := ending.FindString(rest[len(match):]); more != "" {
		return match + more
	}
	return ""
}

func undefinedError(name, match string) error {
	if match == "" {
		return fmt.Errorf("%s is not defined; write %%%s for the plain text", name, name)
	}
	return fmt.Errorf("%s is not defined, and would be read as %s followed by %q; if that is meant, put \"\" between them", name, match, name[len(match):])
}
