//go:build linux

package cli

import "testing"

// BenchmarkNumeric compares the numeric suites with a sample of their tests that each have a program and a process.
func BenchmarkNumeric(b *testing.B) {
	rate := func(m measurement) float64 { return float64(m.driver.Values) / m.wall.Seconds() }
	all, _ := measureRun(b, "--suite", "math,integer,convert", "--device", intel)
	apart, _ := measureRun(b, "--suite", "math,integer,convert", "--device", intel, "--filter", "/(float|int32)$", "--isolate")
	together, _ := measureRun(b, "--suite", "math,integer,convert", "--device", intel, "--filter", "/(float|int32)$")
	b.ReportMetric(all.wall.Seconds(), "intel-s")
	b.ReportMetric(all.floor(), "intel-floor-s")
	b.ReportMetric(rate(all)/1e6, "Mvalues/s")
	b.ReportMetric(rate(apart)/1e6, "baseline-Mvalues/s")
	b.ReportMetric(rate(together)/rate(apart), "x-baseline")
}
