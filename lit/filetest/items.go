package filetest

import (
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit"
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
	item.Decided = f.leastDriver.judge(target.info)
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
