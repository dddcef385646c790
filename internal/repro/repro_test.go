package repro_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/cmd/conformance/cli"
	"github.com/conformance/conformance/suites/image"
	"github.com/conformance/conformance/suites/program"
	"github.com/conformance/conformance/suites/subgroup"
)

const (
	commandVariable = "CONFORMANCE_TEST_BINARY"

	pocl   = "opencl-pocl-cpu-0"
	intel  = "opencl-intel-cpu-0"
	sycl   = "sycl-opencl-intel-cpu-0"
	nvidia = "cuda-nvidia-gpu-0"
)

func TestMain(m *testing.M) {
	if os.Getenv(commandVariable) != "" {
		os.Exit(cli.Main("", probeSuite, subgroup.Suite, image.Suite, program.Suite))
	}
	os.Exit(m.Run())
}

// execute gives a command's output and its exit status, which is -1 after a signal.
func execute(folder string, environment []string, words ...string) (string, int) {
	command := exec.Command(words[0], words[1:]...)
	command.Dir, command.Env = folder, append(os.Environ(), environment...)
	output, _ := command.CombinedOutput()
	return string(output), command.ProcessState.ExitCode()
}

func conformance(args ...string) (string, int) {
	return execute("", []string{commandVariable + "=1"}, append([]string{os.Args[0]}, args...)...)
}

var listing = sync.OnceValue(func() string {
	output, _ := conformance("devices")
	return output
})

// need skips a test that lacks a device or a feature, except under CI, which has all but a GPU.
func need(t *testing.T, words ...string) {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	for _, word := range words {
		if strings.Contains(listing(), word) {
			continue
		}
		if os.Getenv("CI") != "" && word != nvidia {
			t.Fatalf("there is no %s in\n%s", word, listing())
		}
		t.Skip("there is no " + word)
	}
}

// reproducer is a folder that repro wrote and confirmed.
type reproducer struct {
	*WithT
	folder, sourcePath, source, report string
}

func reproduce(t *testing.T, test, device string, flags ...string) *reproducer {
	t.Helper()
	need(t, device)
	r := &reproducer{WithT: NewWithT(t), folder: filepath.Join(t.TempDir(), "a folder")}
	output, status := conformance(append([]string{"repro", test, "--device", device, "--output", r.folder}, flags...)...)
	report, _ := os.ReadFile(filepath.Join(r.folder, "report.md"))
	r.Expect(status).To(BeZero(), "%s\n%s", output, report)
	if strings.Contains(output, "cannot build it") && os.Getenv("CI") == "" {
		t.Skip(output)
	}
	r.Expect(output).To(ContainSubstring("\nConfirmed: "))
	sources, _ := filepath.Glob(filepath.Join(r.folder, "repro.*"))
	r.Expect(sources).To(HaveLen(1))
	source, err := os.ReadFile(sources[0])
	r.Expect(err).NotTo(HaveOccurred())
	r.sourcePath, r.source, r.report = sources[0], string(source), string(report)
	return r
}

func (r *reproducer) build() {
	output, status := execute(r.folder, nil, "./build.sh")
	r.Expect(status).To(BeZero(), output)
}

var runLine = regexp.MustCompile(`(?m)^(.*\./repro) \d+$`)

// expectStatus runs the program with the driver that a report loads.
func (r *reproducer) expectStatus(report, argument string, want int) {
	output, status := execute(r.folder, nil, "sh", "-c", "exec "+runLine.FindStringSubmatch(report)[1]+" "+argument)
	r.Expect(status).To(Equal(want), output)
}

func (r *reproducer) expectMendingToWork() {
	r.Expect(os.WriteFile(r.sourcePath, []byte(strings.Replace(r.source, "FAULTY 1", "FAULTY 0", 1)), 0o600)).To(Succeed())
	r.build()
	r.expectStatus(r.report, "0", 0)
}

func TestRealDefectsShowOnlyOnTheirOwnDriver(t *testing.T) {
	need(t, "driver-pocl-7.1")
	partial := reproduce(t, "subgroup/ids/uint32/sg8/partial", pocl)
	all := reproduce(t, "subgroup/work_group_all/int32/sgany", intel)
	for faulty, correct := range map[*reproducer]*reproducer{partial: all, all: partial} {
		faulty.build()
		faulty.expectStatus(faulty.report, "", 1)
		faulty.expectStatus(correct.report, "0", 0)
		faulty.expectStatus(correct.report, "", 2)
		faulty.expectStatus(faulty.report, "'no such name'", 2)
		faulty.expectStatus(faulty.report, "99", 2)
	}
}

