package sycl

import (
	"os"
	"path/filepath"
	"strings"
)

// The names of a toolchain's parts, and of what it builds.
const (
	libraryFolder = "bin"
	ownOpenCL     = "intelocl64"
	clangFile     = "clang.exe"
	programFile   = "program.dll"
)

// sharedCode are the flags for code that goes into a DLL. It must share its C library with the SYCL runtime.
var sharedCode = []string{"-fms-runtime-lib=dll"}

// runPath tells the linker where the toolchain's import libraries are, and loaderEnv lets a program find their DLLs.
func (t Toolchain) runPath() []string { return []string{"-L", t.Lib()} }

func (t Toolchain) loaderEnv() []string {
	return []string{"PATH=" + filepath.Join(t.Prefix, libraryFolder) + ";" + os.Getenv("PATH")}
}

// gnuTwins maps the compilers that take Microsoft's flags to the names under which they take those that we write.
var gnuTwins = map[string]string{"icx.exe": "icpx.exe", "icx-cl.exe": "icpx.exe", "clang-cl.exe": "clang++.exe"}

func withGNUFlags(compiler string) string {
	if twin, found := gnuTwins[strings.ToLower(filepath.Base(compiler))]; found {
		return filepath.Join(filepath.Dir(compiler), twin)
	}
	return compiler
}
