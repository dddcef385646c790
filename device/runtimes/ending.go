package runtimes

import "path/filepath"

// OfFile names the runtime whose kernels have a file's ending, or is empty.
func OfFile(path string) string {
	for _, runtime := range all {
		if traits := runtime.Traits(); filepath.Ext(path) == traits.FileEnding {
			return traits.Name
		}
	}
	return ""
}
