package program

import (
	"encoding/binary"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAssemble(t *testing.T) {
	g := NewWithT(t)
	module, err := assemble("OpExtension \"abcd\" ; a comment\n\n%int = OpTypeInt 32 0\n%five = OpConstant %int 0x5\n", 2)
	g.Expect(err).To(Succeed())
	words := make([]uint32, len(module)/4)
	g.Expect(binary.Decode(module, binary.LittleEndian, words)).To(Equal(len(module)))
	g.Expect(words).To(Equal([]uint32{
		0x07230203, 0x00010200, 0, 3, 0,
		3<<16 | 10, 0x64636261, 0,
		4<<16 | 21, 1, 32, 0,
		4<<16 | 43, 1, 2, 5,
	}))
	g.Expect(assemble("OpNothing", 0)).Error().To(HaveOccurred())
	g.Expect(assemble("OpCapability Nothing", 0)).Error().To(HaveOccurred())
}
