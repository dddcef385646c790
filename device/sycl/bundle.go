package sycl

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl/internal/cache"
	"github.com/conformance/conformance/internal/bundle"
	"github.com/conformance/conformance/internal/host"
)

// A bundle has an entry for the bridge, and one for each program, whose key covers its text and its flags.
// So a program cannot stand for another, and a source that has changed finds none.

const (
	bridgeKey = "the program that lists SYCL devices"
	hostKind  = runtime.GOOS + "/" + runtime.GOARCH
)

func programKey(source device.Source, target []string) string {
	return "the SYCL program " + cache.Key(Prelude, compileFlags(target, source.Unoptimised), source.Flags, source.Files)
}

func hostLibraryKey(file device.File) string { return "the host library " + cache.Key(file) }

func headerKey(name string) string { return "the header " + name }

func bridgeSources() map[string]string {
	return map[string]string{"prelude.hpp": bundle.Digest(Prelude), "bridge.cpp": bundle.Digest(Host + bridgeText)}
}

// bundled supplies programs from a bundle. It never runs a compiler.
type bundled struct {
	bundle bundle.Bundle
	// bridge is the entry that says which compiler the bundle is of.
	bridge *bundle.Entry
}

func openBundle(folder string) (*bundled, error) {
	b := &bundled{bundle: bundle.Bundle(folder)}
	var err error
	if b.bridge, err = b.bundle.Get(bridgeKey, ""); err != nil {
		return nil, fmt.Errorf("%w; conformance build makes a bundle", err)
	}
	if err := b.bridge.Check(hostKind, func(name string) string { return bridgeSources()[name] }); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *bundled) bridgeObject() (string, error) { return b.unpack(bridgeKey) }

func (b *bundled) sharedObject(source device.Source, target []string) (string, error) {
	return b.unpack(programKey(source, target))
}

func (b *bundled) hostLibrary(file device.File) (string, error) {
	return b.unpack(hostLibraryKey(file))
}

func (b *bundled) header(name string) ([]byte, error) {
	path, err := b.unpack(headerKey(name))
	if errors.Is(err, bundle.ErrMissing) {
		return nil, errors.Join(err, os.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (b *bundled) facts() (facts compilerFacts, err error) {
	err = json.Unmarshal(b.bridge.Notes, &facts)
	return facts, err
}

// unpacked holds a function for each key, which gives its file. Two copies of a program would register its kernels twice.
var unpacked sync.Map

func (b *bundled) unpack(key string) (string, error) {
	once, _ := unpacked.LoadOrStore(b.bundle.Path(key, ""), sync.OnceValues(func() (string, error) { return b.unpackAnew(key) }))
	return once.(func() (string, error))()
}

// unpackAnew writes into the temporary folder, which for a worker is that of its run.
func (b *bundled) unpackAnew(key string) (string, error) {
	folder, err := os.MkdirTemp("", "bundled")
	if err != nil {
		return "", fmt.Errorf("%w: %w", device.ErrNoProgram, err)
	}
	entry, err := b.bundle.Get(key, folder)
	switch {
	case errors.Is(err, bundle.ErrMissing):
		return "", fmt.Errorf("%w: %w. The bundle is stale, or was built for another description of the device, level or --build-options, "+
			"or the test needs a program of its own, which conformance build --isolate adds", device.ErrNoProgram, err)
	case err != nil:
		return "", fmt.Errorf("%w: %w", device.ErrNoProgram, err)
	case entry.Compiler != b.bridge.Compiler:
		return "", fmt.Errorf("%w: the bundle is stale: %s is from %s, but the latest build used %s",
			device.ErrNoProgram, key, entry.Compiler, b.bridge.Compiler)
	case entry.Failure != nil:
		failure := &device.BuildError{}
		if err := json.Unmarshal(entry.Failure, failure); err != nil {
			return "", fmt.Errorf("%w: %s is damaged: %w", device.ErrNoProgram, b.bundle.Path(key, ".zip"), err)
		}
		return "", failure
	}
	return filepath.Join(folder, programFile), nil
}

func (r syclRuntime) FromBundle(folder string) device.Runtime {
	r.bundle = folder
	return r
}

func (syclRuntime) TargetOf(info *device.Info) string { return strings.Join(TargetFlags(info), " ") }

var runtimeFile = regexp.MustCompile(`^(libsycl\.so[.\d]*|sycl\d*\.dll)$`)

// findRuntime looks for libsycl where there need be no compiler: in the prefix of one that the user
// named, on the path of libraries, beside one on PATH, and in the system's folders.
func (r syclRuntime) findRuntime() (Toolchain, error) {
	tools, err := r.toolchain()
	if r.named != "" && err != nil {
		return tools, err
	}
	var folders []string
	if r.named == "" {
		folders = filepath.SplitList(os.Getenv(host.LibraryPathVariable))
	}
	if err == nil {
		folders = append(folders, filepath.Join(tools.Prefix, libraryFolder))
	}
	systems, _ := filepath.Glob("/usr/lib/*-linux-gnu")
	for _, folder := range slices.Concat(folders, []string{"/usr/local/lib", "/usr/lib64", "/usr/lib"}, systems) {
		entries, _ := os.ReadDir(folder)
		if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return runtimeFile.MatchString(entry.Name()) }) {
			absolute, err := filepath.Abs(folder)
			return runtimeIn(absolute), err
		}
	}
	return Toolchain{}, fmt.Errorf("a bundle needs the SYCL runtime: put the folder of its libraries on %s", host.LibraryPathVariable)
}

// runtimeIn is a toolchain of which only the libraries are installed.
func runtimeIn(folder string) Toolchain {
	return Toolchain{Prefix: filepath.Dir(folder), libraries: folder}
}

// bundleDriver has the folder of the runtime as its Path. That must be searched, since a program knows only where it was built.
func bundleDriver(folder string, tools Toolchain) device.Driver {
	driver := device.Driver{Runtime: device.SYCL, Path: tools.libraries, Bundle: folder}
	if search := filepath.SplitList(os.Getenv(host.LibraryPathVariable)); !slices.Contains(search, tools.libraries) {
		driver.Env = []string{host.LibraryPathVariable + "=" + strings.Join(append([]string{tools.libraries}, search...), string(filepath.ListSeparator))}
	}
	return driver
}
