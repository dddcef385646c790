package vulkan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/device/vulkan/internal/spirv"
	"github.com/conformance/conformance/device/vulkan/internal/vk"
)

var compiler = sync.OnceValues(vk.LoadCompiler)

// Unit is a Source that has been cut into kernels for a device. It needs no driver.
type Unit struct {
	info        *device.Info
	name        string
	options     vk.Options
	unoptimised bool
	// common is the text before the first kernel, and kernels holds the text of each.
	common  string
	kernels map[string]string

	mutex    sync.Mutex
	compiled map[string]*Shader
}

// Shader is a compiled kernel.
type Shader struct {
	*spirv.Interface
	// Text is the GLSL, which was compiled for the version Target of Vulkan with Macros, pairs of a name and a value.
	Text, Target string
	Macros       [][2]string
	Words        []uint32
	// RequiredSize is that of its sub-groups, or 0.
	RequiredSize int
}

// NewUnit reads a source's flags and finds its kernels.
func NewUnit(info *device.Info, source device.Source) (*Unit, error) {
	if len(source.Files) != 1 {
		return nil, fmt.Errorf("%w: a Vulkan program is one file, but this has %d", device.ErrOfflineTools, len(source.Files))
	}
	file := source.Files[0]
	u := &Unit{
		info: info, name: cmp.Or(file.Name, "kernel.comp"), unoptimised: source.Unoptimised,
		kernels: map[string]string{}, compiled: map[string]*Shader{}, options: vk.Options{Target: vk.Version11},
	}
	// From SPIR-V 1.6 on, a shader that requires no size of sub-group may get another one in each dispatch.
	if info.Has("vulkan-1.2") {
		u.options.Target = vk.Version12
	}
	for _, flag := range slices.Concat(source.Flags, file.Flags) {
		if err := u.takeFlag(flag); err != nil {
			return nil, err
		}
	}
	if err := u.split(strings.TrimPrefix(file.Text, "\uFEFF")); err != nil {
		return nil, err
	}
	return u, nil
}

func (u *Unit) takeFlag(flag string) error {
	switch definition, defines := strings.CutPrefix(flag, "-D"); {
	case defines && definition != "":
		name, value, hasValue := strings.Cut(definition, "=")
		if !hasValue {
			value = "1"
		}
		u.options.Macros = append(u.options.Macros, [2]string{name, value})
	case flag == "-O" || flag == "-O0":
		u.options.Optimise = flag == "-O"
	case flag == "-g":
		u.options.Debug = true
	default:
		return fmt.Errorf("%w: GLSL takes the options -DNAME[=VALUE], -O, -O0 and -g, but not %q", device.ErrOfflineTools, flag)
	}
	return nil
}

// pragma gives the words after "#pragma name" in a line.
func pragma(line, name string) (words []string, found bool) {
	if !strings.HasPrefix(strings.TrimLeft(line, " \t"), "#pragma") {
		return nil, false
	}
	line, _, _ = strings.Cut(line, "//")
	if words = strings.Fields(line); len(words) < 2 || words[1] != name {
		return nil, false
	}
	return words[2:], true
}

func (u *Unit) split(text string) error {
	var section strings.Builder
	kernel, number := "", 0
	finish := func() {
		if kernel == "" {
			u.common = section.String()
		} else {
			u.kernels[kernel] = section.String()
		}
		section.Reset()
	}
	for line := range strings.Lines(text) {
		number++
		words, starts := pragma(line, "kernel")
		if !starts {
			section.WriteString(line)
			continue
		}
		finish()
		name := strings.Join(words, " ")
		if _, taken := u.kernels[name]; taken || len(words) != 1 {
			return fmt.Errorf("%w: %s:%d: each kernel needs a name of its own", device.ErrOfflineTools, u.name, number)
		}
		kernel = name
		fmt.Fprintf(&section, "#line %d\n", number+1)
	}
	finish()
	return nil
}

// Kernels lists the names of the kernels, or main if the file names none.
func (u *Unit) Kernels() []string {
	if len(u.kernels) == 0 {
		return []string{"main"}
	}
	return slices.Sorted(maps.Keys(u.kernels))
}

// Shader compiles a kernel, once.
func (u *Unit) Shader(kernel string) (*Shader, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.compiled[kernel] == nil {
		shader, err := u.compile(kernel)
		if err != nil {
			return nil, fmt.Errorf("%w: the kernel %s: %w", device.ErrOfflineTools, kernel, err)
		}
		u.compiled[kernel] = shader
	}
	return u.compiled[kernel], nil
}

func (u *Unit) compile(kernel string) (*Shader, error) {
	own, exists := u.kernels[kernel]
	if !exists && len(u.kernels) > 0 {
		return nil, errors.New(u.name + " has no such kernel")
	}
	c, err := compiler()
	if err != nil {
		return nil, err
	}
	s := &Shader{Text: u.common + own, Target: u.options.Target.String(), Macros: u.options.Macros}
	var controls []string
	for line := range strings.Lines(s.Text) {
		words, _ := pragma(line, "float_controls")
		controls = append(controls, words...)
		if words, requires := pragma(line, "subgroup_size"); requires {
			if s.RequiredSize, err = strconv.Atoi(strings.Join(words, " ")); err != nil || s.RequiredSize < 1 {
				return nil, fmt.Errorf("#pragma subgroup_size takes a positive number, not %q", words)
			}
		}
	}
	modes, err := modesFor(u.info, controls)
	if err != nil {
		return nil, err
	}
	if s.Words, err = c.Compile(u.name, s.Text, u.options); err != nil {
		return nil, err
	}
	s.Words = spirv.WithFloatControls(s.Words, modes)
	s.Interface, err = spirv.Read(s.Words)
	return s, err
}
