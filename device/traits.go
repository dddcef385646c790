package device

import "github.com/conformance/conformance/internal/number"

// Traits is what differs between runtimes, as data. Code outside a runtime's own
// folder asks about a trait or a feature, and not about the runtime's name.
type Traits struct {
	// Name is the value of --runtime, and the first part of a device's id.
	Name string
	// Backends are the values that Info.Backend can have.
	Backends []string
	// FileEnding is that of a kernel's source, with its dot.
	FileEnding string
	// Types spells each number type in the kernel language.
	Types map[number.Type]string
	// Prelude holds the templates that every suite's kernels may use. See suites.Kernels.
	Prelude    string
	Reproducer *Reproducer
	// Synonyms gives, for a portable feature, the runtime's own names for the same capability.
	Synonyms map[string][]string
	// Variables holds the starts of the names of the environment variables that choose or steer its drivers.
	Variables []string
	// OnlyDriver gives the NAME=value pairs under which a program loads one library and no other. It may be nil.
	OnlyDriver func(library string) []string
	// ToSPIRV fills in File.SPIRV for a device. It is nil where the runtime cannot load SPIR-V.
	ToSPIRV func(*Info, Source) (Source, error)
	// IsShading is set where kernels are shaders, which cannot share their text with the languages that descend from C.
	IsShading bool
	// DriverIsCompiler is set where Driver.Path is a compiler, which --sycl-compiler can name.
	DriverIsCompiler bool
	// SlowBuilds is set where a program takes seconds to compile, so that suites should build few.
	SlowBuilds bool
	// LazyKernels is set where a kernel is compiled for the device when it is first used.
	LazyKernels bool
}
