package supervise

import (
	"context"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/reports"
)

// Listing is what one driver offers.
type Listing struct {
	Driver  device.Driver
	Devices []device.Info
	// Problem says why there is no device.
	Problem string
	// Absent is set if the driver is not installed or has no hardware, as opposed to a broken one.
	Absent bool
	// Failure is set when the problem fails a run: the driver crashed or hung, or the user named it.
	Failure *reports.Result
}

// List asks a worker for a driver's devices.
func (s *Supervisor) List(ctx context.Context, driver device.Driver) Listing {
	if driver.Problem != "" {
		return refused(driver, driver.Problem, driver.Named)
	}
	w, err := s.start(Job{List: &driver}, driver, nil)
	if err != nil {
		return refused(driver, "cannot start a worker: "+err.Error(), true)
	}
	budget, flag := s.Timeout, timeoutFlag
	// Such a runtime can only be asked through a program that its compiler builds.
	if runtimes.Traits(driver.Runtime).SlowBuilds {
		budget, flag = s.BuildTimeout(driver.Runtime), buildTimeoutFlag
	}
	var listed *event
	timedOut := w.watch(ctx, func() time.Duration { return budget }, func(e event) { listed = &e }, func() {})

	switch {
	case timedOut:
		return failed(driver, w.timeout(reports.PhaseList, flag, budget))
	case listed == nil || !w.command.ProcessState.Success():
		return failed(driver, w.crash(reports.PhaseList))
	case listed.Error != "":
		listing := refused(driver, listed.Error, driver.Named || listed.Illegal)
		listing.Absent = listed.Absent
		return listing
	case len(listed.Devices) == 0:
		return refused(driver, "the driver has no device", driver.Named)
	}
	for i := range listed.Devices {
		listed.Devices[i].Driver, listed.Devices[i].Index = driver, i
	}
	return Listing{Driver: driver, Devices: listed.Devices}
}

func refused(driver device.Driver, problem string, failing bool) Listing {
	if failing {
		return failed(driver, reports.Result{Code: reports.Fail, Kind: reports.KindAPI, Message: problem})
	}
	return Listing{Driver: driver, Problem: problem}
}

func failed(driver device.Driver, failure reports.Result) Listing {
	problem := failure.Message
	failure.Message = driver.String() + ": " + problem
	return Listing{Driver: driver, Problem: problem, Failure: &failure}
}
