package harness

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/supervise"
	"github.com/conformance/conformance/reports"
)

// Inventory is what detection found.
type Inventory struct {
	// Present is every device, and Devices those that are selected.
	Present, Devices []device.Info
	Problems         []reports.DriverProblem
	// Failures has an item for each problem that fails a run, and Unloaded the stand-in devices of those items.
	Failures []*lit.Item
	Unloaded []reports.Device
}

// Detect lists the devices of the named runtimes, each driver in a worker of its own.
func (h *Harness) Detect(ctx context.Context, runtimeNames []string) *Inventory {
	if len(h.Targets) > 0 {
		return &Inventory{Present: h.Targets, Devices: h.Targets}
	}
	wanted := slices.DeleteFunc(h.Runtimes(h.SYCLCompiler), func(r device.Runtime) bool { return !slices.Contains(runtimeNames, r.Traits().Name) })
	var drivers []device.Driver
	for i, r := range wanted {
		if bundler, ok := r.(device.Bundler); ok && h.Bundle != "" {
			wanted[i] = bundler.FromBundle(h.Bundle)
		}
		drivers = append(drivers, wanted[i].Drivers()...)
	}
	listings := h.list(ctx, drivers)
	inventory := &Inventory{}
	for _, listing := range listings {
		if listing.Absent && isTestedDirectly(listing.Driver.Beneath, listings) {
			// Not every driver can serve the runtime above it.
			listing.Failure = nil
		}
		inventory.add(listing)
	}
	for _, r := range wanted {
		inventory.addMissing(r)
	}
	device.AssignIDs(inventory.Present)
	inventory.Devices = inventory.Present
	return inventory
}

func (h *Harness) list(ctx context.Context, drivers []device.Driver) []supervise.Listing {
	listings := make([]supervise.Listing, len(drivers))
	supervisor := h.Supervisor()
	var slots errgroup.Group
	slots.SetLimit(2 * runtime.NumCPU())
	for i, driver := range drivers {
		slots.Go(func() error {
			listings[i] = supervisor.List(ctx, driver)
			return nil
		})
	}
	_ = slots.Wait()
	return listings
}

func isTestedDirectly(library string, listings []supervise.Listing) bool {
	return slices.ContainsFunc(listings, func(l supervise.Listing) bool { return l.Driver.Path == library && len(l.Devices) > 0 })
}

func (i *Inventory) add(listing supervise.Listing) {
	i.Present = append(i.Present, listing.Devices...)
	driver := listing.Driver
	if listing.Problem != "" {
		i.Problems = append(i.Problems, reports.DriverProblem{Runtime: driver.Runtime, Path: driver.String(), Reason: listing.Problem})
	}
	if listing.Failure != nil {
		i.fail(driver.Runtime, filepath.Base(driver.Path), listing.Failure)
	}
}

// addMissing fails the run for what the user asked of a runtime and did not get, unless one of its drivers has failed it already.
func (i *Inventory) addMissing(r device.Runtime) {
	name := r.Traits().Name
	err := r.Missing(slices.DeleteFunc(slices.Clone(i.Present), func(d device.Info) bool { return d.Runtime != name }))
	if err == nil || slices.ContainsFunc(i.Unloaded, func(d reports.Device) bool { return d.Runtime == name }) {
		return
	}
	message := err.Error()
	for _, problem := range i.Problems {
		if problem.Runtime == name {
			message += "\n" + problem.Path + ": " + problem.Reason
		}
	}
	i.Problems = append(i.Problems, reports.DriverProblem{Runtime: name, Reason: err.Error()})
	i.fail(name, name, &reports.Result{Code: reports.Fail, Kind: reports.KindAPI, Message: message})
}

func (i *Inventory) fail(runtimeName, deviceName string, failure *reports.Result) {
	id := fmt.Sprintf("%s-unloaded-%d", runtimeName, len(i.Unloaded))
	i.Unloaded = append(i.Unloaded, reports.Device{ID: id, Runtime: runtimeName, Backend: runtimeName, Name: deviceName, Features: []string{}})
	i.Failures = append(i.Failures, lit.DriverCheck(reports.LoadCheck, id, failure))
}

// Describe gives devices as reports show them, without their digests.
func Describe(devices []device.Info) []reports.Device {
	described := make([]reports.Device, len(devices))
	for i, d := range devices {
		described[i] = reports.Device{
			ID: d.ID, Runtime: d.Runtime, Backend: d.Backend, Name: d.Name, Features: d.Features(),
			Type: d.Type, Vendor: d.Vendor, Driver: d.Family, Version: d.Version, Named: d.Driver.Named, Libraries: d.Files,
			Limits: map[string]int64{
				reports.LimitGroupSize: int64(d.MaxGroupSize), reports.LimitComputeUnits: int64(d.ComputeUnits),
				reports.LimitLocalMemory: d.LocalMemory, reports.LimitGlobalMemory: d.GlobalMemory, reports.LimitAllocation: d.MaxAllocation,
			},
		}
	}
	return described
}

// AddDigests reads the files of each device's driver.
func AddDigests(devices []reports.Device) {
	for i := range devices {
		devices[i].Digest = digestOf(devices[i].Libraries)
	}
}
