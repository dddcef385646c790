package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/internal/trial"
	"github.com/conformance/conformance/lit/supervise"
	"github.com/conformance/conformance/reports"
	"github.com/conformance/conformance/suites"
)

// These variables make a worker the child that one test spawned.
const (
	childTestVariable = "CONFORMANCE_CHILD_TEST"
	childNameVariable = "CONFORMANCE_CHILD_NAME"
)

const workerThreads = 4

type worker struct {
	program *Program
	*supervise.Worker
	settings Settings
	opened   device.Device
	// listed are all the tests of the job's suite.
	listed []*suites.Test
	// lost is set once no further test may run in this process, and suspect once no further program may.
	lost, suspect bool
	// showHeap undoes host.HideHeapFromValgrind.
	showHeap func()
}

// Work is the whole life of a worker process. It returns an exit status, unless it exits through the C library.
func (p *Program) Work() int {
	if err := p.work(); err != nil {
		fmt.Fprintln(os.Stderr, "conformance worker:", err)
		return 1
	}
	return 0
}

func (p *Program) work() error {
	connection, err := supervise.Connect()
	if err != nil {
		return err
	}
	w := &worker{program: p, Worker: connection, showHeap: host.HideHeapFromValgrind()}
	defer w.showHeap()
	if err := json.Unmarshal(w.Settings, &w.settings); err != nil {
		return err
	}
	host.RestoreFatalSignals()
	// A test's child may be meant to crash.
	if _, child := os.LookupEnv(childTestVariable); !child && w.Backtrace != "" {
		if err := host.RecordCrashes(w.Backtrace); err != nil {
			return err
		}
	}
	// Many workers share the machine, so none should collect its garbage on every core.
	runtime.GOMAXPROCS(min(workerThreads, runtime.GOMAXPROCS(0)))
	if w.List != nil {
		w.Listed(w.list(*w.List))
		return nil
	}
	return w.runTests()
}

func (w *worker) list(driver device.Driver) ([]device.Info, error) {
	before, err := host.LoadedLibraries()
	if err != nil {
		return nil, err
	}
	devices, err := w.runtime(driver.Runtime).List(driver)
	if err != nil {
		return nil, err
	}
	after, err := host.LoadedLibraries()
	for i := range devices {
		devices[i].Files = append(driverFiles(driver, before, after), devices[i].Files...)
	}
	return devices, err
}

func (w *worker) runtime(name string) device.Runtime {
	all := w.program.Runtimes(w.settings.SYCLCompiler)
	return all[slices.IndexFunc(all, func(r device.Runtime) bool { return r.Traits().Name == name })]
}

func (w *worker) runTests() error {
	childTest, child := os.LookupEnv(childTestVariable)
	if child {
		w.Tests = []string{childTest}
	}
	suite, err := w.findSuite()
	if err != nil {
		return err
	}
	tests, err := w.findTests(suite)
	if err != nil {
		return err
	}
	session := w.session()
	if w.Device.Driver.Bundle != "" {
		w.useBundle(session, child)
	}
	if w.settings.Hook != "" {
		if err := w.program.Hooks[w.settings.Hook](suite, w.settings.HookArgument, session, child); err != nil {
			return err
		}
	}
	open := session.Open
	session.Open = func() (device.Device, error) {
		opened, err := open()
		return userBuilds{opened, w}, err
	}
	if child {
		host.ForbidCoreFiles()
		return session.ExecuteChild(tests[0], os.Getenv(childNameVariable))
	}
	if len(tests) == 0 {
		if _, err := session.Open(); err != nil {
			return err
		}
	}
	for _, ofProgram := range byProgram(tests) {
		if w.suspect {
			w.Retiring()
			break
		}
		w.NextProgram(ofProgram[0].ID)
		if err := session.Execute(ofProgram); err != nil {
			w.CloseFailed(reports.Result{Code: reports.Fail, Kind: reports.KindMismatch, Facts: reports.Facts{Phase: reports.PhaseExit}, Message: err.Error()})
		}
		if w.lost {
			// Nothing is promised of a device that is lost or spoilt, not even a clean exit.
			w.Retiring()
			return nil
		}
	}
	w.leave()
	return nil
}

