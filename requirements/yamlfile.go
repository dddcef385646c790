package requirements

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"
)

const maxFileBytes = 4 << 20

// readFile stops just past the limit, which parseYAML then reports.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	return text, errors.Join(err, file.Close())
}

// yamlFile is one YAML document. It keeps the first error that is found in it, with its line.
type yamlFile struct {
	path     string
	lines    []string
	document *yaml.Node
	err      error
}

var yamlPlace = regexp.MustCompile(`^yaml:(?: line (\d+)(:))?`)

// parseYAML returns io.EOF for a text with no document.
func parseYAML(path string, text []byte) (*yamlFile, error) {
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, maxFileBytes>>20)
	}
	// The lines must be the text that YAML's positions count in.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &yamlFile{path: path, lines: strings.Split(string(text), "\n"), document: &yaml.Node{}}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(f.document); errors.Is(err, io.EOF) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s:%s (indent with spaces, and quote a value that starts with *, { or ! or holds \": \")",
			path, yamlPlace.ReplaceAllString(err.Error(), "$1$2"))
	}
	var second yaml.Node
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return nil, fmt.Errorf("%s: the file holds more than one YAML document; remove the --- between them", path)
	}
	return f, nil
}

func (f *yamlFile) fail(at *yaml.Node, format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("%s:%d: %w", f.path, at.Line, fmt.Errorf(format, args...))
	}
}

// fields returns a mapping's values by key.
func (f *yamlFile) fields(node *yaml.Node, keys ...string) map[string]*yaml.Node {
	if node.Kind != yaml.MappingNode {
		f.fail(node, "expected keys with values here: %s", strings.Join(keys, ", "))
		return nil
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0].Value
		switch {
		case !slices.Contains(keys, key):
			f.fail(pair[0], "%.80q is not one of the keys here (%s)%s", key, strings.Join(keys, ", "), didYouMean(closest(strings.ToLower(key), keys)))
			return nil
		case fields[key] != nil:
			f.fail(pair[0], "%s is given twice; a new entry starts with \"- \"", key)
		}
		fields[key] = resolve(pair[1])
	}
	return fields
}

// items reads a list, or one value as a list of one.
func (f *yamlFile) items(key string, node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	if len(node.Content) == 0 {
		f.fail(node, "%s is an empty list", key)
	}
	return node.Content
}

func (f *yamlFile) text(key string, node *yaml.Node) string {
	switch node = resolve(node); {
	case node.Kind != yaml.ScalarNode:
		f.fail(node, "%s must be text; quote a value that starts with { or [", key)
	case !strings.HasPrefix(node.Tag, "!!"):
		f.fail(node, "%s starts with !, so it must be in quotes", key)
	case node.Tag != "!!null":
		return node.Value
	}
	return ""
}

// startsWithNot looks at the text, since YAML drops the ! of "! cpu" without a trace.
func (f *yamlFile) startsWithNot(node *yaml.Node) bool {
	if node.Line > len(f.lines) {
		return false
	}
	line := []rune(f.lines[node.Line-1])
	return node.Column <= len(line) && line[node.Column-1] == '!'
}
