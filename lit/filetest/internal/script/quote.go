package script

import (
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// commandText builds a shell command and follows its quotes, so that a path can be put anywhere
// in it and still be the same path.
type commandText struct {
	strings.Builder
	// open holds the unclosed ', " and ( from the outside in.
	open     []byte
	escaping bool
	previous byte
}

func (c *commandText) inside() byte {
	if len(c.open) == 0 {
		return 0
	}
	return c.open[len(c.open)-1]
}

func (c *commandText) plain(piece string) {
	c.WriteString(piece)
	for _, char := range []byte(piece) {
		switch inside := c.inside(); {
		case c.escaping:
			c.escaping, char = false, 0
		case inside == char && char != '(' && char != 0, inside == '(' && char == ')':
			c.open = c.open[:len(c.open)-1]
		case inside == '\'':
		case char == '\\':
			c.escaping = true
		case char == '(' && (inside != '"' || c.previous == '$'), inside != '"' && (char == '\'' || char == '"'):
			c.open = append(c.open, char)
		}
		c.previous = char
	}
}

var (
	inSingleQuotes = strings.NewReplacer(`'`, `'\''`)
	inDoubleQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`")
)

func (c *commandText) path(path string) {
	switch {
	case path == "":
	case c.inside() == '\'':
		c.plain(inSingleQuotes.Replace(path))
	case c.inside() == '"':
		c.plain(inDoubleQuotes.Replace(path))
	default:
		c.WriteString(text.ShellWords(path))
		c.previous = 0
	}
}

// commandOutput puts in, as part of the current word, the output of the command that write spells.
func (c *commandText) commandOutput(write func()) {
	before, after := `"$(`, `)"`
	switch c.inside() {
	case '\'':
		before, after = `'"$(`, `)"'`
	case '"':
		before, after = "$(", ")"
	}
	c.plain(before)
	write()
	c.plain(after)
}
