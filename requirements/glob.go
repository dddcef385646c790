package requirements

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A pattern beyond these limits is refused.
const (
	maxPatternBytes = 4 << 10
	maxBraces       = 32
	maxAlternatives = 10_000
)

// glob is a pattern without braces: the literal pieces between its stars.
type glob []string

func (g glob) matches(text string) bool {
	if len(g) == 1 {
		return text == g[0]
	}
	text, starts := strings.CutPrefix(text, g[0])
	text, ends := strings.CutSuffix(text, g[len(g)-1])
	if !starts || !ends {
		return false
	}
	for _, piece := range g[1 : len(g)-1] {
		var found bool
		if _, text, found = strings.Cut(text, piece); !found {
			return false
		}
	}
	return true
}

func matchesAny(globs []glob, text string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool { return g.matches(text) })
}

var escapeGlob = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `{`, `\{`, `}`, `\}`, `,`, `\,`).Replace

// star stands for an unescaped * while braces are expanded. No pattern may hold it.
const star = "\x00"

// compilePattern expands {a,b}, which may nest. A star is any text, and a backslash makes the
// next character plain.
func compilePattern(pattern string) ([]glob, error) {
	if len(pattern) > maxPatternBytes {
		return nil, fmt.Errorf("the pattern has %d bytes, and the limit is %d", len(pattern), maxPatternBytes)
	}
	if strings.Count(pattern, "{")-strings.Count(pattern, `\{`) > maxBraces {
		return nil, fmt.Errorf("the pattern has more than the limit of %d pairs of braces", maxBraces)
	}
	if strings.Contains(pattern, star) {
		return nil, errors.New("the pattern holds a NUL character")
	}
	texts, _, err := expandBraces(pattern, false)
	if err != nil {
		return nil, fmt.Errorf("in %.200q: %w", pattern, err)
	}
	globs := make([]glob, len(texts))
	for n, text := range texts {
		globs[n] = strings.Split(text, star)
	}
	return globs, nil
}

// expandBraces reads up to the end of the pattern or, if nested, past the brace that closes it.
func expandBraces(rest string, nested bool) (texts []string, after string, err error) {
	current := []string{""}
	for rest != "" {
		var endings []string
		switch c := rest[0]; {
		case c == '{':
			if endings, rest, err = expandBraces(rest[1:], true); err != nil {
				return nil, "", err
			}
		case c == '}' && nested:
			return append(texts, current...), rest[1:], nil
		case c == '}':
			return nil, "", errors.New(`a } closes nothing; write \} for the character`)
		case c == ',' && nested:
			texts, current, rest = append(texts, current...), []string{""}, strings.TrimLeft(rest[1:], " ")
			continue
		default:
			var run string
			run, rest = plainRun(rest, nested)
			endings = []string{run}
		}
		if len(texts)+len(current)*len(endings) > maxAlternatives {
			return nil, "", fmt.Errorf("the braces give more than the limit of %d alternatives", maxAlternatives)
		}
		product := make([]string, 0, len(current)*len(endings))
		for _, start := range current {
			for _, ending := range endings {
				product = append(product, start+ending)
			}
		}
		current = product
	}
	if nested {
		return nil, "", errors.New(`a { is not closed; write \{ for the character`)
	}
	return current, "", nil
}

func plainRun(text string, nested bool) (run, rest string) {
	var out []byte
	n := 0
	for ; n < len(text) && text[n] != '{' && text[n] != '}' && (text[n] != ',' || !nested); n++ {
		switch {
		case text[n] == '*':
			out = append(out, star...)
		case text[n] == '\\' && n+1 < len(text):
			n++
			fallthrough
		default:
			out = append(out, text[n])
		}
	}
	return string(out), text[n:]
}
