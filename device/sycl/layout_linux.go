package sycl

// The names of a toolchain's parts, and of what it builds.
const (
	libraryFolder = "lib"
	ownOpenCL     = "intelocl"
	clangFile     = "clang"
	programFile   = "program.so"
)

// sharedCode are the flags for code that goes into a shared library.
var sharedCode = []string{"-fPIC"}

// runPath and loaderEnv let a program find the toolchain's libraries. Here the first suffices.
func (t Toolchain) runPath() []string { return []string{"-Xlinker", "-rpath", "-Xlinker", t.Lib()} }

func (Toolchain) loaderEnv() []string { return nil }

// withGNUFlags is the compiler itself, since all take such flags here.
func withGNUFlags(compiler string) string { return compiler }
