package filetest

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/conformance/conformance/device/runtimes"
	"github.com/conformance/conformance/internal/directive"
	"github.com/conformance/conformance/internal/kerneltest"
	"github.com/conformance/conformance/internal/text"
)

// Kernel is a one-file kernel test. This package finds it, and the caller runs it as part of a suite.
type Kernel struct {
	ID, Suite, Path, Digest string
	// These come from the configs above the file.
	Requires, Unsupported, XFail, Features []string
	// Broken says why the file can get no verdict, if its configs or its tags are the reason.
	Broken string
}

// Kernels lists the kernel tests that were found.
func (t *Tests) Kernels() []*Kernel { return t.kernels }

// isKernelTest reports whether a file has a kernel test's header.
func isKernelTest(path string) bool {
	if strings.HasSuffix(path, kerneltest.ConfigEnding) {
		return true
	}
	if runtimes.OfFile(path) == "" {
		return false
	}
	content, _ := text.ReadRegularFile(path, maxTestBytes)
	return kerneltest.HasHeader(string(content)) && !strings.Contains(string(content), directive.Run)
}

// isBareKernel reports whether a file can only be a kernel to build, since it has no RUN line and its ending is not that of a test.
func (c *config) isBareKernel(path string) bool {
	content, err := text.ReadRegularFile(path, maxTestBytes)
	return err == nil && runtimes.OfFile(path) != "" && !c.isTest(path) && !strings.Contains(string(content), directive.Run)
}

func (f *file) asKernel(xfail bool) *Kernel {
	c := f.config
	k := &Kernel{
		ID: f.id, Suite: text.ValidUTF8(c.name), Path: f.path,
		Requires: c.requires, Unsupported: c.unsupported, XFail: slices.Clone(c.xfail), Features: c.features,
	}
	if xfail {
		k.XFail = append(k.XFail, "*")
	}
	// The suite reports a file that cannot be read.
	content, _ := text.ReadRegularFile(f.path, kerneltest.MaxFileBytes)
	k.Digest = digestOf(content)
	err := c.unread
	if script, parseErr := directive.Parse(string(content)); err == nil && parseErr == nil {
		f.script = script
		err = f.locate(f.readTags(false))
	}
	if err != nil {
		k.Broken = err.Error()
	}
	return k
}

func digestOf(content []byte) string {
	return fmt.Sprint(crc32.ChecksumIEEE([]byte(strings.ReplaceAll(string(content), "\r", ""))))
}