func TestARealCompilerCrashKillsTheProgram(t *testing.T) {
	need(t, "driver-intel-2026.22")
	r := reproduce(t, "subgroup/work_group_broadcast/half/sgany", intel)
	r.build()
	r.expectStatus(r.report, "0", -1)
	// The same call on floats builds.
	r.Expect(os.WriteFile(r.sourcePath, []byte(strings.ReplaceAll(r.source, "half", "float")), 0o600)).To(Succeed())
	r.build()
	r.expectStatus(r.report, "0", 0)
}

func TestACrashKillsTheProgram(t *testing.T) {
	r := reproduce(t, "probe/crash", pocl)
	r.Expect(r.report).To(And(ContainSubstring("`5/5`"), ContainSubstring("death by SIGSEGV")))
	r.Expect(r.source).To(ContainSubstring("{0, 0, 0, 0, 14}"))
	r.build()
	r.expectStatus(r.report, "0", -1)
	r.expectMendingToWork()
}

func TestAnAlarmEndsAHang(t *testing.T) {
	r := reproduce(t, "probe/hang", intel, "--timeout", "10", "--build-timeout", "5m", "--max-time", "1ns")
	r.Expect(r.report).To(ContainSubstring("DEFECT SHOWN: the program did not end"))
	r.expectMendingToWork()
}

func TestAMismatchShrinksToOneValue(t *testing.T) {
	for _, device := range []string{intel, sycl, nvidia} {
		t.Run(device, func(t *testing.T) {
			r := reproduce(t, "probe/mismatch", device)
			r.Expect(r.report).To(And(ContainSubstring("`from10`"), ContainSubstring("`5/5`"), ContainSubstring("expected 14, actual -7")))
			r.Expect(r.report).To(ContainSubstring("``" + " The `probe` manual " + "``"))
			r.Expect(r.source).To(ContainSubstring("{0, 0, 0, 0, 14}"))
			r.expectMendingToWork()
		})
	}
}

func TestMendingTheKernelMendsTheProgram(t *testing.T) {
	for _, device := range []string{intel, nvidia} {
		for _, name := range strings.Fields("linked float guard build child-crash child-mismatch output") {
			if device != nvidia || name != "child-crash" {
				t.Run(device+"/"+name, func(t *testing.T) { reproduce(t, "probe/"+name, device, "--max-time", "1ns").expectMendingToWork() })
			}
		}
	}
}

func TestGraphsShareTheirBuffers(t *testing.T) {
	for _, explicit := range []string{"false", "true"} {
		t.Run(explicit, func(t *testing.T) {
			reproduce(t, "probe/graph", nvidia, "--case", explicit, "--max-time", "1ns").expectMendingToWork()
		})
	}
}

func TestEveryRuleIsRepeated(t *testing.T) {
	for device, names := range map[string]string{intel: "answer each signal api refusal text relation allocate", nvidia: "answer api refusal allocate"} {
		for name := range strings.FieldsSeq(names) {
			t.Run(device+"/"+name, func(t *testing.T) { reproduce(t, "probe/"+name, device, "--max-time", "1ns") })
		}
	}
}

func TestALargerDeviceGivesNoVerdictOnARefusal(t *testing.T) {
	small, large := reproduce(t, "probe/refusal", pocl), reproduce(t, "probe/answer", intel)
	small.build()
	small.expectStatus(large.report, "0", 3)
}

func TestNoFolderWithoutASoundProgram(t *testing.T) {
	need(t, pocl)
	g, parent := NewWithT(t), t.TempDir()
	folder := filepath.Join(parent, "new")
	g.Expect(os.WriteFile(filepath.Join(parent, "notes"), nil, 0o600)).To(Succeed())
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"probe/pass"}, 1, "passes on " + pocl},
		{[]string{"probe/gomega"}, 1, "no reproducer can be written"},
		{[]string{"probe/mismatch", "--case", "from-100"}, 1, `no sub-case "from-100" that fails`},
		{[]string{"probe/mismatc"}, 2, `did you mean "probe/mismatch"?`},
		{[]string{"prob/mismatch"}, 2, "there is no suite"},
		{[]string{"probe/mismatch", "--output", parent}, 2, "is not empty"},
	} {
		output, status := conformance(append([]string{"repro", "--device", pocl, "--output", folder}, c.args...)...)
		g.Expect(output).To(ContainSubstring(c.says))
		g.Expect(status).To(Equal(c.status), output)
		g.Expect(folder).NotTo(BeAnExistingFile())
	}
}
