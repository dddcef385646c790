// Package yamlfile reads the YAML that users write, and reports each mistake with its file and line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/text"
)

// File is one YAML document. It keeps the first mistake that is found in it.
type File struct {
	Path  string
	Lines []string
	// Document holds the root as its only content.
	Document *yaml.Node
	Err      error
}

// ErrEmpty is the error of Parse for a text with no document.
var ErrEmpty = errors.New("the file is empty")

var (
	place = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+)(:) )?`)
	// notInList finds an unquoted ! that breaks the syntax too, as in [linux, !cpu].
	notInList     = regexp.MustCompile(`(?m)^[^#\n]*[\[,][ \t]*![^!]`)
	control       = regexp.MustCompile(`[^\P{Cc}\t\r]`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)'`)
)

const quoteNot = "a value that starts with ! must be in quotes"

// Parse reads content, which is UTF-8, as text.ReadFile gives it.
func Parse(path string, content []byte) (*File, error) {
	f := &File{Path: path, Lines: strings.Split(string(content), "\n"), Document: &yaml.Node{}}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	err := decoder.Decode(f.Document)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: %w", path, ErrEmpty)
	}
	if err != nil {
		if at := notInList.FindIndex(content); at != nil {
			return nil, fmt.Errorf("%s:%d: %s", path, 1+bytes.Count(content[:at[0]], []byte("\n")), quoteNot)
		}
		return nil, fmt.Errorf(`%w (indent with spaces, and quote a value that starts with *, {, %% or ! or holds ": ")`, f.placed(err))
	}
	var second yaml.Node
	err = decoder.Decode(&second)
	if !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return nil, fmt.Errorf("%s: the file holds more than one YAML document; remove the --- between them", path)
	}
	return f, nil
}

// placed rewrites an error of the YAML library as FILE:LINE: message.
func (f *File) placed(err error) error {
	message, _, _ := strings.Cut(place.ReplaceAllString(err.Error(), "$1$2 "), "\n")
	if strings.HasPrefix(message, " ") {
		message = fmt.Sprintf("%d:%s", f.lineOf(message), message)
	}
	return fmt.Errorf("%s:%s", f.Path, message)
}

// lineOf places the errors for which the library gives no line: an unknown anchor, a byte that is not text, and any on the first line.
func (f *File) lineOf(message string) int {
	isToBlame := func(line string) bool { return !utf8.ValidString(line) || control.MatchString(line) }
	if anchor := unknownAnchor.FindStringSubmatch(message); anchor != nil {
		isToBlame = func(line string) bool { return strings.Contains(line, "*"+anchor[1]) }
	}
	return 1 + max(0, slices.IndexFunc(f.Lines, isToBlame))
}

// Root is the document's top node.
func (f *File) Root() *yaml.Node { return f.Document.Content[0] }

// Fail notes a mistake at a node, unless one is noted already.
func (f *File) Fail(at *yaml.Node, format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf("%s:%d: %w", f.Path, at.Line, fmt.Errorf(format, args...))
	}
}

// Decode fills in a Go value from a node.
func (f *File) Decode(node *yaml.Node, value any) {
	if f.Err != nil {
		return
	}
	if err := node.Decode(value); err != nil {
		f.Err = f.placed(err)
	}
}

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// Fields returns a mapping's values by key, and refuses any other keys.
func (f *File) Fields(node *yaml.Node, keys ...string) map[string]*yaml.Node {
	if node.Kind != yaml.MappingNode {
		f.Fail(node, "expected keys with values here: %s", strings.Join(keys, ", "))
		return nil
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0].Value
		switch {
		case !slices.Contains(keys, key):
			hint := text.DidYouMean(text.Closest(strings.ToLower(key), keys))
			f.Fail(pair[0], "%.80q is not one of the keys (%s)%s", key, strings.Join(keys, ", "), hint)
			return nil
		case fields[key] != nil:
			f.Fail(pair[0], `%s is given twice; a new entry of a list starts with "- "`, key)
		}
		fields[key] = Resolve(pair[1])
	}
	return fields
}

// Items reads a list, or one value as a list of one.
func (f *File) Items(key string, node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	if len(node.Content) == 0 {
		f.Fail(node, "%s is an empty list", key)
	}
	return node.Content
}

// Text reads a scalar as it was written.
func (f *File) Text(key string, node *yaml.Node) string {
	node = Resolve(node)
	switch {
	case node.Kind != yaml.ScalarNode:
		f.Fail(node, "%s must be text; quote a value that starts with { or [", key)
	case !strings.HasPrefix(node.Tag, "!!"):
		f.Fail(node, quoteNot)
	case node.Tag != "!!null":
		return node.Value
	}
	return ""
}

// RefuseUnquotedNot fails if a value at or below node starts with an unquoted !. YAML takes
// that for a type, and drops it from "! cpu" without a trace, which turns the meaning round.
func (f *File) RefuseUnquotedNot(node *yaml.Node) {
	if node.Line <= len(f.Lines) {
		line := []rune(f.Lines[node.Line-1])
		written := string(line[min(node.Column-1, len(line)):])
		if strings.HasPrefix(written, "!") && !strings.HasPrefix(written, "!!") {
			f.Fail(node, quoteNot)
		}
	}
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		f.Fail(node, quoteNot)
	}
	for _, child := range node.Content {
		f.RefuseUnquotedNot(child)
	}
}
