//go:build linux

package cli

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/reports"
)

var piglitStep = flag.Int("piglit-step", 1, "BenchmarkPiglit takes every so-manyth file")

// BenchmarkPiglit runs Debian's piglit files here and under piglit's own tester, with empty
// driver caches and as many jobs as cores. It logs each file on which the two disagree.
func BenchmarkPiglit(b *testing.B) {
	roots, _ := filepath.Glob("/usr/lib/*/piglit")
	if len(roots) == 0 {
		b.Skip("piglit is not installed")
	}
	b.Chdir(roots[0])
	files := piglitFiles(b)
	for _, id := range []string{intel, pocl} {
		b.Run(id, func(b *testing.B) {
			results := filepath.Join(b.TempDir(), "results.json")
			started := time.Now()
			// Some files fail on every driver.
			_ = exec.Command("metered", append([]string{"run", "--device", id, "--json", results}, files...)...).Run()
			ours := time.Since(started)
			run, err := reports.Load(results)
			NewWithT(b).Expect(err).NotTo(HaveOccurred())

			started = time.Now()
			failed := failuresOfPiglit(b, run.Devices[0].Libraries[0], files)
			b.ReportMetric(ours.Seconds(), "ours-s")
			b.ReportMetric(time.Since(started).Seconds()/ours.Seconds(), "x-piglit")
			for _, result := range run.Results {
				if name := filepath.Base(result.Test); failed[name] != result.Code.Failing() {
					b.Logf("%s is %s here: %.200s", name, result.Code, result.Message)
				}
			}
		})
	}
}

func piglitFiles(b *testing.B) (files []string) {
	count := 0
	for _, folder := range []string{"tests/cl", "generated_tests/cl"} {
		NewWithT(b).Expect(filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if ending := filepath.Ext(path); ending == ".cl" || ending == ".program_test" {
				if count++; count%*piglitStep == 0 {
					files = append(files, path)
				}
			}
			return err
		})).To(Succeed())
	}
	return files
}

func failuresOfPiglit(b *testing.B, library string, files []string) map[string]bool {
	cache := b.TempDir()
	icd := filepath.Join(cache, "driver.icd")
	NewWithT(b).Expect(os.WriteFile(icd, []byte(library+"\n"), 0o600)).To(Succeed())
	outputs := make([][]byte, len(files))
	var jobs errgroup.Group
	jobs.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		jobs.Go(func() error {
			tester := exec.Command("bin/cl-program-tester", file)
			tester.Env = append(os.Environ(), "OCL_ICD_FILENAMES=", "OCL_ICD_VENDORS="+icd, "POCL_CACHE_DIR="+cache, "LD_LIBRARY_PATH=lib")
			outputs[i], _ = tester.Output()
			return nil
		})
	}
	_ = jobs.Wait()
	failed := map[string]bool{}
	for i, output := range outputs {
		failed[filepath.Base(files[i])] = !strings.Contains(string(output), `"result": "pass"`) && !strings.Contains(string(output), `"result": "skip"`)
	}
	return failed
}
