package toolkit

import (
	"fmt"
	"path/filepath"
	"slices"
)

// Patterns below a root, for NVIDIA's installers, conda and Debian.
var (
	libraryFolders = []string{"targets/*-linux/lib", "lib64", "lib", "lib/*-linux-gnu", "extras/CUPTI/lib64"}
	includeFolders = []string{"targets/*-linux/include", "include", "targets/*-linux/include/cccl", "include/cccl", "extras/CUPTI/include"}
)

const deviceRuntimeFile = "libcudadevrt.a"

func installedRoots() []string {
	versioned, _ := filepath.Glob("/usr/local/cuda-1[23]*")
	slices.Reverse(versioned)
	return slices.Concat([]string{"/usr/local/cuda", "/opt/cuda"}, versioned, []string{"/usr"})
}

// libraryPattern matches the file of a library such as nvrtc.
func libraryPattern(name string, major int) string { return fmt.Sprintf("lib%s.so.%d", name, major) }

func builtinsFile(major, minor int) string {
	return fmt.Sprintf("libnvrtc-builtins.so.%d.%d", major, minor)
}
