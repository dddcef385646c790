package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/conformance/conformance/device/vulkan"
	"github.com/conformance/conformance/internal/builtin"
)

// validator skips a test unless it runs as in the Makefile's target vulkan.
func validator(t *testing.T) string {
	path, err := exec.LookPath(filepath.Join(os.Getenv("VULKAN_SDK"), "bin", "spirv-val"))
	if testing.Short() || err != nil && os.Getenv("CI") != "true" {
		t.Skip("this needs ci/with lavapipe vulkan-validation")
	}
	NewWithT(t).Expect(err).To(Succeed())
	return path
}

// The device has every feature, so this also covers the shaders that lavapipe cannot run.
func TestVulkanShadersAreValid(t *testing.T) {
	g, spirvVal, target, folder := NewWithT(t), validator(t), vulkan.Nominal(), t.TempDir()
	count := 0
	var last []uint32
	write := func(name string, words []uint32) {
		module, err := binary.Append(nil, binary.LittleEndian, words)
		g.Expect(err).To(Succeed())
		g.Expect(os.WriteFile(filepath.Join(folder, name+".spv"), module, 0o644)).To(Succeed())
	}
	for _, suite := range builtin.Suites {
		for batch, tests := range runnableBatches(t, suite, &target) {
			unit, err := vulkan.NewUnit(&target, batch.Source(tests))
			g.Expect(err).To(Succeed(), tests[0].ID)
			for _, kernel := range unit.Kernels() {
				shader, err := unit.Shader(kernel)
				g.Expect(err).To(Succeed(), tests[0].ID)
				count, last = count+1, shader.Words
				write(fmt.Sprintf("%s-%s-%d", suite.Name, kernel, count), shader.Words)
			}
		}
	}
	g.Expect(count).To(BeNumerically(">", 500))
	validate := func() ([]byte, error) {
		return exec.Command(spirvVal, "--target-env", "vulkan1.2", folder).CombinedOutput()
	}
	output, err := validate()
	g.Expect(err).To(Succeed(), "%s", output)

	folder = t.TempDir()
	write("cut", last[:len(last)-1])
	_, err = validate()
	g.Expect(err).To(HaveOccurred(), "spirv-val must refuse a module that has lost its end")
}

func TestVulkanTools(t *testing.T) {
	validator(t)
	testscript.Run(t, testscript.Params{Dir: "testdata/vulkan", Setup: func(env *testscript.Env) error {
		// The added driver is lavapipe, and it becomes the only one.
		env.Setenv("VK_DRIVER_FILES", os.Getenv("VK_ADD_DRIVER_FILES"))
		for _, name := range []string{"VULKAN_SDK", "VK_ADD_LAYER_PATH"} {
			env.Setenv(name, os.Getenv(name))
		}
		return nil
	}})
}
