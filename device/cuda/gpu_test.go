package cuda

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"

	"github.com/conformance/conformance/device"
)

//go:embed testdata/probes.cu
var probes string

const (
	caller = `extern __device__ int answer(); extern "C" __global__ void call(int *out) { *out = answer(); }`
	callee = `__device__ int answer() { return 42; }`
)

var oneThread = device.Range{Global: []int{1}}

// openGPU skips the test where there is no GPU, in CI too: hardware cannot be installed.
func openGPU(t testing.TB) (device.Device, device.Info, device.Program) {
	if testing.Short() {
		t.Skip("-short leaves out the tests on devices")
	}
	g, driver := NewWithT(t), New().Drivers()[0]
	infos, err := New().List(driver)
	if errors.Is(err, device.ErrAbsent) {
		t.Skip(err)
	}
	g.Expect(err).NotTo(HaveOccurred())
	infos[0].Driver = driver
	gpu, err := New().Open(infos[0])
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { _ = gpu.Close() })
	program, err := gpu.Build(sourceOf(probes))
	g.Expect(err).NotTo(HaveOccurred())
	return gpu, infos[0], program
}

func argument(kind device.ArgKind, value any) device.Arg {
	data, _ := binary.Append(nil, binary.LittleEndian, value)
	return device.Arg{Kind: kind, Data: data}
}

func TestConcurrentLaunchesGetTheirOwnArguments(t *testing.T) {
	gpu, _, program := openGPU(t)
	var group errgroup.Group
	outs := make([]device.Arg, 64)
	for i := range outs {
		outs[i] = argument(device.Buffer, []int32{-1, 0, 0, 0, 0, -1})
		outs[i].Origin = 4
		group.Go(func() error {
			return gpu.Launch(device.Launch{
				Program: program, Kernel: "scale", Range: device.Range{Global: []int{2, 2}, Local: []int{2, 1}},
				Args: []device.Arg{outs[i], argument(device.ReadOnly, []int16{1, 2, 3, 4}), argument(device.Scalar, int64(i))},
			})
		})
	}
	g := NewWithT(t)
	g.Expect(group.Wait()).To(Succeed())
	for i, out := range outs {
		n := int32(i)
		g.Expect(out.Data).To(Equal(argument(device.Buffer, []int32{-1, n, 2 * n, 3 * n, 4 * n, -1}).Data))
	}
}

func TestAllSharedMemoryAndALargeBufferAreUsable(t *testing.T) {
	gpu, info, program := openGPU(t)
	g, out := NewWithT(t), device.Arg{Data: make([]byte, keptArena+1)}
	launch := device.Launch{
		Program: program, Kernel: "last_shared_byte", Range: oneThread,
		Args: []device.Arg{{Kind: device.Local, Size: int(info.LocalMemory)}, out, argument(device.Scalar, int32(info.LocalMemory))},
	}
	g.Expect(gpu.Launch(launch)).To(Succeed())
	g.Expect(out.Data[0]).To(BeEquivalentTo(42))
	launch.Args[0].Size++
	g.Expect(gpu.Launch(launch)).To(And(HaveField("Name", "CUDA_ERROR_INVALID_VALUE"), HaveField("Sticky", false)))
}

func TestFilesAreLinked(t *testing.T) {
	gpu, _, _ := openGPU(t)
	g := NewWithT(t)
	for _, unoptimised := range []bool{false, true} {
		source, out := sourceOf(caller, callee), argument(device.Buffer, int32(0))
		source.Unoptimised = unoptimised
		program, err := gpu.Build(source)
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(gpu.Launch(device.Launch{Program: program, Kernel: "call", Range: oneThread, Args: []device.Arg{out}})).To(Succeed())
		g.Expect(out.Data[0]).To(BeEquivalentTo(42))
	}
	_, err := gpu.Build(sourceOf(caller, ""))
	g.Expect(err).To(HaveField("Log", ContainSubstring("answer")))
}

func TestQueriesAndAllocations(t *testing.T) {
	gpu, info, program := openGPU(t)
	g := NewWithT(t)
	for name, want := range map[string]int{device.KernelGroupLimit: info.MaxGroupSize, device.SubGroupCount: 3, "CU_DEVICE_ATTRIBUTE_WARP_SIZE": 32} {
		g.Expect(gpu.Query(device.Query{Name: name, Program: program, Kernel: "nothing", Local: []int{13, 5}})).
			To(HaveField("Values", ConsistOf(int64(want))))
	}
	small := &Allocate{Bytes: 16 << 20}
	g.Expect(gpu.Perform(small)).To(Succeed())
	g.Expect(small.Address).NotTo(BeZero())
	g.Expect(gpu.Perform(&Allocate{Bytes: 1 << 50})).To(HaveField("Name", "CUDA_ERROR_OUT_OF_MEMORY"))
}

func TestAFailedAssertIsPrintedAndSticky(t *testing.T) {
	gpu, _, program := openGPU(t)
	g := NewWithT(t)
	if os.Getenv("ASSERTING_CHILD") == "" {
		child := exec.Command(os.Args[0], "-test.run", t.Name())
		child.Env = append(child.Environ(), "ASSERTING_CHILD=1")
		output, err := child.CombinedOutput()
		t.Logf("%s", output)
		g.Expect(string(output), err).To(And(ContainSubstring("printed 1\n"), ContainSubstring("a.cu:"), ContainSubstring("`passes`")))
		return
	}
	launch := func(passes int32) error {
		return gpu.Launch(device.Launch{Program: program, Kernel: "print_then_assert", Range: oneThread, Args: []device.Arg{argument(device.Scalar, passes)}})
	}
	g.Expect(launch(1)).To(Succeed())
	g.Expect(launch(0)).To(And(HaveField("Name", "CUDA_ERROR_ASSERT"), HaveField("Sticky", true)))
}

func BenchmarkLaunch(b *testing.B) {
	gpu, _, program := openGPU(b)
	launch := device.Launch{
		Program: program, Kernel: "scale", Range: device.Range{Global: []int{1024}},
		Args: []device.Arg{argument(device.Buffer, [1024]int32{}), argument(device.ReadOnly, [1024]int16{}), argument(device.Scalar, int64(3))},
	}
	for b.Loop() {
		if err := gpu.Launch(launch); err != nil {
			b.Fatal(err)
		}
	}
}
