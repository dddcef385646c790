package toolkit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func install(t *testing.T, files ...string) {
	root := filepath.Join(t.TempDir(), "cuda [1]")
	for _, file := range files {
		path := filepath.Join(root, file)
		NewWithT(t).Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
		NewWithT(t).Expect(os.WriteFile(path, nil, 0o600)).To(Succeed())
	}
	t.Setenv("CUDA_HOME", root)
}

func TestLayouts(t *testing.T) {
	for name, files := range map[string][]string{
		"conda":     {"targets/x86_64-linux/lib/libnvrtc.so.13", "lib/libcupti.so.13", "targets/x86_64-linux/include/cuda_fp16.h", "targets/x86_64-linux/include/cccl/cub/cub.cuh"},
		"installer": {"lib64/libnvrtc.so.12", "extras/CUPTI/lib64/libcupti.so.12", "include/cuda_fp16.h", "include/cub/cub.cuh"},
		"Debian":    {"lib/x86_64-linux-gnu/libnvrtc.so.12", "lib/x86_64-linux-gnu/libcupti.so.12", "include/cuda_fp16.h", "include/cub/cub.cuh"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			install(t, files...)
			found, err := Find()
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(found.NVRTC).To(HaveSuffix(files[0]))
			g.Expect(found.Library("cupti")).To(HaveSuffix(files[1]))
			g.Expect(found.HasHeader("cub/cub.cuh")).To(BeTrue())
		})
	}
}

func TestANamedToolkitIsNeverReplacedByAnother(t *testing.T) {
	for cause, file := range map[string]string{"neither libnvrtc": "lib/libnvrtc.so.11.2", "headers": "lib/libnvrtc.so.13"} {
		install(t, file)
		_, err := Find()
		NewWithT(t).Expect(err).To(MatchError(And(HavePrefix("CUDA_HOME: "), ContainSubstring(cause))))
	}
}

func TestAToolkitThatDoesNotSuitIsPassedOver(t *testing.T) {
	g := NewWithT(t)
	install(t, "lib/libnvrtc.so.13", "include/cuda_fp16.h")
	newest := os.Getenv("CUDA_HOME")
	install(t, "lib/libnvrtc.so.12", "include/cuda_fp16.h")
	older := os.Getenv("CUDA_HOME")
	only := func(major int) func(*Toolkit) error {
		return func(found *Toolkit) error {
			if found.Major != major {
				return errors.New("it is another release")
			}
			return nil
		}
	}
	g.Expect(firstOf([]string{newest, older}, only(12))).To(HaveField("Root", older))
	_, err := firstOf([]string{newest}, only(12))
	g.Expect(err).To(MatchError(And(ContainSubstring(newest), ContainSubstring("another release"))))
	_, err = FindSuitable(only(13))
	g.Expect(err).To(MatchError(And(HavePrefix("CUDA_HOME: "), ContainSubstring("another release"))))
}

func TestTheVersionOfCUBIsRead(t *testing.T) {
	install(t, "lib/libnvrtc.so.12", "include/cuda_fp16.h", "include/cub/version.cuh")
	g, header := NewWithT(t), filepath.Join(os.Getenv("CUDA_HOME"), "include/cub/version.cuh")
	g.Expect(os.WriteFile(header, []byte("#define CUB_VERSION 200302 // one value\n"), 0o600)).To(Succeed())
	found, err := Find()
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(found.CUBVersion()).To(Equal(200302))
}
