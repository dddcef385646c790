package reverse

import (
	"embed"
	"slices"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/cmd/conformance/clitest"
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

func TestMain(m *testing.M) { clitest.Main(m, suites.Ginkgo("reverse")) }

func TestOnDevices(t *testing.T) { clitest.Run(t, "--runtime", "opencl") }

//go:embed kernels
var files embed.FS

var kernels = suites.NewKernels(files)

var _ = Describe("local memory", suites.Section("OpenCL C, Synchronization Functions"), func() {
	var t *suites.T

	BeforeEach(func() {
		t = suites.Current()
		t.UseProgram(kernels.Source(t.Info.Runtime, "reverse", nil))
	})

	reverse := func(values []uint64) (in, out *suites.Buffer) {
		in, out = suites.In(suites.Uint32, values), suites.Out(suites.Uint32, len(values))
		group := []int{len(values)}
		t.Run("reverse", device.Range{Global: group, Local: group}, in, out, suites.Local(len(values)*suites.Uint32.Size()))
		return in, out
	}

	It("undoes a reversal with a second one", Label("quick"), func() {
		By("reversing once")
		_, once := reverse([]uint64{1, 2, 3})
		Expect(once.Values()).To(Equal([]uint64{3, 2, 1}))

		By("reversing again")
		_, twice := reverse(once.Values())
		Expect(twice.Values()).To(Equal([]uint64{1, 2, 3}))
	})

	DescribeTable("reverses a work-group", func(items int) {
		if limit := t.Ask(device.Query{Name: device.KernelGroupLimit, Kernel: "reverse"}); limit < int64(items) {
			Skip("the kernel's work-groups are smaller")
		}
		random := t.Rand("input")
		values, want := make([]uint64, items), make([]suites.Want, items)
		for i := range values {
			values[i] = uint64(random.Uint32())
			want[i] = suites.Exactly(values[i])
		}
		slices.Reverse(want)
		in, out := reverse(values)
		t.Compare(suites.Lanes{Actual: out, Want: want, Input: in})
	},
		Entry("of 32", 32),
		Entry("of 1000", suites.Requires("cpu || sm-70"), 1000),
	)
})
