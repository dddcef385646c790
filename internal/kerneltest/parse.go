package kerneltest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/internal/text"
)

// Parse reads a test. A source with no header is only built. The error is a *directive.Error.
func Parse(name, content string) (*File, []directive.Directive, error) {
	content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	script, err := directive.Parse(content)
	if err != nil {
		return nil, nil, err
	}
	p := &parser{File: &File{}, names: map[string]int{}}
	if strings.HasSuffix(name, ".cl") || strings.HasSuffix(name, ConfigEnding) {
		// Piglit's documentation says NULL, but its tester does this, and its files rely on it.
		p.defaults.Range.Local = []int{1, 1, 1}
	}
	header, firstLine := content, 1
	if !strings.HasSuffix(name, ConfigEnding) {
		p.Source = content
		if !HasHeader(content) {
			return p.File, script.Tags, nil
		}
		before, rest, _ := strings.Cut(content, headerStart)
		firstLine += strings.Count(before, "\n")
		var isClosed bool
		if header, _, isClosed = strings.Cut(rest, headerEnd); !isClosed {
			return nil, nil, directive.Errorf(firstLine, "the header has no closing %s", headerEnd)
		}
	}
	entries, err := entriesOf(header, firstLine)
	if err != nil {
		return nil, nil, err
	}
	return p.File, script.Tags, p.read(entries, firstLine)
}

type parser struct {
	*File
	section   string
	hasConfig bool
	// defaults holds what [config] says about launches, and current the [test] that is being read.
	defaults, current draft
	// names counts the launches that have each name.
	names map[string]int
}

// draft is a launch whose keys may come in any order.
type draft struct {
	Launch
	dimensions int
}

func (p *parser) read(entries []entry, firstLine int) error {
	for _, e := range entries {
		if e.section != "" {
			if err := p.endLaunch(); err != nil {
				return err
			}
		}
		if err := p.apply(e); err != nil {
			return &directive.Error{Line: e.line, Err: err}
		}
	}
	if err := p.endLaunch(); err != nil {
		return err
	}
	programs := slices.DeleteFunc([]string{p.Source, p.Binary, p.SourceFile, p.BinaryFile}, func(given string) bool { return given == "" })
	switch {
	case !p.hasConfig:
		return directive.Errorf(firstLine, "the header has no [config] section")
	case len(programs) != 1:
		return directive.Errorf(firstLine, "a test needs one program, and this has %d; see program_source_file and [program source]", len(programs))
	}
	p.Kernel = p.defaults.Kernel
	return nil
}

func (p *parser) apply(e entry) error {
	if e.section != "" {
		return p.begin(e)
	}
	if slices.Contains([]string{directive.Requires, directive.Unsupported, directive.XFail}, e.key+":") {
		return nil
	}
	var keys map[string]func(string) error
	switch p.section {
	case "config":
		keys = p.configKeys()
	case "test":
		keys = p.current.keys()
		keys["arg_in"] = func(value string) error { return p.current.addArgument(e.line, value, false) }
		keys["arg_out"] = func(value string) error { return p.current.addArgument(e.line, value, true) }
	default:
		return fmt.Errorf("the key %s is in no [config] or [test] section", e.key)
	}
	set, known := keys[e.key]
	if !known {
		return fmt.Errorf("[%s] has no key %.60q%s", p.section, e.key, text.DidYouMean(text.Closest(e.key, slices.Sorted(maps.Keys(keys)))))
	}
	if e.value == "" {
		return fmt.Errorf("%s has no value", e.key)
	}
	if err := set(e.value); err != nil {
		return fmt.Errorf("%s: %w", e.key, err)
	}
	return nil
}

func (p *parser) begin(e entry) error {
	p.section = e.section
	switch {
	case e.section == "config" && p.hasConfig:
		return errors.New("there is a second [config] section")
	case e.section == "config":
		p.hasConfig = true
	case e.section == "test" && !p.hasConfig:
		return errors.New("[config] must come before any [test]")
	case e.section == "test" && p.ExpectBuildFailure:
		return errors.New("a program that must not build can have no [test]")
	case e.section == "test":
		p.current = p.defaults
		p.current.Name, p.current.Line = "", e.line
	case !isProgram(e.section):
		return fmt.Errorf("there is no section [%.60s]; the sections are config, test, program source and program binary", e.section)
	case p.Source != "" || p.Binary != "":
		return errors.New("the file has a program already")
	case e.section == "program source":
		// The blank lines let a build log give the lines of the file.
		p.Source = strings.Repeat("\n", e.line) + e.value
	default:
		p.Binary = e.value
	}
	return nil
}

