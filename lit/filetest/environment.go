package filetest

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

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

// newEnvironment is this process's, with what the run, the compiler and lit.yaml add, in that order.
func (f *file) newEnvironment() expand.Environ {
	values := map[string]string{}
	assign := func(pairs []string) {
		for _, pair := range pairs {
			name, value, _ := strings.Cut(pair, "=")
			values[name] = value
		}
	}
	prepend := func(name string, folders ...string) {
		values[name] = strings.TrimSuffix(strings.Join(append(folders, values[name]), ":"), ":")
	}
	assign(slices.Concat(os.Environ(), f.options.Env))
	if f.needsSYCL {
		assign(f.preset.driverEnv)
		prepend("PATH", f.preset.toolFolders()...)
		prepend("LD_LIBRARY_PATH", f.preset.tools.Lib())
	}
	for _, v := range f.config.environment {
		values[v.name] = variableUse.ReplaceAllStringFunc(v.value, func(use string) string { return values[use[2:len(use)-1]] })
	}
	assign(f.preset.extraEnv)
	pairs := make([]string, 0, len(values))
	for name, value := range values {
		pairs = append(pairs, name+"="+value)
	}
	return expand.ListEnviron(pairs...)
}
