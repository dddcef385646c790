//go:build linux

package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan"
)

const lavapipe = "vulkan-lavapipe-cpu-0"

// BenchmarkVulkanLevel runs the default level on lavapipe and on Intel's OpenCL driver, which has more suites.
func BenchmarkVulkanLevel(b *testing.B) {
	onLavapipe, ran := measureRun(b, "--device", lavapipe)
	onIntel, _ := measureRun(b, "--device", intel)
	b.ReportMetric(float64(len(ran)), "tests")
	b.ReportMetric(onLavapipe.wall.Seconds(), "lavapipe-s")
	b.ReportMetric(onLavapipe.wall.Seconds()/onIntel.wall.Seconds(), "lavapipe/intel")
}

// BenchmarkVulkanShader times the steps for a scan, each time with another constant, so that no cache helps.
func BenchmarkVulkanShader(b *testing.B) {
	const rounds, scan = 50, `#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint values[]; };
void main() { values[gl_LocalInvocationIndex] = subgroupInclusiveAdd(values[gl_LocalInvocationIndex] * %du); }`
	g := NewWithT(b)
	info, opened := openLavapipe(b)
	var compiling, launching time.Duration
	for round := range 1 + rounds {
		unit, err := vulkan.NewUnit(&info, device.Source{Files: []device.File{{Text: fmt.Sprintf(scan, 3+round)}}})
		g.Expect(err).To(Succeed())
		started := time.Now()
		g.Expect(unit.Shader("main")).Error().To(Succeed())
		compiled := time.Now()
		values := device.Arg{Kind: device.Buffer, Data: make([]byte, 256)}
		g.Expect(opened.Launch(device.Launch{Program: unit, Kernel: "main", Range: device.Range{Global: []int{64}}, Args: []device.Arg{values}})).To(Succeed())
		if round == 0 {
			b.ReportMetric(1000*compiled.Sub(started).Seconds(), "first-glsl-ms")
			continue
		}
		compiling, launching = compiling+compiled.Sub(started), launching+time.Since(compiled)
	}
	b.ReportMetric(1000*compiling.Seconds()/rounds, "glsl-ms")
	b.ReportMetric(1000*launching.Seconds()/rounds, "pipeline-and-launch-ms")
}

func openLavapipe(b *testing.B) (device.Info, device.Device) {
	g, api := NewWithT(b), vulkan.New()
	b.Setenv("MESA_SHADER_CACHE_DISABLE", "true")
	for _, driver := range api.Drivers() {
		if !strings.Contains(driver.Path, "lvp") {
			continue
		}
		for _, setting := range driver.Env {
			name, value, _ := strings.Cut(setting, "=")
			b.Setenv(name, value)
		}
		listed, err := api.List(driver)
		g.Expect(err).To(Succeed())
		listed[0].Driver = driver
		opened, err := api.Open(listed[0])
		g.Expect(err).To(Succeed())
		return listed[0], opened
	}
	b.Skip("lavapipe is not installed")
	return device.Info{}, nil
}
