package filetest

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/requirements"
)

const hostID = "host"

// Host is the device of the tests that need none.
func Host() reports.Device {
	return reports.Device{ID: hostID, Runtime: hostID, Backend: hostID, Name: "This machine", Features: []string{hostID, runtime.GOOS}}
}

// compileCost is roughly what a SYCL translation unit takes. It starts such tests first, and balances shards.
const compileCost = 10 * time.Second

// Items pairs each test with the host, or with each of the selected devices. listed holds all
// devices, selected or not, since runtimes number them all. A test that uses the SYCL compiler
// is for SYCL devices, and is UNSUPPORTED on the others only where there is none.
func (t *Tests) Items(selected, listed []device.Info) []*lit.Item {
	var all, sycl []*target
	for n := range selected {
		all = append(all, newTarget(&selected[n], selected, listed))
		if selected[n].Runtime == device.SYCL {
			sycl = append(sycl, all[n])
		}
	}
	host := []*target{{id: hostID}}
	type featureKey struct {
		*config
		*target
	}
	type featureSet struct {
		own []string
		all *requirements.Features
	}
	features := map[featureKey]featureSet{}
	var items []*lit.Item
	for _, f := range t.files {
		if t.mode == buildOnly {
			items = append(items, f.buildItem())
			continue
		}
		targets := host
		if f.needsDevice && f.needsSYCL && len(sycl) > 0 {
			targets = sycl
		} else if f.needsDevice {
			targets = all
		}
		executor := &executor{file: f, targets: targets}
		for _, target := range targets {
			key := featureKey{f.config, target}
			if features[key].all == nil {
				own := slices.Compact(slices.Sorted(slices.Values(slices.Concat(target.features, t.preset.features, f.config.features))))
				features[key] = featureSet{own, requirements.NewFeatures(slices.Concat(own, target.deviceFeatures())...)}
			}
			item := f.item(target, features[key].all)
			item.Executor, item.OwnFeatures = executor, features[key].own
			executor.tryExpanding(item)
			items = append(items, item)
		}
	}
	return items
}

func (f *file) item(target *target, features *requirements.Features) *lit.Item {
	item := &lit.Item{
		Test: f.id, Suite: text.ValidUTF8(f.config.name), Device: target.id, Batch: f.id, Tags: f.tags, Features: features,
		Independent: true, Digest: f.digest,
	}
	if f.broken != nil {
		item.Broken = f.broken.Error()
		return item
	}
	item.Retries = f.script.Retries
	if f.needsSYCL {
		item.Cost = compileCost
	}
	if f.tags.Judge(features).Skip {
		return item
	}
	item.Decided = cmp.Or(f.leastDriver.judge(target.info), f.whyNotSplit())
	switch {
	case item.Decided != nil:
	case f.unexpandable != nil:
		item.Broken = f.unexpandable.Error()
	case target.position > 0 && f.hasRunLine() && !f.picksItsDevice:
		item.Broken = fmt.Sprintf("%s: a program sees every device of this driver, and would take the first instead of this one; "+
			"make it take the one at $%s_INDEX, and name that variable in the test", f.path, deviceVariable)
	}
	return item
}

// tryExpanding settles an item whose lines have an undefined name on its device, or do not run anything there.
func (e *executor) tryExpanding(item *lit.Item) {
	if !e.needsTrial || item.Broken != "" || item.Decided != nil || item.Tags.Judge(item.Features).Skip {
		return
	}
	commands, err := e.expand(item, "/", e.targets)
	var uses script.Use
	for _, command := range commands {
		uses |= command.Uses
	}
	if err != nil {
		item.Broken = e.locate(err).Error()
	} else if uses&usesPlaceholder != 0 && uses&usesDevice == 0 && e.mode != buildOnly {
		item.Decided = &reports.Result{Code: reports.Unsupported, Unmet: "a RUN line", Message: "no RUN line is for this type of device"}
	}
}

// buildItem builds a test, on the host, for each target on which a device may run it.
func (f *file) buildItem() *lit.Item {
	own := slices.Concat(f.preset.features, f.config.features)
	e := &executor{file: f}
	for _, t := range f.targets {
		if f.broken != nil {
			break
		}
		mayRun, mayXFail := f.prospects(t, slices.Concat(own, Host().Features))
		if mayRun {
			e.targets, e.mayXFail = append(e.targets, t), e.mayXFail || mayXFail
		}
	}
	for _, t := range e.targets {
		own = append(own, t.features...)
	}
	item := &lit.Item{
		Test: f.id, Suite: text.ValidUTF8(f.config.name), Device: hostID, Batch: f.id, Independent: true, Digest: f.digest, Executor: e,
		OwnFeatures: own, Features: requirements.NewFeatures(slices.Concat(own, Host().Features)...), Decided: f.whyNotSplit(),
	}
	switch {
	case f.broken != nil:
		item.Broken, item.Decided = f.broken.Error(), nil
	case e.targets == nil:
		item.Decided = &reports.Result{Code: reports.Unsupported, Unmet: "sycl_build_targets", Message: "no device of the targets could run the test"}
	case f.unexpandable != nil:
		item.Broken = f.unexpandable.Error()
	}
	e.tryExpanding(item)
	return item
}
