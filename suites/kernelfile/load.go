// Package kernelfile turns one-file kernel tests into a suite. Each file is a test, and each of its [test] sections a sub-case.
package kernelfile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/internal/kerneltest"
	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/suites"
)

// filesInABatch share a worker, which saves loading the driver for each. They never share a program.
const filesInABatch = 12

const buildCost, launchCost = 100 * time.Millisecond, 10 * time.Millisecond

// Suite reads the files, which are given as paths by test id. A file with a mistake is a broken test.
func Suite(name string, paths map[string]string) suites.Suite {
	var tests []*suites.Test
	var batch *suites.Batch
	for i, id := range slices.Sorted(maps.Keys(paths)) {
		if i%filesInABatch == 0 {
			batch = &suites.Batch{Name: strconv.Itoa(i / filesInABatch)}
		}
		test := &suites.Test{ID: id, Batch: batch}
		if f, err := load(paths[id]); err != nil {
			test.Broken = err.Error()
		} else {
			f.describe(test)
		}
		tests = append(tests, test)
	}
	return suites.Suite{Name: name, Runtimes: runtimes.Names(), Tests: func(*device.Info, suites.Level) []*suites.Test { return tests }}
}

// file is a test together with its program.
type file struct {
	*kerneltest.File
	// sourcePath is where the program's text is.
	path, sourcePath string
	runtime          string
	tags             []directive.Directive
}

func load(path string) (*file, error) {
	content, err := text.ReadRegularFile(path, kerneltest.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	f := &file{path: path, sourcePath: path}
	if f.File, f.tags, err = kerneltest.Parse(path, string(content)); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	if err := f.readProgram(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.runtime = cmp.Or(runtimes.OfFile(f.sourcePath), device.OpenCL)
	if f.runtime != device.OpenCL && f.needsOpenCL() {
		return nil, fmt.Errorf("%s: images, samplers, binaries, platforms and versions of OpenCL C are for OpenCL kernels only", path)
	}
	return f, nil
}

func (f *file) readProgram() error {
	named := cmp.Or(f.SourceFile, f.BinaryFile)
	if named == "" {
		return nil
	}
	if !filepath.IsAbs(named) {
		named = filepath.Join(filepath.Dir(f.path), named)
	}
	content, err := text.ReadRegularFile(named, kerneltest.MaxFileBytes)
	if err != nil || f.SourceFile != "" {
		f.Source, f.sourcePath = string(content), named
		return err
	}
	// The file is now known to be within the limit, but a binary must not be decoded.
	content, err = os.ReadFile(named)
	f.Binary = string(content)
	return err
}

func (f *file) needsOpenCL() bool {
	asksAboutPlatform := f.PlatformPattern != nil || f.PlatformExtensions != nil
	return f.Binary != "" || asksAboutPlatform || f.LeastVersion+f.MostVersion > 0 || slices.ContainsFunc(f.Launches, usesImages)
}

func (f *file) describe(test *suites.Test) {
	test.Body, test.Cost = f.run, buildCost+time.Duration(len(f.Launches))*launchCost
	test.Requires = []string{"runtime-" + f.runtime}
	if f.NeedsImages || slices.ContainsFunc(f.Launches, usesImages) {
		test.Requires = append(test.Requires, "aspect-image")
	}
	for _, extension := range f.DeviceExtensions {
		if strings.HasPrefix(extension, "cl_") {
			test.Requires = append(test.Requires, extension)
		}
	}
	lists := map[string]*[]string{directive.Requires: &test.Requires, directive.Unsupported: &test.Unsupported, directive.XFail: &test.XFail}
	for _, tag := range f.tags {
		if list := lists[tag.Keyword]; list != nil {
			*list = append(*list, tag.Text)
		}
	}
}
