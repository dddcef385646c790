package sycl

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl/internal/cache"
	"github.com/conformance/conformance/internal/host"
)

// Toolchain is an installation or a build tree of DPC++.
type Toolchain struct {
	Compiler string
	Prefix   string
	// libraries is set where only the runtime is installed, to its folder.
	libraries string
}

// ToolchainOf is the toolchain that listed a device. Its programs need info.Driver.Env,
// and Lib as their rpath.
func ToolchainOf(info *device.Info) (Toolchain, error) { return toolchainOf(info.Driver) }

// Include holds the folders sycl and xpti.
func (t Toolchain) Include() string { return filepath.Join(t.Prefix, "include") }

// Lib holds the libraries that programs are linked with.
func (t Toolchain) Lib() string { return filepath.Join(t.Prefix, "lib") }

// Library is the file that a process loads for a library such as xptifw.
func (t Toolchain) Library(name string) string {
	return filepath.Join(cmp.Or(t.libraries, filepath.Join(t.Prefix, libraryFolder)), host.LibraryFile(name))
}

// OwnOpenCL is the file of Intel's CPU driver, if the toolchain brings that.
func (t Toolchain) OwnOpenCL() string { return t.Library(ownOpenCL) }

func (t Toolchain) hasSYCL() bool { return exists(filepath.Join(t.Include(), "sycl", "sycl.hpp")) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func findToolchain(name string) (t Toolchain, err error) {
	if t.Compiler, err = exec.LookPath(name); err != nil {
		return t, err
	}
	// A link is kept, since clang reads its mode from the name that it is called by.
	if t.Compiler, err = filepath.Abs(t.Compiler); err != nil {
		return t, err
	}
	t.Compiler = withGNUFlags(t.Compiler)
	resolved, err := filepath.EvalSymlinks(t.Compiler)
	if err != nil {
		return t, err
	}
	t.Prefix = filepath.Dir(filepath.Dir(resolved))
	if t.hasSYCL() {
		return t, nil
	}
	if t.Prefix, err = wrappedPrefix(t.Compiler); err != nil {
		return t, err
	}
	if !t.hasSYCL() {
		return t, fmt.Errorf("%s is not a DPC++ compiler: it has no sycl/sycl.hpp in %s", t.Compiler, t.Include())
	}
	return t, nil
}

// wrappedPrefix asks a compiler where it is installed. The answer is never kept, since a wrapper can switch at any time.
func wrappedPrefix(compiler string) (string, error) {
	output, err := run(compiler, os.TempDir(), "-print-resource-dir")
	if err != nil {
		return "", fmt.Errorf("%s does not say where it is installed: %w", compiler, err)
	}
	lines := strings.Split(strings.TrimSpace(output), "\n")
	resources := lines[len(lines)-1] // PREFIX/lib/clang/VERSION
	return filepath.Join(resources, "..", "..", ".."), nil
}

// programs lists the executables that do the compiling.
func (t Toolchain) programs() []string {
	var found []string
	for _, path := range []string{filepath.Join(t.Prefix, "bin", "compiler", clangFile), filepath.Join(t.Prefix, "bin", clangFile)} {
		if file, err := filepath.EvalSymlinks(path); err == nil {
			found = append(found, file)
		}
	}
	return found
}

// implicitFlags is the command that the compiler would run for an empty file. It shows the program that a
// wrapper really starts, and every flag that a wrapper, a configuration file or a variable adds.
func (t Toolchain) implicitFlags() string {
	output, err := run(t.Compiler, os.TempDir(), "-###", "-E", "-x", "c++", os.DevNull)
	if err != nil {
		return err.Error()
	}
	var programs []string
	for _, match := range commandProgram.FindAllStringSubmatch(output, -1) {
		programs = append(programs, match[1])
	}
	// Each run has a temporary folder of its own, and each call temporary files of its own.
	return temporaryPath().ReplaceAllString(output, "") + cache.Stamp(programs...)
}

var commandProgram = regexp.MustCompile(`(?m)^ "([^"]+)"`)

func temporaryPath() *regexp.Regexp {
	// The compiler doubles each backslash that it prints.
	folder := strings.ReplaceAll(regexp.QuoteMeta(os.TempDir()), `\\`, `\\+`)
	return regexp.MustCompile(folder + `([/\\][^"\s]*[0-9a-f]{6}[^"\s]*)?|unique-prefix=\w+`)
}

// compilerVariables change what a compiler reads or runs.
var compilerVariables = strings.Fields(`CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH LD_LIBRARY_PATH COMPILER_PATH
	CCC_OVERRIDE_OPTIONS ICPXCFG CUDA_PATH ROCM_PATH HIP_PATH HIP_DEVICE_LIB_PATH INCLUDE LIB`)

// identity changes whenever the compiler is rebuilt, which its version string does not.
// Headers from elsewhere, such as the C++ library's, are checked for each program that read them.
func (t Toolchain) identity() string {
	paths := []string{t.Compiler}
	add := func(root string, deep bool) {
		// The separator follows a root that is a link. What cannot be read is not the compiler's.
		root += string(filepath.Separator)
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				paths = append(paths, path)
			} else if path != root && !deep {
				return fs.SkipDir
			}
			return nil
		})
	}
	add(filepath.Join(t.Prefix, "bin"), true)
	add(t.Lib(), false)
	add(filepath.Join(t.Lib(), "clang"), true)
	add(filepath.Join(t.Lib(), "clc"), true)
	add(filepath.Join(t.Include(), "sycl"), true)
	// The compiler takes its C++ library from the newest GCC.
	installedGCC, _ := filepath.Glob("/usr/lib/gcc/*/*")
	var settings []string
	for _, name := range compilerVariables {
		settings = append(settings, os.Getenv(name))
	}
	return cache.Key(cache.Stamp(append(paths, os.Getenv("ICPXCFG"))...), settings, installedGCC, t.implicitFlags())
}
