package filetest

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/filetest/internal/pyconfig"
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
	// Bundle is the folder that -D test-mode builds into and runs from, if not the suite's own.
	Bundle string
	// Transcripts keeps the output of tests that pass too.
	Transcripts bool
}

// Tests are the files found under some paths.
type Tests struct {
	options Options
	preset  *preset
	mode    mode
	// targets are what build-only builds for.
	targets          []*target
	python           pyconfig.Interpreter
	compilerIdentity func() string
	files            []*file
	kernels          []*Kernel
	byID             map[string]*file
	configs          map[string]*config
	environments     sync.Map
	startedBundles   sync.Map
	// configFiles are the paths of the configs, and partial is set if a path names only a part of its suite.
	configFiles []string
	partial     bool
}

// Discover reads the tests at or under the paths. A test that cannot be read is not an error, but UNRESOLVED.
func Discover(paths []string, options Options) (*Tests, error) {
	if options.Timeout == 0 {
		options.Timeout = DefaultTimeout
	}
	if options.Params == nil {
		options.Params = map[string]string{}
	}
	t := &Tests{options: options, byID: map[string]*file{}, configs: map[string]*config{}}
	t.mode, t.python.Timeout = mode(cmp.Or(options.Params["test-mode"], string(full))), configTimeout
	defer t.python.Close()
	if featuresOfMode[t.mode] == nil {
		return nil, fmt.Errorf("-D test-mode is full, build-only or run-only, and not %q", t.mode)
	}
	if t.mode == full && options.Bundle != "" {
		return nil, errors.New("--bundle needs -D test-mode=build-only or -D test-mode=run-only")
	}
	var err error
	if t.targets, err = buildTargets(options.Params); err != nil {
		return nil, err
	}
	t.preset = newPreset(options, t.mode)
	t.compilerIdentity = sync.OnceValue(t.preset.compilerIdentity)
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

// configOf applies every config from the top down, so that a test is the same whichever path finds it.
func (t *Tests) configOf(folder string) (c *config, err error) {
	if known, found := t.configs[folder]; found {
		return known, nil
	}
	// As in lit, no Python config above the top of a suite is run.
	suite, _ := pythonConfigsIn(folder)
	if parent := filepath.Dir(folder); parent == folder || suite != "" && !exists(folder, configName) {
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

// enter applies a folder's own config. A lit.yaml wins over any Python config beside it.
func (t *Tests) enter(folder string, parent *config) (*config, error) {
	c, err := parent.refined(folder)
	if c != parent {
		t.configFiles = append(t.configFiles, filepath.Join(folder, configName))
		return c, err
	}
	suite, local := pythonConfigsIn(folder)
	if suite != "" {
		if c, err = t.yamlConfigOf(folder); err != nil {
			return nil, err
		}
		c = t.withPython(c, suite, true)
	}
	if local != "" {
		c = t.withPython(c, local, false)
	}
	return c, nil
}

// yamlConfigOf applies only the lit.yaml files at and above a folder.
func (t *Tests) yamlConfigOf(folder string) (c *config, err error) {
	if parent := filepath.Dir(folder); parent == folder {
		c = defaultConfig(t.baseCatalogue())
	} else if c, err = t.yamlConfigOf(parent); err != nil {
		return nil, err
	}
	return c.refined(folder)
}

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
	id := text.ValidUTF8(path.Join(c.name, filepath.ToSlash(relative)))
	if other := t.byID[id]; other != nil && other.path != source {
		return fmt.Errorf("%s and %s would both be the test %s; give their suites different names in %s", other.path, source, id, configName)
	} else if other != nil {
		return nil
	}
	f := &file{Tests: t, id: id, path: source, config: c}
	t.byID[id] = f
	xfail := slices.ContainsFunc(t.options.XFail, func(name string) bool { return name == id || name == relative || name == c.name+" :: "+relative })
	if isKernelTest(source) || c.isBareKernel(source) {
		// The driver compiles a kernel test, so there is nothing to build beforehand.
		if t.mode == buildOnly {
			return nil
		}
		t.kernels = append(t.kernels, f.asKernel(xfail))
		return nil
	}
	f.read(xfail)
	t.files = append(t.files, f)
	return nil
}

// NeedDevices reports whether any test that wanted chooses, by id, needs a device. If none does, no driver need be loaded.
func (t *Tests) NeedDevices(wanted func(suite, test string) bool) bool {
	return t.mode != buildOnly && slices.ContainsFunc(t.files, func(f *file) bool { return f.needsDevice && wanted(f.config.name, f.id) }) ||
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
