package repro

import (
	"embed"
	"encoding/base64"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/reports"
)

//go:embed templates
var templateFiles embed.FS

func loadTemplates(language *device.Reproducer) (*template.Template, error) {
	all := template.New("")
	_, err := all.Delims("<%", "%>").Option("missingkey=error").Funcs(template.FuncMap{
		"include": func(name string, data any) (string, error) { return render(all, name, data) },
		"string":  cString, "lines": cLines, "list": cList, "comment": cComment, "shell": func(words []string) string { return text.ShellWords(words...) },
		"windows": func() bool { return host.Windows }, "buildFile": func() string { return buildFile },
		"batch": func(words []string) string { return text.BatchWords(words...) }, "runCommand": runCommand,
		"headline": headline, "fenced": text.CodeBlock, "code": text.CodeSpan,
		"join": strings.Join, "contains": strings.Contains, "trimPrefix": strings.TrimPrefix, "hasSuffix": strings.HasSuffix,
		"concat": slices.Concat[[]string], "words": func(words ...string) []string { return words }, "padded": padded,
		"base64": func(field any) (string, error) {
			text, _ := field.(string)
			data, err := base64.StdEncoding.DecodeString(text)
			return string(data), err
		},
		"refuse": func(why string) (string, error) { return "", device.Unwritable(why) },
	}).Funcs(language.Functions).ParseFS(templateFiles, "templates/*")
	if err != nil {
		return nil, err
	}
	return all.ParseFS(language.Templates, "repro/*")
}

func render(templates *template.Template, name string, data any) (string, error) {
	var text strings.Builder
	err := templates.ExecuteTemplate(&text, name, data)
	if reason, ok := errors.AsType[device.Unwritable](err); ok {
		return "", reason
	}
	return text.String(), err
}

// The rest of this file is what the templates call.

// runCommand starts the program for a user who is in its folder.
func runCommand(env []string, index int) string {
	words := []string{"." + string(filepath.Separator) + programFile, strconv.Itoa(index)}
	if len(env) > 0 && !host.Windows {
		return "env " + text.CommandLine(env, words...)
	}
	return text.CommandLine(env, words...)
}

// Tolerated reports whether a refusal may be right: the test went on after one, or died before it could get one.
func (s *step) Tolerated() bool { return s.Outcome == nil || s.Outcome.Error != "" }

// RanToItsEnd reports whether every call returned.
func (p *program) RanToItsEnd() bool {
	return !slices.ContainsFunc(p.Steps, func(s *step) bool { return s.Outcome == nil })
}

// DiesAtExit reports whether the defect shows only when the process ends.
func (p *program) DiesAtExit() bool { return p.found.phase == reports.PhaseExit }

// Hangs reports whether the defect is that the program does not end.
func (p *program) Hangs() bool { return p.found.is(reports.KindTimeout) }

// unit is a file of a build.
type unit struct {
	device.File
	Step *step
}

// Units are the files of all builds. A SYCL program is compiled once for each.
func (p *program) Units() (units []unit) {
	for _, s := range p.Steps {
		if s.Build != nil {
			for _, file := range s.Build.Files {
				units = append(units, unit{file, s})
			}
		}
	}
	return units
}

// padded gives sizes in three dimensions.
func padded(sizes []int) []int { return slices.Concat(sizes, []int{1, 1, 1})[:3] }

// LocalBytes is the size of all Local arguments together.
func (k kernel) LocalBytes() (total int) {
	for _, a := range k.Arguments {
		total += a.Size
	}
	return total
}

// ExceedsLimitsOf reports whether a work-group is larger than the device says that one may be.
func (k kernel) ExceedsLimitsOf(info *device.Info) bool {
	for d, width := range padded(k.Range.Local) {
		if width > info.MaxGroupShape[d] {
			return true
		}
	}
	return k.Range.GroupItems() > info.MaxGroupSize || int64(k.LocalBytes()) > info.LocalMemory
}

// Block is the size of a CUDA block.
func (k kernel) Block() ([]int, error) {
	if k.Range.Local == nil {
		return nil, device.Unwritable("the launch leaves the size of a block open")
	}
	return padded(k.Range.Local), nil
}

// Grid is the number of CUDA blocks in each dimension.
func (k kernel) Grid() []int {
	grid := padded(k.Range.Global)
	for d, local := range k.Range.Local {
		grid[d] /= max(1, local)
	}
	return grid
}
