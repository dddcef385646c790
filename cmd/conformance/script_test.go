package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// oclgrind stands behind the wrapper driver, since it starts quickly even under valgrind.
const oclgrind = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"conformance": main})
}

// TestWithRealTools runs the scripts that need a driver, a C compiler, and tools such as gdb.
func TestWithRealTools(t *testing.T) {
	for _, needed := range []string{"cc", "gdb", "valgrind", "git", "script", "llvm-spirv-19"} {
		if _, err := exec.LookPath(needed); testing.Short() || err != nil && os.Getenv("CI") == "" {
			t.Skip("this needs the drivers and tools of make test")
		}
	}
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		wrapper, err := filepath.Abs("testdata/wrapper.c")
		env.Setenv("WRAPPER", wrapper)
		env.Setenv("WRAPPED", oclgrind)
		env.Setenv("OCL_ICD_VENDORS", filepath.Join(env.WorkDir, "wrapper.so"))
		env.Setenv("FAULTY", "capability/limit/constant-buffer")
		for driver := range strings.SplitSeq(os.Getenv("OCL_ICD_FILENAMES"), ":") {
			if strings.Contains(driver, "pocl") {
				env.Setenv("POCL", driver)
			}
		}
		return err
	}})
}
