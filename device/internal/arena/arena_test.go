package arena

import (
	"math/rand/v2"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestBuffersAreAlignedApartAndCopiedBackOnlyIfWritable(t *testing.T) {
	g := NewWithT(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		args := make([]device.Arg, random.IntN(8))
		for i := range args {
			size := 1 + random.IntN(700)
			args[i] = device.Arg{Kind: device.ArgKind(random.IntN(2)), Data: make([]byte, size), Origin: random.IntN(size)}
		}
		places, err := LayOut([]device.Launch{{Args: args}, {Args: args}})
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(places.Buffers).To(HaveLen(len(args)), "launches share their buffers")
		end := 0
		for i, arg := range places.Buffers {
			g.Expect(places.Offset(arg)).To(BeNumerically(">=", end))
			g.Expect((places.Offset(arg) + arg.Origin) % alignment).To(BeZero())
			end = places.Offset(arg) + len(arg.Data)
			g.Expect(end <= places.WrittenBytes).To(Equal(arg.Kind == device.Buffer))
			g.Expect(i < places.Written).To(Equal(arg.Kind == device.Buffer))
		}
		g.Expect(places.Size).To(Equal(end))
	}
}

func TestAnEmptyBufferIsRefused(t *testing.T) {
	_, err := LayOut([]device.Launch{{Kernel: "k", Args: []device.Arg{{Kind: device.Local}, {Kind: device.Buffer}}}})
	NewWithT(t).Expect(err).To(MatchError(ContainSubstring("argument 1 of k")))
}
