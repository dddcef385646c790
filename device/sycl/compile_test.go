package sycl

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

// fakeCompiler logs its builds, and claims to have read one header from outside its prefix.
const fakeCompiler = `#!/bin/sh
case "$*" in
*-print-resource-dir*) echo "${0%/bin/*}/lib/clang/21"; exit;;
*-###*) echo "clang -cc1 $IMPLICIT_FLAGS"; exit;;
*-DBROKEN*) echo "error: broken"; exit 1;;
esac
echo "$*" >>"$FAKE/calls"
printf '0.o: 0/a.cpp \\\n  %s/system\\ header.h\n' "$FAKE" >0.d
echo code >program.so
`

type fake struct {
	*WithT
	root string
}

func newFake(t *testing.T) fake {
	f := fake{NewWithT(t), t.TempDir()}
	t.Setenv("FAKE", f.root)
	t.Setenv("CONFORMANCE_CACHE", filepath.Join(f.root, "cache"))
	for _, name := range []string{"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", selectorVariable} {
		t.Setenv(name, "")
	}
	f.write("my prefix/bin/icpx", fakeCompiler)
	for _, name := range []string{"calls", "system header.h", "my prefix/include/sycl/sycl.hpp", "my prefix/lib/clang/21/include/stddef.h"} {
		f.write(name, "")
	}
	return f
}

func (f fake) path(name string) string { return filepath.Join(f.root, name) }

func (f fake) write(name, text string) {
	f.Expect(errors.Join(os.MkdirAll(filepath.Dir(f.path(name)), 0o700), os.WriteFile(f.path(name), []byte(text), 0o700))).To(Succeed())
}

// calls builds as a new process would, and counts how often that ran the compiler.
func (f fake) calls(compiler string, source device.Source, target ...string) (int, error) {
	f.write("calls", "")
	tools, err := findToolchain(f.path(compiler))
	f.Expect(err).NotTo(HaveOccurred())
	c, err := newCompiler(tools)
	f.Expect(err).NotTo(HaveOccurred())
	if _, err := c.sharedObject(source, target); err != nil {
		return 0, err
	}
	log, err := os.ReadFile(f.path("calls"))
	return strings.Count(string(log), "\n"), err
}

func sourceOf(name, text string, flags ...string) device.Source {
	return device.Source{Files: []device.File{{Name: name, Text: text, Flags: flags}}}
}

func TestOnlyAChangeCompilesAgain(t *testing.T) {
	f, source := newFake(t), sourceOf("a.cpp", "text")
	once := func(why string, source device.Source, target ...string) {
		f.Expect(f.calls("my prefix/bin/icpx", source, target...)).To(Equal(1), why)
		f.Expect(f.calls("my prefix/bin/icpx", source, target...)).To(Equal(0), why)
	}
	once("first", source)
	once("text", sourceOf("a.cpp", "other"))
	once("name", sourceOf("b.cpp", "text"))
	once("a file's flags", sourceOf("a.cpp", "text", "-DNDEBUG"))
	once("flags", device.Source{Files: source.Files, Flags: []string{"-g"}})
	once("optimisation", device.Source{Files: source.Files, Unoptimised: true})
	once("target", source, "-fsycl-targets=native_cpu")
	for _, name := range []string{
		"system header.h", "my prefix/include/sycl/ext/new.hpp", "my prefix/lib/libsycl.so",
		"my prefix/bin/compiler/clang", "my prefix/lib/clang/21/include/stddef.h",
	} {
		f.write(name, "changed")
		once(name, source)
	}
	t.Setenv("CPATH", f.root)
	once("CPATH", source)
	t.Setenv("IMPLICIT_FLAGS", "-ffast-math")
	once("flags from any variable", source)
}

func TestAWrapperMaySwitchItsCompiler(t *testing.T) {
	f, source := newFake(t), sourceOf("a.cpp", "text")
	f.write("tools/wrapper", "#!/bin/sh\nexec \"$FAKE/$CHOSEN/bin/icpx\" \"$@\"\n")
	f.write("other/bin/icpx", fakeCompiler)
	f.write("other/include/sycl/sycl.hpp", "")
	t.Setenv("CHOSEN", "my prefix")
	f.Expect(f.calls("tools/wrapper", source)).To(Equal(1))
	f.Expect(f.calls("tools/wrapper", source)).To(Equal(0))
	f.write("my prefix/bin/icpx", fakeCompiler+"# rebuilt\n")
	f.Expect(f.calls("tools/wrapper", source)).To(Equal(1))
	t.Setenv("CHOSEN", "other")
	f.Expect(f.calls("tools/wrapper", source)).To(Equal(1))
}

func TestBadSources(t *testing.T) {
	f := newFake(t)
	f.Expect(f.calls("my prefix/bin/icpx", sourceOf("a.cpp", "", "-DBROKEN"))).Error().To(HaveField("Log", ContainSubstring("error: broken")))
	f.Expect(f.calls("my prefix/bin/icpx", sourceOf("../a.cpp", ""))).Error().To(MatchError(ContainSubstring("not a relative file name")))
	f.Expect(f.calls("my prefix/bin/icpx", device.Source{})).Error().To(MatchError(ContainSubstring("no file")))
}

func TestFindingTheCompiler(t *testing.T) {
	f := newFake(t)
	f.write("plain/bin/clang++", "#!/bin/sh\necho \"$FAKE/plain/lib/clang/19\"\n")
	t.Setenv("PATH", f.path("plain/bin"))
	f.Expect(New("").List(New("").Drivers()[0])).Error().To(MatchError(device.ErrAbsent))
	f.Expect(New("clang++").Drivers()).To(ConsistOf(And(HaveField("Named", true), HaveField("Problem", ContainSubstring("not a DPC++ compiler")))))
	f.Expect(New(f.path("missing")).Drivers()).To(ConsistOf(HaveField("Problem", ContainSubstring("no such file"))))

	f.write("my prefix/etc/OpenCL/vendors/cpu.icd", "")
	t.Setenv("PATH", f.path("my prefix/bin"))
	driver := New("").Drivers()[0]
	f.Expect(driver).To(Equal(device.Driver{
		Runtime: device.SYCL, Path: f.path("my prefix/bin/icpx"),
		Env: []string{"OCL_ICD_VENDORS=" + f.path("my prefix/etc/OpenCL/vendors"), "OCL_ICD_FILENAMES="},
	}))
	f.Expect(New("").List(driver)).Error().To(And(MatchError(ContainSubstring("does not load")), Not(MatchError(device.ErrAbsent))))

	t.Setenv("OCL_ICD_FILENAMES", "mine.so:direct.so")
	t.Setenv(directOnlyVariable, "direct.so")
	f.Expect(New("").Drivers()).To(HaveExactElements(
		And(HaveField("Beneath", "mine.so"), HaveField("Named", true), HaveField("Env", ContainElement("OCL_ICD_VENDORS=mine.so"))), Equal(driver)))
}

func TestEveryTermOfTheSelectorNeedsADevice(t *testing.T) {
	listed := []device.Info{{Backend: "opencl", Type: "cpu"}}
	for selector, isMet := range map[string]bool{
		"": true, "opencl:cpu": true, "*:*;!cuda:*": true, "opencl:0": true,
		"level_zero:gpu": false, "opencl:cpu;cuda:*": false, "opencl:cpu,gpu": false, "opencl:0,1": false,
	} {
		t.Setenv(selectorVariable, selector)
		NewWithT(t).Expect(New("").Missing(listed) == nil).To(Equal(isMet), selector)
	}
}
