package generated

import (
	"errors"
	"os"
	"testing"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
)

// TestCUDAProgramsCompile needs NVRTC but no GPU. It compiles some programs of each theme, together.
func TestCUDAProgramsCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out compiling kernels")
	}
	gpu := cuda.Nominal()
	c := newCatalogue(&gpu)
	err := cuda.Compile(c.source(c.members(span{count: 48})...), &gpu)
	if errors.Is(err, device.ErrAbsent) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}
