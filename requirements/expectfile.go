package requirements

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/yamlfile"
)

const (
	expectationFormat = "1"
	maxFileBytes      = 4 << 20
)

// maxExpandedBytes bounds a file's patterns, once braces and YAML aliases have been expanded.
const maxExpandedBytes = 32 << 20

// LoadExpectations reads expectation files whose device expressions use the built-in catalogue.
func LoadExpectations(paths ...string) (*Expectations, error) {
	return Builtin().LoadExpectations(paths...)
}

// LoadExpectations reads expectation files. An error names the file and the line.
func (c *Catalogue) LoadExpectations(paths ...string) (*Expectations, error) {
	var entries []*Entry
	capabilities, digest := Capabilities{}, sha256.New()
	for _, path := range paths {
		content, err := text.ReadFile(path, maxFileBytes)
		if err != nil {
			return nil, err
		}
		parsed, err := c.parseExpectations(path, content)
		if err != nil {
			return nil, err
		}
		entries = append(entries, parsed.entries...)
		for id, features := range parsed.capabilities {
			capabilities[id] = append(capabilities[id], features...)
		}
		// Checkouts differ in their line endings.
		fmt.Fprintln(digest, strings.Fields(string(content)))
	}
	x := newExpectations(entries)
	x.capabilities, x.digest = capabilities, fmt.Sprintf("%x", digest.Sum(nil)[:12])
	return x, nil
}

// expectationFile reads the entries of one file, and keeps their nodes for Baseline to edit.
type expectationFile struct {
	*yamlfile.File
	catalogue *Catalogue
	devices   map[string]*Expr
	expanded  int

	list         *yaml.Node
	entries      []*Entry
	capabilities Capabilities
}

func (c *Catalogue) parseExpectations(path string, content []byte) (*expectationFile, error) {
	file, err := yamlfile.Parse(path, content)
	if errors.Is(err, yamlfile.ErrEmpty) {
		return nil, fmt.Errorf("%w; it must at least say \"format: %s\"", err, expectationFormat)
	} else if err != nil {
		return nil, err
	}
	f := &expectationFile{File: file, catalogue: c, devices: map[string]*Expr{}}
	f.readRoot(f.Root())
	return f, f.Err
}

func (f *expectationFile) readRoot(root *yaml.Node) {
	// A later format may have other keys, so its number is judged before they are.
	if format := valueOf(root, "format"); format != nil && format.Value != expectationFormat {
		f.Fail(format, "the file has format %q, and this release reads format %s", format.Value, expectationFormat)
	}
	fields := f.Fields(root, "format", capabilitiesKey, "expectations")
	if fields["format"] == nil {
		f.Fail(root, "the file must say \"format: %s\"", expectationFormat)
	}
	f.readCapabilities(fields[capabilitiesKey])
	f.list = fields["expectations"]
	if f.list == nil || f.list.Tag == "!!null" {
		return
	}
	if f.list.Kind != yaml.SequenceNode {
		f.Fail(f.list, "expectations must be a list, each entry starting with \"- \"")
	}
	for _, node := range f.list.Content {
		if f.Err != nil {
			return
		}
		f.entries = append(f.entries, f.readEntry(node))
	}
}

func (f *expectationFile) readEntry(node *yaml.Node) *Entry {
	fields := f.Fields(node, "test", "except", "device", "fails", "flaky", "skip", "cases", "reason", "tracker")
	entry := &Entry{File: f.Path, Line: node.Line, node: node}
	for _, key := range []string{"test", "reason"} {
		if fields[key] == nil {
			f.Fail(node, "the entry has no %s", key)
		}
	}
	if f.Err != nil {
		return nil
	}
	entry.patterns, entry.tests = f.patterns("test", fields["test"])
	if except := fields["except"]; except != nil {
		_, entry.except = f.patterns("except", except)
	}
	if entry.Reason = strings.TrimSpace(f.Text("reason", fields["reason"])); entry.Reason == "" {
		f.Fail(fields["reason"], "the reason is empty")
	}
	if tracker := fields["tracker"]; tracker != nil {
		if entry.Tracker = f.Text("tracker", tracker); entry.Tracker == "" {
			f.Fail(tracker, "the tracker is empty; quote one that starts with #")
		}
	}
	if device := fields["device"]; device != nil {
		entry.device = f.device(device)
	}
	f.readEffect(entry, fields)
	if cases := fields["cases"]; cases != nil {
		if entry.effect == effectSkip {
			f.Fail(cases, "skip applies to whole tests, so it cannot have cases")
		}
		if cases.Kind == yaml.MappingNode {
			entry.casesByTest = f.readCasesByTest(cases)
		} else {
			_, entry.cases = f.patterns("cases", cases)
		}
	}
	return entry
}

func (f *expectationFile) readCasesByTest(mapping *yaml.Node) *casesByTest {
	byTest := &casesByTest{}
	var tests []indexedGlob
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[1].Tag == "!!null" {
			f.Fail(pair[0], "cases must be text; quote a value that starts with { or [")
		}
		_, globs := f.patterns("test", pair[0])
		for _, g := range globs {
			tests = append(tests, indexedGlob{g, len(byTest.lists)})
		}
		_, cases := f.patterns("cases", yamlfile.Resolve(pair[1]))
		byTest.lists = append(byTest.lists, cases)
	}
	byTest.index = newGlobIndex(tests)
	return byTest
}

func (f *expectationFile) readEffect(entry *Entry, fields map[string]*yaml.Node) {
	given := slices.DeleteFunc([]effect{effectFails, effectFlaky, effectSkip}, func(key effect) bool { return fields[string(key)] == nil })
	if len(given) != 1 {
		f.Fail(entry.node, "the entry must have exactly one of fails, flaky and skip")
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
		f.Fail(value, "write \"%s: true\", or remove the entry", key)
	default:
		for _, item := range f.Items(key, value) {
			kind := f.Text(key, item)
			if !slices.Contains(failureKinds, kind) {
				f.Fail(item, "%q is not one of the kinds of failure (%s)%s", kind, strings.Join(failureKinds, ", "), text.DidYouMean(text.Closest(kind, failureKinds)))
			}
			if !slices.Contains(entry.kinds, kind) && f.Err == nil {
				entry.kinds = append(entry.kinds, kind)
			}
		}
	}
}

func (f *expectationFile) device(node *yaml.Node) *Expr {
	content := f.Text("device", node)
	f.RefuseUnquotedNot(node)
	if f.devices[content] == nil {
		expr, err := f.catalogue.Parse(content)
		if err != nil {
			f.Fail(node, "device: %w", err)
		}
		f.devices[content] = expr
	}
	return f.devices[content]
}

func (f *expectationFile) patterns(key string, node *yaml.Node) (texts []string, globs []glob) {
	const overhead = 32 // so that empty patterns count too
	for _, item := range f.Items(key, node) {
		content := f.Text(key, item)
		if content == "" && key == "test" {
			f.Fail(item, "the test pattern is empty")
		}
		compiled, err := compilePattern(content)
		if err != nil {
			f.Fail(item, "%s: %w", key, err)
		}
		for _, g := range compiled {
			for _, piece := range g {
				f.expanded += len(piece) + overhead
			}
		}
		if f.expanded > maxExpandedBytes {
			f.Fail(item, "braces and aliases expand the patterns beyond the limit of %d MiB", maxExpandedBytes>>20)
		}
		if f.Err != nil {
			return nil, nil
		}
		texts, globs = append(texts, content), append(globs, compiled...)
	}
	return texts, globs
}
