package vulkan

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestDriversAreFoundAsByTheLoader(t *testing.T) {
	g, root := NewWithT(t), t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(root, name)
		g.Expect(os.MkdirAll(filepath.Dir(path), 0o777)).To(Succeed())
		g.Expect(os.WriteFile(path, []byte(text), 0o666)).To(Succeed())
		return path
	}
	installed := write("vulkan/icd.d/a.json", `{"ICD": {"library_path": "../liba.so"}}`)
	other := write("other/b.json", "\uFEFF{\r\n\t\"ICD\": {\"library_path\": \"libb.so\"}}")
	same := write("same.json", `{"ICD": {"library_path": "vulkan/liba.so"}}`)
	found := func(variable string, paths ...string) []device.Driver {
		for _, name := range []string{filesVariable, oldFilesVariable, addedVariable} {
			t.Setenv(name, "")
		}
		t.Setenv("XDG_DATA_DIRS", root)
		t.Setenv(variable, strings.Join(paths, string(os.PathListSeparator)))
		return slices.DeleteFunc(New().Drivers(), func(d device.Driver) bool { return !strings.HasPrefix(d.Path, root) })
	}
	is := func(path string, named bool) OmegaMatcher {
		return And(HaveField("Path", path), HaveField("Named", named), HaveField("Problem", ""), HaveField("Env", ContainElement(filesVariable+"="+path)))
	}
	g.Expect(found(filesVariable)).To(HaveExactElements(is(installed, false)))
	g.Expect(found(filesVariable, filepath.Dir(other), "", other)).To(HaveExactElements(is(other, true)))
	g.Expect(found(oldFilesVariable, other)).To(HaveExactElements(is(other, true)))
	g.Expect(found(addedVariable, other)).To(HaveExactElements(is(other, true), is(installed, false)))
	g.Expect(found(addedVariable, same)).To(HaveExactElements(is(same, true)))

	for problem, path := range map[string]string{
		"no such file": filepath.Join(root, "absent.json"), "holds no .json": filepath.Join(root, "vulkan"),
		"cut.json:2:": write("cut.json", "{\n\"ICD\" 1"), "no ICD.library_path": write("layer.json", `{"layer": {}}`),
		"larger than": write("large.json", strings.Repeat(" ", manifestSizeLimit+1)),
	} {
		g.Expect(found(filesVariable, path)).To(HaveExactElements(And(HaveField("Named", true), HaveField("Problem", ContainSubstring(problem)))))
	}
	g.Expect(New().List(device.Driver{Path: installed})).Error().To(MatchError(device.ErrAbsent))
	write("vulkan/liba.so", "no library")
	g.Expect(New().List(device.Driver{Path: installed})).Error().To(And(MatchError(ContainSubstring("cannot load")), Not(MatchError(device.ErrAbsent))))
}

// The loader reads the real environment, which Go's own does not reach, so this takes whatever devices that has.
func TestLaunchesPassEveryKindOfArgument(t *testing.T) {
	g, drivers := NewWithT(t), New().Drivers()
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	if len(drivers) == 0 {
		missing(t, "there is no Vulkan driver")
	}
	infos, err := New().List(drivers[0])
	if err != nil {
		missing(t, err)
	}
	infos[0].Driver = drivers[0]
	opened, err := New().Open(infos[0])
	g.Expect(err).To(Succeed())
	program, err := opened.Build(device.Source{Files: []device.File{{Text: kernels}}})
	g.Expect(err).To(Succeed())
	words := func(kind device.ArgKind, values ...uint32) device.Arg {
		data, _ := binary.Append(nil, binary.LittleEndian, values)
		return device.Arg{Kind: kind, Data: data}
	}
	launchOf := func(factor uint32) device.Launch {
		return device.Launch{Program: program, Kernel: "add", Range: device.Range{Global: []int{2}, Local: []int{2}, Offset: []int{2}}, Args: []device.Arg{
			words(device.Buffer, 7, 7, 7, 7), words(device.Scalar, 0, 100, 0, 0), words(device.Scalar, factor), words(device.Scalar, 0, 1000), {Kind: device.Local, Size: 40},
		}}
	}
	var running sync.WaitGroup
	for factor := range uint32(4) {
		running.Go(func() {
			launch := launchOf(factor)
			if err := opened.Launch(launch); err != nil || !bytes.Equal(launch.Args[0].Data, words(device.Buffer, 7, 7, 1144+2*factor, 1144+3*factor).Data) {
				t.Errorf("with the factor %d: %v, %v", factor, err, launch.Args[0].Data)
			}
		})
	}
	running.Wait()
	tooLarge := launchOf(1)
	tooLarge.Args[4].Size = int(infos[0].LocalMemory) + 1
	g.Expect(opened.Launch(tooLarge)).To(MatchError(ContainSubstring("maxComputeSharedMemorySize")))
	g.Expect(opened.Close()).To(Succeed())
}
