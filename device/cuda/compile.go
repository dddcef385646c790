package cuda

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/cuda/internal/api"
	"github.com/conformance/conformance/device/cuda/internal/toolkit"
	"github.com/conformance/conformance/device/internal/bind"
	"github.com/conformance/conformance/internal/host"
)

// Compile reports whether each file of source compiles for target. It needs the toolkit
// but no driver, and so does not link. It wraps device.ErrAbsent if there is no toolkit.
func Compile(source device.Source, target *device.Info) error {
	wanted, err := needsOf(target)
	if err != nil {
		return err
	}
	if _, err := toolkit.Find(); err != nil {
		return fmt.Errorf("%w: %w", device.ErrAbsent, err)
	}
	_, err = compile(source, wanted)
	return err
}

type compiler struct {
	nvrtc   *api.NVRTC
	toolkit *toolkit.Toolkit
	version string
	// hasCache is set where NVRTC keeps what it compiled, which can give it stale code for new options.
	hasCache bool
}

// needs is what a toolkit must suit.
type needs struct {
	// generation is the GPU's compute capability, such as 90.
	generation int
	// driver is the major version of CUDA that the driver has, or 0 where there is no driver.
	driver int
}

var compilers struct {
	sync.Mutex
	chosen map[needs]*compiler
}

// compilerFor loads the NVRTC of the first toolkit that suits.
func compilerFor(wanted needs) (*compiler, error) {
	compilers.Lock()
	defer compilers.Unlock()
	if c := compilers.chosen[wanted]; c != nil {
		return c, nil
	}
	var c *compiler
	_, err := toolkit.FindSuitable(func(found *toolkit.Toolkit) (err error) {
		if wanted.driver != 0 && wanted.driver < found.Major {
			return fmt.Errorf("CUDA %d needs a driver of that version, and this one has CUDA %d", found.Major, wanted.driver)
		}
		if c, err = loadCompiler(found); err != nil {
			return err
		}
		return c.checkGeneration(wanted.generation)
	})
	if err != nil {
		return nil, err
	}
	if compilers.chosen == nil {
		compilers.chosen = map[needs]*compiler{}
	}
	compilers.chosen[wanted] = c
	return c, nil
}

func (c *compiler) checkGeneration(generation int) error {
	var count int32
	if err := c.nvrtc.GetArchCount(&count); err != nil {
		return err
	}
	supported := make([]int32, count)
	if err := c.nvrtc.GetArchs(supported); err != nil {
		return err
	}
	if !slices.Contains(supported, int32(generation)) {
		return fmt.Errorf("%s cannot compile for sm_%d", c.version, generation)
	}
	return nil
}

func loadCompiler(found *toolkit.Toolkit) (*compiler, error) {
	nvrtc, err := api.LoadNVRTC(found.NVRTC)
	if err != nil {
		return nil, err
	}
	var major, minor int32
	if err := nvrtc.Version(&major, &minor); err != nil {
		return nil, err
	}
	// NVRTC asks the loader for this library by name alone, which finds it only if it is on the path or loaded.
	builtins := found.Builtins(int(minor))
	if err := bind.Load(builtins, &struct{}{}, nil); err != nil {
		return nil, err
	}
	return &compiler{nvrtc: nvrtc, toolkit: found, version: fmt.Sprintf("NVRTC %d.%d", major, minor), hasCache: major > 12 || minor >= 9}, nil
}

// compile gives a cubin for each file, relocatable if there are several.
func compile(source device.Source, wanted needs) ([][]byte, error) {
	c, err := compilerFor(wanted)
	if err != nil {
		return nil, &device.BuildError{Log: err.Error()}
	}
	if len(source.Files) == 0 {
		return nil, &device.BuildError{Log: "the source has no files"}
	}
	options := []string{fmt.Sprint("--gpu-architecture=sm_", wanted.generation)}
	for _, folder := range c.toolkit.Includes {
		options = append(options, "--include-path="+folder)
	}
	if c.hasCache {
		options = append(options, "--no-cache")
	}
	if source.Unoptimised {
		options = append(options, "--device-debug")
	}
	if len(source.Files) > 1 {
		options = append(options, "--relocatable-device-code=true")
	}
	images := make([][]byte, len(source.Files))
	for i, file := range source.Files {
		if images[i], err = c.compileFile(file, slices.Concat(options, source.Flags, file.Flags)); err != nil {
			return nil, err
		}
	}
	return images, nil
}

func (c *compiler) compileFile(file device.File, options []string) ([]byte, error) {
	if strings.ContainsRune(file.Text, 0) {
		return nil, &device.BuildError{Log: file.Name + " holds a NUL byte, where NVRTC would stop reading"}
	}
	pointers := make([]*byte, len(options))
	for i, option := range options {
		var err error
		if pointers[i], err = syscall.BytePtrFromString(option); err != nil {
			return nil, fmt.Errorf("the flag %q: %w", option, err)
		}
	}
	var program api.Program
	if err := c.nvrtc.CreateProgram(&program, file.Text, file.Name, 0, nil, nil); err != nil {
		return nil, err
	}
	defer func() { _ = c.nvrtc.DestroyProgram(&program) }()
	if rejected := c.nvrtc.CompileProgram(program, int32(len(pointers)), pointers); rejected != nil {
		log, _ := fetch(program, c.nvrtc.GetLogSize, c.nvrtc.GetLog)
		return nil, &device.BuildError{Log: cmp.Or(host.GoStringIn(log), rejected.Error())}
	}
	return fetch(program, c.nvrtc.GetCUBINSize, c.nvrtc.GetCUBIN)
}

func fetch(program api.Program, measure func(api.Program, *uint) error, read func(api.Program, []byte) error) ([]byte, error) {
	var size uint
	if err := measure(program, &size); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	return data, read(program, data)
}
