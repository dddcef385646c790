// Package reports holds the result model and writes it for people and CI systems.
package reports

import (
	"encoding/json"
	"time"
)

// Format is the version of the JSON that this release writes.
const Format = 1

// DriverSuite holds the checks of a driver as a whole. They have a result only when they fail, and no expectation excuses that.
const DriverSuite = "driver"

// The tests of DriverSuite.
const (
	LoadCheck             = DriverSuite + "/load"
	RequiredFeaturesCheck = DriverSuite + "/require-features"
	CapabilitiesCheck     = DriverSuite + "/capabilities"
)

// IsDriverCheck goes by the test, since a folder of file tests may be called "driver" too.
func IsDriverCheck(test string) bool {
	return test == LoadCheck || test == RequiredFeaturesCheck || test == CapabilitiesCheck
}

// OwnXFailReason is the Reason of a result that the test's own XFAIL tag excused.
const OwnXFailReason = "its XFAIL holds on this device"

// Code is a verdict, in lit's words.
type Code string

// The first four codes pass a run, and the others fail it.
const (
	Pass        Code = "PASS"
	FlakyPass   Code = "FLAKYPASS"
	XFail       Code = "XFAIL"
	Unsupported Code = "UNSUPPORTED"
	Fail        Code = "FAIL"
	XPass       Code = "XPASS"
	Timeout     Code = "TIMEOUT"
	Unresolved  Code = "UNRESOLVED"
)

// Failing reports whether the code fails a run. An unknown code does.
func (c Code) Failing() bool {
	return c != Pass && c != FlakyPass && c != XFail && c != Unsupported
}

// Kind says how a test failed.
type Kind string

// The kinds of failure.
const (
	KindMismatch Kind = "mismatch"
	KindBuild    Kind = "build"
	KindAPI      Kind = "api"
	KindCrash    Kind = "crash"
	KindTimeout  Kind = "timeout"
)

// Kinds lists the kinds of failure, the gravest first.
var Kinds = []Kind{KindCrash, KindMismatch, KindTimeout, KindAPI, KindBuild}

