package filetest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/host"
)

// inheritedVariables reach a test, as under lit. Any other could be a secret that the test prints into a report.
var inheritedVariables = strings.Fields(`
	PATH HOME USER LOGNAME TERM TZ LANG LANGUAGE LC_ALL LC_CTYPE TMPDIR TMP TEMP DISPLAY XDG_CACHE_HOME XDG_RUNTIME_DIR SOURCE_DATE_EPOCH
	FILECHECK_OPTS LLVM_SYMBOLIZER_PATH LLVM_PROFILE_FILE ASAN_OPTIONS ASAN_SYMBOLIZER_PATH LSAN_OPTIONS MSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS
	SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES INCLUDE LIB`)

var variableUse = regexp.MustCompile(`\$\{\w+\}`)

// environment is made once for all the files that share it.
func (f *file) environment() expand.Environ {
	type key struct {
		*config
		sycl bool
	}
	known, found := f.environments.Load(key{f.config, f.needsSYCL})
	if !found {
		known, _ = f.environments.LoadOrStore(key{f.config, f.needsSYCL}, f.newEnvironment())
	}
	return known.(expand.Environ)
}

// newEnvironment is a part of this process's, with what the run, the compiler and lit.yaml add, in that order.
func (f *file) newEnvironment() expand.Environ {
	values := map[string]string{}
	assign := func(pairs []string) {
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			values[name] = value
		}
	}
	prepend := func(name string, folders ...string) {
		const separator = string(filepath.ListSeparator)
		values[name] = strings.TrimSuffix(strings.Join(append(folders, values[name]), separator), separator)
	}
	assign(runtimes.Environment(runtimes.Names()...))
	for _, name := range slices.Concat(inheritedVariables, f.options.PassEnv) {
		if value, isSet := os.LookupEnv(name); isSet {
			values[name] = value
		}
	}
	for name, value := range values {
		if !slices.Contains(f.options.PassEnv, name) {
			values[name] = withAbsolutePaths(value)
		}
	}
	assign(f.options.Env)
	if f.needsSYCL && f.preset.missing == nil {
		assign(f.preset.driverEnv)
		prepend("PATH", f.preset.toolFolders()...)
		prepend(host.LibraryPathVariable, f.preset.tools.Lib())
	}
	for _, v := range f.config.environment {
		if v.isLiteral {
			values[v.name] = v.value
			continue
		}
		values[v.name] = variableUse.ReplaceAllStringFunc(v.value, func(use string) string {
			name := use[len("${") : len(use)-1]
			if value, isSet := values[name]; isSet {
				return value
			}
			return os.Getenv(name)
		})
	}
	assign(f.preset.extraEnv)
	pairs := make([]string, 0, len(values))
	for name, value := range values {
		pairs = append(pairs, name+"="+value)
	}
	return expand.ListEnviron(pairs...)
}

// withAbsolutePaths keeps the meaning of a list of paths for a test, which runs in another folder.
func withAbsolutePaths(list string) string {
	paths := filepath.SplitList(list)
	for i, path := range paths {
		if strings.ContainsRune(path, filepath.Separator) && !filepath.IsAbs(path) && exists(path) {
			paths[i], _ = filepath.Abs(path)
		}
	}
	return strings.Join(paths, string(filepath.ListSeparator))
}
