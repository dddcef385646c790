package sycl

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestAGPUIsNeverBuiltForAGuessedArchitecture(t *testing.T) {
	g := NewWithT(t)
	for _, c := range []struct{ backend, known, version, override, want string }{
		{"opencl", "x86_64", "3.0", "sm_90", "x86_64"},
		{"level_zero", "", "1.3", "", ""},
		{"cuda", "nvidia_gpu_sm_90", "9.0", "", "nvidia_gpu_sm_90"},
		{"cuda", "", "12.0", "", "nvidia_gpu_sm_120"},
		{"cuda", "", "12.0", "gfx942,sm_90a", "nvidia_gpu_sm_90a"},
		{"hip", "", "gfx950:sramecc+:xnack-", "sm_90", "amd_gpu_gfx950"},
		{"hip", "amd_gpu_gfx90a", "gfx90a", "gfx942", "amd_gpu_gfx942"},
	} {
		t.Setenv(architectureVariable, c.override)
		g.Expect(architecture(c.backend, c.known, c.version)).To(Equal(c.want), "%+v", c)
	}
	for _, override := range []string{"", "hopper"} {
		t.Setenv(architectureVariable, override)
		_, err := architecture("cuda", "", "unknown")
		g.Expect(err).To(MatchError(ContainSubstring(architectureVariable)))
	}
}
