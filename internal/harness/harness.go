// Package harness joins the suites, the runtimes and the runner. It holds both
// ends of a worker: what the supervisor plans for it, and what it then does.
package harness

import (
	"encoding/json"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/host"
	"github.com/conformance/conformance/lit/supervise"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// Program is what a binary is made of.
type Program struct {
	Suites []suites.Suite
	// Runtimes makes the runtimes, given the SYCL compiler that the user named.
	Runtimes func(syclCompiler string) []device.Runtime
	// FileSuite makes a suite of kernel tests, from their paths by id.
	FileSuite func(name string, paths map[string]string) suites.Suite
	// Hooks are the changes to a worker that Settings.Hook can name.
	Hooks map[string]Hook
}

// Hook changes a worker's session before it runs, as planting a fault does.
// It is also called in the worker's children, for which child is set.
type Hook func(suite suites.Suite, argument json.RawMessage, session *suites.Session, child bool) error

// Settings is what every worker of a run is told.
type Settings struct {
	Level        suites.Level
	Seed         uint64
	SYCLCompiler string
	// BuildOptions are added to every build. With ViaSPIRV, kernels are compiled offline.
	BuildOptions []string
	ViaSPIRV     bool
	// Files gives the path of each kernel test, by id, in a run of files.
	Files map[string]string `json:",omitempty"`
	// Case, unless it is empty, is the only sub-case that runs.
	Case         string
	Hook         string          `json:",omitempty"`
	HookArgument json.RawMessage `json:",omitempty"`
}

// Options is how the user asked for workers to be run.
type Options struct {
	Settings
	Launcher []string
	Timeout  time.Duration
	// BuildTimeout is derived from Timeout when it is 0.
	BuildTimeout     time.Duration
	KeepDriverCaches bool
	// Logs is nil unless the output of every test is kept.
	Logs *supervise.Logs
	// Jobs is the number of workers that run at once.
	Jobs int
	// Bundle is the folder that programs come from, on the runtimes that can take them from one.
	Bundle string
	// Targets, if there are any, stand for the devices of this machine, while a bundle is built.
	Targets []device.Info
	// Catalogue has the features that tags may name. Nil stands for the built-in one.
	Catalogue *requirements.Catalogue
	// LabelFilter chooses tests by their labels. It may be nil.
	LabelFilter func(labels []string) bool
}

// Harness starts the workers of one run. Close it to remove their files.
type Harness struct {
	*Program
	Options
	// Folder is a scratch folder that lasts as long as the run.
	Folder  string
	scratch *host.Scratch
}

// New makes the scratch folder of a run.
func New(program *Program, options Options) (*Harness, error) {
	scratch, err := host.NewScratch()
	if err != nil {
		return nil, err
	}
	return &Harness{Program: program, Options: options, Folder: scratch.Path, scratch: scratch}, nil
}

// Close removes the scratch folder.
func (h *Harness) Close() { h.scratch.Remove() }

// Supervisor starts workers with the harness's current options.
func (h *Harness) Supervisor() *supervise.Supervisor {
	return &supervise.Supervisor{
		Launcher: h.Launcher, Env: h.Env(), Folder: h.Folder, Logs: h.Logs,
		Timeout: h.Timeout, BuildTimeout: h.buildTimeout, Settings: h.Settings,
	}
}

const (
	buildsPerTimeout = 5
	// Where builds are slow, a large program takes minutes, whatever the tests' own limit.
	leastSlowBuildTimeout = 20 * time.Minute
)

func (h *Harness) buildTimeout(runtime string) time.Duration {
	switch {
	case h.BuildTimeout > 0:
		return h.BuildTimeout
	case runtimes.Traits(runtime).SlowBuilds:
		return max(buildsPerTimeout*h.Timeout, leastSlowBuildTimeout)
	default:
		return buildsPerTimeout * h.Timeout
	}
}
