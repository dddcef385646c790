package opencl

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func sharedObject(t *testing.T, source string, flags ...string) string {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	path := filepath.Join(t.TempDir(), "library.so")
	output, err := exec.Command("gcc", append([]string{"-shared", "-fPIC", "-o", path, filepath.Join("testdata", source)}, flags...)...).CombinedOutput()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), "%s", output)
	return path
}

func listError(path string) error {
	_, err := New().List(device.Driver{Runtime: device.OpenCL, Path: path, Named: true})
	return err
}

func TestADriverThatNoApplicationCouldLoadIsBroken(t *testing.T) {
	for cause, flags := range map[string][]string{
		"undefined symbol: missing":        {"-DUNDEFINED", "-Wl,-z,lazy"},
		"no clGetExtensionFunctionAddress": {"-DclGetExtensionFunctionAddress=other"},
		"CL_PLATFORM_ICD_SUFFIX_KHR":       {"-DSUFFIX=-30"},
		"clIcdSetPlatformDispatchDataKHR":  {"-DICD2", "-DNO_DISPATCH_DATA"},
	} {
		err := listError(sharedObject(t, "icd.c", flags...))
		NewWithT(t).Expect(err).To(And(MatchError(ContainSubstring(cause)), Not(MatchError(device.ErrAbsent))))
	}
}

func TestLayersAreAppliedOrRefused(t *testing.T) {
	g, driver := NewWithT(t), sharedObject(t, "icd.c")
	for cause, layers := range map[string]string{"libnone.so": "libnone.so", "not a layer": "libm.so.6"} {
		t.Setenv("OPENCL_LAYERS", layers)
		g.Expect(listError(driver)).To(MatchError(And(ContainSubstring("OPENCL_LAYERS"), ContainSubstring(cause))))
	}
	inner, outer := sharedObject(t, "layer.c", "-DSTATUS=-5"), sharedObject(t, "layer.c", "-DSTATUS=-6")
	t.Setenv("OPENCL_LAYERS", inner+":"+outer)
	g.Expect(listError(driver)).To(MatchError(ContainSubstring("clGetDeviceInfo returned CL_OUT_OF_HOST_MEMORY")))
}
