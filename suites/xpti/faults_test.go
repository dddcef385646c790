package xpti

import (
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
)

func TestAnXPTIFaultChangesTheLogAndNeverFailsALaunch(t *testing.T) {
	g := NewWithT(t)
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("CONFORMANCE_XPTI_LOG", log)
	fault := notified("", "", "", "task_end", "unknown ")
	succeed := func(device.Launch) error { return nil }
	g.Expect(fault.Launch(device.Launch{}, succeed)).To(Succeed(), "with no log")

	g.Expect(os.WriteFile(log, []byte("task_begin task_end\n"), 0o600)).To(Succeed())
	g.Expect(fault.Launch(device.Launch{}, succeed)).To(Succeed())
	g.Expect(os.ReadFile(log)).To(BeEquivalentTo("task_begin unknown \n"))
}
