package filetest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/device/sycl"
	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/lit/filetest/internal/shell"
	"github.com/conformance/conformance/reports"
)

// executor runs one file on some of its targets.
type executor struct {
	*file
	targets []*target
	// mayXFail is set, under build-only, if some device would expect the test to fail.
	mayXFail bool
}

// Execute implements [lit.Executor].
func (e *executor) Execute(ctx context.Context, items []*lit.Item, report func(*lit.Item, reports.Result)) {
	for _, group := range groupBy(items, e.sharedText) {
		attempts := e.attempt(ctx, group)
		// A build for several kinds of device may fail for the sake of one.
		kinds := groupBy(group, func(item *lit.Item) string { return sycl.Triple(e.target(item).compileFor()) })
		if len(kinds) > 1 && e.mode == full && slices.ContainsFunc(attempts, func(a *attempt) bool { return a.result.Kind == reports.KindBuild }) {
			attempts = nil
			for _, kind := range kinds {
				attempts = append(attempts, e.attempt(ctx, kind)...)
			}
		}
		for _, a := range attempts {
			if a.result.Code != "" {
				report(a.item, a.finished(e.options.Transcripts))
			}
		}
	}
}

func groupBy(items []*lit.Item, key func(*lit.Item) string) [][]*lit.Item {
	if len(items) == 1 {
		return [][]*lit.Item{items}
	}
	var groups [][]*lit.Item
	positions := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, found := positions[k]; !found {
			positions[k], groups = len(groups), append(groups, nil)
		}
		groups[positions[k]] = append(groups[positions[k]], item)
	}
	return groups
}

func (e *executor) target(item *lit.Item) *target {
	return e.targets[slices.IndexFunc(e.targets, func(t *target) bool { return t.id == item.Device })]
}

func (e *executor) expand(item *lit.Item, scratch string, group []*target) ([]script.Command, error) {
	setting := e.setting(scratch, e.preset.substitutions(e.target(item), group))
	setting.Holds = func(condition string) (bool, error) {
		expr, err := e.config.catalogue.Parse(condition)
		return err == nil && expr.Holds(item.Features), err
	}
	return script.Expand(e.script, setting)
}

// sharedText is the lines before the first with %{run}. Devices share them unless an %if makes them differ.
func (e *executor) sharedText(item *lit.Item) string {
	commands, _ := e.expand(item, "/", nil) // an error comes again, and is reported, in prepare
	var text strings.Builder
	for n, command := range commands {
		if e.uses[n]&usesDevice != 0 {
			break
		}
		text.WriteString(command.Text + "\n")
	}
	return text.String()
}

// attempt runs the file for items that share its build lines, in a scratch folder of their own.
// An attempt that ctx cut short has no code.
func (e *executor) attempt(ctx context.Context, items []*lit.Item) []*attempt {
	attempts := make([]*attempt, len(items))
	for n, item := range items {
		attempts[n] = &attempt{item: item, target: e.target(item)}
	}
	if err := e.runAll(ctx, attempts); err != nil {
		for _, a := range attempts {
			a.result = reports.Result{Code: reports.Unresolved, Message: e.locate(err).Error()}
		}
	}
	return attempts
}

func (e *executor) runAll(ctx context.Context, attempts []*attempt) error {
	if e.needsSYCL && e.preset.missing != nil && e.mode != runOnly {
		return e.preset.missing
	}
	scratch, release, err := e.newScratch(ctx)
	if err != nil {
		return err
	}
	defer release()
	absolute, err := filepath.Abs(scratch)
	if err != nil {
		return err
	}
	if err := e.prepare(attempts, absolute); err != nil {
		return err
	}
	sh, err := shell.New(absolute, e.environment())
	if err != nil {
		return err
	}
	defer sh.Close()
	ctx, end := context.WithCancel(ctx)
	defer end()
	s := &session{file: e.file, shell: sh, scratch: absolute, attempts: attempts}
	if e.mode != buildOnly {
		return s.run(ctx)
	}
	err = s.build(ctx, e.targets)
	if a := attempts[0]; a.result.Code == reports.Fail && e.mayXFail {
		a.result = reports.Result{Code: reports.Unsupported, Unmet: "run-mode", Message: "the build fails, and only the device can tell whether XFAIL expects that"}
	}
	return err
}

func (e *executor) newScratch(ctx context.Context) (scratch string, release func(), err error) {
	if e.mode != full {
		return e.claimScratch(ctx)
	}
	scratch, err = os.MkdirTemp(e.options.Folder, "test")
	return scratch, func() {
		if !e.options.Keep {
			// Removal waits for the disk, and the next test need not.
			go removeScratch(scratch)
		}
	}, err
}

// prepare expands and parses every line before any runs, as lit does.
func (e *executor) prepare(attempts []*attempt, scratch string) error {
	var group []*target
	for _, a := range attempts {
		group = append(group, a.target)
	}
	if e.mode == buildOnly {
		group = e.targets
	}
	for _, a := range attempts {
		commands, err := e.expand(a.item, scratch, group)
		if err != nil {
			return err
		}
		for _, command := range commands {
			parsed, err := shell.Parse(command.Text)
			if err != nil {
				return &directive.Error{Line: command.Line, Err: fmt.Errorf("the shell cannot read this line: %w\n%s", err, command.Text)}
			}
			a.lines = append(a.lines, line{command, parsed})
		}
	}
	return nil
}