func (p *parser) configKeys() map[string]func(string) error {
	keys := p.defaults.keys()
	maps.Copy(keys, map[string]func(string) error{
		"clc_version_min":             into(&p.LeastVersion, wholeNumber(10, 99)),
		"clc_version_max":             into(&p.MostVersion, wholeNumber(10, 99)),
		"platform_regex":              into(&p.PlatformPattern, regexp.Compile),
		"device_regex":                into(&p.DevicePattern, regexp.Compile),
		"require_platform_extensions": into(&p.PlatformExtensions, words),
		"require_device_extensions":   into(&p.DeviceExtensions, words),
		"need_image_support":          into(&p.NeedsImages, truth),
		"program_source_file":         into(&p.SourceFile, asText),
		"program_binary_file":         into(&p.BinaryFile, asText),
		"build_options":               into(&p.BuildOptions, asText),
		"unoptimised":                 into(&p.Unoptimised, truth),
		"expect_build_fail":           into(&p.ExpectBuildFailure, truth),
	})
	return keys
}

func (d *draft) keys() map[string]func(string) error {
	return map[string]func(string) error{
		"name":             into(&d.Name, asText),
		"kernel_name":      into(&d.Kernel, kernelName),
		"expect_test_fail": into(&d.ExpectMismatch, truth),
		"dimensions":       into(&d.dimensions, wholeNumber(1, 3)),
		"global_size":      into(&d.Range.Global, sizes),
		"local_size":       into(&d.Range.Local, sizes),
		"global_offset":    into(&d.Range.Offset, sizes),
	}
}

func (p *parser) endLaunch() error {
	if p.section != "test" {
		return nil
	}
	d := p.current
	d.Name = cmp.Or(d.Name, "test "+strconv.Itoa(len(p.Launches)+1))
	p.names[d.Name]++
	if count := p.names[d.Name]; count > 1 {
		d.Name = fmt.Sprintf("%s (%d)", d.Name, count)
	}
	if err := cmp.Or(d.settleRange(), d.checkArguments()); err != nil {
		return &directive.Error{Line: d.Line, Err: err}
	}
	p.Launches = append(p.Launches, &d.Launch)
	return nil
}

// settleRange cuts each list of sizes to the number of dimensions.
func (d *draft) settleRange() error {
	if d.Range.Global == nil {
		d.Range.Global = []int{1, 1, 1}
	}
	if d.dimensions == 0 {
		// A list of three says nothing, since piglit demands three for any launch.
		d.dimensions = max(1, len(d.Range.Global)%3)
	}
	for _, list := range []*[]int{&d.Range.Global, &d.Range.Local, &d.Range.Offset} {
		if *list == nil {
			continue
		}
		if len(*list) < d.dimensions {
			return fmt.Errorf("the test has %d dimensions, and a list of only %s", d.dimensions, text.Plural(len(*list), "size"))
		}
		*list = (*list)[:d.dimensions]
	}
	if slices.Contains(d.Range.Global, 0) || slices.Contains(d.Range.Local, 0) {
		return fmt.Errorf("the test's shape is %v, and no size may be 0", d.Range)
	}
	return nil
}

func (d *draft) checkArguments() error {
	if d.Kernel == "" {
		return errors.New("the test has no kernel_name")
	}
	size := 0
	for index, argument := range d.Arguments {
		if argument.Either() == nil {
			return fmt.Errorf("the test has no argument %d", index)
		}
		size += argument.Either().Size()
	}
	if size > MaxLaunchBytes {
		return fmt.Errorf("the test's arguments are over the limit of %d MiB", MaxLaunchBytes>>20)
	}
	return nil
}

func into[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(value string) (err error) {
		*field, err = parse(value)
		return err
	}
}

func asText(value string) (string, error) { return value, nil }

func words(value string) ([]string, error) { return strings.Fields(value), nil }

func isNull(value string) bool { return strings.EqualFold(value, "NULL") }

func kernelName(value string) (string, error) {
	if isNull(value) {
		return "", nil
	}
	return value, nil
}

func truth(value string) (bool, error) {
	holds, err := strconv.ParseBool(value)
	if err != nil {
		return false, fmt.Errorf("%.40q is not true or false", value)
	}
	return holds, nil
}

func wholeNumber(least, most int) func(string) (int, error) {
	return func(value string) (int, error) {
		parsed, err := strconv.ParseInt(value, 0, 64)
		if err != nil || parsed < int64(least) || parsed > int64(most) {
			return 0, fmt.Errorf("%.40q is not a whole number from %d to %d", value, least, most)
		}
		return int(parsed), nil
	}
}

func sizes(value string) ([]int, error) {
	if isNull(value) {
		return nil, nil
	}
	fields := strings.Fields(value)
	if len(fields) > 3 {
		return nil, errors.New("there are more than three sizes")
	}
	list := make([]int, len(fields))
	for i, field := range fields {
		var err error
		if list[i], err = wholeNumber(0, 1<<40)(field); err != nil {
			return nil, err
		}
	}
	return list, nil
}
