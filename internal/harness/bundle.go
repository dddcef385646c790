package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// AddDescriptions adds what StartBundle needs to know of each device that a bundle can be built for.
func (p *Program) AddDescriptions(described []reports.Device, devices []device.Info) (err error) {
	for i, info := range devices {
		if p.bundler(info.Runtime, "") == nil {
			continue
		}
		info.Driver, info.Files = device.Driver{}, nil
		if described[i].Description, err = json.Marshal(info); err != nil {
			return err
		}
	}
	return nil
}

// StartBundle prepares the bundle of the options for some targets, and gives them as devices that
// only build. A target is a name, such as sm_90, or a file that `conformance devices --json` wrote.
func (p *Program) StartBundle(options Options, names []string) ([]device.Info, error) {
	bundler := p.bundler(device.SYCL, options.SYCLCompiler)
	if bundler == nil {
		return nil, errors.New("this program has no runtime that builds bundles")
	}
	var targets []device.Info
	for _, name := range names {
		described, err := describeTarget(bundler, name)
		if err != nil {
			return nil, fmt.Errorf("--target: %w", err)
		}
		targets = append(targets, described...)
	}
	if err := os.MkdirAll(options.Bundle, 0o777); err != nil {
		return nil, err
	}
	driver, err := bundler.StartBundle(options.Bundle)
	if err != nil {
		return nil, err
	}
	device.AssignIDs(targets)
	for i := range targets {
		targets[i].Driver = driver
		if err := p.indexOf(&targets[i]).addTarget(); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

func describeTarget(bundler device.Bundler, name string) ([]device.Info, error) {
	if _, err := os.Stat(name); err != nil {
		nominal, err := bundler.Nominal(name)
		if err != nil {
			return nil, fmt.Errorf("there is no file %s, and %w", name, err)
		}
		return []device.Info{nominal}, nil
	}
	content, err := text.ReadRegularFile(name, mostDescriptionBytes)
	if err != nil {
		return nil, err
	}
	var listing struct {
		Devices []struct{ Description *device.Info }
	}
	if err := json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), &listing); err != nil {
		return nil, fmt.Errorf("%s is not what conformance devices --json writes: %w", name, err)
	}
	var targets []device.Info
	for _, listed := range listing.Devices {
		if info := listed.Description; info != nil && info.Runtime == device.SYCL {
			if err := info.CheckLimits(); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			targets = append(targets, *info)
		}
	}
	if len(targets) == 0 {
		return nil, fmt.Errorf("%s describes no SYCL device; write it with conformance devices --json where the devices are", name)
	}
	return targets, nil
}

const mostDescriptionBytes = 16 << 20

// useBundle makes a session fill a bundle, or run from one. A child has its parent's program in both cases.
func (w *worker) useBundle(session *suites.Session, child bool) {
	index := w.program.indexOf(w.Device)
	if !w.Device.Driver.FillsBundle || child {
		session.Recorded = func(batch *suites.Batch) ([][]*suites.Test, error) { return w.recordedGroups(index, batch) }
		return
	}
	session.Record = func(tests []*suites.Test) error { return index.addGroup(w.Suite, tests) }
	// The bodies run as well, since some build programs of their own. Whatever else they try fails.
	finished := session.Finished
	session.Finished = func(test *suites.Test, verdict trial.Verdict) {
		isOfRun := func(failure trial.Failure) bool { return failure.Kind != reports.KindBuild }
		finished(test, trial.Verdict{Broken: verdict.Broken, Failures: slices.DeleteFunc(verdict.Failures, isOfRun)})
	}
}

func (w *worker) recordedGroups(index bundleIndex, batch *suites.Batch) (groups [][]*suites.Test, err error) {
	recorded, err := index.groups(w.Suite, batch)
	if err != nil {
		return nil, err
	}
	byID := map[string]*suites.Test{}
	for _, test := range w.listed {
		if test.Batch == batch {
			byID[test.ID] = test
		}
	}
	var mismatch error
	for _, ids := range recorded {
		var group []*suites.Test
		for _, id := range ids {
			if group = append(group, byID[id]); byID[id] == nil {
				mismatch = fmt.Errorf("the bundle is stale, or was built for another level or description of the device: "+
					"it has this test in one program with %s, which the batch lacks here", id)
			}
		}
		if !slices.Contains(group, nil) {
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		return nil, mismatch
	}
	return groups, nil
}

// bundleExecutor keeps a test from being blamed for its company. A driver that dies while it compiles a
// shared kernel may do so for any test in it, and with no compiler the program cannot be split to find out.
type bundleExecutor struct {
	lit.Executor
	index bundleIndex
	tests []*suites.Test
}

func (e bundleExecutor) Execute(ctx context.Context, items []*lit.Item, report func(*lit.Item, reports.Result)) {
	e.Executor.Execute(ctx, items, func(item *lit.Item, result reports.Result) {
		died := result.Kind == reports.KindCrash || result.Kind == reports.KindTimeout
		if died && result.Phase == reports.PhaseBuild && e.hasOnlySharedProgram(item) {
			result = reports.Result{Code: reports.Unresolved, Output: result.Output, Seconds: result.Seconds, Message: "the driver died while it compiled " +
				"a program that this test shares with others; conformance build --isolate adds one of its own\n" + result.Message}
		}
		report(item, result)
	})
}

func (e bundleExecutor) hasOnlySharedProgram(item *lit.Item) bool {
	batch := e.tests[slices.IndexFunc(e.tests, func(test *suites.Test) bool { return test.ID == item.Test })].Batch
	if batch == nil || batch.Source == nil {
		return false
	}
	groups, _ := e.index.groups(item.Suite, batch)
	return !slices.ContainsFunc(groups, func(ids []string) bool { return slices.Equal(ids, []string{item.Test}) })
}
