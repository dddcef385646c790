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
func (h *Harness) Detect(ctx context.Context, runtimes []string) *Inventory {
	var drivers []device.Driver
	for _, r := range h.Runtimes(h.SYCLCompiler) {
		if slices.Contains(runtimes, r.Traits().Name) {
			drivers = append(drivers, r.Drivers()...)
		}
	}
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

	inventory := &Inventory{}
	for _, listing := range listings {
		inventory.add(listing)
	}
	device.AssignIDs(inventory.Present)
	inventory.Devices = inventory.Present
	return inventory
}

func (i *Inventory) add(listing supervise.Listing) {
	i.Present = append(i.Present, listing.Devices...)
	driver := listing.Driver
	if listing.Problem != "" {
		i.Problems = append(i.Problems, reports.DriverProblem{Runtime: driver.Runtime, Path: driver.Path, Reason: listing.Problem})
	}
	if listing.Failure != nil {
		id := fmt.Sprintf("%s-unloaded-%d", driver.Runtime, len(i.Unloaded))
		i.Unloaded = append(i.Unloaded, reports.Device{
			ID: id, Runtime: driver.Runtime, Backend: driver.Runtime, Name: filepath.Base(driver.Path), Features: []string{},
		})
		i.Failures = append(i.Failures, &lit.Item{
			Test: reports.DriverSuite + "/load", Suite: reports.DriverSuite, Device: id, Batch: id, Decided: listing.Failure,
		})
	}
}

// Describe gives devices as reports show them.
func Describe(devices []device.Info) []reports.Device {
	described := make([]reports.Device, len(devices))
	for i, d := range devices {
		described[i] = reports.Device{
			ID: d.ID, Runtime: d.Runtime, Backend: d.Backend, Name: d.Name, Features: d.Features(),
			Type: d.Type, Vendor: d.Vendor, Driver: d.Family, Version: d.Version,
		}
	}
	return described
}
