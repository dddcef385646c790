package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest"
)

// fileFlags are the flags that only file tests have.
type fileFlags struct {
	params, xfail, passEnv []string
	allowUnknown           bool
	keepTemps              string
}

var fileFlagNames = []string{"param", "xfail", "allow-unknown-features", "keep-temps", "pass-env"}

func (f *fileFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVarP(&f.params, "param", "D", nil, "file tests: NAME=VALUE defines %{NAME}, or sets a parameter of the DPC++ preset")
	flags.StringArrayVar(&f.xfail, "xfail", nil, "file tests: these must fail; paths in the suite or ids, between semicolons")
	flags.StringSliceVar(&f.passEnv, "pass-env", nil, "file tests: also pass these environment variables to the tests")
	flags.BoolVar(&f.allowUnknown, "allow-unknown-features", false, "file tests: take an unknown feature as absent, as lit does")
	flags.StringVar(&f.keepTemps, "keep-temps", "", "file tests: make each test's scratch folder in this one, and leave it there")
}

func (s *selection) fileOptions(command *cobra.Command, p *planned) filetest.Options {
	options := filetest.Options{
		AllowUnknownFeatures: s.files.allowUnknown, Params: map[string]string{}, PassEnv: s.files.passEnv,
		XFail:    strings.Split(strings.Join(s.files.xfail, ";"), ";"),
		Launcher: p.Launcher, Env: p.Env(), Folder: cmp.Or(s.files.keepTemps, p.Folder), Keep: s.files.keepTemps != "",
		Bundle: s.options.Bundle,
	}
	for _, param := range s.files.params {
		name, value, _ := strings.Cut(param, "=")
		options.Params[name] = value
	}
	if command.Flags().Changed("timeout") {
		options.Timeout = p.Timeout
	}
	options.Transcripts, _ = command.Flags().GetBool("show-all") // list has no such flag

	// Two parameters of DPC++'s own suite are flags here.
	if compiler := options.Params["dpcpp_compiler"]; compiler != "" {
		p.SYCLCompiler = compiler
	}
	if devices := options.Params["sycl_devices"]; devices != "" && devices != "all" {
		s.devices = append(s.devices, strings.Split(devices, ";")...)
	}
	options.SYCLCompiler = p.SYCLCompiler
	return options
}

func (s *selection) fileSource(command *cobra.Command, p *planned) (*testSource, error) {
	tests, err := filetest.Discover(p.paths, s.fileOptions(command, p))
	if err != nil {
		return nil, err
	}
	if ignored := givenFlags(command, "build-options", "via", "case", "logs"); ignored != nil && tests.HaveRunLines() {
		return nil, fmt.Errorf("%s is for suites and kernel tests, and has no effect on RUN lines", ignored[0])
	}
	if _, err := s.selector(); err != nil {
		return nil, fmt.Errorf("-D sycl_devices: %w", err)
	}
	if s.files.keepTemps != "" {
		if err := os.MkdirAll(s.files.keepTemps, 0o777); err != nil {
			return nil, fmt.Errorf("--keep-temps: %w", err)
		}
	}
	for _, name := range s.suites {
		if !slices.Contains(tests.Suites(), name) {
			return nil, fmt.Errorf("there is no suite %q under these paths; the suites are %q", name, tests.Suites())
		}
	}
	p.inputs, p.Bundle = tests.Files(), tests.BundleForDevices()
	inSuites := func(suite string) bool { return len(s.suites) == 0 || slices.Contains(s.suites, suite) }
	return &testSource{
		catalogue: tests.Catalogue(), complete: tests.Complete(),
		needsDevices: tests.NeedDevices(func(suite, test string) bool { return inSuites(suite) && s.matches(test) }),
		items: func(keep func(test, device string) bool) ([]*lit.Item, error) {
			kernels, err := kernelItems(p, tests)
			if err != nil {
				return nil, err
			}
			items := slices.DeleteFunc(append(tests.Items(p.inventory.Devices, p.inventory.Present), kernels...), func(item *lit.Item) bool {
				// An entry for a test that is left out is not an unused one.
				p.expectations.For(item.Test, item.Features)
				return !inSuites(item.Suite) || !keep(item.Test, item.Device)
			})
			if host := filetest.Host(); slices.ContainsFunc(items, func(item *lit.Item) bool { return item.Device == host.ID }) {
				p.run.Devices = append(p.run.Devices, host)
			}
			return items, nil
		},
	}, nil
}
