package spirv

import (
	"encoding/binary"
	"slices"
)

// FloatControl is an execution mode of SPV_KHR_float_controls, for floats of one width.
type FloatControl struct{ Mode, Capability, Width uint32 }

const (
	opExtension  = 10
	opEntryPoint = 15
)

// WithFloatControls adds execution modes to a module that Read accepts. GLSL has no way to set one mode for several widths.
func WithFloatControls(words []uint32, controls []FloatControl) []uint32 {
	if len(controls) == 0 {
		return words
	}
	patched := slices.Clone(words[:headerWords])
	add := func(op uint32, operands ...uint32) {
		patched = append(append(patched, uint32(len(operands)+1)<<16|op), operands...)
	}
	isInCapabilities := true
	for rest := words[headerWords:]; len(rest) > 0; rest = rest[rest[0]>>16:] {
		op := rest[0] & 0xFFFF
		if isInCapabilities && op != opCapability {
			isInCapabilities = false
			for _, control := range slices.CompactFunc(slices.Clone(controls), func(a, b FloatControl) bool { return a.Capability == b.Capability }) {
				add(opCapability, control.Capability)
			}
			add(opExtension, literal("SPV_KHR_float_controls")...)
		}
		patched = append(patched, rest[:rest[0]>>16]...)
		for i := 0; op == opEntryPoint && i < len(controls); i++ {
			add(opExecutionMode, rest[2], controls[i].Mode, controls[i].Width)
		}
	}
	return patched
}

// literal packs a string with its NUL into words.
func literal(text string) (words []uint32) {
	for word := range slices.Chunk(append([]byte(text), make([]byte, 4-len(text)%4)...), 4) {
		words = append(words, binary.LittleEndian.Uint32(word))
	}
	return words
}
