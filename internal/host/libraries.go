package host

import (
	"debug/elf"
	"os"
	"slices"
	"strings"
)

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

// SanitizerEnv preloads AddressSanitizer for a library that was built with it, since it works only if it is loaded first.
func SanitizerEnv(library string) []string {
	file, err := elf.Open(library)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	needed, _ := file.ImportedLibraries()
	for _, name := range needed {
		if strings.HasPrefix(name, "libasan.so") || strings.HasPrefix(name, "libclang_rt.asan") {
			return []string{strings.TrimSpace("LD_PRELOAD=" + name + " " + os.Getenv("LD_PRELOAD"))}
		}
	}
	return nil
}