// Run is everything that one run found.
type Run struct {
	Format  int      `json:"format"`
	Devices []Device `json:"devices"`
	Results []Result `json:"results"`
	// Drivers lists the drivers that offered no device, and why.
	Drivers []DriverProblem `json:"drivers,omitempty"`
	// Tool is the version of conformance.
	Tool    string    `json:"tool,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Seconds float64   `json:"seconds,omitempty"`
	Seed    uint64    `json:"seed,omitempty"`
	Level   string    `json:"level,omitempty"`
	Shard   *Shard    `json:"shard,omitempty"`
	// Options are the flags that change what tests do, and Expectations is a digest of the expectation files.
	Options      []string `json:"options,omitempty"`
	Expectations string   `json:"expectations,omitempty"`
	// Complete is set if the selection left out no test of its suites.
	Complete bool `json:"complete,omitempty"`
	// Stopped says why the run did not finish. It fails the run.
	Stopped string `json:"stopped,omitempty"`
	// Warnings do not fail the run; an expectation that matches no test is one.
	Warnings []string `json:"warnings,omitempty"`
}

// Shard places a run among the others that share its plan.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Plan is a digest of every test × device before sharding, and Total is their number.
	Plan  string `json:"plan"`
	Total int    `json:"total"`
}

// Device is a device as reports show it.
type Device struct {
	ID       string   `json:"id"`
	Runtime  string   `json:"runtime"`
	Backend  string   `json:"backend"`
	Name     string   `json:"name"`
	Features []string `json:"features"`
	Type     string   `json:"type,omitempty"`
	Vendor   string   `json:"vendor,omitempty"`
	// Driver is the driver's family and Version its own version string.
	Driver  string `json:"driver,omitempty"`
	Version string `json:"version,omitempty"`
	// Libraries are the files of the driver that were loaded, its own first. Digest changes when one of them does.
	Libraries []string `json:"libraries,omitempty"`
	Digest    string   `json:"digest,omitempty"`
	// Named is set if the user pointed at this driver.
	Named bool `json:"named,omitempty"`
	// Limits holds the numbers that the device claims.
	Limits map[string]int64 `json:"limits,omitempty"`
	// Description is what `conformance build` needs to know of the device. Only `conformance devices` writes it.
	Description json.RawMessage `json:"description,omitempty"`
}

// The keys of Device.Limits. Memory is counted in bytes.
const (
	LimitGroupSize    = "max-work-group-size"
	LimitComputeUnits = "compute-units"
	LimitLocalMemory  = "local-memory-size"
	LimitGlobalMemory = "global-memory-size"
	LimitAllocation   = "max-allocation-size"
)

// LimitNames lists those keys.
var LimitNames = []string{LimitGroupSize, LimitComputeUnits, LimitLocalMemory, LimitGlobalMemory, LimitAllocation}

// DriverProblem is a driver that offered no device.
type DriverProblem struct {
	Runtime string `json:"runtime"`
	Path    string `json:"path"`
	Reason  string `json:"reason"`
}

// Result is the verdict of one test on one device.
type Result struct {
	Test    string            `json:"test"`
	Suite   string            `json:"suite"`
	Device  string            `json:"device"`
	Code    Code              `json:"result"`
	Kind    Kind              `json:"kind"`
	Message string            `json:"message"`
	Seconds float64           `json:"seconds"`
	Params  map[string]string `json:"params"`
	// Cause is equal for the failing and XFAIL results that seem to come from one defect.
	Cause string `json:"cause,omitempty"`
	// Facts are those of the failure that Message is about.
	Facts
	// Failures has an entry for each sub-case that failed. A failure outside any sub-case has an empty Case.
	Failures []Failure `json:"failures,omitempty"`
	// Output is what the driver or test printed, cut to a bounded size.
	Output string `json:"output,omitempty"`
	// Unmet is the term, such as aspect-fp16, that made the test UNSUPPORTED.
	Unmet string `json:"unmet,omitempty"`
	// Reason and Tracker come from the expectation that applied.
	Reason  string `json:"reason,omitempty"`
	Tracker string `json:"tracker,omitempty"`
	// Flaky is set when an expectation allows both a pass and a failure, and FlakyFor says which failures.
	Flaky    bool   `json:"flaky,omitempty"`
	FlakyFor string `json:"flakyFor,omitempty"`
	// Spec and Rerun, the command that runs this test alone, are set where the test failed.
	Spec  string `json:"spec,omitempty"`
	Rerun string `json:"rerun,omitempty"`
	// Repro is the command that writes a reproducer.
	Repro string `json:"repro,omitempty"`
	// File is the path of a kernel test that failed.
	File string `json:"file,omitempty"`
	// Location is where a Ginkgo spec failed, and Steps are its calls of By up to there.
	Location string   `json:"location,omitempty"`
	Steps    []string `json:"steps,omitempty"`
	// Requires holds the features and limits of the device that the test relies on.
	Requires []string `json:"requires,omitempty"`
	// Build is set in one result of each program for which the driver compiled something.
	Build *Build `json:"build,omitempty"`
	// WorstULP is the greatest error that a numeric test measured, in units in the last place.
	// LimitULP is the error that was allowed for the same input.
	WorstULP float64 `json:"worstUlp,omitempty"`
	LimitULP float64 `json:"limitUlp,omitempty"`
	// Counts says how often the test saw things that are neither right nor wrong, such as the weak outcomes of a litmus test.
	Counts map[string]int `json:"counts,omitempty"`
	// Attempts is set when the test ran more than once. Under --repeat, FailedAttempts counts those that failed.
	Attempts       int `json:"attempts,omitempty"`
	FailedAttempts int `json:"failedAttempts,omitempty"`
	// Features held for this test besides those of its device, as through a lit.yaml.
	Features []string `json:"features,omitempty"`
	// DeviceName is set in a merged run whose shards had different names for the device.
	DeviceName string `json:"deviceName,omitempty"`
}

// Failure is one failed sub-case. Only a result's first few carry Message and Lanes.
type Failure struct {
	Case    string `json:"case"`
	Kind    Kind   `json:"kind"`
	Message string `json:"message,omitempty"`
	Lanes   []Lane `json:"lanes,omitempty"`
	Facts
	// Flaky is set if an expectation lets this failure come and go.
	Flaky bool `json:"flaky,omitempty"`
}

// Lane is one column in the picture of a mismatch.
type Lane struct {
	Index    int    `json:"lane"`
	Input    string `json:"input,omitempty"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
	Wrong    bool   `json:"wrong,omitempty"`
}
