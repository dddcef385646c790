package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/suites"
)

const (
	defaultTimeout = 60 * time.Second
	defaultSeed    = 1
)

const howToGetADriver = `Install an OpenCL driver (Debian: apt install pocl-opencl-icd), name one in OCL_ICD_FILENAMES,
or use "make run" in a checkout, which installs two CPU drivers.`

// deviceFlags are the flags of every command that detects devices.
type deviceFlags struct {
	runtimes, backends, devices []string
	options                     harness.Options
}

func (f *deviceFlags) register(command *cobra.Command) {
	f.options = harness.Options{
		Settings: harness.Settings{Level: suites.Premerge, Seed: defaultSeed},
		Timeout:  defaultTimeout, Jobs: runtime.GOMAXPROCS(0),
	}
	flags := command.Flags()
	flags.StringSliceVar(&f.runtimes, "runtime", nil, "only devices of these runtimes: "+strings.Join(runtimes.Names(), ", "))
	flags.StringSliceVar(&f.backends, "backend", nil, "only devices of these backends: "+strings.Join(runtimes.Backends(), ", "))
	flags.StringArrayVar(&f.devices, "device", nil, "only these devices: ids, or selectors such as opencl:cpu, cuda:* and !*:gpu")
	flags.StringVar(&f.options.SYCLCompiler, "sycl-compiler", os.Getenv("CONFORMANCE_SYCL_COMPILER"),
		"the DPC++ compiler, if not icpx or clang++ on PATH (also $CONFORMANCE_SYCL_COMPILER)")
	flags.Var((*duration)(&f.options.Timeout), "timeout", "limit for one test, or for loading a driver, as in 30s or 30; 0 for none")
	flags.Var((*duration)(&f.options.BuildTimeout), "build-timeout", "limit for one build (default 5 × --timeout, and at least 20m for SYCL)")
	complete(command, "runtime", runtimes.Names()...)
	complete(command, "backend", runtimes.Backends()...)
}

func (f *deviceFlags) registerBundle(command *cobra.Command) {
	command.Flags().Var((*absolutePath)(&f.options.Bundle), "bundle",
		"take SYCL programs from this folder, which the build command fills; for file tests, the folder of -D test-mode")
}

// absolutePath keeps its meaning in a process that runs in another folder.
type absolutePath string

func (*absolutePath) Type() string     { return "folder" }
func (p *absolutePath) String() string { return string(*p) }

func (p *absolutePath) Set(value string) error {
	path, err := filepath.Abs(value)
	*p = absolutePath(path)
	return err
}

// registerWork adds the flags of the commands that run tests.
func (f *deviceFlags) registerWork(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVarP(&f.options.Jobs, "jobs", "j", f.options.Jobs, "how many workers run at once")
	flags.Uint64Var(&f.options.Seed, "seed", defaultSeed, "the seed of every test's inputs")
}

// registerInputs adds the flags of the commands that take one test.
func (f *deviceFlags) registerInputs(command *cobra.Command) {
	command.Flags().Var((*level)(&f.options.Level), "level", "the lowest level at which to look for the test")
	command.Flags().Uint64Var(&f.options.Seed, "seed", defaultSeed, "the seed of the test's inputs")
	complete(command, "level", levelNames()...)
}

func complete(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *deviceFlags) selector() (*harness.Selector, error) {
	return harness.NewSelector(f.runtimes, f.backends, f.devices)
}

// detect finds the selected devices. It is an error if one that was asked for is absent, or if
// there is none, unless a driver failed: that is a failing result, which the caller must report.
func (f *deviceFlags) detect(ctx context.Context, h *harness.Harness) (*harness.Inventory, error) {
	selector, err := f.selector()
	if err != nil {
		return nil, err
	}
	inventory := h.Detect(ctx, selector.Runtimes())
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	var absent error
	inventory.Devices, absent = selector.Select(inventory.Present)
	if absent == nil && len(inventory.Devices) == 0 {
		absent = unsupported{errors.New("no device was found")}
	}
	if f.options.ViaSPIRV {
		if err := harness.UseSPIRV(inventory.Devices); err != nil {
			return nil, err
		}
	}
	if absent == nil || len(inventory.Failures) > 0 {
		return inventory, nil
	}
	var detail strings.Builder
	for _, d := range inventory.Present {
		fmt.Fprintf(&detail, "\n  %s is present", d.ID)
	}
	for _, problem := range inventory.Problems {
		fmt.Fprintf(&detail, "\n  %s: %q", problem.Runtime, problem.Path+": "+problem.Reason)
	}
	if len(inventory.Present) == 0 {
		detail.WriteString("\n" + howToGetADriver)
	}
	return inventory, fmt.Errorf("%w%s", absent, detail.String())
}
