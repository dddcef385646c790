package cuda

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/cuda/internal/cudatest"
)

func sourceOf(texts ...string) (source device.Source) {
	for i, text := range texts {
		source.Files = append(source.Files, device.File{Name: string(rune('a'+i)) + ".cu", Text: text})
	}
	return source
}

func TestCompilingWithoutAGPU(t *testing.T) {
	cudatest.Toolkit(t)
	g, target := NewWithT(t), Nominal()
	g.Expect(target.Features()).To(ContainElements("cuda", "gpu", "sg-1", "sg-32", "sm-70", "sm-90", "arch-nvidia_gpu_sm_90", "group-sort"))
	g.Expect(target.Features()).NotTo(ContainElement("sm-100"))

	source := sourceOf("#include <cuda_fp16.h>\nstatic_assert(__CUDA_ARCH__ == 900 && ALL + OWN == __CUDACC_DEBUG__ + 2);")
	source.Flags, source.Files[0].Flags, source.Unoptimised = []string{"-DALL=1"}, []string{"-DOWN=2"}, true
	g.Expect(Compile(source, &target)).To(Succeed())
	g.Expect(Compile(sourceOf(probes), &target)).To(Succeed())
	g.Expect(Compile(sourceOf(caller, callee), &target)).To(Succeed())

	badFlag := sourceOf("")
	badFlag.Flags = []string{"--no-such-flag"}
	for cause, source := range map[string]device.Source{
		"b.cu(2)": sourceOf("", "\nnonsense"), "no-such-flag": badFlag, "NUL": sourceOf("\x00"), "no files": sourceOf(),
	} {
		g.Expect(Compile(source, &target)).To(And(BeAssignableToTypeOf(&device.BuildError{}), MatchError(ContainSubstring(cause))))
	}
}

func TestOnlyAMissingDriverOrAStubIsAbsent(t *testing.T) {
	g, library := NewWithT(t), filepath.Join(t.TempDir(), api.DriverLibrary)
	_, err := New().List(device.Driver{Path: library})
	g.Expect(err).To(MatchError(device.ErrAbsent))

	g.Expect(os.WriteFile(library, []byte("damaged"), 0o600)).To(Succeed())
	_, err = New().List(device.Driver{Path: library})
	g.Expect(err).To(And(HaveOccurred(), Not(MatchError(device.ErrAbsent))))

	_, err = New().List(device.Driver{Path: filepath.Join(filepath.Dir(cudatest.Toolkit(t).NVRTC), "stubs", "libcuda.so")})
	g.Expect(err).To(MatchError(device.ErrAbsent))
}

func TestAToolkitMustSuitTheGPUAndItsDriver(t *testing.T) {
	g, major := NewWithT(t), cudatest.Toolkit(t).Major
	t.Setenv("CUDA_HOME", cudatest.Toolkit(t).Root)
	_, err := compilerFor(needs{generation: 90, driver: major})
	g.Expect(err).NotTo(HaveOccurred())
	_, err = compilerFor(needs{generation: 90, driver: major - 1})
	g.Expect(err).To(MatchError(ContainSubstring("needs a driver")))
	_, err = compilerFor(needs{generation: 30, driver: major})
	g.Expect(err).To(MatchError(ContainSubstring("cannot compile for sm_30")))
}
