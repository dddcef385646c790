//go:build linux

package cli

import (
	"testing"

	. "github.com/onsi/gomega"

	"time"

	"github.com/conformance/conformance/internal/kernelgen/generate"
	"github.com/conformance/conformance/internal/kernelgen/interpret"
	"github.com/conformance/conformance/internal/kernelgen/printer"
)

// BenchmarkGenerated sets the default level on Intel's driver beside the sub-group suite, and beside its own work in Go.
func BenchmarkGenerated(b *testing.B) {
	generated, ran := measureRun(b, "--suite", "generated", "--device", intel)
	subGroups, _ := measureRun(b, "--suite", "subgroup", "--device", intel)

	started := time.Now()
	for seed := range uint64(len(ran)) {
		p := generate.ForSeed(seed).Program()
		printer.OpenCL.Source(p)
		for launch := range p.Launches {
			NewWithT(b).Expect(interpret.Run(p, launch, interpret.Consecutive(p.Shape, 8))).Error().To(Succeed())
		}
	}
	own := time.Since(started)

	b.ReportMetric(generated.wall.Seconds(), "generated-s")
	b.ReportMetric(generated.wall.Seconds()/subGroups.wall.Seconds(), "wall/subgroup")
	b.ReportMetric(generated.cpu.Seconds()/subGroups.cpu.Seconds(), "cpu/subgroup")
	b.ReportMetric(100*own.Seconds()/generated.cpu.Seconds(), "%-generator-and-interpreter")
	b.ReportMetric(100*(1-generated.driver.CPU.Seconds()/generated.cpu.Seconds()), "%-cpu-outside-driver")
}
