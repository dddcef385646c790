package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const rocmVariable = "HIP_DEVICE_LIB_PATH"

// needTools skips a test unless some variables of ci/with are set. Under CI nothing may be missing.
func needTools(t *testing.T, variables ...string) {
	for _, name := range variables {
		if testing.Short() || os.Getenv(name) == "" && os.Getenv("CI") == "" {
			t.Skip("this needs the compilers of make test")
		}
	}
}

// TestBundleOnARealDevice builds with DPC++, and runs on its CPU device with only its libraries in sight.
func TestBundleOnARealDevice(t *testing.T) {
	needTools(t, "CONFORMANCE_SYCL_COMPILER")
	testscript.Run(t, testscript.Params{Files: []string{"testdata/bundle.txtar"}, Setup: func(env *testscript.Env) error {
		compiler := os.Getenv("CONFORMANCE_SYCL_COMPILER")
		env.Setenv("DPCPP", compiler)
		env.Setenv("LIBRARIES", filepath.Join(compiler, "..", "..", "lib"))
		// The builds share the usual cache.
		userCache, err := os.UserCacheDir()
		env.Setenv("XDG_CACHE_HOME", userCache)
		for _, name := range []string{"CONFORMANCE_CACHE", rocmVariable} {
			env.Setenv(name, os.Getenv(name))
		}
		return err
	}})
}
