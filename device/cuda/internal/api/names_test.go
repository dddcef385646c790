package api

import (
	"maps"
	"testing"

	"github.com/conformance/conformance/device/cuda/internal/cudatest"
	"github.com/conformance/conformance/device/internal/bind/bindtest"
	"github.com/conformance/conformance/device/script"
)

func TestNamesAgreeWithTheHeaders(t *testing.T) {
	expressions := maps.Clone(Constants)
	for function, symbol := range Symbols {
		expressions["(&"+function+" == &"+symbol+")"] = 1
	}
	for _, layout := range []script.Layout{ArrayDescription, Copy3D, ResourceDescription, TextureDescription} {
		expressions["sizeof("+layout.Type+")"] = int64(layout.Size)
		for _, member := range layout.Members {
			expressions["__builtin_offsetof("+layout.Type+", "+member.Name+")"] = int64(member.Offset)
			expressions["sizeof((("+layout.Type+" *)0)->"+member.Name+")"] = int64(member.Size)
		}
	}
	cudatest.Check(t, bindtest.Bindings{Headers: []string{"cuda.h", "nvrtc.h"}, Constants: expressions})
}
