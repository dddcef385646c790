package filetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/lit"
	"github.com/conformance/conformance/reports"
)

func writeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// run returns the results by "test device".
func run(t *testing.T, path string, options Options, devices ...device.Info) map[string]reports.Result {
	t.Helper()
	options.Folder = t.TempDir()
	tests, err := Discover([]string{path}, options)
	if err != nil {
		t.Fatal(err)
	}
	results := map[string]reports.Result{}
	runner := lit.Runner{Jobs: 2, Report: func(r reports.Result) error {
		results[r.Test+" "+r.Device] = r
		return nil
	}}
	if err := runner.Run(t.Context(), lit.NewPlan(tests.Items(devices, devices), nil)); err != nil {
		t.Fatal(err)
	}
	gomega.NewWithT(t).Eventually(os.ReadDir, "30s").WithArguments(options.Folder).Should(gomega.BeEmpty(), "scratch folders are left")
	return results
}

// fakeCompiler logs its arguments, and refuses to compile with -DNO_PTX for NVIDIA.
const fakeCompiler = `#!/bin/sh
echo "$*" >> "$LOG"
case "$*" in *nvptx*-DNO_PTX*) exit 1;; esac
`

func TestDevicesGetVerdictsOfTheirOwn(t *testing.T) {
	devices := []device.Info{
		{ID: "cpu", Runtime: device.SYCL, Backend: "opencl", Type: "cpu", Family: "intel", Release: "2025.20"},
		{ID: "ptx", Runtime: device.SYCL, Backend: "cuda", Type: "gpu", Index: 1, Capabilities: []string{"arch-nvidia_gpu_sm_90"}},
		{ID: "arc", Runtime: device.SYCL, Backend: "level_zero", Type: "gpu", Index: 2, Family: "intel", Release: "1.3.26000", Capabilities: []string{"arch-intel_gpu_acm_g10"}},
	}
	const selector = "%{run} printenv ONEAPI_DEVICE_SELECTOR"
	for name, c := range map[string]struct{ text, verdicts, builds string }{
		"one build serves all": {
			"RUN: %{build} -o %t\nRUN: " + selector + " | grep -x %if cpu %{opencl:0%} %else %{cuda:0%}", "PASS PASS FAIL:mismatch",
			"-fsycl -fsycl-targets=spir64,nvptx64-nvidia-cuda -Xsycl-target-backend=nvptx64-nvidia-cuda --offload-arch=sm_90 ",
		},
		"a failed build is split by target": {"RUN: %clangxx %{sycl_triple} -DNO_PTX\nRUN: %{run} true", "PASS FAIL:build PASS", "spir64,nvptx64-nvidia-cuda -DNO_PTX\nspir64 -DNO_PTX\n"},
		"builds that differ are apart":      {"RUN: %clangxx %if target-spir %{A%} %else %{B%}\nRUN: %{run} true", "PASS PASS PASS", "A\nB\n"},
		"a later build is each device's":    {"RUN: %{run} true > %t\nRUN: cat %t\nRUN: %clangxx A\nRUN: %{run} true > %t\nRUN: cat %t", "PASS PASS PASS", "A\nA\nA\n$"},
		"each device's output is checked":   {"RUN: " + selector + " > %t\nRUN: true\nRUN: grep level %t", "FAIL:mismatch FAIL:mismatch PASS", "$"},
		"each turn starts alike":            {"RUN: mkdir a\nRUN: cd a && %{run} true\nRUN: test -d ../a", "PASS PASS PASS", "$"},
		"a crash is one device's":           {"RUN: %{run} sh -c '%if cuda %{kill -SEGV $$%} %else %{true%}'", "PASS FAIL:crash PASS", "$"},
		"a crash may be meant":              {"RUN: %{run} sh -c 'kill -ABRT $$'; %if cuda %{false%}", "FAIL:crash FAIL:mismatch FAIL:crash", "$"},
		"XFAIL is judged for each":          {"XFAIL: !cpu\nRUN: %{run} %if cuda %{true%} %else %{false%}", "FAIL:mismatch XPASS XFAIL:mismatch", "$"},
		"peers and families are features":   {"REQUIRES: any-device-is-cuda, gpu-intel-dg2 || target-nvidia\nRUN: true", "UNSUPPORTED PASS PASS", "$"},
		"old Intel drivers are skipped":     {"REQUIRES-INTEL-DRIVER: lin: 26370, win: 101.4502\nRUN: true", "PASS PASS UNSUPPORTED", "$"},
		"a build alone needs no device":     {"RUN: %clangxx %{sycl_triple}", "PASS", "spir64\n$"},
		"a test may define its own run":     {"DEFINE: %{run} = true\nRUN: %{run}", "PASS", "$"},
	} {
		t.Run(name, func(t *testing.T) {
			root := writeTree(t, map[string]string{
				"dpcpp/bin/clang++": fakeCompiler, "dpcpp/include/sycl/sycl.hpp": "", "log": "",
				"lit.yaml": "name: s\nenvironment: {LOG: '%{root}/log'}", "a.test": c.text,
			})
			results := run(t, root, Options{SYCLCompiler: filepath.Join(root, "dpcpp/bin/clang++")}, devices...)
			var got []string
			for _, id := range []string{"host", "cpu", "ptx", "arc"} {
				if r, found := results["s/a.test "+id]; found {
					got = append(got, strings.TrimSuffix(string(r.Code)+":"+string(r.Kind), ":"))
				}
			}
			if !slices.Equal(got, strings.Fields(c.verdicts)) {
				t.Errorf("got %v, want %s: %+v", got, c.verdicts, results)
			}
			if log, _ := os.ReadFile(filepath.Join(root, "log")); !strings.HasPrefix(string(log)+"$", c.builds) {
				t.Errorf("the builds were %q", log)
			}
		})
	}
}

func TestBadConfigs(t *testing.T) {
	for _, c := range [][2]string{
		{"name: a\nsufixes: [.c]", `lit.yaml:2: "sufixes" is not one of the keys (name, suffixes,`},
		{"substitutions:\n  %cc: gcc", "quote a value that starts with *, {, %"},
		{"substitutions: {'a.*b': c}", "regular expressions are not read"},
		{"features: [[a]]", "lit.yaml:1: expected text"},
		{"\nrequires: [linux, !cpu]", "lit.yaml:2: a value that starts with ! must be in quotes"},
		{"unsupported: ! cpu", "lit.yaml:1: a value that starts with !"},
		{"\ufeffrequires: ! cpu", "lit.yaml:1: a value that starts with !"},
		{"requires:\n  !cpu", "lit.yaml:2: a value that starts with !"},
		{`xfail: ["gpu", ! cpu]`, "lit.yaml:1: a value that starts with !"},
		{"substitutions:\n  '%absent': ! grep", "lit.yaml:2: a value that starts with !"},
		{"requires: level-zero", `did you mean "level_zero"?`},
		{"name: a\n---\nname: b", "more than one YAML document"},
		{"suffixes: .none", "holds no test"},
		{strings.Repeat("#", maxConfigBytes+1), "limit of 256 KiB"},
	} {
		_, err := Discover([]string{writeTree(t, map[string]string{"lit.yaml": c[0], "a.test": "RUN: true"})}, Options{})
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q: got %v, want %s", c[0], err, c[1])
		}
	}
}
