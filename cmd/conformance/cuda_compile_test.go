package main

import (
	"errors"
	"flag"
	"os"
	"testing"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda"
	"github.com/conformance/conformance/internal/builtin"
	"github.com/conformance/conformance/requirements"
	"github.com/conformance/conformance/suites"
)

var cudaLevel = flag.String("cuda-level", string(suites.Premerge), "the level whose CUDA kernels are compiled: premerge or full")

// TestCUDAKernelsCompile needs NVRTC but no GPU. Select with -run CUDAKernels/SUITE/BATCH.
func TestCUDAKernelsCompile(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out compiling kernels")
	}
	target := cuda.Nominal()
	err := cuda.Compile(device.Source{Files: []device.File{{Name: "empty.cu"}}}, &target)
	if errors.Is(err, device.ErrAbsent) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	for _, suite := range builtin.Suites {
		t.Run(suite.Name, func(t *testing.T) {
			t.Parallel()
			batches := runnableBatches(t, suite, &target)
			if len(batches) == 0 {
				t.Skip("the suite has no shared CUDA program")
			}
			for batch, tests := range batches {
				t.Run(batch.Name, func(t *testing.T) {
					t.Parallel()
					if err := cuda.Compile(batch.Source(tests), &target); err != nil {
						t.Error(err)
					}
				})
			}
		})
	}
}

func runnableBatches(t testing.TB, suite suites.Suite, target *device.Info) map[*suites.Batch][]*suites.Test {
	catalogue, features := requirements.Builtin(), requirements.NewFeatures(target.Features()...)
	batches := map[*suites.Batch][]*suites.Test{}
	for _, test := range suite.TestsOn(target, suites.Level(*cudaLevel)) {
		tags, err := catalogue.Tags(test.Requires, test.Unsupported, test.XFail)
		if err != nil {
			t.Fatalf("%s: %v", test.ID, err)
		}
		if test.Batch != nil && test.Batch.Source != nil && !tags.Judge(features).Skip {
			batches[test.Batch] = append(batches[test.Batch], test)
		}
	}
	return batches
}
