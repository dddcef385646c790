package opencl

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sys/windows/registry"

	"github.com/conformance/conformance/device"
)

func TestDriversComeFromTheRegistry(t *testing.T) {
	library := os.Getenv("TEST_ICD")
	if library == "" {
		t.Skip("it writes to the registry, so it runs only where TEST_ICD names a build of testdata/icd.c, as in make wine")
	}
	g := NewWithT(t)
	library, err := filepath.Abs(library)
	g.Expect(err).To(Succeed())
	g.Expect(New().Drivers()).To(ConsistOf(HaveField("Path", "OpenCL.dll")))

	key, _, err := registry.CreateKey(registry.LOCAL_MACHINE, vendorsKey, registry.ALL_ACCESS)
	g.Expect(err).To(Succeed())
	const gone, disabled = `A:\gone.dll`, `A:\disabled.dll`
	for name, off := range map[string]uint32{library: 0, gone: 0, disabled: 1} {
		g.Expect(key.SetDWordValue(name, off)).To(Succeed())
		t.Cleanup(func() { g.Expect(key.DeleteValue(name)).To(Succeed()) })
	}
	drivers := New().Drivers()
	g.Expect(drivers).To(Equal([]device.Driver{found(gone, false), found(library, false)}))
	g.Expect(New().List(drivers[0])).Error().To(MatchError(device.ErrAbsent))
	g.Expect(New().List(drivers[1])).Error().To(MatchError(ContainSubstring("the driver has no clGetDeviceInfo")))
}
