package cl

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

const includes = "#define CL_TARGET_OPENCL_VERSION 300\n#include <stddef.h>\n#include <CL/cl_icd.h>\n"

var (
	slotPattern     = regexp.MustCompile(`Slot\((\d+), "(\w+)"\)`)
	constantPattern = regexp.MustCompile(`(?m)= (.+?) +// (CL_\w+)$`)
)

func compile(text string) error {
	command := exec.Command("gcc", "-fsyntax-only", "-x", "c", "-")
	command.Stdin = strings.NewReader(includes + text)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

func TestBindingsAgreeWithTheHeaders(t *testing.T) {
	g := NewWithT(t)
	if err := compile(""); err != nil && os.Getenv("CI") != "true" {
		t.Skip("gcc and the OpenCL headers are needed: ", err)
	}
	var checks strings.Builder
	equal := func(name string, value any) {
		fmt.Fprintf(&checks, "_Static_assert((%s) == (%v), %[1]q);\n", name, value)
	}
	for name, param := range Params {
		equal(name, param.Code)
	}
	for status, name := range errorNames {
		equal(name, status)
	}
	paths, err := filepath.Glob("*.go")
	g.Expect(err).NotTo(HaveOccurred())
	for _, path := range paths {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		for _, match := range slotPattern.FindAllStringSubmatch(string(text), -1) {
			equal("offsetof(cl_icd_dispatch, "+match[2]+") / sizeof(void *)", match[1])
		}
		for _, match := range constantPattern.FindAllStringSubmatch(string(text), -1) {
			equal(match[2], match[1])
		}
	}
	g.Expect(checks.String()).To(And(ContainSubstring("clFinish"), ContainSubstring("CL_MEM_READ_WRITE")))
	g.Expect(compile(checks.String())).To(Succeed())
}

func TestDecode(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Text.Decode([]byte("a b\x00junk"))).To(Equal(device.Answer{Text: "a b"}))
	g.Expect(Uint.Decode([]byte{255, 255, 255, 255, 0, 0, 0, 0})).To(Equal(device.Answer{Values: []int64{1<<32 - 1, 0}}))
	g.Expect(Ulong.Decode(make([]byte, 4))).Error().To(And(MatchError(device.ErrMisshapenAnswer), MatchError(HaveSuffix("it has 4 bytes, but its type has 8"))))
	entry := make([]byte, 68)
	copy(entry[4:], "name")
	g.Expect(NameVersions.Decode(append(entry, entry...))).To(Equal(device.Answer{Values: []int64{0, 0}, Text: "name name"}))
}
