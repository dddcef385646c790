package opencl

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// search writes files into a new working folder and finds drivers there, with "system" as the default.
func search(t *testing.T, filenames, vendors string, files map[string]string) []device.Driver {
	t.Chdir(t.TempDir())
	t.Setenv("OCL_ICD_FILENAMES", filenames)
	t.Setenv("OCL_ICD_VENDORS", vendors)
	t.Setenv("LD_LIBRARY_PATH", "lib")
	for name, text := range files {
		NewWithT(t).Expect(os.MkdirAll(filepath.Dir(name), 0o755)).To(Succeed())
		if target, link := strings.CutPrefix(text, "->"); link {
			NewWithT(t).Expect(os.Symlink(target, name)).To(Succeed())
		} else {
			NewWithT(t).Expect(os.WriteFile(name, []byte(text), 0o644)).To(Succeed())
		}
	}
	return finder{vendors: "system"}.Drivers()
}

func found(path string, named bool) device.Driver {
	return device.Driver{Runtime: device.OpenCL, Path: path, Named: named}
}

func TestSearchOrder(t *testing.T) {
	g := NewWithT(t)
	files := map[string]string{"system/b.icd": "b.so", "system/a.icd": "a.so", "system/notes.txt": "x", "own/c.icd": "c.so", "empty/x": ""}
	g.Expect(search(t, ":z.so:", "", files)).To(Equal([]device.Driver{found("z.so", true), found("a.so", false), found("b.so", false)}))
	g.Expect(search(t, "z.so", "own", files)).To(Equal([]device.Driver{found("z.so", true), found("c.so", true)}))
	g.Expect(search(t, "", "system/b.icd", files)).To(Equal([]device.Driver{found("b.so", true)}))
	g.Expect(search(t, "", "empty", files)).To(ConsistOf(HaveField("Problem", ContainSubstring("no .icd file"))))
	g.Expect(search(t, "z.so", "empty", files)).To(HaveLen(1))
	g.Expect(search(t, "", "", nil)).To(BeEmpty())
}

func TestOneLibraryCountsOnce(t *testing.T) {
	drivers := search(t, "lib/a.so:./lib/a.so.1", "", map[string]string{"lib/a.so.1": "", "lib/a.so": "->a.so.1", "system/a.icd": "a.so.1"})
	NewWithT(t).Expect(drivers).To(Equal([]device.Driver{found(absolute("lib/a.so"), true)}))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{"a.so", "a.so\r\n", "\uFEFFa.so\n", "\n\t a.so \n\n", "# mine\na.so", "\xFF\xFEa\x00.\x00s\x00o\x00\r\x00\n\x00"} {
		NewWithT(t).Expect(search(t, "", "", map[string]string{"system/a.icd": text})).To(Equal([]device.Driver{found("a.so", false)}), "%q", text)
	}
}

func TestProblemsNameTheirCause(t *testing.T) {
	files := map[string]string{
		"empty.icd": " \n", "two.icd": "a.so\n\nb.so", "binary.icd": "\x7FELF\x00", "stale.icd": "/no/such.so",
		"huge.icd": strings.Repeat("a", icdSizeLimit+1), "folder.icd/x": "",
	}
	for path, cause := range map[string]string{
		"empty.icd": "names no library", "two.icd": "two.icd:3: a second library", "binary.icd": "binary.icd:1: a NUL",
		"stale.icd": "stale.icd: stat /no/such.so", "huge.icd": "larger than the limit", "folder.icd": "not a regular file", "./gone.so": "no such file",
	} {
		NewWithT(t).Expect(search(t, path, "", files)).To(ConsistOf(And(HaveField("Named", true), HaveField("Problem", ContainSubstring(cause)))))
	}
	NewWithT(t).Expect(search(t, "", "gone", nil)).To(ConsistOf(And(HaveField("Named", true), HaveField("Problem", ContainSubstring("gone")))))
}

func TestFamilies(t *testing.T) {
	for platform, want := range map[string]string{
		"Portable Computing Language": "pocl", "Intel(R) OpenCL Graphics": "intel", "NVIDIA CUDA": "nvidia", "rusticl": "rusticl",
		"Oclgrind": "oclgrind", "AMD Accelerated Parallel Processing": "amd", "OpenCL on Acme/2": "acme", "ARM Platform": "arm", "": "unknown",
	} {
		NewWithT(t).Expect(family(platform)).To(Equal(want))
	}
}

func TestOnlyAMissingOrIdleDriverIsAbsent(t *testing.T) {
	g := NewWithT(t)
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	folder := t.TempDir()
	library := func(name string, flags ...string) string {
		path := filepath.Join(folder, name)
		output, err := exec.Command("gcc", append([]string{"-shared", "-fPIC", "-o", path, "testdata/icd.c"}, flags...)...).CombinedOutput()
		g.Expect(err).NotTo(HaveOccurred(), "%s", output)
		return path
	}
	list := func(path string, named bool) error {
		_, err := New().List(found(path, named))
		return err
	}
	broken := func(cause string) OmegaMatcher {
		return And(MatchError(ContainSubstring(cause)), Not(MatchError(device.ErrAbsent)))
	}
	g.Expect(list("libnone.so", false)).To(MatchError(device.ErrAbsent))
	g.Expect(list("libnone.so", true)).To(broken("no such library"))
	g.Expect(list(library("idle.so", "-DPLATFORMS=-1001"), true)).To(MatchError(device.ErrAbsent))
	g.Expect(list(library("bare.so", "-DDEVICES=-1"), true)).To(MatchError(device.ErrAbsent))
	g.Expect(list(library("failing.so", "-DPLATFORMS=-6"), false)).To(broken("CL_OUT_OF_HOST_MEMORY"))
	g.Expect(list(library("tagged.so", "-DDEVICES=-5", "-DICD2"), false)).To(broken("clGetDeviceIDs returned CL_OUT_OF_RESOURCES"))
	g.Expect(list(library("mute.so"), false)).To(broken("the driver has no clGetDeviceInfo"))
	g.Expect(list("libm.so.6", false)).To(broken("not an OpenCL driver"))

	needed := library("needed.so")
	needy := library("needy.so", "-Wl,--no-as-needed", needed)
	g.Expect(os.Remove(needed)).To(Succeed())
	g.Expect(list(needy, false)).To(broken("needed.so"))
}
