package cuda

import (
	"os"
	"regexp"
)

// loadedRelease reads the driver's release off the name of the file that is mapped, since the API does not give it.
func loadedRelease() string {
	mappings, _ := os.ReadFile("/proc/self/maps")
	if match := regexp.MustCompile(`/libcuda\.so\.(\d{3,}[.\d]*)`).FindSubmatch(mappings); match != nil {
		return string(match[1])
	}
	return ""
}
