//go:build linux

package reports

import (
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// BenchmarkCommands measures whole processes: merge of four shards with every report, and diff.
func BenchmarkCommands(b *testing.B) {
	g, folder := NewWithT(b), b.TempDir()
	program := builtProgram(b)
	b.Chdir(folder)

	for _, count := range []int{10_000, 100_000} {
		merge := []string{"merge", "--json", "r.json", "--junit", "r.xml", "--html", "r.html"}
		run := largeRun(count)
		g.Expect(Files{JSON: "whole.json"}.Write(run)).To(Succeed())
		for _, part := range shardsOf(run, 4) {
			g.Expect(Files{JSON: part.Name}.Write(part.Run)).To(Succeed())
			merge = append(merge, part.Name)
		}
		b.Run(fmt.Sprint("merge/", count), func(b *testing.B) { measure(b, 1, program, merge...) })
		b.Run(fmt.Sprint("diff/", count), func(b *testing.B) { measure(b, 0, program, "diff", "whole.json", "whole.json") })
	}
}

func measure(b *testing.B, status int, program string, arguments ...string) {
	g := NewWithT(b)
	// A child's peak memory starts at its parent's, so ours is shrunk and then reset.
	debug.FreeOSMemory()
	g.Expect(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)).To(Succeed())
	var cpu time.Duration
	var peak int64
	for b.Loop() {
		command := exec.Command(program, arguments...)
		output, _ := command.CombinedOutput()
		state := command.ProcessState
		g.Expect(state.ExitCode()).To(Equal(status), "%s", output)
		cpu += state.UserTime() + state.SystemTime()
		peak = max(peak, state.SysUsage().(*syscall.Rusage).Maxrss)
	}
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
	b.ReportMetric(float64(peak)*1024/1e6, "peak-MB")
}
