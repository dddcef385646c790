package filetest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/internal/featurelist"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/requirements"
)

const maxTestBytes = 64 << 20

// file is one test.
type file struct {
	*Tests
	id, path string
	config   *config

	script *directive.Script
	tags   requirements.Tags
	// uses has, for each RUN line, what any of its branches may use.
	uses                   []script.Use
	needsDevice, needsSYCL bool
	// builds marks the lines that build-only runs. isInseparable is set if they need the device.
	builds        []bool
	isInseparable bool
	// needsTrial is set if only expanding the lines for a device tells whether the test can run there.
	needsTrial  bool
	leastDriver driverVersions
	// picksItsDevice is set if the test speaks of the variables that say which device is meant.
	picksItsDevice bool
	digest         string
	// broken makes the test UNRESOLVED everywhere. As in lit, unexpandable does so only where it would run.
	broken, unexpandable error
}

func (f *file) read(xfail bool) {
	content, err := text.ReadRegularFile(f.path, maxTestBytes)
	err = cmp.Or(f.config.unread, err)
	if err == nil {
		f.script, err = script.Parse(string(content))
		f.picksItsDevice = bytes.Contains(content, []byte(deviceVariable))
		f.digest = digestOf(content)
	}
	if err == nil {
		err = f.survey()
	}
	if err == nil {
		err = f.readTags(xfail)
	}
	// A broken test is reported once, whatever devices there are.
	f.broken = f.locate(err)
	f.needsDevice = f.needsDevice && err == nil
}

func (f *file) hasRunLine() bool {
	return slices.ContainsFunc(f.uses, func(use script.Use) bool { return use&usesDevice != 0 })
}

// locate puts the file's name before a line number.
func (f *file) locate(err error) error {
	if onLine := (*directive.Error)(nil); errors.As(err, &onLine) {
		return fmt.Errorf("%s:%w", f.path, withRemedy(err))
	}
	return err
}

// survey finds out what the RUN lines need, before any device is known.
func (f *file) survey() error {
	setting := f.setting("/", f.preset.substitutions(nil, nil))
	setting.BothBranches = true
	setting.Holds = func(condition string) (bool, error) {
		expr, err := f.config.catalogue.Parse(condition)
		if err != nil {
			return false, fmt.Errorf("%%if: %w", err)
		}
		f.needsDevice = f.needsDevice || slices.ContainsFunc(expr.Names(), f.config.isDeviceFeature)
		return false, nil
	}
	commands, err := script.Expand(f.script, setting)
	for _, command := range commands {
		f.uses = append(f.uses, command.Uses)
		f.needsDevice = f.needsDevice || command.Uses&usesDevice != 0
		f.needsSYCL = f.needsSYCL || command.Uses&usesSYCL != 0
		f.needsTrial = f.needsTrial || command.HasUndefined || command.Uses&usesPlaceholder != 0
	}
	f.findBuildLines(commands)
	if unknown := (*requirements.UnknownFeatureError)(nil); errors.As(err, &unknown) {
		return err
	}
	f.unexpandable = f.locate(err)
	return nil
}

func (f *file) setting(scratch string, preset script.Table) script.Setting {
	return script.Setting{
		Source: f.path, Scratch: scratch, Preset: preset,
		Tables: slices.Concat([]script.Table{f.preset.params}, f.config.substitutions),
	}
}

func (f *file) readTags(xfail bool) error {
	texts := map[string][]string{}
	for _, tag := range f.script.Tags {
		var err error
		if tag.Keyword == directive.IntelDriver {
			f.needsDevice = true
			err = f.leastDriver.read(tag.Text)
		} else {
			texts[tag.Keyword] = append(texts[tag.Keyword], tag.Text)
			one := map[string][]string{tag.Keyword: {tag.Text}}
			_, err = f.config.catalogue.Tags(one[directive.Requires], one[directive.Unsupported], one[directive.XFail])
		}
		if err != nil {
			return &directive.Error{Line: tag.Line, Err: err}
		}
	}
	if xfail {
		texts[directive.XFail] = append(texts[directive.XFail], "*")
	}
	c := f.config
	parse := func(implied ...string) (err error) {
		f.tags, err = c.catalogue.Tags(slices.Concat(implied, c.requires, texts[directive.Requires]),
			slices.Concat(c.unsupported, texts[directive.Unsupported]), slices.Concat(c.xfail, texts[directive.XFail]))
		return err
	}
	err := parse()
	f.needsDevice = f.needsDevice || slices.ContainsFunc(f.tags.Names(), c.isDeviceFeature)
	if err == nil && f.needsDevice && f.needsSYCL {
		return parse("runtime-sycl")
	}
	return err
}

var (
	deviceCatalogue = requirements.Builtin().With(presetDeviceFeatures...)
	devicePrefix    = regexp.MustCompile(`^(aspect-|sg-|arch-|driver-|cl_|__opencl_c_|sycl_ext_|opencl-|VK_|vk-|vulkan-|sm-|runtime-|gpu-|any-device-is-|target-)`)
	onlyRegexp      = regexp.MustCompile(`^\{\{(.*)\}\}$`)
	kindsOfDevice   = requirements.NewFeatures(append([]string{"cpu", "gpu", "accelerator"}, featurelist.Backends...)...)
)

// isDeviceFeature reports whether only a device can settle a name or a {{pattern}}.
func (c *config) isDeviceFeature(name string) bool {
	if name == "true" || name == "false" || name == "linux" || name == "windows" || name == "host" || requirements.NewFeatures(c.declared...).Has(name) {
		return false
	}
	expr, err := deviceCatalogue.Parse(name)
	if err != nil || !strings.Contains(name, "{{") {
		return err == nil
	}
	return devicePrefix.MatchString(onlyRegexp.ReplaceAllString(name, "$1")) || expr.Holds(kindsOfDevice)
}
