package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/conformance/conformance/internal/harness"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/lit/filetest"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

// kernelItems lists the one-file kernel tests on each device, under the tags and features of their configs.
func kernelItems(p *planned, tests *filetest.Tests) ([]*lit.Item, error) {
	kernels, paths := map[string]*filetest.Kernel{}, map[string]map[string]string{}
	p.Files = map[string]string{}
	for _, k := range tests.Kernels() {
		if paths[k.Suite] == nil {
			paths[k.Suite] = map[string]string{}
		}
		kernels[k.ID], paths[k.Suite][k.ID], p.Files[k.ID] = k, k.Path, k.Path
	}
	p.Catalogue = tests.Catalogue()
	var items []*lit.Item
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		listed := p.FileSuite(name, paths[name]).Tests(nil, p.Level)
		for _, test := range listed {
			k := kernels[test.ID]
			test.Requires, test.Unsupported = slices.Concat(test.Requires, k.Requires), slices.Concat(test.Unsupported, k.Unsupported)
			test.XFail, test.Broken = slices.Concat(test.XFail, k.XFail), cmp.Or(k.Broken, test.Broken)
		}
		for i := range p.inventory.Devices {
			target := &p.inventory.Devices[i]
			ofDevice, err := p.ItemsOf(target, name, listed, func(_, _ string) bool { return true })
			if err != nil {
				return nil, err
			}
			for _, item := range ofDevice {
				k := kernels[item.Test]
				item.File, item.Digest, item.OwnFeatures = k.Path, k.Digest, k.Features
				if k.Features != nil {
					item.Features = harness.FeaturesOf(target, k.Features...)
				}
			}
			items = append(items, ofDevice...)
		}
	}
	return items, nil
}

// subject is what a command for one test is about: a test's id, or the path of a kernel test.
type subject struct {
	suite suites.Suite
	id    string
	// files and catalogue are nil except for a kernel test.
	files     map[string]string
	catalogue *requirements.Catalogue
}

func subjectOf(program *harness.Program, name string) (*subject, error) {
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		suite, err := suiteOf(program, name)
		return &subject{suite: suite, id: name}, err
	}
	tests, err := filetest.Discover([]string{name}, filetest.Options{})
	if err != nil {
		return nil, err
	}
	if len(tests.Kernels()) == 0 {
		return nil, fmt.Errorf("%s is no kernel test; a file with RUN lines is its own reproducer", name)
	}
	k := tests.Kernels()[0]
	s := &subject{id: k.ID, files: map[string]string{k.ID: k.Path}, catalogue: tests.Catalogue()}
	s.suite = program.FileSuite(k.Suite, s.files)
	if broken := cmp.Or(k.Broken, s.suite.Tests(nil, suites.Premerge)[0].Broken); broken != "" {
		return nil, errors.New(broken)
	}
	return s, nil
}

// newHarness makes one whose workers can find the subject.
func (s *subject) newHarness(program *harness.Program, options harness.Options) (*harness.Harness, error) {
	options.Files, options.Catalogue = s.files, s.catalogue
	return harness.New(program, options)
}
