package toolkit

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Patterns below a root, for NVIDIA's installer and conda.
var (
	libraryFolders = []string{"bin/x64", "bin", "lib/x64", "extras/CUPTI/lib64", "Library/bin/x64", "Library/bin", "Library/lib/x64", "Library/lib"}
	includeFolders = []string{"include", "include/cccl", "extras/CUPTI/include", "Library/include", "Library/include/cccl", "Library/include/targets/x64"}
)

const deviceRuntimeFile = "cudadevrt.lib"

func installedRoots() []string {
	folder := filepath.Join(os.Getenv("ProgramFiles"), "NVIDIA GPU Computing Toolkit", "CUDA")
	versioned, _ := filepath.Glob(filepath.Join(folder, "v1[23].*"))
	slices.Reverse(versioned)
	return append(versioned, folder)
}

// libraryPattern matches the file of a library such as nvrtc. That of CUPTI is named after a year.
func libraryPattern(name string, major int) string {
	if name == "cupti" {
		return "cupti64_*.dll"
	}
	return fmt.Sprintf("%s64_%d0_0.dll", name, major)
}

func builtinsFile(major, minor int) string {
	return fmt.Sprintf("nvrtc-builtins64_%d%d.dll", major, minor)
}
