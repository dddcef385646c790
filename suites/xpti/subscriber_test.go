package xpti

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device/cuda"
)

func TestTheSubscriberNamesOnlyFunctionsThatTheHeaderHas(t *testing.T) {
	g, include := NewWithT(t), t.TempDir()
	read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(include, name)) }
	_, err := subscriberFor(read)
	g.Expect(err).To(MatchError(ContainSubstring("no ur_api.h")))

	header := filepath.Join(include, "unified-runtime", "ur_api.h")
	g.Expect(os.Mkdir(filepath.Dir(header), 0o700)).To(Succeed())
	g.Expect(os.WriteFile(header, []byte("UR_FUNCTION_ENQUEUE_KERNEL_LAUNCH_WITH_ARGS_EXP = 1,"), 0o600)).To(Succeed())
	file, err := subscriberFor(read)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(file.Text).To(ContainSubstring("LAUNCH_WITH_ARGS_EXP:"))
	g.Expect(file.Text).NotTo(Or(ContainSubstring("KERNEL_LAUNCH:"), ContainSubstring("SET_ARG")))
}

func TestALaunchMayCarryItsArguments(t *testing.T) {
	reader := callReader{names: map[uint64]string{7: "scalars"}}
	launch := reader.read(notification{Label: []byte("urEnqueueKernelLaunchWithArgsExp"), Handle: 7, LaunchArgs: []notification{
		{Index: 2, Data: []byte{2}}, {Index: 1, Bytes: 64}, {Index: 0, Data: []byte{1}},
	}})
	NewWithT(t).Expect([]any{launch.op, launch.kernel, launch.args, launch.bytes}).To(Equal([]any{cuda.OpLaunch, "scalars", [][]byte{{1}, {2}}, 64}))
}
