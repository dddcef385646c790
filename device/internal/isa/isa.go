// Package isa says which x86 instruction set a CPU driver compiles kernels for.
// Such a driver is another compiler, with other defects, for each of them.
package isa

import (
	"os"
	"strings"

	"golang.org/x/sys/cpu"
)

// The features that name an instruction set. A device has at most one.
const (
	sse2   = "isa-sse2"
	sse4   = "isa-sse4"
	avx    = "isa-avx"
	avx2   = "isa-avx2"
	avx512 = "isa-avx512"
)

// byProcessor gives the instruction set of the LLVM processor names that drivers can be told to target.
var byProcessor = map[string]string{
	"athlon64": sse2, "x86-64": sse2, "core2": sse2,
	"penryn": sse4, "nehalem": sse4, "westmere": sse4, "corei7": sse4,
	"sandybridge": avx, "ivybridge": avx, "bdver1": avx, "corei7-avx": avx,
	"haswell": avx2, "core-avx2": avx2,
	"skylake-avx512": avx512, "skx": avx512,
}

// byMesaLimit gives the instruction set that each value of GALLIUM_OVERRIDE_CPU_CAPS leaves.
var byMesaLimit = map[string]string{"sse2": sse2, "sse3": sse2, "ssse3": sse2, "sse4.1": sse4}

// Features holds the feature for the instruction set that a device's driver targets. It is empty
// for a device that is no x86 processor, and for a driver of which that is not known.
func Features(family, deviceType, deviceName string) []string {
	host := ofHost()
	if deviceType != "cpu" || host == "" {
		return nil
	}
	if feature := targeted(family, deviceName, host); feature != "" {
		return []string{feature}
	}
	return nil
}

// targeted takes the host's instruction set unless the driver was told, or says, otherwise.
// No query helps: the native vector widths that these drivers give do not follow their target.
func targeted(family, deviceName, host string) string {
	var chosen string
	switch {
	case family == "pocl":
		chosen = inPoCLName(deviceName)
	case family == "intel":
		chosen = byProcessor[os.Getenv("CL_CONFIG_CPU_TARGET_ARCH")]
	case strings.HasPrefix(deviceName, "llvmpipe"):
		limit := os.Getenv("GALLIUM_OVERRIDE_CPU_CAPS")
		chosen = byMesaLimit[limit]
		// Despite its name, this value takes away only AVX-512.
		if limit == "avx" && host == avx512 {
			chosen = avx2
		}
	default:
		return ""
	}
	if chosen == "" {
		return host
	}
	return chosen
}

// inPoCLName reads the processor that PoCL chose from a name such as cpu-haswell-AMD EPYC.
func inPoCLName(deviceName string) string {
	_, rest, _ := strings.Cut(deviceName, "-")
	longest := ""
	for processor := range byProcessor {
		if strings.HasPrefix(rest, processor+"-") && len(processor) > len(longest) {
			longest = processor
		}
	}
	return byProcessor[longest]
}

func ofHost() string {
	switch x86 := &cpu.X86; {
	case x86.HasAVX512F:
		return avx512
	case x86.HasAVX2:
		return avx2
	case x86.HasAVX:
		return avx
	case x86.HasSSE41:
		return sse4
	case x86.HasSSE2:
		return sse2
	default:
		return ""
	}
}
