// Command conformance checks that OpenCL, CUDA, SYCL and Vulkan devices do what they claim.
package main

import (
	"os"

	"github.com/conformance/conformance/cmd/conformance/cli"
	"github.com/conformance/conformance/internal/builtin"
)

// version is set by the release build.
var version string

func main() {
	os.Exit(cli.Main(version, builtin.Suites...))
}
