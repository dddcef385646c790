package sycl

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl/internal/cache"
	"github.com/conformance/conformance/internal/host"
)

// compiler is a Toolchain whose products are cached.
type compiler struct {
	Toolchain
	identity string
	store    *cache.Store
}

func newCompiler(tools Toolchain) (*compiler, error) {
	store, err := cache.Open()
	return &compiler{Toolchain: tools, identity: tools.identity(), store: store}, err
}

// sharedObject gives the path of the compiled source.
func (c *compiler) sharedObject(source device.Source, target []string) (string, error) {
	if len(source.Files) == 0 {
		return "", errors.New("the source has no file")
	}
	flags := slices.Concat(compileFlags(target, source.Unoptimised), sharedCode, source.Flags)
	content := cache.Key(Prelude, flags, source.Files)
	commands := c.commands(source.Files, append(flags, "-DCONFORMANCE_PROGRAM=program_"+content[:12]))
	return c.build(source.Files, content, commands)
}

func (c *compiler) hostLibrary(file device.File) (string, error) {
	paths := []string{"-I", c.Include(), "-I", filepath.Join(c.Include(), "sycl"), "-L", c.Lib()}
	files := []device.File{file}
	return c.build(files, cache.Key(files), [][]string{slices.Concat(
		[]string{"-x", "c++", sourcePath(0, file), "-x", "none", "-MD", "-MF", "0.d"}, sharedCode, paths, file.Flags, c.linkFlags())})
}

func (c *compiler) linkFlags() []string {
	return append([]string{"-shared", "-o", programFile}, c.runPath()...)
}

// build runs commands that make programFile of files, unless the cache has it.
func (c *compiler) build(files []device.File, content string, commands [][]string) (string, error) {
	return c.store.Get(cache.Key(c.identity, content, commands), func(folder, output string) ([]string, error) {
		if err := writeFiles(folder, files); err != nil {
			return nil, err
		}
		for _, arguments := range commands {
			if _, err := run(c.Compiler, folder, arguments...); err != nil {
				return nil, err
			}
		}
		var headers []string
		for i := range files {
			rule, err := os.ReadFile(filepath.Join(folder, strconv.Itoa(i)+".d"))
			if err != nil {
				return nil, err
			}
			headers = append(headers, prerequisites(string(rule))...)
		}
		return headers, os.Rename(filepath.Join(folder, programFile), output)
	})
}

// commands compile each file and link them. A lone file takes one command, which saves bundling its object.
func (c *compiler) commands(files []device.File, flags []string) (commands [][]string) {
	link := c.linkFlags()
	var objects []string
	for i, file := range files {
		stem := strconv.Itoa(i)
		// The file comes first, so that a library among the flags follows what needs it.
		compile := slices.Concat([]string{"-x", "c++", sourcePath(i, file), "-x", "none"},
			[]string{"-include", "prelude.hpp", "-MD", "-MF", stem + ".d"}, flags, file.Flags)
		if len(files) == 1 {
			return [][]string{append(compile, link...)}
		}
		commands = append(commands, append(compile, "-c", "-o", stem+".o"))
		objects = append(objects, stem+".o")
	}
	return append(commands, slices.Concat(objects, flags, link))
}

// sourcePath has a folder for each file, since two may have one name.
func sourcePath(index int, file device.File) string {
	return filepath.Join(strconv.Itoa(index), file.Name)
}

func writeFiles(folder string, files []device.File) error {
	for i, file := range files {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("%q is not a relative file name", file.Name)
		}
		path := filepath.Join(folder, sourcePath(i, file))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(file.Text), 0o600)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "prelude.hpp"), []byte(Prelude), 0o600)
}

// run runs the compiler in a folder that takes its temporary files too, so that a kill leaves none elsewhere.
func run(compiler, folder string, arguments ...string) (string, error) {
	command := exec.Command(compiler, arguments...)
	command.Dir = folder
	command.Env = append(command.Environ(), host.TemporaryEnv(folder)...)
	output, err := command.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", &device.BuildError{Log: fmt.Sprintf("%s%s: %v", output, filepath.Base(compiler), exit)}
	}
	return string(output), err
}

var (
	makeWord     = regexp.MustCompile(`(\\[ #]|\S)+`)
	makeUnescape = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// prerequisites lists the absolute paths in a Makefile rule. Relative ones are the source's own files.
func prerequisites(rule string) (paths []string) {
	for _, word := range makeWord.FindAllString(rule, -1) {
		if filepath.IsAbs(word) && !strings.HasSuffix(word, ":") {
			paths = append(paths, makeUnescape.Replace(word))
		}
	}
	return paths
}

var extensionMacro = regexp.MustCompile(`(?m)^#define (SYCL_EXT_\w+) [1-9]`)

// extensions are the feature-test macros that the compiler sets, in lower case.
func (c *compiler) extensions() (names []string, err error) {
	arguments := []string{"-fsycl", "-fsycl-device-only", "-dM", "-E", "-include", "sycl/feature_test.hpp", "-x", "c++", os.DevNull}
	path, err := c.store.Get(cache.Key(c.identity, arguments), func(folder, output string) ([]string, error) {
		macros, err := run(c.Compiler, folder, arguments...)
		return nil, errors.Join(err, os.WriteFile(output, []byte(macros), 0o600))
	})
	if err != nil {
		return nil, err
	}
	macros, err := os.ReadFile(path)
	for _, match := range extensionMacro.FindAllStringSubmatch(string(macros), -1) {
		names = append(names, strings.ToLower(match[1]))
	}
	return names, err
}
