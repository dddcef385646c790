package text

import (
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// CommandLine spells a command for the user to paste, with NAME=value pairs for its environment.
// It is for PowerShell on Windows, and for a POSIX shell elsewhere.
func CommandLine(env []string, words ...string) string {
	if runtime.GOOS == "windows" {
		return powerShellLine(env, words)
	}
	return ShellWords(slices.Concat(env, words)...)
}

// Argument spells one word of such a command.
func Argument(word string) string {
	if runtime.GOOS == "windows" {
		return powerShellWord(word)
	}
	return ShellWords(word)
}

func powerShellLine(env, words []string) string {
	var line []string
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		line = append(line, "$env:"+name+"="+powerShellString(value)+";")
	}
	// A line that starts with a string would only print it.
	if powerShellWord(words[0]) != words[0] {
		line = append(line, "&")
	}
	for _, word := range words {
		line = append(line, powerShellWord(word))
	}
	return strings.Join(line, " ")
}

var (
	plainInPowerShell = regexp.MustCompile(`^(--|\.[/\\])?[A-Za-z][-\w./\\:=]*$|^\d+$`)
	// PowerShell takes typographic quotes for plain ones.
	quoteInPowerShell = regexp.MustCompile(`['‘’‚‛]`)
)

func powerShellWord(word string) string {
	if plainInPowerShell.MatchString(word) {
		return word
	}
	return powerShellString(word)
}

func powerShellString(s string) string {
	return "'" + quoteInPowerShell.ReplaceAllString(s, "$0$0") + "'"
}

// BatchWords spells words for a line of a batch file, so that a C program gets them as they are.
func BatchWords(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " \t\"&|<>^(),;") {
			// A doubled quote keeps cmd.exe inside the string, as a backslash would not.
			word = `"` + strings.ReplaceAll(beforeQuote.ReplaceAllString(word, "$1$1$2"), `"`, `""`) + `"`
		}
		quoted[i] = strings.ReplaceAll(word, "%", "%%")
	}
	return strings.Join(quoted, " ")
}

// beforeQuote matches the backslashes that a C program takes for escapes.
var beforeQuote = regexp.MustCompile(`(\\+)("|$)`)
