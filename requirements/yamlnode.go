package requirements

import (
	"bytes"
	"errors"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/yamlfile"
)

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for n := 0; mapping.Kind == yaml.MappingNode && n < len(mapping.Content); n += 2 {
		if mapping.Content[n].Value == key {
			return mapping.Content[n+1]
		}
	}
	return nil
}

func hasComment(node *yaml.Node) bool {
	return node.HeadComment+node.LineComment+node.FootComment != "" || slices.ContainsFunc(node.Content, hasComment)
}

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

// plain copies a node in block style, with aliases written out.
func plain(node *yaml.Node) *yaml.Node {
	clone := *yamlfile.Resolve(node)
	clone.Anchor, clone.Content = "", nil
	for _, child := range yamlfile.Resolve(node).Content {
		clone.Content = append(clone.Content, plain(child))
	}
	if clone.Kind == yaml.MappingNode || len(clone.Content) > 0 && clone.Content[0].Kind == yaml.MappingNode {
		clone.Style = 0
	} else if clone.Tag == "!!null" || clone.Kind == yaml.SequenceNode && len(clone.Content) == 0 {
		clone.Kind, clone.Tag, clone.Style, clone.Value = yaml.ScalarNode, "!!null", 0, ""
	}
	return &clone
}

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

func asList(node *yaml.Node) []*yaml.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	default:
		clone := *node
		return []*yaml.Node{&clone}
	}
}

// set gives a key one value or a list, and keeps its comments. A new key goes second.
func set(mapping *yaml.Node, key string, items []*yaml.Node) {
	value := valueOf(mapping, key)
	if value == nil {
		value = scalar("")
		mapping.Content = slices.Insert(mapping.Content, 2, scalar(key), value)
	}
	switch {
	case value.Kind == yaml.SequenceNode:
		value.Content = items
	case len(items) == 1:
		value.Tag, value.Value = "!!str", items[0].Value
	default:
		*value = yaml.Node{Kind: yaml.SequenceNode, Content: items}
	}
}

func encode(value any) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return text.String(), err
}
