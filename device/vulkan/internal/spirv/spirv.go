// Package spirv reads from a SPIR-V module what a host must know to launch it.
package spirv

import (
	"errors"
	"fmt"
	"slices"
)

// Interface is how a compute shader takes its arguments.
type Interface struct {
	// Bindings are sorted by number. All are in descriptor set 0.
	Bindings []Binding
	// Pushed holds the offset of each member of the block of push constants.
	Pushed []int
	// Constants holds the ids of the specialization constants.
	Constants []int
	// LocalSize is what the work-group has in the dimensions that no constant sets.
	LocalSize [3]uint32
	// UsesSubGroups is set if the shader has sub-group operations or cooperative matrices.
	UsesSubGroups bool
}

// Binding is a descriptor that the shader declares.
type Binding struct {
	Number int
	Class  Class
}

// Class is a storage class.
type Class uint32

// The storage classes of descriptors, and that of push constants.
const (
	Image         Class = 0
	UniformBuffer Class = 2
	StorageBuffer Class = 12
	pushConstant  Class = 9
)

// Numbers from the SPIR-V specification.
const (
	magic       = 0x07230203
	headerWords = 5

	opExecutionMode  = 16
	opCapability     = 17
	opTypePointer    = 32
	opFunction       = 54
	opVariable       = 59
	opDecorate       = 71
	opMemberDecorate = 72

	modeLocalSize = 17

	capabilityGroupNonUniform   = 61
	capabilityCooperativeMatrix = 6022

	decorationSpecID        = 1
	decorationBinding       = 33
	decorationDescriptorSet = 34
	decorationOffset        = 35
)

// reader holds, by id, what earlier instructions said.
type reader struct {
	Interface
	bindings map[uint32]int
	offsets  map[uint32][]int
	pointees map[uint32]uint32
}

// Read takes the words of a module with one entry point.
func Read(words []uint32) (*Interface, error) {
	if len(words) < headerWords || words[0] != magic {
		return nil, errors.New("this is not SPIR-V")
	}
	r := &reader{bindings: map[uint32]int{}, offsets: map[uint32][]int{}, pointees: map[uint32]uint32{}}
	for words = words[headerWords:]; len(words) > 0 && words[0]&0xFFFF != opFunction; {
		length := int(words[0] >> 16)
		if length == 0 || length > len(words) {
			return nil, errors.New("an instruction of the SPIR-V module is cut short")
		}
		// Operands that the instruction lacks read as 0.
		var operands [5]uint32
		copy(operands[:], words[1:length])
		if err := r.instruction(words[0]&0xFFFF, operands); err != nil {
			return nil, err
		}
		words = words[length:]
	}
	slices.SortFunc(r.Bindings, func(a, b Binding) int { return a.Number - b.Number })
	// Several variables may be views of one descriptor.
	r.Bindings = slices.Compact(r.Bindings)
	return &r.Interface, nil
}

func (r *reader) instruction(op uint32, operands [5]uint32) error {
	switch {
	case op == opCapability:
		r.UsesSubGroups = r.UsesSubGroups || operands[0] == capabilityGroupNonUniform || operands[0] == capabilityCooperativeMatrix
	case op == opExecutionMode && operands[1] == modeLocalSize:
		r.LocalSize = [3]uint32(operands[2:])
	case op == opDecorate && operands[1] == decorationSpecID:
		r.Constants = append(r.Constants, int(operands[2]))
	case op == opDecorate && operands[1] == decorationBinding:
		r.bindings[operands[0]] = int(operands[2])
	case op == opDecorate && operands[1] == decorationDescriptorSet && operands[2] != 0:
		return fmt.Errorf("the shader uses the descriptor set %d, but arguments are in set 0", operands[2])
	case op == opMemberDecorate && operands[2] == decorationOffset:
		r.offsets[operands[0]] = append(r.offsets[operands[0]], int(operands[3]))
	case op == opTypePointer:
		r.pointees[operands[0]] = operands[2]
	case op == opVariable && Class(operands[2]) == pushConstant:
		r.Pushed = r.offsets[r.pointees[operands[0]]]
	case op == opVariable:
		if number, bound := r.bindings[operands[1]]; bound {
			r.Bindings = append(r.Bindings, Binding{number, Class(operands[2])})
		}
	}
	return nil
}
