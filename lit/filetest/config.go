package filetest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/conformance/conformance/lit/filetest/internal/pyconfig"
	"github.com/conformance/conformance/lit/filetest/internal/script"
	"github.com/conformance/conformance/requirements"
)

// config is what holds in one folder, once every lit.yaml at or above it has been applied.
type config struct {
	// root is the folder that test ids start from. It is empty above the first lit.yaml.
	name, root         string
	suffixes, excludes []string
	// hasOwnSuffixes is set once a config has given them. Until then, any kernel with a header is a test too.
	hasOwnSuffixes               bool
	features, declared           []string
	requires, unsupported, xfail []string
	// substitutions has the nearest file's first.
	substitutions []script.Table
	environment   []variable
	catalogue     *requirements.Catalogue
	// files are the configs that apply. chain holds the Python ones among them, and fromPython what the last of those set.
	files      []string
	chain      []pyconfig.Request
	fromPython pyconfig.Settings
	// isDPCPP is set in a tree of DPC++'s end-to-end tests.
	isDPCPP bool
	// unread says which Python config at or above the folder could not be evaluated. Its tests get no verdict.
	unread error
}

type variable struct {
	name, value string
	// isLiteral is set where ${NAME} in the value is plain text.
	isLiteral bool
}

func defaultConfig(catalogue *requirements.Catalogue) *config {
	return &config{suffixes: []string{".c", ".cpp", ".cu", ".test"}, excludes: []string{"Inputs", outputFolder}, catalogue: catalogue}
}

// rootedAt starts a suite that is named after its folder.
func (c *config) rootedAt(folder string) *config {
	rooted := *c
	rooted.name, rooted.root = strings.Trim(filepath.Base(folder), "/"), folder
	return &rooted
}

// refined applies the folder's lit.yaml, and returns c itself if there is none.
func (c *config) refined(folder string) (*config, error) {
	path := filepath.Join(folder, configName)
	file, err := readConfig(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	r := *c
	if file.Name != "" || c.root == "" {
		r = *c.rootedAt(folder)
	}
	if file.Name != "" {
		r.name = file.Name
	}
	if file.Suffixes != nil {
		r.suffixes, r.hasOwnSuffixes = file.Suffixes, true
	}
	r.excludes = slices.Concat(c.excludes, file.Excludes)
	r.features = slices.Concat(c.features, file.Features)
	r.files = append(slices.Clip(c.files), path)
	r.declare(slices.Concat(file.Features, file.KnownFeatures))
	if _, err := r.catalogue.Tags(file.Requires, file.Unsupported, file.XFail); err != nil {
		return nil, fmt.Errorf("%s: %w", path, withRemedy(err))
	}
	r.requires = slices.Concat(c.requires, file.Requires)
	r.unsupported = slices.Concat(c.unsupported, file.Unsupported)
	r.xfail = slices.Concat(c.xfail, file.XFail)

	table := script.Table{"%{root}": {Path: r.root}}
	for name, value := range file.Substitutions {
		if !script.ValidName(name) {
			return nil, fmt.Errorf("%s: substitutions: %q is not a name such as %%{flags}, %%cc or FileCheck; regular expressions are not read", path, name)
		}
		table[name] = script.Substitution{Template: string(value)}
	}
	r.substitutions = slices.Concat([]script.Table{table}, c.substitutions)
	r.environment = slices.Clone(c.environment)
	for _, name := range slices.Sorted(maps.Keys(file.Environment)) {
		r.environment = append(r.environment, variable{name: name, value: strings.ReplaceAll(string(file.Environment[name]), "%{root}", r.root)})
	}
	return &r, nil
}

// declare makes features legal.
func (c *config) declare(names []string) {
	if len(names) > 0 {
		c.declared, c.catalogue = slices.Concat(c.declared, names), c.catalogue.With(names...)
	}
}

func withRemedy(err error) error {
	if unknown := (*requirements.UnknownFeatureError)(nil); errors.As(err, &unknown) {
		return fmt.Errorf("%w (declare a name of your own under features or known_features in %s)", err, configName)
	}
	return err
}

func (c *config) excluded(name string) bool {
	return strings.HasPrefix(name, ".") || slices.ContainsFunc(c.excludes, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched || pattern == name
	})
}

func (c *config) isTest(name string) bool {
	return name != configName && slices.ContainsFunc(c.suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
