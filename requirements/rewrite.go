package requirements

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// rewrite replaces entries, by index, and appends new ones. It works on lines, so that the layout
// and comments around the changed entries stay byte for byte.
func (f *expectationFile) rewrite(revisions map[int][]revision, additions []addition) ([]byte, *expectationFile, error) {
	f, err := f.laidOut(len(revisions) > 0)
	if err != nil {
		return nil, nil, err
	}
	indent, ending := "  ", f.lineEnding()
	if len(f.entries) > 0 {
		indent = strings.Repeat(" ", f.list.Column-1)
	}
	var out strings.Builder
	next := 0
	copyUpTo := func(end int) {
		for ; next < end; next++ {
			out.WriteString(strings.TrimSuffix(f.Lines[next], "\r") + ending)
		}
	}
	var errs []error
	write := func(entries any) {
		text, err := encode(entries)
		errs = append(errs, err)
		for line := range strings.Lines(text) {
			out.WriteString(strings.TrimRight(indent+line, " \n") + ending)
		}
	}
	endOfList := f.endOfList()
	for n := range f.entries {
		revised, changed := revisions[n]
		if !changed {
			continue
		}
		start, end := f.extent(n, endOfList)
		copyUpTo(start)
		next = end
		for _, r := range revised {
			var own yaml.Node
			if err := yaml.Unmarshal([]byte(strings.Join(f.Lines[start:end], "\n")+"\n"), &own); err != nil {
				return nil, nil, fmt.Errorf("%s: the entry cannot be edited: %w", f.entries[n], err)
			}
			r.apply(own.Content[0].Content[0], f.entries[n])
			write(&own)
		}
		if len(revised) == 0 && start > 0 && isComment(f.Lines[start-1]) {
			out.WriteString(indent + "# (The entry that stood here was dropped: its tests pass.)" + ending)
		}
	}
	copyUpTo(endOfList)
	if f.list == nil {
		out.WriteString("expectations:" + ending)
	}
	if len(additions) > 0 {
		write(additions)
	}
	copyUpTo(f.lineCount())
	text := []byte(out.String())
	updated, err := f.catalogue.parseExpectations(f.Path+" (updated)", text)
	if err == nil {
		updated.Path = f.Path
	}
	return text, updated, errors.Join(append(errs, err)...)
}

// laidOut returns the file in a layout that can be edited line by line, which is mostly its own.
func (f *expectationFile) laidOut(changingEntries bool) (*expectationFile, error) {
	if f.editableByLine(changingEntries) {
		return f, nil
	}
	text, err := encode(plain(f.Document))
	if err != nil {
		return nil, err
	}
	return f.catalogue.parseExpectations(f.Path, []byte(text))
}

func (f *expectationFile) lineEnding() string {
	if strings.HasSuffix(f.Lines[0], "\r") {
		return "\r\n"
	}
	return "\n"
}

func (f *expectationFile) lineCount() int {
	if f.Lines[len(f.Lines)-1] == "" {
		return len(f.Lines) - 1
	}
	return len(f.Lines)
}

// editableByLine is false for JSON style and odd line breaks, and where an entry that changes may hold an anchor.
func (f *expectationFile) editableByLine(changing bool) bool {
	root := f.Root()
	text := strings.Join(f.Lines, "\n")
	return root.Style == 0 && root.Column == 1 && (f.list == nil || f.list.Style == 0 && f.list.Value == "") && (!changing || !hasAnchor(root)) &&
		!strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\u0085\u2028\u2029")
}

// endOfList returns the index of the line before which new entries go.
func (f *expectationFile) endOfList() int {
	keys := f.Root().Content
	for pair := range slices.Chunk(keys, 2) {
		if pair[0].Value == "expectations" {
			return f.endOfKey(pair[0])
		}
	}
	return f.endOfKey(keys[len(keys)-2])
}

// endOfKey returns the index of the line on which the next top-level key starts, or the document ends.
func (f *expectationFile) endOfKey(key *yaml.Node) int {
	for pair := range slices.Chunk(f.Root().Content, 2) {
		if pair[0].Line > key.Line {
			return pair[0].Line - 1
		}
	}
	for n := key.Line; n < f.lineCount(); n++ {
		if strings.HasPrefix(f.Lines[n], "...") || strings.HasPrefix(f.Lines[n], "---") {
			return n
		}
	}
	return f.lineCount()
}

// extent returns the lines of an entry, without the blank lines and comments that follow it.
func (f *expectationFile) extent(n, endOfList int) (start, end int) {
	dash := func(entry *Entry) int {
		line := entry.Line - 1
		for line > 0 && !strings.HasPrefix(strings.TrimSpace(f.Lines[line]), "-") {
			line--
		}
		return line
	}
	start, end = dash(f.entries[n]), endOfList
	if n+1 < len(f.entries) {
		end = dash(f.entries[n+1])
	}
	for ; end > start; end-- {
		line := f.Lines[end-1]
		if strings.TrimSpace(line) != "" && (!isComment(line) || strings.Index(line, "#") >= f.list.Column) {
			break
		}
	}
	return start, end
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

func (r revision) apply(mapping *yaml.Node, old *Entry) {
	var tests []*yaml.Node
	for n, item := range asList(valueOf(mapping, "test")) {
		for _, pattern := range r.tests[n] {
			if pattern == item.Value {
				tests = append(tests, item)
			} else {
				tests = append(tests, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: pattern, HeadComment: item.HeadComment, LineComment: item.LineComment})
			}
			item = &yaml.Node{}
		}
	}
	if r.device != old.device {
		set(mapping, "device", []*yaml.Node{scalar(r.device.String())})
	}
	set(mapping, "test", tests)
	if except := asList(valueOf(mapping, "except")); len(r.except) > 0 {
		for _, pattern := range r.except {
			except = append(except, scalar(pattern))
		}
		set(mapping, "except", except)
	}
}
