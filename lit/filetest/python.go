package filetest

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/lit/filetest/internal/pyconfig"
	"github.com/conformance/conformance/lit/filetest/internal/script"
)

// The names of lit's configs, in its order of preference. One of the first kind starts a suite.
var (
	suiteConfigs  = []string{"lit.site.cfg.py", "lit.site.cfg", "lit.cfg.py", "lit.cfg"}
	pythonConfigs = append(slices.Clone(suiteConfigs), "lit.local.cfg.py", "lit.local.cfg")
)

const configTimeout = 10 * time.Second

var (
	pythonStatement = regexp.MustCompile(`(?m)^\s*[^#\s]`)
	// The preset stands in for the top-level config of DPC++'s tests.
	namesDPCPPSuite = regexp.MustCompile(`(?m)^config\.name = ["']SYCL["']`)
)

// pythonConfigsIn lists a folder's configs: at most one for the suite, and one local one.
func pythonConfigsIn(folder string) (suite, local string) {
	// Anyone can put a file in a folder such as /tmp, so none there is run.
	if info, err := os.Stat(folder); err == nil && info.Mode()&os.ModeSticky != 0 {
		return "", ""
	}
	for _, name := range slices.Backward(pythonConfigs) {
		switch {
		case !exists(folder, name):
		case slices.Contains(suiteConfigs, name):
			suite = filepath.Join(folder, name)
		default:
			local = filepath.Join(folder, name)
		}
	}
	return suite, local
}

// withPython applies a Python config. If that fails, the tests below it get no verdict.
func (t *Tests) withPython(parent *config, path string, startsSuite bool) *config {
	c := *parent
	if startsSuite || c.root == "" {
		c = *c.rootedAt(filepath.Dir(path))
	}
	c.files, t.configFiles = append(slices.Clip(c.files), path), append(t.configFiles, path)
	content, err := text.ReadRegularFile(path, maxConfigBytes)
	switch {
	case err != nil || c.unread != nil:
	case startsSuite && isDPCPPSuite(filepath.Dir(path)):
		c.isDPCPP, c.suffixes = true, []string{".c", ".cpp"}
	case pythonStatement.Match(content):
		err = t.evaluate(&c, path, startsSuite)
	}
	if err != nil {
		c.unread = fmt.Errorf("%w; a %s beside the config would be read instead", err, configName)
	}
	return &c
}

func isDPCPPSuite(folder string) bool {
	content, _ := text.ReadRegularFile(filepath.Join(folder, "lit.cfg.py"), maxConfigBytes)
	return namesDPCPPSuite.Match(content)
}

func (t *Tests) evaluate(c *config, path string, startsSuite bool) error {
	if startsSuite {
		c.excludes = []string{outputFolder}
	}
	given := slices.Concat(t.preset.features, c.features, []string{runtime.GOOS})
	names := slices.Collect(maps.Keys(t.preset.fixed))
	if !c.isDPCPP {
		names = []string{}
	}
	params := t.options.Params
	c.chain = append(slices.Clip(c.chain), pyconfig.Request{
		Path: path, Suffixes: c.suffixes, Excludes: c.excludes, Features: given, Names: names,
		Variables: slices.Concat(inheritedVariables, t.options.PassEnv), Params: params,
		Attributes: map[string]string{"test_mode": string(t.mode), "cxx_flags": params["cxx_flags"], "c_flags": params["c_flags"]},
	})
	settings, err := t.python.Evaluate(c.chain)
	if err != nil {
		return err
	}
	// DPC++'s own config would have looked at the devices, but here they are found later.
	if at := slices.IndexFunc(settings.Asked, c.isDeviceFeature); at >= 0 && c.isDPCPP {
		return fmt.Errorf("%s asks for %q, which depends on the device; use config.required_features", path, settings.Asked[at])
	}
	if startsSuite {
		c.name = cmp.Or(settings.Name, c.name)
	}
	c.hasOwnSuffixes = c.hasOwnSuffixes || !slices.Equal(settings.Suffixes, slices.Sorted(slices.Values(c.suffixes)))
	c.suffixes, c.excludes = settings.Suffixes, slices.Concat(settings.Excludes, []string{outputFolder})
	c.features = slices.DeleteFunc(settings.Features, func(name string) bool { return slices.Contains(given, name) && !slices.Contains(c.features, name) })
	// A feature that a config adds under an if is legal where it is absent.
	mentioned := slices.DeleteFunc(settings.Literals, func(name string) bool {
		_, err := c.catalogue.Parse(name)
		return err == nil
	})
	c.declare(slices.Concat(c.features, mentioned))
	if settings.IsUnsupported {
		settings.Unsupported = append(settings.Unsupported, "true")
	}
	if _, err := c.catalogue.Tags(settings.Requires, settings.Unsupported, nil); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	// A config's lists hold what it inherited from other Python configs, which it may have removed.
	c.requires = slices.Concat(without(c.requires, c.fromPython.Requires), settings.Requires)
	c.unsupported = slices.Concat(without(c.unsupported, c.fromPython.Unsupported), settings.Unsupported)
	c.fromPython = *settings
	c.environment = slices.Clip(c.environment)
	for _, name := range slices.Sorted(maps.Keys(settings.Environment)) {
		c.environment = append(c.environment, variable{name: name, value: settings.Environment[name], isLiteral: true})
	}
	table := script.Table{}
	for name, value := range settings.Substitutions {
		if !script.ValidName(name) {
			return fmt.Errorf("%s: the substitution %q is not a name such as %%{flags}, %%cc or FileCheck", path, name)
		}
		table[name] = script.Substitution{Template: value}
	}
	c.substitutions = slices.Concat([]script.Table{table, {"%{root}": {Path: c.root}}}, c.substitutions)
	return nil
}

func without(list, removed []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(removed, item) })
}
