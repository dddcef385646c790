package cooperative

import (
	"embed"
	"fmt"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

//go:embed kernels
var files embed.FS

var templates = suites.NewKernels(files)

// kernel is a body of kernels/bodies.h for one type. All kernels have the same parameters.
type kernel struct {
	*operation
	Type suites.Type
	// Dimensions is that of SYCL's nd_item. Three take a range of any dimension.
	Dimensions int
}

// Name is the kernel's name in the program.
func (k kernel) Name() string { return fmt.Sprintf("%s_%v_%dd", k.Op, k.Type, k.Dimensions) }

// needs is what a test wants in its batch's program.
type needs struct {
	kernels []kernel
	// chain names a host entry of kernels/chain.cpp.
	chain string
}

// program is what the templates render.
type program struct {
	Kernels []guardedKernel
	Chains  map[string]bool
	// TrustsMacro leaves it to an OpenCL compiler that defines the extension's macro to declare its functions.
	TrustsMacro bool

	unoptimised bool
}

type guardedKernel struct {
	kernel
	// RollCall is set off the CPU, where a barrier that hangs would take more than a process with it.
	RollCall bool
}

// Uses reports whether a kernel has the named type.
func (p program) Uses(typ string) bool {
	return slices.ContainsFunc(p.Kernels, func(k guardedKernel) bool { return k.Type.String() == typ })
}

func newBatch(name string, target *device.Info, base program) *suites.Batch {
	return &suites.Batch{Name: name, Source: func(tests []*suites.Test) device.Source {
		p := base
		for _, test := range tests {
			wanted := test.Data.(needs)
			for _, k := range wanted.kernels {
				if guarded := (guardedKernel{k, target.Type != "cpu"}); !slices.Contains(p.Kernels, guarded) {
					p.Kernels = append(p.Kernels, guarded)
				}
			}
			if wanted.chain != "" {
				if p.Chains == nil {
					p.Chains = map[string]bool{"graph": false, "fusion": false}
				}
				p.Chains[wanted.chain] = true
			}
		}
		source := templates.Source(target.Runtime, "grid", p)
		source.Unoptimised = p.unoptimised
		return source
	}}
}
