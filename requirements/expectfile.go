package requirements

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

const expectationFormat = "1"

// maxExpandedBytes bounds a file's patterns, once braces and YAML aliases have been expanded.
const maxExpandedBytes = 32 << 20

// LoadExpectations reads expectation files whose device expressions use the built-in catalogue.
func LoadExpectations(paths ...string) (*Expectations, error) {
	return Builtin().LoadExpectations(paths...)
}

// LoadExpectations reads expectation files. An error names the file and the line.
func (c *Catalogue) LoadExpectations(paths ...string) (*Expectations, error) {
	var entries []*Entry
	for _, path := range paths {
		text, err := readFile(path)
		if err != nil {
			return nil, err
		}
		parsed, err := c.parseExpectations(path, text)
		if err != nil {
			return nil, err
		}
		entries = append(entries, parsed.entries...)
	}
	return newExpectations(entries), nil
}

// expectationFile reads the entries of one file, and keeps their nodes for Baseline to edit.
type expectationFile struct {
	*yamlFile
	catalogue *Catalogue
	devices   map[string]*Expr
	expanded  int

	list    *yaml.Node
	entries []*Entry
}

func (c *Catalogue) parseExpectations(path string, text []byte) (*expectationFile, error) {
	file, err := parseYAML(path, text)
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s:1: the file is empty; it must at least say \"format: %s\"", path, expectationFormat)
	} else if err != nil {
		return nil, err
	}
	f := &expectationFile{yamlFile: file, catalogue: c, devices: map[string]*Expr{}}
	f.readRoot(f.document.Content[0])
	return f, f.err
}

func (f *expectationFile) readRoot(root *yaml.Node) {
	// A later format may have other keys, so its number is judged before they are.
	if format := valueOf(root, "format"); format != nil && format.Value != expectationFormat {
		f.fail(format, "the file has format %q, and this release reads format %s", format.Value, expectationFormat)
	}
	fields := f.fields(root, "format", "expectations")
	if fields["format"] == nil {
		f.fail(root, "the file must say \"format: %s\"", expectationFormat)
	}
	if f.list = fields["expectations"]; f.list == nil || f.list.Tag == "!!null" {
		return
	}
	if f.list.Kind != yaml.SequenceNode {
		f.fail(f.list, "expectations must be a list, each entry starting with \"- \"")
	}
	for _, node := range f.list.Content {
		if f.err != nil {
			return
		}
		f.entries = append(f.entries, f.readEntry(node))
	}
}

func (f *expectationFile) readEntry(node *yaml.Node) *Entry {
	fields := f.fields(node, "test", "except", "device", "fails", "flaky", "skip", "cases", "reason", "tracker")
	entry := &Entry{File: f.path, Line: node.Line, node: node}
	for _, key := range []string{"test", "reason"} {
		if fields[key] == nil {
			f.fail(node, "the entry has no %s", key)
		}
	}
	if f.err != nil {
		return nil
	}
	entry.patterns, entry.tests = f.patterns("test", fields["test"])
	if except := fields["except"]; except != nil {
		_, entry.except = f.patterns("except", except)
	}
	if entry.Reason = strings.TrimSpace(f.text("reason", fields["reason"])); entry.Reason == "" {
		f.fail(fields["reason"], "the reason is empty")
	}
	if tracker := fields["tracker"]; tracker != nil {
		if entry.Tracker = f.text("tracker", tracker); entry.Tracker == "" {
			f.fail(tracker, "the tracker is empty; quote one that starts with #")
		}
	}
	if device := fields["device"]; device != nil {
		entry.device = f.device(device)
	}
	f.readEffect(entry, fields)
	if cases := fields["cases"]; cases != nil {
		if entry.effect == effectSkip {
			f.fail(cases, "skip applies to whole tests, so it cannot have cases")
		}
		_, entry.cases = f.patterns("cases", cases)
	}
	return entry
}

func (f *expectationFile) readEffect(entry *Entry, fields map[string]*yaml.Node) {
	given := slices.DeleteFunc([]effect{effectFails, effectFlaky, effectSkip}, func(key effect) bool { return fields[string(key)] == nil })
	if len(given) != 1 {
		f.fail(entry.node, "the entry must have exactly one of fails, flaky and skip")
		return
	}
	entry.effect = given[0]
	key := string(entry.effect)
	value := fields[key]
	var on bool
	isSwitch := value.Kind == yaml.ScalarNode && value.Decode(&on) == nil
	switch {
	case entry.effect == effectSkip && on:
	case entry.effect == effectFlaky && on:
		entry.kinds = []string{"mismatch"}
	case entry.effect == effectSkip, entry.effect == effectFlaky && isSwitch:
		f.fail(value, "write \"%s: true\", or remove the entry", key)
	default:
		for _, item := range f.items(key, value) {
			kind := f.text(key, item)
			if !slices.Contains(failureKinds, kind) {
				f.fail(item, "%q is not one of the kinds of failure (%s)%s", kind, strings.Join(failureKinds, ", "), didYouMean(closest(kind, failureKinds)))
			}
			if !slices.Contains(entry.kinds, kind) && f.err == nil {
				entry.kinds = append(entry.kinds, kind)
			}
		}
	}
}

func (f *expectationFile) device(node *yaml.Node) *Expr {
	text := f.text("device", node)
	if f.startsWithNot(node) {
		f.fail(node, "device starts with !, so it must be in quotes")
	}
	if f.devices[text] == nil {
		expr, err := f.catalogue.Parse(text)
		if err != nil {
			f.fail(node, "device: %w", err)
		}
		f.devices[text] = expr
	}
	return f.devices[text]
}

func (f *expectationFile) patterns(key string, node *yaml.Node) (texts []string, globs []glob) {
	const overhead = 32 // so that empty patterns count too
	for _, item := range f.items(key, node) {
		text := f.text(key, item)
		if text == "" && key == "test" {
			f.fail(item, "the test pattern is empty")
		}
		compiled, err := compilePattern(text)
		if err != nil {
			f.fail(item, "%s: %w", key, err)
		}
		for _, g := range compiled {
			for _, piece := range g {
				f.expanded += len(piece) + overhead
			}
		}
		if f.expanded > maxExpandedBytes {
			f.fail(item, "braces and aliases expand the patterns beyond the limit of %d MiB", maxExpandedBytes>>20)
		}
		if f.err != nil {
			return nil, nil
		}
		texts, globs = append(texts, text), append(globs, compiled...)
	}
	return texts, globs
}
