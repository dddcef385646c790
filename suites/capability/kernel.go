package capability

import (
	"embed"
	"slices"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

//go:embed kernels
var files embed.FS

var templates = suites.NewKernels(files)

// kernel is an instance of the template kernels/TEMPLATE.h, which serves every runtime through its prelude.
type kernel struct {
	Template, Name string
	// Runtime is filled in by source.
	Runtime string
	Params  map[string]any
	// Rows are the operations of a kernel that several tests share.
	Rows []row
}

// wideTemplates use 64-bit integers, which the embedded profile may lack, whatever type they test.
var wideTemplates = []string{"address", "aligned", "allocate", "argument", "arguments", "chosen", "free", "items", "mark", "parameters"}

var needsInt64 = []string{"!lacks-int64"}

// row is an operation, which a launch selects by its Code.
type row struct {
	Code int
	Text string
	// In and Out are types in the runtime's spelling or, for printf, the arguments and the line's label.
	In, Out string
}

// source writes a program, in which kernels of one name become one with the rows of all.
func source(runtime string, kernels ...kernel) device.Source {
	var merged []kernel
	for _, k := range kernels {
		at := slices.IndexFunc(merged, func(other kernel) bool { return other.Name == k.Name })
		if at < 0 {
			at = len(merged)
			merged = append(merged, kernel{Template: k.Template, Name: k.Name, Runtime: runtime, Params: k.Params})
		}
		for _, r := range k.Rows {
			if !slices.Contains(merged[at].Rows, r) {
				merged[at].Rows = append(merged[at].Rows, r)
			}
		}
	}
	program := templates.Source(runtime, "capability", nil)
	file := &program.Files[0]
	for _, k := range merged {
		file.Text += "\n" + templates.File(runtime, k.Template, k).Text
	}
	return program
}
