package program

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The numbers of the instructions and operands that the suite's modules use, from the SPIR-V specification.
var (
	opcodes = map[string]uint32{
		"OpExtension": 10, "OpExtInstImport": 11, "OpExtInst": 12, "OpMemoryModel": 14, "OpEntryPoint": 15, "OpCapability": 17,
		"OpTypeVoid": 19, "OpTypeBool": 20, "OpTypeInt": 21, "OpTypeFloat": 22, "OpTypeVector": 23, "OpTypePointer": 32, "OpTypeFunction": 33,
		"OpConstant": 43, "OpSpecConstantTrue": 48, "OpSpecConstantFalse": 49, "OpSpecConstant": 50, "OpSpecConstantComposite": 51, "OpSpecConstantOp": 52,
		"OpFunction": 54, "OpFunctionParameter": 55, "OpFunctionEnd": 56, "OpFunctionCall": 57,
		"OpVariable": 59, "OpLoad": 61, "OpStore": 62, "OpInBoundsPtrAccessChain": 70, "OpDecorate": 71, "OpCompositeExtract": 81,
		"OpUConvert": 113, "OpBitcast": 124, "OpIAdd": 128, "OpISub": 130, "OpIMul": 132, "OpSelect": 169, "OpULessThan": 176, "OpShiftRightLogical": 194,
		"OpPhi": 245, "OpLabel": 248, "OpBranch": 249, "OpBranchConditional": 250, "OpReturn": 253, "OpReturnValue": 254, "OpSubgroupShuffleINTEL": 5571,
	}
	enumerants = map[string]uint32{
		"Addresses": 4, "Linkage": 5, "Kernel": 6, "Float64": 10, "Int64": 11, "Int16": 22, "Int8": 39,
		"Physical32": 1, "Physical64": 2, "OpenCL": 2, "Input": 1, "CrossWorkgroup": 5, "None": 0,
		"SpecId": 1, "BuiltIn": 11, "GlobalInvocationId": 28, "LinkageAttributes": 41, "Export": 0, "Import": 1, "LinkOnceODR": 2,
		"IAdd": 128, "u_max": 157, "SubgroupShuffleINTEL": 5568, "SubgroupSize": 36, "SubgroupLocalInvocationId": 41,
	}
)

const spirvMagic = 0x07230203

// assemble turns SPIR-V's usual text form into a module of version 1.minor. A string
// holds no space, and a 64-bit number is written as its two words, the low one first.
func assemble(text string, minor int) ([]byte, error) {
	var words []uint32
	ids := map[string]uint32{}
	for line := range strings.Lines(text) {
		code, _, _ := strings.Cut(line, ";")
		tokens := inBinaryOrder(strings.Fields(code))
		if len(tokens) == 0 {
			continue
		}
		opcode, known := opcodes[tokens[0]]
		if !known {
			return nil, fmt.Errorf("unknown instruction in %q", line)
		}
		start := len(words)
		words = append(words, opcode)
		for _, token := range tokens[1:] {
			operand, err := encodeOperand(token, ids)
			if err != nil {
				return nil, fmt.Errorf("%q: %w", line, err)
			}
			words = append(words, operand...)
		}
		words[start] |= uint32(len(words)-start) << 16
	}
	header := []uint32{spirvMagic, 1<<16 | uint32(minor)<<8, 0, uint32(len(ids) + 1), 0}
	return binary.Append(nil, binary.LittleEndian, append(header, words...))
}

// inBinaryOrder moves the result of "%result = Op ..." behind the result's type, or behind Op where it has none.
func inBinaryOrder(tokens []string) []string {
	if len(tokens) < 3 || tokens[1] != "=" {
		return tokens
	}
	result, instruction := tokens[0], tokens[2:]
	if name := instruction[0]; strings.HasPrefix(name, "OpType") || name == "OpLabel" || name == "OpExtInstImport" {
		return slices.Insert(instruction, 1, result)
	}
	return slices.Insert(instruction, 2, result)
}

func encodeOperand(token string, ids map[string]uint32) ([]uint32, error) {
	if value, isNamed := enumerants[token]; isNamed {
		return []uint32{value}, nil
	}
	switch token[0] {
	case '%':
		if ids[token] == 0 {
			ids[token] = uint32(len(ids) + 1)
		}
		return []uint32{ids[token]}, nil
	case '"':
		text := strings.Trim(token, `"`)
		words := make([]uint32, len(text)/4+1)
		for i, character := range []byte(text) {
			words[i/4] |= uint32(character) << (8 * (i % 4))
		}
		return words, nil
	default:
		value, err := strconv.ParseUint(token, 0, 32)
		return []uint32{uint32(value)}, err
	}
}
