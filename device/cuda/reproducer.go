package cuda

import (
	"embed"
	"regexp"
	"strconv"

	"github.com/conformance/conformance/device"
)

//go:embed repro
var reproTemplates embed.FS

var errorName = regexp.MustCompile(`^CUDA_[A-Z_0-9]+$`)

var reproducer = device.Reproducer{
	File: "repro.cu", Templates: reproTemplates,
	Status: func(name string, code int) string {
		if errorName.MatchString(name) {
			return name
		}
		return strconv.Itoa(code)
	},
}
