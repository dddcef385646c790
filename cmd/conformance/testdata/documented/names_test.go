// This suite uses every Go name that docs/architecture.md promises to keep. It is only built.
package documented

import (
	"embed"
	"syscall"
	"testing"
	"time"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/gomega"

	"github.com/conformance/conformance/cmd/conformance/cli"
	"github.com/conformance/conformance/cmd/conformance/clitest"
	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/opencl"
	"github.com/conformance/conformance/suites"
)

//go:embed kernels
var files embed.FS

var kernels suites.Kernels = suites.NewKernels(files)

var suite = suites.Suite{Name: "all", Tests: func(target *device.Info, level suites.Level) []*suites.Test {
	batch := &suites.Batch{Name: "one", Source: func([]*suites.Test) device.Source { return kernels.Source(target.Runtime, "popcount", nil) }}
	return []*suites.Test{{
		ID: "all/" + string(level), Spec: "", Params: map[string]string{}, Cost: time.Second, Batch: batch, Body: body,
		Requires: []string{"cpu"}, Unsupported: []string{"gpu"}, XFail: []string{"hip"},
		Children: map[string]func(*suites.T) error{"child": func(*suites.T) error { return nil }},
	}}
}}

var _ = []suites.Level{suites.Premerge, suites.Full}

var _ = []suites.Type{
	suites.Int8, suites.Uint8, suites.Int16, suites.Uint16, suites.Int32, suites.Uint32, suites.Int64, suites.Uint64,
	suites.Half, suites.Float, suites.Double,
}

func body(t *suites.T) {
	values := []uint64{t.Rand("input").Uint64()}
	t.Simplify(suites.Uint32, values)
	in, out := suites.In(suites.Uint32, values), suites.Out(suites.Uint32, 1)
	shape := t.Shape(device.Range{Global: []int{1}, Local: []int{1}, Offset: []int{0}}, func(device.Range) bool { return true })
	t.Precondition("name", t.Info.MaxGroupSize > 0, "detail")
	t.Case("case", func() { t.Run("count", shape, in, out, suites.Local(4), suites.Scalar(suites.Int32, 1)) })
	t.Given(out)
	t.Compare(suites.Lanes{Actual: out, Want: []suites.Want{suites.Exactly(1), suites.Between(0, 1)}, Input: in})
	t.Expect(out.Values()).To(gomega.HaveLen(1))

	query := device.Query{Name: device.KernelGroupLimit, Kernel: "count"}
	t.ExpectAnswer(query, 1, 2)
	t.ExpectEach(query, 1, 2)
	t.ExpectText(query, "^a")
	marker := &opencl.Command{Type: "CL_COMMAND_MARKER"}
	t.ExpectRefusal(t.Device().Perform(marker), "CL_INVALID_VALUE")
	t.ExpectFields(marker, suites.Field(&marker.Waited).Is(suites.Constant("CL_SUCCESS")).And(suites.IsSet(&marker.OwnQueue)).
		Or(suites.Length(&marker.Callbacks).AtLeast(suites.Number(1))), "why")
	exit := t.Spawn("child")
	t.ExpectOutput(exit, suites.Output{Stderr: true, Text: "text", Least: 1, Most: 1})
	t.ExpectSignal(exit, syscall.SIGABRT)
}

var _ = ginkgo.Describe("specs", suites.Requires("cpu"), suites.Unsupported("gpu"), suites.XFail("hip"), suites.Section("1"), func() {
	ginkgo.It("has a device", suites.ID("device"), func() { suites.Current().UseProgram(device.Source{}) })
})

var _ func(version string, all ...suites.Suite) int = cli.Main

func TestMain(m *testing.M) { clitest.Main(m, suite, suites.Ginkgo("specs")) }

func TestOnDevices(t *testing.T) { clitest.Run(t, "--runtime", "opencl") }
