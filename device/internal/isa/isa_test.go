package isa

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"
)

func TestTheTargetIsTheDriversAndNotTheHosts(t *testing.T) {
	for _, c := range []struct{ family, name, setting, want string }{
		{"pocl", "cpu-haswell-AMD EPYC", "", avx2},
		{"pocl", "pthread-penryn-AMD EPYC", "", sse4},
		{"pocl", "cpu-skylake-avx512-Intel(R) Xeon(R)", "", avx512},
		{"pocl", "cpu-znver4-AMD EPYC", "", avx512},
		{"intel", "AMD EPYC", "", avx512},
		{"intel", "AMD EPYC", "CL_CONFIG_CPU_TARGET_ARCH=core-avx2", avx2},
		{"intel", "AMD EPYC", "CL_CONFIG_CPU_TARGET_ARCH=corei7", sse4},
		{"rusticl", "llvmpipe (LLVM 15.0.6, 256 bits)", "CL_CONFIG_CPU_TARGET_ARCH=corei7", avx512},
		{"clover", "llvmpipe (LLVM 15.0.6, 128 bits)", "GALLIUM_OVERRIDE_CPU_CAPS=sse4.1", sse4},
		{"lavapipe", "llvmpipe (LLVM 21.1.8, 256 bits)", "GALLIUM_OVERRIDE_CPU_CAPS=avx", avx2},
		{"oclgrind", "Oclgrind Simulator", "", ""},
	} {
		t.Setenv("CL_CONFIG_CPU_TARGET_ARCH", "")
		t.Setenv("GALLIUM_OVERRIDE_CPU_CAPS", "")
		if name, value, isSet := strings.Cut(c.setting, "="); isSet {
			t.Setenv(name, value)
		}
		gomega.NewWithT(t).Expect(targeted(c.family, c.name, avx512)).To(gomega.Equal(c.want), "%+v", c)
	}
}

func TestOnlyAProcessorHasAnInstructionSet(t *testing.T) {
	gomega.NewWithT(t).Expect(Features("intel", "gpu", "Intel(R) Arc(TM)")).To(gomega.BeEmpty())
}
