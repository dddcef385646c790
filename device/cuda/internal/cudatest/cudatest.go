// Package cudatest gives tests the CUDA toolkit.
package cudatest

import (
	"os"
	"testing"

	"github.com/conformance/conformance/device/cuda/internal/toolkit"
	"github.com/conformance/conformance/device/internal/bind/bindtest"
)

// Toolkit finds the CUDA toolkit. Without one the test is skipped, or fails if CI is true.
func Toolkit(t testing.TB) *toolkit.Toolkit {
	t.Helper()
	found, err := toolkit.Find()
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return found
}

// Check fails the test unless the toolkit's headers agree with bindings.
func Check(t testing.TB, bindings bindtest.Bindings) {
	t.Helper()
	if log, err := bindings.Compile(Toolkit(t).Includes); err != nil {
		t.Errorf("g++: %v\n%s", err, log)
	}
}
