package atomic

import (
	"fmt"

	"github.com/conformance/conformance/internal/number"
)

var vulkan = dialect{
	operationsSpec: "SPIR-V Specification, Atomic Instructions", modelSpec: "Vulkan Specification, Memory Model",
	call: func(c call, args arguments) (string, []string) {
		requires, exists := glslTypeFeatures(c)
		switch {
		case !exists || c.space == generic || c.scope == system || c.order == seqCst:
			return "", nil
		case c.style == classic && c.access == modifies && c.scope == pick(c.space == local, workGroup, wholeDevice):
			return glslClassicCall(c, args), requires
		case c.style == explicit:
			return glslCall(c, args), requires
		}
		return "", nil
	},
	fence: func(o order, s scope, where space) string {
		return fmt.Sprintf("memoryBarrier(%s, %s)", glslScopes[s], glslSemantics(o, where))
	},
	lacksPointers: true, declaresModel: true,
}

var glslScopes = map[scope]string{subGroup: "gl_ScopeSubgroup", workGroup: "gl_ScopeWorkgroup", wholeDevice: "gl_ScopeDevice"}

var glslFunctions = map[string]string{
	"load": "atomicLoad", "store": "atomicStore", "exchange": "atomicExchange", "compare_exchange": "atomicCompSwap",
	"add": "atomicAdd", "min": "atomicMin", "max": "atomicMax", "and": "atomicAnd", "or": "atomicOr", "xor": "atomicXor",
}

// glslSemantics gives two arguments: the memory that an order is for, and the order. As in C, it covers plain accesses too.
func glslSemantics(o order, where space) string {
	const releasing, acquiring = " | gl_SemanticsMakeAvailable", " | gl_SemanticsMakeVisible"
	if o == relaxed {
		return "gl_StorageSemanticsNone, gl_SemanticsRelaxed"
	}
	return pick(where == local, "gl_StorageSemanticsShared, ", "gl_StorageSemanticsBuffer, ") + map[order]string{
		acquire: "gl_SemanticsAcquire" + acquiring, release: "gl_SemanticsRelease" + releasing, acqRel: "gl_SemanticsAcquireRelease" + releasing + acquiring,
	}[o]
}

func glslOperands(c call, args arguments) string {
	return args.pointer + pick(c.compares(), ", "+args.expected, "") + pick(c.access == onlyReads, "", ", "+args.operand)
}

func glslCall(c call, args arguments) string {
	function := glslFunctions[c.name]
	if function == "" {
		return ""
	}
	call := fmt.Sprintf("%s(%s, %s, %s", function, glslOperands(c, args), glslScopes[c.scope], glslSemantics(c.order, c.space))
	if !c.compares() {
		return call + ")"
	}
	return fmt.Sprintf("(found = %s, %s), swapped = found == %s, found)", call, glslSemantics(onFailure[c.order], c.space), args.expected)
}

// glslClassicCall also reaches the three instructions that SPIR-V has and GLSL lacks, which atomic.comp declares.
func glslClassicCall(c call, args arguments) string {
	const relaxedOnDevice = "gl_ScopeDevice, gl_SemanticsRelaxed"
	switch function := glslFunctions[c.name]; {
	case function != "":
		return fmt.Sprintf("%s(%s)", function, glslOperands(c, args))
	case c.operation == sub:
		return fmt.Sprintf("atomic_sub(%s, %s, %s)", args.pointer, relaxedOnDevice, args.operand)
	case c.name == "inc" || c.name == "dec":
		return fmt.Sprintf("atomic_%s(%s, %s)", c.name, args.pointer, relaxedOnDevice)
	}
	return ""
}

// glslTypeFeatures gives what a call on floats needs. The tests use infinities and both zeros, which not every device keeps.
func glslTypeFeatures(c call) (requires []string, exists bool) {
	if !c.typ.IsFloat() {
		return nil, c.typ != number.Uint16
	}
	group, exists := map[*operation]string{load: "s", store: "s", exchange: "s", add: "Add", minimum: "MinMax", maximum: "MinMax"}[c.operation]
	feature := fmt.Sprintf("vk-shader%sFloat%dAtomic%s", pick(c.space == local, "Shared", "Buffer"), c.typ.Bits(), group)
	return []string{feature, fmt.Sprint("!finite-only-fp", c.typ.Bits())}, exists
}
