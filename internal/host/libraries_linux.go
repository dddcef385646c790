package host

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ebitengine/purego"
)

// LibraryPathVariable lists the folders in which the system looks first for a library.
const LibraryPathVariable = "LD_LIBRARY_PATH"

// LibraryFile is the name of the file of a library such as OpenCL.
func LibraryFile(name string) string { return "lib" + name + ".so" }

// LibraryStem is the name of a library's file without its ending and version. It is empty for any other file.
func LibraryStem(path string) string {
	if stem, _, found := strings.Cut(filepath.Base(path), ".so"); found {
		return stem
	}
	return ""
}

// LibraryFolders are those in which the system usually looks for a bare name.
func LibraryFolders() []string {
	multiarch, _ := filepath.Glob("/usr/lib/*64*-linux-gnu")
	return slices.Concat(filepath.SplitList(os.Getenv(LibraryPathVariable)), []string{"/usr/local/lib"}, multiarch, []string{"/usr/lib64", "/usr/lib"})
}

// OpenLibrary loads a library and binds its symbols at once. A bare name is looked for as the system does.
func OpenLibrary(name string) (Library, error) {
	// The reason for a failure is kept for the thread that failed.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	// The dynamic linker names the file that it misses.
	if err != nil && strings.HasPrefix(err.Error(), name+": cannot open shared object file: No such file") {
		return 0, fmt.Errorf("%s: %w", name, ErrNoLibrary)
	}
	return Library(handle), err
}

// Symbol is the address of something that the library exports.
func (l Library) Symbol(name string) (uintptr, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return purego.Dlsym(uintptr(l), name)
}

// IsRuntimeLibrary holds for the libraries through which abort, assert and an uncaught exception pass.
func IsRuntimeLibrary(path string) bool {
	return slices.Contains([]string{"libc", "libpthread", "libstdc++", "libgcc_s"}, LibraryStem(path))
}

// LoadedLibraries lists the shared libraries in this process, by their real paths.
func LoadedLibraries() ([]string, error) {
	maps, err := os.ReadFile("/proc/self/maps")
	var paths []string
	for line := range strings.Lines(string(maps)) {
		if start := strings.IndexByte(line, '/'); start >= 0 && strings.Contains(line[:start], "r-xp") {
			paths = append(paths, strings.TrimSuffix(line[start:], "\n"))
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return !strings.Contains(path, ".so") }), err
}

// IsSystemLibrary reports whether a library lies where the distribution keeps its own.
func IsSystemLibrary(path string) bool {
	return strings.HasPrefix(path, "/usr/lib") || strings.HasPrefix(path, "/lib")
}
