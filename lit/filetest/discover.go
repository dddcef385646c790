package filetest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/requirements"
)

// DefaultTimeout is the time that a file has on one device, its build lines included.
const DefaultTimeout = 600 * time.Second

// Options is how the user asked for file tests to be read and run.
type Options struct {
	// AllowUnknownFeatures takes any name as a feature, as lit does.
	AllowUnknownFeatures bool
	// Params are lit's -D. Each is the substitution %{NAME}, and some steer the DPC++ preset.
	Params map[string]string
	// XFail names tests that must fail on every device: by id, by path in the suite, or as "suite :: path".
	XFail []string
	// Timeout is DefaultTimeout when it is 0.
	Timeout time.Duration
	// Launcher wraps what %{run} starts.
	Launcher []string
	// SYCLCompiler is the DPC++ compiler, if not the one on PATH.
	SYCLCompiler string
	// Env holds NAME=value pairs to give the tests, and PassEnv names variables of this process that they get too.
	Env, PassEnv []string
	// Folder is where each test gets a scratch folder; "" is the system's place. They are removed in the
	// background, unless Keep is set.
	Folder string
	Keep   bool
	// Transcripts keeps the output of tests that pass too.
	Transcripts bool
}

// Tests are the files found under some paths.
type Tests struct {
	options      Options
	preset       *preset
	files        []*file
	kernels      []*Kernel
	byID         map[string]*file
	configs      map[string]*config
	environments sync.Map
	// configFiles are the paths of the configs, and partial is set if a path names only a part of its suite.
	configFiles []string
	partial     bool
}

// Discover reads the tests at or under the paths. A test that cannot be read is not an error, but UNRESOLVED.
func Discover(paths []string, options Options) (*Tests, error) {
	if options.Timeout == 0 {
		options.Timeout = DefaultTimeout
	}
	t := &Tests{options: options, byID: map[string]*file{}, configs: map[string]*config{}}
	var err error
	if t.preset, err = newPreset(options); err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := t.discover(path); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *Tests) discover(given string) error {
	info, err := os.Stat(given)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	folder := path
	if !info.IsDir() {
		folder = filepath.Dir(path)
	}
	c, err := t.configOf(folder)
	if err != nil {
		return err
	}
	if c.root == "" {
		c = c.rootedAt(folder)
	}
	t.partial = t.partial || path != c.root
	if !info.IsDir() {
		return t.add(path, c)
	}
	found, err := t.walk(folder, c, []os.FileInfo{info})
	if err == nil && found == 0 {
		err = fmt.Errorf("%s holds no test: no file ends in one of %q; %s sets the suffixes", given, c.suffixes, configName)
	}
	return err
}

// configOf applies every lit.yaml from the top down, so that a test is the same whichever path finds it.
func (t *Tests) configOf(folder string) (c *config, err error) {
	if known, found := t.configs[folder]; found {
		return known, nil
	}
	if parent := filepath.Dir(folder); parent == folder {
		c = defaultConfig(t.baseCatalogue())
	} else if c, err = t.configOf(parent); err != nil {
		return nil, err
	}
	c, err = t.enter(folder, c)
	t.configs[folder] = c
	return c, err
}

func (t *Tests) baseCatalogue() *requirements.Catalogue {
	if t.options.AllowUnknownFeatures {
		return requirements.Builtin().AllowUnknown()
	}
	return requirements.Builtin().With(slices.Concat(presetDeviceFeatures, presetHostFeatures)...)
}

var pythonConfigs = []string{"lit.cfg.py", "lit.cfg", "lit.site.cfg.py", "lit.site.cfg", "lit.local.cfg.py", "lit.local.cfg"}

func (t *Tests) enter(folder string, parent *config) (*config, error) {
	c, err := parent.refined(folder)
	if c != parent {
		t.configFiles = append(t.configFiles, filepath.Join(folder, configName))
		return c, err
	}
	for _, name := range pythonConfigs {
		path := filepath.Join(folder, name)
		content, err := text.ReadRegularFile(path, maxConfigBytes)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if c.root == "" {
			c = c.rootedAt(folder)
		}
		isUnderstood := err == nil && (!pythonStatement.Match(content) || namesDPCPPSuite.Match(content))
		if !isUnderstood {
			unread := *c
			unread.unread = fmt.Errorf("%s is not read; put its settings in a %s beside it", path, configName)
			c = &unread
		}
	}
	return c, nil
}

