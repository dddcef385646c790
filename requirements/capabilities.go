package requirements

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/text"
)

const capabilitiesKey = "capabilities"

// maxCapabilities bounds the names in a file's capabilities, once ranges have been expanded.
const maxCapabilities = 1 << 20

// Capabilities holds, by device id, the features that a device had when a baseline was recorded.
type Capabilities map[string][]string

// Lost lists the recorded capabilities that a device no longer has.
func (x *Expectations) Lost(deviceID string, features *Features) []string {
	if x == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(x.capabilities[deviceID]), features.Has)
}

func (f *expectationFile) readCapabilities(node *yaml.Node) {
	f.capabilities = Capabilities{}
	if node == nil || node.Tag == "!!null" {
		return
	}
	if node.Kind != yaml.MappingNode {
		f.Fail(node, "%s must give a list of features for each device id", capabilitiesKey)
		return
	}
	count := 0
	for pair := range slices.Chunk(node.Content, 2) {
		id := f.Text("a device id", pair[0])
		if _, repeated := f.capabilities[id]; repeated {
			f.Fail(pair[0], "the capabilities of %.80q are given twice", id)
		}
		for _, item := range f.Items(id, pair[1]) {
			for word := range strings.FieldsSeq(f.Text(id, item)) {
				names, err := featurelist.Expand(word)
				count += len(names)
				if err != nil {
					f.Fail(item, "%w", err)
				} else if count > maxCapabilities {
					f.Fail(item, "the file lists more than the limit of %d capabilities", maxCapabilities)
				}
				if f.Err != nil {
					return
				}
				f.capabilities[id] = append(f.capabilities[id], names...)
			}
		}
	}
}

// recordCapabilities returns the file's text with the capabilities of some devices brought up to date.
// It returns nil if they are so already.
func (f *expectationFile) recordCapabilities(seen Capabilities) ([]byte, error) {
	same := func(a, b []string) bool { return slices.Equal(featurelist.Compact(a), featurelist.Compact(b)) }
	all := maps.Clone(f.capabilities)
	maps.Copy(all, seen)
	maps.DeleteFunc(all, func(_ string, features []string) bool { return len(features) == 0 })
	if maps.EqualFunc(all, f.capabilities, same) {
		return nil, nil
	}
	f, err := f.laidOut(false)
	if err != nil {
		return nil, err
	}
	start, end := f.extentOfKey(capabilitiesKey)
	var section strings.Builder
	if start == end {
		section.WriteString("# What each device could do when the baseline was recorded. A run fails if a device has lost any of it.\n")
	}
	section.WriteString(capabilitiesKey + ":\n")
	const columns = 110
	for _, id := range slices.Sorted(maps.Keys(all)) {
		key, err := encode(id)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&section, "  %s: >-\n%s", strings.TrimSpace(key), text.Indent(text.Wrap(featurelist.Compact(all[id]), columns), "    "))
	}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(section.String(), "\n", f.lineEnding()), "\n"), "\n")
	return []byte(strings.Join(slices.Replace(slices.Clone(f.Lines), start, end, lines...), "\n")), nil
}

// extentOfKey gives the lines of a top-level key, without the blank lines and comments that follow it.
// For a key that is not there, it gives the place after the format.
func (f *expectationFile) extentOfKey(name string) (start, end int) {
	for pair := range slices.Chunk(f.Root().Content, 2) {
		if pair[0].Value == name {
			start = pair[0].Line - 1
			return start, f.withoutTrailingComments(start, f.endOfKey(pair[0]))
		}
	}
	_, end = f.extentOfKey("format")
	return end, end
}

func (f *expectationFile) withoutTrailingComments(start, end int) int {
	for end > start+1 && (strings.TrimSpace(f.Lines[end-1]) == "" || strings.HasPrefix(f.Lines[end-1], "#")) {
		end--
	}
	return end
}

// CapabilitiesOf picks the features of a device that a baseline guards.
func CapabilitiesOf(features []string) []string {
	return slices.DeleteFunc(slices.Clone(features), func(name string) bool {
		return !featurelist.IsCapability(name) || word.FindString(name) != name || strings.Contains(name, "..")
	})
}
