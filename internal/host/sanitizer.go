package host

import (
	"debug/elf"
	"os"
	"strings"
)

// SanitizerEnv preloads AddressSanitizer for a library that was built with it, since it works only if it is loaded first.
// A DLL needs no such help.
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