// byProgram groups the tests that are built together. Small groups come first, since a crash makes all before it run again.
func byProgram(tests []*suites.Test) (groups [][]*suites.Test) {
	position := map[*suites.Batch]int{}
	for _, test := range tests {
		if _, seen := position[test.Batch]; !seen {
			position[test.Batch], groups = len(groups), append(groups, nil)
		}
		groups[position[test.Batch]] = append(groups[position[test.Batch]], test)
	}
	slices.SortStableFunc(groups, func(a, b []*suites.Test) int { return len(a) - len(b) })
	return groups
}

// leave ends the process as an application does, so that the driver's last steps are tested too.
func (w *worker) leave() {
	if w.opened != nil {
		if err := w.opened.Close(); err != nil {
			failure := reports.Result{Code: reports.Fail, Kind: reports.KindAPI, Facts: suites.FactsOf(err), Message: "after the test, " + err.Error()}
			failure.Phase = reports.PhaseExit
			w.CloseFailed(failure)
		}
	}
	w.showHeap()
	host.Exit(0)
}

func (w *worker) findSuite() (suites.Suite, error) {
	if w.settings.Files == nil {
		return w.program.Suite(w.Suite)
	}
	own := map[string]string{}
	for _, id := range w.Tests {
		own[id] = w.settings.Files[id]
	}
	suite := w.program.FileSuite(w.Suite, own)
	for _, test := range suite.TestsOn(w.Device, w.settings.Level) {
		if test.Broken != "" {
			return suite, fmt.Errorf("a test changed during the run: %s", test.Broken)
		}
	}
	return suite, nil
}

func (w *worker) findTests(suite suites.Suite) ([]*suites.Test, error) {
	wanted := make(map[string]bool, len(w.Tests))
	for _, id := range w.Tests {
		wanted[id] = true
	}
	level := w.settings.Level
	if level == suites.Smoke {
		// It has the same tests, and those that share a program with them in a bundle.
		level = suites.Premerge
	}
	w.listed = suite.TestsOn(w.Device, level)
	var tests []*suites.Test
	for _, test := range w.listed {
		if wanted[test.ID] {
			tests = append(tests, test)
		}
	}
	if len(tests) != len(w.Tests) && suite.Numbered != nil {
		tests = suite.Find(w.Device, w.Tests...)
		w.listed = tests
	}
	if len(tests) != len(w.Tests) {
		return nil, fmt.Errorf("the suite %s lists %d of this job's %d tests", suite.Name, len(tests), len(w.Tests))
	}
	return tests, nil
}

func (w *worker) session() *suites.Session {
	var started time.Time
	return &suites.Session{
		Info: w.Device,
		Seed: w.settings.Seed,
		Open: w.open,
		Case: w.settings.Case,
		Started: func(test *suites.Test) {
			w.Started(test.ID)
			started = time.Now()
		},
		Finished: func(test *suites.Test, verdict trial.Verdict) {
			w.lost = verdict.EndsWorker()
			w.suspect = w.suspect || slices.ContainsFunc(verdict.Failures, mayDoDamage)
			w.Finished(test.ID, resultOf(verdict, time.Since(started), w.Foreground))
		},
		Child: func(test *suites.Test, name string) *exec.Cmd {
			command := exec.Command(os.Args[0], os.Args[1:]...)
			command.Env = append(os.Environ(), childTestVariable+"="+test.ID, childNameVariable+"="+name)
			return command
		},
	}
}

func mayDoDamage(failure trial.Failure) bool {
	return failure.Kind == reports.KindAPI || failure.Check == reports.CheckGuard
}

func (w *worker) open() (device.Device, error) {
	defer w.Opening()()
	opened, err := w.runtime(w.Device.Runtime).Open(*w.Device)
	if err != nil {
		return nil, err
	}
	w.opened = opened
	host.LoadUnwinder()
	return timedBuilds{opened, w.Worker, runtimes.Traits(w.Device.Runtime)}, nil
}
