package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// registerBuilds adds the flags that change how the suites' kernels are built.
func (f *deviceFlags) registerBuilds(command *cobra.Command) {
	flags := command.Flags()
	flags.Var((*buildOptions)(&f.options.BuildOptions), "build-options", "add these compiler options to every build; may be repeated")
	flags.Var((*via)(&f.options.ViaSPIRV), "via", "source, or spirv to compile OpenCL kernels with clang and load them as SPIR-V")
	complete(command, "via", "source", "spirv")
}

type buildOptions []string

func (*buildOptions) Type() string     { return "text" }
func (b *buildOptions) String() string { return strings.Join(*b, " ") }

func (b *buildOptions) Set(value string) error {
	*b = append(*b, strings.Fields(value)...)
	return nil
}

// via is true for SPIR-V.
type via bool

func (*via) Type() string { return "way" }

func (v *via) String() string {
	if *v {
		return "spirv"
	}
	return "source"
}

func (v *via) Set(value string) error {
	if value != "source" && value != "spirv" {
		return errors.New("want source or spirv")
	}
	*v = value == "spirv"
	return nil
}
