package sycl

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/sycl/internal/cache"
	"github.com/conformance/conformance/internal/bundle"
	"github.com/conformance/conformance/internal/text"
)

// filler is a compiler that adds all it supplies to a bundle.
type filler struct {
	*compiler
	bundle      bundle.Bundle
	fingerprint string
}

func newFiller(tools Toolchain, folder string) (*filler, error) {
	c, err := newCompiler(tools)
	if err != nil {
		return nil, err
	}
	fingerprint, err := c.fingerprint()
	return &filler{compiler: c, bundle: bundle.Bundle(folder), fingerprint: fingerprint}, err
}

// fingerprint is the compiler's version with a digest of its programs. Unlike its identity, it is the same on every machine.
func (c *compiler) fingerprint() (string, error) {
	path, err := c.store.Get(cache.Key(c.identity, "fingerprint"), func(folder, output string) ([]string, error) {
		version, err := run(c.Compiler, folder, "--version")
		digest := sha256.New()
		for _, program := range c.programs() {
			err = errors.Join(err, copyTo(digest, program))
		}
		return nil, errors.Join(err, os.WriteFile(output, fmt.Appendf(nil, "%s, %x", text.Headline(version), digest.Sum(nil)[:8]), 0o600))
	})
	if err != nil {
		return "", err
	}
	fingerprint, err := os.ReadFile(path)
	return string(fingerprint), err
}

func copyTo(to io.Writer, path string) error {
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, from.Close())
}

func (r syclRuntime) StartBundle(folder string) (device.Driver, error) {
	tools, err := r.toolchain()
	if err != nil {
		return device.Driver{}, fmt.Errorf("a bundle is built by DPC++; put icpx on PATH, or name a compiler with --sycl-compiler: %w", err)
	}
	return device.Driver{Runtime: device.SYCL, Path: tools.Compiler, Bundle: folder, FillsBundle: true}, tools.StartBundle(folder)
}

// StartBundle puts into a bundle the program through which a machine with no compiler lists its devices.
func (t Toolchain) StartBundle(folder string) error {
	f, err := newFiller(t, folder)
	if err != nil {
		return err
	}
	facts, err := f.facts()
	if err != nil {
		return err
	}
	entry := bundle.Entry{Key: bridgeKey, Targets: []string{hostKind}, Sources: bridgeSources()}
	if entry.Notes, err = json.Marshal(facts); err != nil {
		return err
	}
	path, err := f.bridgeObject()
	return f.add(entry, path, err)
}

func (f *filler) sharedObject(source device.Source, target []string) (string, error) {
	entry := bundle.Entry{Key: programKey(source, target), Targets: target, Sources: map[string]string{"prelude.hpp": bundle.Digest(Prelude)}}
	for i, file := range source.Files {
		entry.Sources[filepath.ToSlash(sourcePath(i, file))] = bundle.Digest(file.Text)
	}
	path, err := f.compiler.sharedObject(source, target)
	return path, f.add(entry, path, err)
}

func (f *filler) hostLibrary(file device.File) (string, error) {
	path, err := f.compiler.hostLibrary(file)
	return path, f.add(bundle.Entry{Key: hostLibraryKey(file), Sources: map[string]string{file.Name: bundle.Digest(file.Text)}}, path, err)
}

func (f *filler) header(name string) ([]byte, error) {
	content, err := f.compiler.header(name)
	if err != nil {
		// One that an earlier compiler had must not stand for it.
		return nil, errors.Join(err, f.bundle.Remove(headerKey(name)))
	}
	return content, f.add(bundle.Entry{Key: headerKey(name)}, filepath.Join(f.Include(), name), nil)
}

// add stores the outcome of a build, which is a file or the compiler's refusal, and returns that refusal.
func (f *filler) add(entry bundle.Entry, path string, outcome error) error {
	entry.Compiler = f.fingerprint
	err := outcome
	if refusal, ok := errors.AsType[*device.BuildError](outcome); ok {
		if entry.Failure, err = json.Marshal(refusal); err == nil {
			err = f.bundle.Put(entry, "")
		}
	} else if outcome == nil {
		err = f.addFile(entry, path)
	}
	if err != nil {
		return fmt.Errorf("%w: cannot add %s to %s: %w", device.ErrNoProgram, entry.Key, f.bundle, err)
	}
	return outcome
}

func (f *filler) addFile(entry bundle.Entry, path string) error {
	folder, err := os.MkdirTemp("", "entry")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	to, err := os.OpenFile(filepath.Join(folder, programFile), os.O_WRONLY|os.O_CREATE, 0o755)
	if err != nil {
		return err
	}
	if err := errors.Join(copyTo(to, path), to.Close()); err != nil {
		return err
	}
	return f.bundle.Put(entry, folder)
}

// absentDevice is a device on another machine. It builds, and answers what its description holds.
type absentDevice struct {
	supplier
	info device.Info
}

var errAbsentDevice = errors.New("nothing runs while a bundle is built")

func (d absentDevice) Build(source device.Source) (device.Program, error) {
	_, err := d.sharedObject(source, TargetFlags(&d.info))
	return &program{}, err
}

func (d absentDevice) Query(query device.Query) (device.Answer, error) {
	if query.Name == parameterSizeQuery {
		return device.Answer{Values: []int64{d.info.MaxParameterBytes}}, nil
	}
	return device.Answer{}, errAbsentDevice
}

func (absentDevice) Launch(device.Launch) error  { return errAbsentDevice }
func (absentDevice) Perform(device.Action) error { return errAbsentDevice }
func (absentDevice) Close() error                { return nil }
