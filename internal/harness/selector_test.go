package harness

import (
	"math/rand/v2"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func someDevices() []device.Info {
	devices := []device.Info{
		{Runtime: "opencl", Backend: "opencl", Family: "pocl", Type: "cpu"},
		{Runtime: "opencl", Backend: "opencl", Family: "nvidia", Type: "gpu"},
		{Runtime: "cuda", Backend: "cuda", Family: "nvidia", Type: "gpu"},
		{Runtime: "sycl", Backend: "level_zero", Family: "intel", Type: "gpu"},
		{Runtime: "sycl", Backend: "level_zero", Family: "intel", Type: "gpu"},
	}
	device.AssignIDs(devices)
	return devices
}

func idsOf(devices []device.Info) string {
	var ids []string
	for _, d := range devices {
		ids = append(ids, d.ID)
	}
	return strings.Join(ids, " ")
}

func TestSelectorTerms(t *testing.T) {
	for text, want := range map[string]string{
		"opencl:cpu":                    "opencl-pocl-cpu-0",
		"OpenCL:CPU,gpu":                "opencl-pocl-cpu-0 opencl-nvidia-gpu-0",
		"opencl:cpu,cuda:*":             "opencl-pocl-cpu-0 cuda-nvidia-gpu-0",
		"!*:gpu":                        "opencl-pocl-cpu-0",
		"level_zero:1":                  "sycl-level_zero-intel-gpu-1",
		"*:gpu;!level_zero:0,1;!cuda:*": "opencl-nvidia-gpu-0",
		"opencl:*;!opencl-pocl-cpu-0":   "opencl-nvidia-gpu-0",
	} {
		g := NewWithT(t)
		selector, err := NewSelector(nil, nil, []string{text})
		g.Expect(err).To(Succeed())
		chosen, absent := selector.Select(someDevices())
		g.Expect(absent).To(Succeed(), text)
		g.Expect(idsOf(chosen)).To(Equal(want), text)
	}
}

// Detection loads only the runtimes that Runtimes names, so it must never hide a device that Select would keep.
func checkRuntimesHideNothing(t *testing.T, text string) {
	selector, err := NewSelector(nil, nil, []string{text})
	if err != nil {
		return
	}
	chosen, _ := selector.Select(someDevices())
	for _, d := range chosen {
		NewWithT(t).Expect(selector.Runtimes()).To(ContainElement(d.Runtime), text)
	}
}

func TestRuntimesHideNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"opencl:", "cuda:", "level_zero:", "*:", "*", "cpu", "gpu", "0", "!", ";", ",", "cuda-nvidia-gpu-0"}
	for range 20000 {
		var text strings.Builder
		for range random.IntN(7) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkRuntimesHideNothing(t, text.String())
	}
}

func FuzzSelector(f *testing.F) {
	f.Add("*:gpu;!level_zero:0,1")
	f.Fuzz(checkRuntimesHideNothing)
}