var (
	pythonStatement = regexp.MustCompile(`(?m)^\s*[^#\s]`)
	// The preset stands in for the top-level config of DPC++'s tests.
	namesDPCPPSuite = regexp.MustCompile(`(?m)^config\.name = ["']SYCL["']`)
)

// walk follows links to folders, except those that lead back to one of the ancestors.
func (t *Tests) walk(folder string, c *config, ancestors []os.FileInfo) (found int, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return 0, err
	}
	for _, entry := range entries {
		if c.excluded(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		var info os.FileInfo
		if !entry.Type().IsRegular() {
			info, _ = os.Stat(path) // a broken link is left for add to report
		}
		switch {
		case info == nil || !info.IsDir():
			// Nobody knows which files an unread config makes tests of, so it stands for them itself.
			standsForTests := c.unread != nil && slices.Contains(pythonConfigs, entry.Name())
			if c.isTest(entry.Name()) || standsForTests || !c.hasOwnSuffixes && isKernelTest(path) {
				found, err = found+1, t.add(path, c)
			}
		case !slices.ContainsFunc(ancestors, func(ancestor os.FileInfo) bool { return os.SameFile(ancestor, info) }):
			var inner *config
			var below int
			if inner, err = t.enter(path, c); err == nil {
				below, err = t.walk(path, inner, append(ancestors, info))
			}
			found += below
		}
		if err != nil {
			return 0, err
		}
	}
	return found, nil
}

func (t *Tests) add(source string, c *config) error {
	relative, err := filepath.Rel(c.root, source)
	if err != nil {
		return err
	}
	id := text.ValidUTF8(path.Join(c.name, relative))
	if other := t.byID[id]; other != nil && other.path != source {
		return fmt.Errorf("%s and %s would both be the test %s; give their suites different names in %s", other.path, source, id, configName)
	} else if other != nil {
		return nil
	}
	f := &file{Tests: t, id: id, path: source, config: c}
	t.byID[id] = f
	xfail := slices.ContainsFunc(t.options.XFail, func(name string) bool { return name == id || name == relative || name == c.name+" :: "+relative })
	if isKernelTest(source) || c.isBareKernel(source) {
		t.kernels = append(t.kernels, f.asKernel(xfail))
		return nil
	}
	f.read(xfail)
	t.files = append(t.files, f)
	return nil
}

// NeedDevices reports whether any test that wanted chooses, by id, needs a device. If none does, no driver need be loaded.
func (t *Tests) NeedDevices(wanted func(suite, test string) bool) bool {
	return slices.ContainsFunc(t.files, func(f *file) bool { return f.needsDevice && wanted(f.config.name, f.id) }) ||
		slices.ContainsFunc(t.kernels, func(k *Kernel) bool { return wanted(k.Suite, k.ID) })
}

// HaveRunLines reports whether any test is other than a kernel test.
func (t *Tests) HaveRunLines() bool { return len(t.files) > 0 }

// Files lists the tests and the configs that were read.
func (t *Tests) Files() []string {
	paths := slices.Clone(t.configFiles)
	for _, f := range t.byID {
		paths = append(paths, f.path)
	}
	return paths
}

// Complete reports whether the paths named whole suites.
func (t *Tests) Complete() bool { return !t.partial }

// Suites lists the names of the suites.
func (t *Tests) Suites() []string {
	var names []string
	for _, f := range t.byID {
		names = append(names, f.config.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Catalogue knows every feature that some test may name.
func (t *Tests) Catalogue() *requirements.Catalogue {
	var declared []string
	seen := map[*config]bool{}
	for _, f := range t.byID {
		if !seen[f.config] {
			seen[f.config], declared = true, append(declared, f.config.declared...)
		}
	}
	slices.Sort(declared)
	return t.baseCatalogue().With(slices.Compact(declared)...)
}
