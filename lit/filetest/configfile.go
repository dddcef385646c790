package filetest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"
)

const (
	configName     = "lit.yaml"
	maxConfigBytes = 256 << 10
	configKeys     = "name, suffixes, excludes, features, known_features, substitutions, environment, requires, unsupported, xfail"
)

// configFile is a lit.yaml.
type configFile struct {
	Name          string          `yaml:"name"`
	Suffixes      list            `yaml:"suffixes"`
	Excludes      list            `yaml:"excludes"`
	Features      list            `yaml:"features"`
	KnownFeatures list            `yaml:"known_features"`
	Substitutions map[string]text `yaml:"substitutions"`
	Environment   map[string]text `yaml:"environment"`
	Requires      list            `yaml:"requires"`
	Unsupported   list            `yaml:"unsupported"`
	XFail         list            `yaml:"xfail"`
}

// text is a scalar as it was written.
type text string

func (t *text) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return fmt.Errorf("line %d: expected text; quote a value that starts with { or [", node.Line)
	}
	*t = text(node.Value)
	return nil
}

// list is several texts, or one.
type list []string

func (l *list) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node}}
	}
	var texts []text
	err := node.Decode(&texts)
	for _, t := range texts {
		*l = append(*l, string(t))
	}
	return err
}

var (
	yamlPlace    = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+)(:) )?`)
	unknownField = regexp.MustCompile(`field (.*) not found in type .*`)
)

func readConfig(path string) (*configFile, error) {
	content, err := readBounded(path, maxConfigBytes)
	if err != nil {
		return nil, err
	}
	// The lines must be the text that YAML's positions count in.
	if content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if line := unquotedNot(content); line > 0 {
		return nil, fmt.Errorf("%s:%d: a value that starts with ! must be in quotes", path, line)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	file := &configFile{}
	if err := decoder.Decode(file); err != nil && !errors.Is(err, io.EOF) {
		message, _, _ := strings.Cut(yamlPlace.ReplaceAllString(err.Error(), "$1$2 "), "\n")
		message = unknownField.ReplaceAllString(message, `"$1" is not one of the keys (`+configKeys+")")
		if strings.Contains(message, "cannot start any token") {
			message += " (indent with spaces, and quote what starts with %)"
		}
		return nil, fmt.Errorf("%s:%s", path, message)
	}
	var second any
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: the file holds more than one YAML document; remove the --- between them", path)
	}
	return file, nil
}

// notInList finds the mistake where it breaks the syntax too, as in [linux, !cpu].
var notInList = regexp.MustCompile(`(?m)^[^#\n]*[\[,][ \t]*![^!]`)

// unquotedNot returns the line of a value that starts with !, or 0. YAML takes that for
// a type, and drops it from "! cpu" without a trace, which turns the meaning round.
func unquotedNot(content []byte) int {
	var document yaml.Node
	if yaml.Unmarshal(content, &document) != nil {
		if at := notInList.FindIndex(content); at != nil {
			return 1 + bytes.Count(content[:at[0]], []byte("\n"))
		}
		return 0
	}
	lines := strings.Split(string(content), "\n")
	for nodes := document.Content; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		node := nodes[0]
		if node.Style&yaml.TaggedStyle != 0 {
			if !strings.HasPrefix(node.Tag, "!!") {
				return node.Line
			}
		} else if node.Line <= len(lines) {
			if line := []rune(lines[node.Line-1]); node.Column <= len(line) && line[node.Column-1] == '!' {
				return node.Line
			}
		}
	}
	return 0
}

// readBounded refuses what is too large, and a pipe or a device, which might never end.
func readBounded(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d KiB", path, limit>>10)
	}
	return os.ReadFile(path)
}
