package vk

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// shadercAPI is libshaderc's.
type shadercAPI struct {
	NewCompiler     func() Handle                                                                      `c:"shaderc_compiler_initialize"`
	NewOptions      func() Handle                                                                      `c:"shaderc_compile_options_initialize"`
	ReleaseOptions  func(options Handle)                                                               `c:"shaderc_compile_options_release"`
	Define          func(options Handle, name string, nameLength uint, value string, valueLength uint) `c:"shaderc_compile_options_add_macro_definition"`
	SetTarget       func(options Handle, environment, version uint32)                                  `c:"shaderc_compile_options_set_target_env"`
	SetOptimization func(options Handle, level uint32)                                                 `c:"shaderc_compile_options_set_optimization_level"`
	AddDebugInfo    func(options Handle)                                                               `c:"shaderc_compile_options_set_generate_debug_info"`
	Status          func(result Handle) uint32                                                         `c:"shaderc_result_get_compilation_status"`
	Message         func(result Handle) string                                                         `c:"shaderc_result_get_error_message"`
	Length          func(result Handle) uint                                                           `c:"shaderc_result_get_length"`
	Bytes           func(result Handle) unsafe.Pointer                                                 `c:"shaderc_result_get_bytes"`
	ReleaseResult   func(result Handle)                                                                `c:"shaderc_result_release"`

	Compile func(compiler Handle, text string, length uint, kind uint32, file, entry string, options Handle) Handle `c:"shaderc_compile_into_spv"`
}

const (
	targetVulkan   = 0 // shaderc_target_env_vulkan
	computeShader  = 2 // shaderc_compute_shader
	forPerformance = 2 // shaderc_optimization_level_performance
)

// Compiler turns GLSL into SPIR-V. It is safe for concurrent use.
type Compiler struct {
	api    shadercAPI
	handle Handle
}

// LoadCompiler opens libshaderc, by any of the names that its distributors give it.
func LoadCompiler() (*Compiler, error) {
	c := &Compiler{}
	if err := loadFirst(&c.api, nil, "shaderc_shared.dll", "libshaderc_shared.so.1", "libshaderc.so.1", "libshaderc_shared.so", "libshaderc.so"); err != nil {
		return nil, fmt.Errorf("there is no compiler for GLSL; install shaderc (conda-forge), the Vulkan SDK or libshaderc1 (not Debian 12's): %w", err)
	}
	if c.handle = c.api.NewCompiler(); c.handle == 0 {
		return nil, errors.New("libshaderc gives no compiler")
	}
	return c, nil
}

// Options says how to compile.
type Options struct {
	Target Version
	// Macros holds pairs of a name and a value.
	Macros          [][2]string
	Optimise, Debug bool
}

// Compile gives the words of a compute shader's module. The error is the compiler's log.
func (c *Compiler) Compile(file, text string, wanted Options) ([]uint32, error) {
	options := c.api.NewOptions()
	if options == 0 {
		return nil, errors.New("libshaderc gives no options")
	}
	defer c.api.ReleaseOptions(options)
	c.api.SetTarget(options, targetVulkan, uint32(wanted.Target))
	for _, macro := range wanted.Macros {
		c.api.Define(options, macro[0], uint(len(macro[0])), macro[1], uint(len(macro[1])))
	}
	if wanted.Optimise {
		c.api.SetOptimization(options, forPerformance)
	}
	if wanted.Debug {
		c.api.AddDebugInfo(options)
	}
	result := c.api.Compile(c.handle, text, uint(len(text)), computeShader, file, "main", options)
	if result == 0 {
		return nil, errors.New("libshaderc gives no result")
	}
	defer c.api.ReleaseResult(result)
	if c.api.Status(result) != 0 {
		return nil, errors.New(c.api.Message(result))
	}
	return slices.Clone(unsafe.Slice((*uint32)(c.api.Bytes(result)), c.api.Length(result)/4)), nil
}
