package sycl

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/conformance/conformance/device"
)

// supplier gives what only a compiler can make or know. It is a compiler, or a bundle that one has filled.
type supplier interface {
	// bridgeObject, sharedObject and hostLibrary give the path of a library.
	bridgeObject() (string, error)
	sharedObject(source device.Source, target []string) (string, error)
	hostLibrary(device.File) (string, error)
	header(name string) ([]byte, error)
	facts() (compilerFacts, error)
}

// compilerFacts are what a compiler adds to the description of each device.
type compilerFacts struct {
	Extensions     []string `json:"extensions"`
	HasXPTIHeaders bool     `json:"hasXPTIHeaders"`
}

func toolchainOf(driver device.Driver) (Toolchain, error) {
	if driver.Bundle != "" && !driver.FillsBundle {
		return runtimeIn(driver.Path), nil
	}
	return findToolchain(driver.Path)
}

func supplierOf(driver device.Driver) (supplier, Toolchain, error) {
	if _, err := exec.LookPath(driver.Path); err != nil && driver.Bundle == "" {
		return nil, Toolchain{}, fmt.Errorf("%w: neither icpx nor a clang++ with SYCL is on PATH", device.ErrAbsent)
	}
	tools, err := toolchainOf(driver)
	var s supplier
	switch {
	case err != nil:
	case driver.FillsBundle:
		s, err = newFiller(tools, driver.Bundle)
	case driver.Bundle != "":
		s, err = openBundle(driver.Bundle)
	default:
		s, err = newCompiler(tools)
	}
	return s, tools, err
}

// HostCompiler builds plain C++ beside a device's programs, without opening the device.
type HostCompiler struct{ supplier supplier }

// HostCompilerOf is that of the toolchain or the bundle that a device's programs come from.
func HostCompilerOf(info *device.Info) (HostCompiler, error) {
	s, _, err := supplierOf(info.Driver)
	return HostCompiler{s}, err
}

// Library gives the path of a shared object, which is cached as programs are. The toolchain's headers and libraries are on its paths.
func (h HostCompiler) Library(file device.File) (string, error) { return h.supplier.hostLibrary(file) }

// Header reads one of the toolchain's headers. The error of one that it lacks wraps os.ErrNotExist.
func (h HostCompiler) Header(name string) ([]byte, error) { return h.supplier.header(name) }

func (c *compiler) bridgeObject() (string, error) {
	return c.sharedObject(device.Source{Files: []device.File{{Name: "bridge.cpp", Text: Host + bridgeText}}, Unoptimised: true}, nil)
}

func (c *compiler) header(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(c.Include(), name))
}

func (c *compiler) facts() (compilerFacts, error) {
	extensions, err := c.extensions()
	return compilerFacts{Extensions: extensions, HasXPTIHeaders: exists(filepath.Join(c.Include(), "xpti"))}, err
}
