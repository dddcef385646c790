package filetest

import (
	"errors"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/yamlfile"
)

const (
	configName     = "lit.yaml"
	maxConfigBytes = 256 << 10
)

var configKeys = strings.Fields("name suffixes excludes features known_features substitutions environment requires unsupported xfail")

// configFile is a lit.yaml.
type configFile struct {
	Name          string            `yaml:"name"`
	Suffixes      list              `yaml:"suffixes"`
	Excludes      list              `yaml:"excludes"`
	Features      list              `yaml:"features"`
	KnownFeatures list              `yaml:"known_features"`
	Substitutions map[string]scalar `yaml:"substitutions"`
	Environment   map[string]scalar `yaml:"environment"`
	Requires      list              `yaml:"requires"`
	Unsupported   list              `yaml:"unsupported"`
	XFail         list              `yaml:"xfail"`
}

// scalar is a value as it was written.
type scalar string

func (t *scalar) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.ScalarNode {
		return fmt.Errorf("line %d: expected text; quote a value that starts with { or [", node.Line)
	}
	*t = scalar(node.Value)
	return nil
}

// list is several texts, or one.
type list []string

func (l *list) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node}}
	}
	var texts []scalar
	err := node.Decode(&texts)
	for _, t := range texts {
		*l = append(*l, string(t))
	}
	return err
}

func readConfig(path string) (*configFile, error) {
	content, err := text.ReadRegularFile(path, maxConfigBytes)
	if err != nil {
		return nil, err
	}
	config := &configFile{}
	file, err := yamlfile.Parse(path, content)
	if errors.Is(err, yamlfile.ErrEmpty) || err == nil && file.Root().Tag == "!!null" {
		return config, nil
	}
	if err != nil {
		return nil, err
	}
	file.RefuseUnquotedNot(file.Root())
	file.Fields(file.Root(), configKeys...)
	file.Decode(file.Root(), config)
	return config, file.Err
}
